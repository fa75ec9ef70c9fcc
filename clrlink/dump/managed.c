/* The parts of /DUMP that show metadata and IL. The tables are printed from the schema. */
#include <stdlib.h>

#include "debug/debug.h"
#include "dump/dump.h"
#include "il/disassemble.h"
#include "metadata/describe.h"

enum {
    BLOB_BYTES_SHOWN = 48
};

/* Appends described, which is scratch text, safely, and empties it. */
static void flush(buffer *text, buffer *described)
{
    dump_put_name(text, buffer_text(described));
    described->size = 0;
}

static void put_bytes(buffer *text, byte_span bytes)
{
    buffer_put_char(text, '(');
    for (size_t i = 0; i < MIN_OF(bytes.size, BLOB_BYTES_SHOWN); i++) {
        buffer_format(text, i == 0 ? "%02x" : " %02x", bytes.bytes[i]);
    }
    if (bytes.size > BLOB_BYTES_SHOWN) {
        buffer_format(text, " ... %zu bytes", bytes.size);
    }
    buffer_put_char(text, ')');
}

static bool put_signature(buffer *line, const metadata *md, md_token row, byte_span blob)
{
    const md_token owner = token_table(row) == TABLE_METHOD_DEF ? row : 0;
    arena scratch = {0};
    signature decoded = {.convention = CONVENTION_FIELD};
    const bool is_valid = (token_table(row) == TABLE_TYPE_SPEC
                               ? signature_decode_type(&scratch, blob, &decoded.result, NULL)
                               : signature_decode(&scratch, blob, &decoded, NULL)) == CLR_OK;

    if (is_valid) {
        buffer_put_text(line, decoded.has_this ? "{instance " : "{");
        if (decoded.convention != CONVENTION_LOCALS &&
            decoded.convention != CONVENTION_INSTANTIATION) {
            describe_sig_type(line, md, &decoded.result, owner);
        }
        if (decoded.convention != CONVENTION_FIELD) {
            describe_parameters(line, md, &decoded, owner);
        }
        buffer_put_char(line, '}');
    }
    arena_destroy(&scratch);
    return is_valid;
}

static void put_reference(buffer *line, const metadata *md, md_token target)
{
    buffer_format(line, "0x%08x", target);
    if (md_name(md, target)[0] != '\0' || token_table(target) == TABLE_TYPE_SPEC) {
        buffer_put_text(line, " {");
        describe_token(line, md, target);
        buffer_put_char(line, '}');
    }
}

static void put_cell(buffer *line, const metadata *md, column_id column, md_token row)
{
    const column_schema *schema = &column_schemas[column];
    const uint8_t *guid = schema->kind == KIND_GUID ? md_guid(md, column, row) : NULL;

    buffer_format(line, " %s=", schema->name);
    switch ((column_kind)schema->kind) {
    case KIND_U16:
    case KIND_U32:
    case KIND_LIST:
        buffer_format(line, "0x%x", md_value(md, column, row));
        break;
    case KIND_STRING:
        buffer_format(line, "\"%s\"", md_string(md, column, row));
        break;
    case KIND_GUID:
        put_bytes(line, span_of(guid, guid == NULL ? 0 : GUID_SIZE));
        break;
    case KIND_BLOB:
        if ((schema->target != BLOB_SIGNATURE && schema->target != BLOB_TYPE) ||
            !put_signature(line, md, row, md_blob(md, column, row))) {
            put_bytes(line, md_blob(md, column, row));
        }
        break;
    case KIND_ROW:
    case KIND_CODED:
        put_reference(line, md, md_reference(md, column, row));
        break;
    }
}

/* Appends a P/Invoke as ilasm spells it. */
static void put_pinvoke(buffer *line, const metadata *md, md_token row)
{
    static const char *const conventions[] = {"",          " winapi",   " cdecl", " stdcall",
                                              " thiscall", " fastcall", "",       ""};
    const uint32_t flags = md_value(md, COL_IMPL_MAP_MappingFlags, row);

    buffer_format(line, " pinvokeimpl(\"%s\"%s%s)",
                  md_name(md, md_reference(md, COL_IMPL_MAP_ImportScope, row)),
                  (flags & PINVOKE_LAST_ERROR) != 0 ? " lasterr" : "",
                  conventions[(flags & PINVOKE_CONVENTION_MASK) / PINVOKE_WINAPI]);
}

static void put_table(const dump_target *target, table_id table, buffer *line)
{
    const metadata *md = &target->module->md;
    const column_id end = table_first_column((table_id)(table + 1));

    buffer_format(target->text, "\n%s (%u)\n", table_schemas[table].name, md_row_count(md, table));
    for (uint32_t row = 1; row <= md_row_count(md, table); row++) {
        const md_token token = make_token(table, row);

        buffer_format(line, "  0x%08x", token);
        for (column_id column = table_first_column(table); column < end; column++) {
            put_cell(line, md, column, token);
        }
        if (table == TABLE_IMPL_MAP) {
            put_pinvoke(line, md, token);
        }
        flush(target->text, line);
        buffer_put_char(target->text, '\n');
    }
}

clr_status dump_metadata(const dump_target *target)
{
    buffer line = buffer_create(target->memory);

    if (target->module == NULL) {
        buffer_put_text(target->text, "\nMetadata\n  none: the file is native\n");
        return CLR_OK;
    }

    const metadata *md = &target->module->md;
    buffer_format(target->text, "\nMetadata\n  stream %s, schema %u.%u\n",
                  md->is_uncompressed ? "#-" : "#~", md->major_version, md->minor_version);
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        if (md_row_count(md, table) != 0) {
            put_table(target, table, &line);
        }
    }
    return buffer_status(&line, target->error);
}

