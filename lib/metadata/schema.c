/* The schema's tables, and the rules for column widths. */
#include "metadata/schema.h"

const table_schema table_schemas[TABLE_COUNT] = {
#define TABLE(id, number, name, key) {#name, (key)},
#include "metadata/tables.def"
/* In order of their numbers, so these come second. */
#include "metadata/debug_tables.def"
#undef TABLE
};

const column_schema column_schemas[COLUMN_COUNT] = {
#define COLUMN(table, name, kind, target) {TABLE_##table, KIND_##kind, (target), #name},
#include "metadata/columns.def"
#undef COLUMN
};

#define CODED(bits, ...)                          \
    {                                             \
        (bits), sizeof((uint8_t[]){__VA_ARGS__}), \
        {                                         \
            __VA_ARGS__                           \
        }                                         \
    }

const coded_schema coded_schemas[CODED_COUNT] = {
    [CODED_TYPE_DEF_OR_REF] = CODED(2, TABLE_TYPE_DEF, TABLE_TYPE_REF, TABLE_TYPE_SPEC),
    [CODED_HAS_CONSTANT] = CODED(2, TABLE_FIELD, TABLE_PARAM, TABLE_PROPERTY),
    [CODED_HAS_CUSTOM_ATTRIBUTE] = CODED(
        5, TABLE_METHOD_DEF, TABLE_FIELD, TABLE_TYPE_REF, TABLE_TYPE_DEF, TABLE_PARAM,
        TABLE_INTERFACE_IMPL, TABLE_MEMBER_REF, TABLE_MODULE, TABLE_DECL_SECURITY, TABLE_PROPERTY,
        TABLE_EVENT, TABLE_STAND_ALONE_SIG, TABLE_MODULE_REF, TABLE_TYPE_SPEC, TABLE_ASSEMBLY,
        TABLE_ASSEMBLY_REF, TABLE_FILE, TABLE_EXPORTED_TYPE, TABLE_MANIFEST_RESOURCE,
        TABLE_GENERIC_PARAM, TABLE_GENERIC_PARAM_CONSTRAINT, TABLE_METHOD_SPEC),
    [CODED_HAS_FIELD_MARSHAL] = CODED(1, TABLE_FIELD, TABLE_PARAM),
    [CODED_HAS_DECL_SECURITY] = CODED(2, TABLE_TYPE_DEF, TABLE_METHOD_DEF, TABLE_ASSEMBLY),
    [CODED_MEMBER_REF_PARENT] = CODED(3, TABLE_TYPE_DEF, TABLE_TYPE_REF, TABLE_MODULE_REF,
                                      TABLE_METHOD_DEF, TABLE_TYPE_SPEC),
    [CODED_HAS_SEMANTICS] = CODED(1, TABLE_EVENT, TABLE_PROPERTY),
    [CODED_METHOD_DEF_OR_REF] = CODED(1, TABLE_METHOD_DEF, TABLE_MEMBER_REF),
    [CODED_MEMBER_FORWARDED] = CODED(1, TABLE_FIELD, TABLE_METHOD_DEF),
    [CODED_IMPLEMENTATION] = CODED(2, TABLE_FILE, TABLE_ASSEMBLY_REF, TABLE_EXPORTED_TYPE),
    [CODED_CUSTOM_ATTRIBUTE_TYPE] =
        CODED(3, TABLE_NONE, TABLE_NONE, TABLE_METHOD_DEF, TABLE_MEMBER_REF),
    [CODED_RESOLUTION_SCOPE] =
        CODED(2, TABLE_MODULE, TABLE_MODULE_REF, TABLE_ASSEMBLY_REF, TABLE_TYPE_REF),
    [CODED_TYPE_OR_METHOD_DEF] = CODED(1, TABLE_TYPE_DEF, TABLE_METHOD_DEF),
    [CODED_HAS_CUSTOM_DEBUG] = CODED(
        5, TABLE_METHOD_DEF, TABLE_FIELD, TABLE_TYPE_REF, TABLE_TYPE_DEF, TABLE_PARAM,
        TABLE_INTERFACE_IMPL, TABLE_MEMBER_REF, TABLE_MODULE, TABLE_DECL_SECURITY, TABLE_PROPERTY,
        TABLE_EVENT, TABLE_STAND_ALONE_SIG, TABLE_MODULE_REF, TABLE_TYPE_SPEC, TABLE_ASSEMBLY,
        TABLE_ASSEMBLY_REF, TABLE_FILE, TABLE_EXPORTED_TYPE, TABLE_MANIFEST_RESOURCE,
        TABLE_GENERIC_PARAM, TABLE_GENERIC_PARAM_CONSTRAINT, TABLE_METHOD_SPEC, TABLE_DOCUMENT,
        TABLE_LOCAL_SCOPE, TABLE_LOCAL_VARIABLE, TABLE_LOCAL_CONSTANT, TABLE_IMPORT_SCOPE),
};

