/* Reads each input's symbols. One that cannot be used is named and left out; the link goes on. */
#include "debug/debug.h"
#include "merge/merge.h"
#include "metadata/rewrite.h"

typedef struct {
    linker *link;
    link_input *input;
} reference_keeper;

clr_status read_input_symbols(arena *memory, const module_file *module, byte_span section,
                              symbol_file *out, clr_error *error)
{
    clr_status status = CLR_OK;

    if (module->is_object) {
        *out = (symbol_file){.path = module->path};
        if (section.size == 0) {
            return CLR_NOT_FOUND;
        }
        status = symbols_read_pdb(section, &module->md, out, error);
    } else {
        TRY(symbols_open(memory, module, out, error));
    }
    status = status == CLR_OK ? symbols_check(out, &module->md, error) : status;
    if (status != CLR_OK) {
        error_prefix(error, "%s", out->path);
    }
    return status;
}

static clr_status require_defined(void *context, md_token *token)
{
    return row_info(context, *token)->is_unresolved ? CLR_UNRESOLVED : CLR_OK;
}

/* A constant or an import of a type that no input defines is left out, and does not fail the link.
 */
static md_token keep_reference(void *context, md_token token)
{
    const reference_keeper *keeper = context;
    linker *link = keeper->link;
    signature_rewriter walker = {.visit = require_defined, .context = link};
    const md_token merged = token_table(token) == TABLE_ASSEMBLY_REF
                                ? keeper->input->merged[TABLE_ASSEMBLY_REF][token_row(token)]
                            : token_table(token) == TABLE_TYPE_DEF
                                ? 0
                                : merge_token(link, keeper->input, token);
    const bool is_defined =
        token_table(merged) == TABLE_TYPE_SPEC
            ? signature_rewrite(
                  &walker, BLOB_TYPE,
                  builder_blob(&link->md, cell(link, COL_TYPE_SPEC_Signature, merged)),
                  NULL) == CLR_OK
            : !row_info(link, merged)->is_unresolved;

    if (merged != 0 && is_defined) {
        LINK_PUSH(link, &link->merge.root_rows, merged);
    }
    return token;
}

static void read_symbols(linker *link, input_symbols *symbols)
{
    link_input *input = symbols->input;
    reference_keeper keeper = {link, input};
    const clr_status status = read_input_symbols(link->memory, input->module, input->debug_symbols,
                                                 &symbols->file, &link->error);

    if (status == CLR_NOT_FOUND) {
        return;
    }

    if (symbols->file.path != NULL) {
        LINK_PUSH(link, &link->read_paths, symbols->file.path);
    }
    if (!link_worked(link, status)) {
        link_warning(link, input->name, LNK_SYMBOLS_LEFT_OUT, "its symbols are left out: %s",
                     link->error.message);
        return;
    }
    symbols->is_read = true;
    link_explain(link, "Symbols %s", symbols->file.path);
    link_succeeded(link,
                   symbols_visit_references(
                       &symbols->file, &(token_translator){keep_reference, &keeper}, &link->error),
                   symbols->file.path, LNK_BAD_INPUT);
}

static void warn_of_dropped(linker *link, const link_input *input)
{
    const char *path = input->debug_symbols.size != 0 ? input->name : NULL;

    if (path == NULL && input->kind != INPUT_MANAGED_OBJECT) {
        link_worked(link, symbols_locate(link->memory, input->module, &path, NULL));
    }
    if (path != NULL) {
        LINK_PUSH(link, &link->read_paths, path);
        link_warning(
            link, input->name, LNK_SYMBOLS_LEFT_OUT,
            "its debug symbols%s are dropped\n  fix: keep them with /DEBUG, or say /DEBUG:NONE",
            path == input->name ? "" : link_format(link, ", %s,", path));
    }
}

static void check_switches(linker *link)
{
    const link_options *options = &link->options;

    if (options->symbol_file != NULL &&
        (link->kind == OUTPUT_OBJECT || options->symbols == SYMBOLS_UNASKED)) {
        link_warning(link, NULL, LNK_SWITCH_IGNORED, "/PDB is ignored, since %s",
                     link->kind == OUTPUT_OBJECT ? "an object holds its own symbols"
                                                 : "there is no /DEBUG");
    }
    if (options->stripped_symbol_file != NULL) {
        link_warning(link, NULL, LNK_SWITCH_IGNORED,
                     "/PDBSTRIPPED is ignored, since a Portable PDB has no stripped form");
    }
}

void gather_symbols(linker *link)
{
    const uint32_t warnings = link->sink->warning_count;
    bool has_any = false;

    link->debug.inputs = LINK_ARRAY(link, input_symbols, link->managed_inputs.count);
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        input_symbols *symbols = &link->debug.inputs[i];

        symbols->input = link->managed_inputs.items[i];
        if (link_writes_symbols(link)) {
            read_symbols(link, symbols);
        } else if (link->options.symbols == SYMBOLS_UNASKED) {
            warn_of_dropped(link, symbols->input);
        }
        has_any = has_any || symbols->is_read;
    }
    if (link->options.symbols > SYMBOLS_OMITTED && !has_any &&
        link->sink->warning_count == warnings) {
        link_warning(link, NULL, LNK_SWITCH_IGNORED,
                     "/DEBUG: no input has a Portable PDB or an .mdb, so the output's symbols hold "
                     "no lines");
    }
    check_switches(link);
}