/* An object's bodies hold zeros where their tokens belong. Gives each chunk with them filled in. */
static clr_status relocate_chunks(const dump_target *target, byte_span **out)
{
    const link_input *input = target->input;

    *out = ARENA_ARRAY(target->memory, byte_span, input->chunk_count);
    TRY(allocated(*out != NULL, target->error));
    for (uint32_t i = 0; i < input->chunk_count; i++) {
        const chunk *piece = &input->chunks[i];
        const size_t size = piece->holds_members ? piece->data.size : 0;
        uint8_t *bytes = arena_copy(target->memory, piece->data.bytes, size);

        TRY(allocated(bytes != NULL, target->error));
        for (uint32_t j = 0; size != 0 && j < piece->relocation_count; j++) {
            if (piece->relocations[j].is_token) {
                store_u32(bytes + piece->relocations[j].offset, piece->relocations[j].token);
            }
        }
        (*out)[i] = span_of(bytes, size);
    }
    return CLR_OK;
}

/* Gives the bytes from the start of a method's body on, or none if it has no IL. */
static clr_status find_body(const dump_target *target, const byte_span *chunks, md_token method,
                            byte_span *out)
{
    const metadata *md = &target->module->md;

    *out = (byte_span){0};
    if (target->is_image) {
        return il_method_has_body(md, method)
                   ? pe_data_from(&target->image, md_value(md, COL_METHOD_DEF_RVA, method),
                                  "a method's body", out, target->error)
                   : CLR_OK;
    }

    const link_symbol *symbol = input_facts(target->input, method)->definition;
    if (symbol != NULL && symbol->kind == SYMBOL_IN_CHUNK &&
        (md_value(md, COL_METHOD_DEF_ImplFlags, method) & METHOD_IMPL_CODE_TYPE_MASK) == 0) {
        const byte_span whole = chunks[symbol->chunk - target->input->chunks];

        span_slice(whole, symbol->value, whole.size - MIN_OF(symbol->value, whole.size), out);
    }
    return CLR_OK;
}

static void put_point(const dump_target *target, const symbol_file *symbols,
                      const sequence_point *point)
{
    arena scratch = {0};
    const char *name = symbols_document_name(&scratch, symbols, point->document);

    buffer_put_text(target->text, "  // ");
    if (point_is_hidden(point)) {
        buffer_put_text(target->text, "hidden\n");
    } else {
        dump_put_name(target->text, name != NULL ? name : "?");
        buffer_format(target->text, ":%u:%u\n", point->line, point->column);
    }
    arena_destroy(&scratch);
}

/* Copies a method's listing safely, with its place in the source above each statement. */
static void put_with_lines(const dump_target *target, const symbol_file *symbols, md_token method,
                           buffer *listing)
{
    static const char label[] = "  IL_";
    const char *text = buffer_text(listing);
    point_reader points = symbols_points(symbols, method, NULL);
    bool has_point = symbols_next_point(&points);

    for (size_t i = 0; text[i] != '\0'; i++) {
        const uint8_t byte = (uint8_t)text[i];

        while (has_point && i != 0 && text[i - 1] == '\n' && text_starts_with(text + i, label) &&
               points.point.offset <= strtoul(text + i + strlen(label), NULL, 16)) {
            put_point(target, symbols, &points.point);
            has_point = symbols_next_point(&points);
        }
        buffer_put_u8(target->text, (byte < ' ' && byte != '\n') || byte == 0x7F ? '?' : byte);
    }
    listing->size = 0;
}

static clr_status put_method(const dump_target *target, const symbol_file *symbols, md_token method,
                             byte_span bytes, buffer *listing)
{
    const metadata *md = &target->module->md;
    il_body body;

    buffer_format(listing, "\n.method 0x%08x ", method);
    describe_token(listing, md, method);
    buffer_put_char(listing, '\n');
    TRY(il_body_decode(target->memory, bytes, &body, target->error));
    TRY(il_disassemble(listing, md, method, &body, target->error));
    put_with_lines(target, symbols, method, listing);
    return CLR_OK;
}

/* Leaves *out empty if there are none that can be used, and says why if there are some. */
static clr_status find_symbols(const dump_target *target, symbol_file *out)
{
    const byte_span section = target->input != NULL ? target->input->debug_symbols : (byte_span){0};
    const clr_status status =
        read_input_symbols(target->memory, target->module, section, out, target->error);

    if (status != CLR_OK && status != CLR_NOT_FOUND) {
        buffer_put_text(target->text, "  no lines: ");
        buffer_put_printable(
            target->text, span_of(target->error->message, strcspn(target->error->message, "\n")));
        buffer_put_char(target->text, '\n');
        *out = (symbol_file){0};
    }
    return status == CLR_NO_MEMORY ? status : CLR_OK;
}

clr_status dump_il(const dump_target *target)
{
    buffer listing = buffer_create(target->memory);
    byte_span *chunks = NULL;
    symbol_file symbols = {0};

    if (target->module == NULL) {
        buffer_put_text(target->text, "\nIL\n  none: the file is native\n");
        return CLR_OK;
    }
    buffer_put_text(target->text, "\nIL\n");
    TRY(find_symbols(target, &symbols));
    if (!target->is_image) {
        TRY(relocate_chunks(target, &chunks));
    }
    for (uint32_t row = 1; row <= md_row_count(&target->module->md, TABLE_METHOD_DEF); row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);
        byte_span bytes = {0};

        TRY(find_body(target, chunks, method, &bytes));
        if (bytes.size != 0) {
            TRY(put_method(target, &symbols, method, bytes, &listing));
        }
    }
    return CLR_OK;
}
