/* Decodes tiny and fat method headers, and the data sections that follow the code. */
#include "il/body.h"

#include "base/cursor.h"
#include "base/vector.h"
#include "metadata/describe.h"

enum {
    FORMAT_MASK = 0x3,
    FORMAT_TINY = 0x2,
    FORMAT_FAT = 0x3,
    HEADER_MORE_SECTIONS = 0x8,
    HEADER_INIT_LOCALS = 0x10,
    TINY_MAX_STACK = 8,

    SECTION_EXCEPTIONS = 0x1,
    SECTION_FAT = 0x40,
    SECTION_MORE = 0x80,
    SECTION_HEADER_SIZE = 4,
    SMALL_CLAUSE_SIZE = 12,
    FAT_CLAUSE_SIZE = 24,
    CLAUSE_KIND_MASK = 0x7, /* Higher bits are hints from the compiler. */
};

typedef VECTOR(il_clause) clause_vector;

static clr_status decode_clause(cursor *input, bool is_fat, size_t code_size, il_clause *out)
{
    const size_t size = is_fat ? FAT_CLAUSE_SIZE : SMALL_CLAUSE_SIZE;
    const uint8_t *record = NULL;

    TRY(cursor_take(input, size, "an exception clause", &record));

    const uint32_t try_start = is_fat ? load_u32(record + 4) : load_u16(record + 2);
    const uint32_t try_length = is_fat ? load_u32(record + 8) : record[4];
    const uint32_t handler_start = is_fat ? load_u32(record + 12) : load_u16(record + 5);
    const uint32_t handler_length = is_fat ? load_u32(record + 16) : record[7];
    *out = (il_clause){.kind = (il_clause_kind)(record[0] & CLAUSE_KIND_MASK),
                       .try_start = try_start,
                       .try_end = try_start + try_length,
                       .handler_start = handler_start,
                       .handler_end = handler_start + handler_length,
                       .catch_type = load_u32(record + size - 4),
                       .token_offset = (uint32_t)input->offset - 4};
    if (out->kind > CLAUSE_FINALLY && out->kind != CLAUSE_FAULT) {
        return clr_fail(input->error, CLR_BAD_IMAGE, "an exception clause has the unknown kind %u",
                        out->kind);
    }
    if ((uint64_t)try_start + try_length > code_size ||
        (uint64_t)handler_start + handler_length > code_size ||
        (out->kind == CLAUSE_FILTER && out->filter_start >= code_size)) {
        return clr_fail(input->error, CLR_BAD_IMAGE,
                        "an exception clause reaches outside the method's %zu bytes of code",
                        code_size);
    }
    return CLR_OK;
}

static clr_status decode_section(arena *memory, cursor *input, size_t code_size,
                                 clause_vector *clauses, bool *has_more)
{
    uint32_t header = 0;

    TRY(cursor_seek(input, align_up(input->offset, 4), "a method's data section"));
    TRY(cursor_u32(input, "a method's data section", &header));
    *has_more = header & SECTION_MORE;

    const bool is_fat = header & SECTION_FAT;
    const uint32_t size = is_fat ? header >> 8 : header >> 8 & 0xFF;
    if ((header & SECTION_EXCEPTIONS) == 0) {
        return cursor_skip(input, MAX_OF(size, SECTION_HEADER_SIZE) - SECTION_HEADER_SIZE,
                           "a method's data section");
    }
    /* The size should count the header, but some compilers leave it out. Division serves both. */
    for (uint32_t i = 0; i < size / (is_fat ? FAT_CLAUSE_SIZE : SMALL_CLAUSE_SIZE); i++) {
        il_clause clause;

        TRY(decode_clause(input, is_fat, code_size, &clause));
        TRY(allocated(VECTOR_PUSH(memory, clauses, clause), input->error));
    }
    return CLR_OK;
}

static clr_status decode_fat_body(arena *memory, cursor *input, il_body *out)
{
    const uint8_t *header = NULL;
    clause_vector clauses = {0};

    TRY(cursor_take(input, IL_FAT_HEADER_SIZE, "a method header", &header));

    const uint32_t header_size = (uint32_t)(header[1] >> 4) * 4;
    if (header_size < IL_FAT_HEADER_SIZE) {
        return clr_fail(input->error, CLR_BAD_IMAGE, "a fat method header claims to have %u bytes",
                        header_size);
    }
    out->is_fat = true;
    out->init_locals = header[0] & HEADER_INIT_LOCALS;
    out->max_stack = load_u16(header + 2);
    out->locals = load_u32(header + IL_LOCALS_TOKEN_OFFSET);
    TRY(cursor_seek(input, header_size, "a method's code"));
    TRY(cursor_span(input, load_u32(header + 4), "a method's code", &out->code));
    for (bool has_more = header[0] & HEADER_MORE_SECTIONS; has_more;) {
        TRY(decode_section(memory, input, out->code.size, &clauses, &has_more));
    }
    out->clauses = clauses.items;
    out->clause_count = (uint32_t)clauses.count;
    return CLR_OK;
}

clr_status il_body_decode(arena *memory, byte_span bytes, il_body *out, clr_error *error)
{
    cursor input = cursor_create(bytes, error);
    uint8_t first = 0;

    *out = (il_body){.max_stack = TINY_MAX_STACK};
    TRY(cursor_u8(&input, "a method header", &first));
    if ((first & FORMAT_MASK) == FORMAT_TINY) {
        TRY(cursor_span(&input, first >> 2, "a method's code", &out->code));
    } else if ((first & FORMAT_MASK) == FORMAT_FAT) {
        input.offset = 0;
        TRY(decode_fat_body(memory, &input, out));
    } else {
        return clr_fail(error, CLR_BAD_IMAGE, "the method header 0x%02x is neither tiny nor fat",
                        first);
    }
    out->whole = span_of(bytes.bytes, input.offset);
    return CLR_OK;
}

bool il_method_has_body(const metadata *md, md_token method)
{
    return md_value(md, COL_METHOD_DEF_RVA, method) != 0 &&
           (md_value(md, COL_METHOD_DEF_ImplFlags, method) & METHOD_IMPL_CODE_TYPE_MASK) ==
               METHOD_IMPL_IL;
}

static clr_status find_body(arena *memory, const module_file *module, md_token method, il_body *out,
                            clr_error *error)
{
    byte_span bytes = {0};

    if (!il_method_has_body(&module->md, method)) {
        return clr_fail(error, CLR_NOT_FOUND, "the method has no IL body");
    }
    TRY(pe_data_from(&module->image, md_value(&module->md, COL_METHOD_DEF_RVA, method),
                     "the method's body", &bytes, error));
    return il_body_decode(memory, bytes, out, error);
}

clr_status il_method_body(arena *memory, const module_file *module, md_token method, il_body *out,
                          clr_error *error)
{
    const clr_status status = find_body(memory, module, method, out, error);

    if (status != CLR_OK) {
        error_prefix(error, "%s: %s", module->path, token_description(memory, &module->md, method));
    }
    return status;
}