column_id table_first_column(table_id table)
{
    size_t low = 0;
    size_t high = COLUMN_COUNT;

    while (low < high) {
        const size_t middle = (low + high) / 2;

        if (column_schemas[middle].table < table) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (column_id)low;
}

table_id table_pointer_table(table_id table)
{
    switch (table) {
    case TABLE_FIELD:
        return TABLE_FIELD_PTR;
    case TABLE_METHOD_DEF:
        return TABLE_METHOD_PTR;
    case TABLE_PARAM:
        return TABLE_PARAM_PTR;
    case TABLE_EVENT:
        return TABLE_EVENT_PTR;
    case TABLE_PROPERTY:
        return TABLE_PROPERTY_PTR;
    default:
        return TABLE_NONE;
    }
}

uint32_t pdb_stream_row_count(byte_span stream, table_id table)
{
    byte_span count = {0};

    if (stream.size < PDB_STREAM_ROW_COUNTS || table >= TABLE_DOCUMENT) {
        return 0;
    }
    const uint64_t present = load_u64(stream.bytes + PDB_STREAM_TABLES);
    const uint64_t bit = UINT64_C(1) << table;
    const size_t place = (size_t)__builtin_popcountll(present & (bit - 1));

    return (present & bit) != 0 &&
                   span_slice(stream, PDB_STREAM_ROW_COUNTS + place * sizeof(uint32_t),
                              sizeof(uint32_t), &count)
               ? MIN_OF(load_u32(count.bytes), ROW_LIMIT)
               : 0;
}

static bool coded_is_wide(const coded_schema *coded, const uint32_t row_counts[TABLE_COUNT])
{
    /* ECMA-335 II.24.2.6: the tag shares 16 bits with the row number, so one large target table
     * widens the column even if no row refers to it. */
    const uint32_t narrow_limit = UINT32_C(1) << (16 - coded->tag_bits);

    for (size_t tag = 0; tag < coded->tag_count; tag++) {
        if (coded->tables[tag] != TABLE_NONE && row_counts[coded->tables[tag]] >= narrow_limit) {
            return true;
        }
    }
    return false;
}

static bool is_wide(const column_schema *column, const uint32_t row_counts[TABLE_COUNT],
                    uint8_t heap_sizes)
{
    switch ((column_kind)column->kind) {
    case KIND_U16:
        return false;
    case KIND_U32:
        return true;
    case KIND_STRING:
        return heap_sizes & HEAP_WIDE_STRINGS;
    case KIND_GUID:
        return heap_sizes & HEAP_WIDE_GUIDS;
    case KIND_BLOB:
        return heap_sizes & HEAP_WIDE_BLOBS;
    case KIND_ROW:
        return row_counts[column->target] > UINT16_MAX;
    case KIND_LIST:
        return row_counts[column->target] > UINT16_MAX ||
               (table_pointer_table((table_id)column->target) != TABLE_NONE &&
                row_counts[table_pointer_table((table_id)column->target)] > UINT16_MAX);
    case KIND_CODED:
        return coded_is_wide(&coded_schemas[column->target], row_counts);
    }
    return false;
}

uint8_t column_width(column_id column, const uint32_t row_counts[TABLE_COUNT], uint8_t heap_sizes)
{
    return is_wide(&column_schemas[column], row_counts, heap_sizes) ? 4 : 2;
}

bool coded_encode(coded_id coded, md_token token, uint32_t *out)
{
    const coded_schema *schema = &coded_schemas[coded];

    for (uint32_t tag = 0; tag < schema->tag_count; tag++) {
        if (schema->tables[tag] == token_table(token) && token_table(token) != TABLE_NONE) {
            *out = token_row(token) << schema->tag_bits | tag;
            return true;
        }
    }
    *out = 0;
    return token == 0;
}
