/* Debug symbols. File 0 is an image, and file 1 its .mdb or PDB unless it has one embedded. */
#include "fuzz.h"
#include "symbols/debug_entries.h"
#include "symbols/references.h"

static md_token same_token(void *context, md_token token)
{
    (void)context;
    return token;
}

static clr_status read_symbols(arena *memory, const module_file *module, symbol_file *out)
{
    pdb_reference reference;
    byte_span content = {0};

    TRY(pdb_reference_read(&module->image, &reference, NULL));
    TRY(reference.embedded.size != 0 ? pdb_expand(memory, reference.embedded, &content, NULL)
                                     : file_load(memory, "1", FILE_SIZE_LIMIT, &content, NULL));
    return reference.path != NULL ? symbols_read_pdb(content, &module->md, out, NULL)
                                  : symbols_read_mdb(memory, content, module, out, NULL);
}

/* A runtime asks these of a file that it has not checked. */
static void ask_everything(arena *memory, const symbol_file *file, md_token method)
{
    await_reader awaits = symbols_awaits(file, method);
    const char *name = symbols_local_name(file, method, 1, 0);
    sequence_point point;
    uint32_t start = 0;
    uint32_t end = 0;

    fuzz_touch(span_of_text(name != NULL ? name : ""));
    if (symbols_find_point(file, method, UINT32_MAX, &point)) {
        fuzz_require(point.line != 0 && point.end_line >= point.line, "a visible point has lines");
        symbols_document_name(memory, file, point.document);
    }
    while (symbols_next_await(&awaits)) {
        symbols_kickoff_method(file, awaits.point.resume_method);
    }
    symbols_hoisted_scope(file, method, 0, &start, &end);
}

static void write_again(arena *memory, const module_file *module, const symbol_file *file)
{
    symbol_writer writer;
    symbol_file copy;
    byte_span pdb = {0};
    uint8_t *id = NULL;

    symbol_writer_init(&writer, memory, module->md.row_counts, 0);
    fuzz_require(symbols_copy(file, &(token_translator){same_token, NULL}, &writer, NULL) ==
                         CLR_OK &&
                     symbol_writer_finish(&writer, &pdb, &id, NULL) == CLR_OK,
                 "symbols that pass the check can be copied");
    fuzz_require(symbols_read_pdb(pdb, &module->md, &copy, NULL) == CLR_OK &&
                     metadata_check(&copy.md, NULL) == CLR_OK,
                 "what is written can be read");
}

void fuzz_target(arena *memory, byte_span input)
{
    module_file module;
    symbol_file file = {.path = "1"};

    (void)input;
    if (module_open(memory, "0", &module, NULL) != CLR_OK || module.is_object ||
        read_symbols(memory, &module, &file) != CLR_OK) {
        return;
    }
    for (uint32_t row = 1; row <= md_row_count(&module.md, TABLE_METHOD_DEF); row++) {
        ask_everything(memory, &file, make_token(TABLE_METHOD_DEF, row));
    }
    if (symbols_check(&file, &module.md, NULL) == CLR_OK) {
        write_again(memory, &module, &file);
    }
}
