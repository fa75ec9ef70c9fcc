/* Answers what a debugger asks besides lines: scopes, locals, awaits and custom information. */
#include "symbols/symbols.h"

enum {
    VARIABLE_HIDDEN = 0x1,
    HOISTED_SCOPE_SIZE = 8,
};

/* As they are stored: the first three groups of each are little-endian. */
const uint8_t custom_kind_guids[CUSTOM_KIND_COUNT][GUID_SIZE] = {
    [CUSTOM_AWAITS] = {0xC5, 0x2A, 0xFD, 0x54, 0x25, 0xE9, 0x1A, 0x40, 0x9C, 0x2A, 0xF9, 0x4F, 0x17,
                       0x10, 0x72, 0xF8},
    [CUSTOM_HOISTED_SCOPES] = {0x1E, 0xA6, 0xA9, 0x6D, 0xC7, 0xF8, 0x74, 0x48, 0xBE, 0x62, 0x68,
                               0xBC, 0x56, 0x30, 0xDF, 0x71},
    [CUSTOM_TYPE_DOCUMENTS] = {0xBC, 0x74, 0x2E, 0x93, 0xA9, 0xDB, 0x78, 0x44, 0x8D, 0x46, 0x0F,
                               0x32, 0xA7, 0xBA, 0xB3, 0xD3},
    [CUSTOM_EMBEDDED_SOURCE] = {0x1B, 0x57, 0x8A, 0x0E, 0x26, 0x69, 0x6E, 0x46, 0xB4, 0xAD, 0x8A,
                                0xB0, 0x46, 0x11, 0xF5, 0xFE},
    [CUSTOM_SOURCE_LINK] = {0x56, 0x05, 0x11, 0xCC, 0x91, 0xA0, 0x38, 0x4D, 0x9F, 0xEC, 0x25, 0xAB,
                            0x9A, 0x35, 0x1A, 0x6A},
};

row_search symbols_scopes(const symbol_file *file, md_token method)
{
    return md_search(&file->md, COL_LOCAL_SCOPE_Method, method);
}

symbol_scope symbols_scope(const symbol_file *file, md_token scope)
{
    const metadata *md = &file->md;
    const uint32_t start = md_value(md, COL_LOCAL_SCOPE_StartOffset, scope);
    const uint32_t length = md_value(md, COL_LOCAL_SCOPE_Length, scope);

    return (symbol_scope){
        .start = start,
        .end = start + MIN_OF(length, UINT32_MAX - start),
        .imports = md_reference(md, COL_LOCAL_SCOPE_ImportScope, scope),
        .variables = md_list(md, COL_LOCAL_SCOPE_VariableList, scope),
        .constants = md_list(md, COL_LOCAL_SCOPE_ConstantList, scope),
    };
}

symbol_variable symbols_variable(const symbol_file *file, md_token variable)
{
    const metadata *md = &file->md;

    return (symbol_variable){
        .name = md_string(md, COL_LOCAL_VARIABLE_Name, variable),
        .slot = (uint16_t)md_value(md, COL_LOCAL_VARIABLE_Index, variable),
        .is_hidden = (md_value(md, COL_LOCAL_VARIABLE_Attributes, variable) & VARIABLE_HIDDEN) != 0,
    };
}

const char *symbols_local_name(const symbol_file *file, md_token method, uint32_t offset,
                               uint16_t slot)
{
    row_search scopes = symbols_scopes(file, method);
    const char *name = NULL;

    /* An inner scope comes later, so its name for the slot wins. */
    for (md_token row = md_search_next(&scopes); row != 0; row = md_search_next(&scopes)) {
        const symbol_scope scope = symbols_scope(file, row);

        for (uint32_t i = 0;
             scope.start <= offset && offset < scope.end && i < scope.variables.count; i++) {
            const symbol_variable variable =
                symbols_variable(file, md_list_at(&file->md, scope.variables, i));

            name = variable.slot == slot ? variable.name : name;
        }
    }
    return name;
}

md_token symbols_kickoff_method(const symbol_file *file, md_token move_next)
{
    return md_reference(&file->md, COL_STATE_MACHINE_KickoffMethod,
                        md_find(&file->md, COL_STATE_MACHINE_MoveNextMethod, move_next));
}

/* Awaits = one more than the handler's offset, (yield offset, resume offset, method)... */
await_reader symbols_awaits(const symbol_file *file, md_token move_next)
{
    await_reader reader = {.input =
                               cursor_create(symbols_custom(file, move_next, CUSTOM_AWAITS), NULL)};
    uint32_t handler = 0;

    if (cursor_u32(&reader.input, "", &handler) == CLR_OK && handler != 0) {
        reader.has_catch = true;
        reader.catch_offset = handler - 1;
    }
    return reader;
}

bool symbols_next_await(await_reader *reader)
{
    uint32_t row = 0;

    if (cursor_u32(&reader->input, "", &reader->point.yield_offset) != CLR_OK ||
        cursor_u32(&reader->input, "", &reader->point.resume_offset) != CLR_OK ||
        cursor_compressed(&reader->input, "", &row) != CLR_OK) {
        return false;
    }
    reader->point.resume_method = make_token(TABLE_METHOD_DEF, MIN_OF(row, ROW_LIMIT));
    return true;
}

bool symbols_hoisted_scope(const symbol_file *file, md_token move_next, uint32_t index,
                           uint32_t *start, uint32_t *end)
{
    byte_span scope = {0};

    if (!span_slice(symbols_custom(file, move_next, CUSTOM_HOISTED_SCOPES),
                    (uint64_t)index * HOISTED_SCOPE_SIZE, HOISTED_SCOPE_SIZE, &scope)) {
        return false;
    }
    *start = load_u32(scope.bytes);
    *end = *start + load_u32(scope.bytes + 4);
    return *end > *start; /* A field that the compiler made up has an empty range. */
}

custom_kind symbols_custom_kind(const symbol_file *file, md_token row)
{
    const uint8_t *guid = md_guid(&file->md, COL_CUSTOM_DEBUG_Kind, row);

    for (custom_kind kind = CUSTOM_UNKNOWN + 1; guid != NULL && kind < CUSTOM_KIND_COUNT; kind++) {
        if (memcmp(guid, custom_kind_guids[kind], GUID_SIZE) == 0) {
            return kind;
        }
    }
    return CUSTOM_UNKNOWN;
}

byte_span symbols_custom(const symbol_file *file, md_token parent, custom_kind kind)
{
    row_search rows = md_search(&file->md, COL_CUSTOM_DEBUG_Parent, parent);

    for (md_token row = md_search_next(&rows); row != 0; row = md_search_next(&rows)) {
        if (symbols_custom_kind(file, row) == kind) {
            return md_blob(&file->md, COL_CUSTOM_DEBUG_Value, row);
        }
    }
    return (byte_span){0};
}
