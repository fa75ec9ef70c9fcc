/* The shape of ECMA-335 metadata, as data. Reader, writer, remapper and dumper all follow it. */
#ifndef METADATA_SCHEMA_H
#define METADATA_SCHEMA_H

#include "base/bytes.h"

typedef enum {
#define TABLE(id, number, name, key) TABLE_##id = (number),
#include "metadata/tables.def"
/* In order of their numbers, so these come second. */
#include "metadata/debug_tables.def"
#undef TABLE
    TABLE_COUNT,
    TABLE_USER_STRING = 0x70, /* Not a table: the type of a token that indexes the #US heap. */
    TABLE_NONE = 0xFF,
} table_id;

/* A column names its table too: COL_TYPE_DEF_Flags. */
typedef enum {
#define COLUMN(table, name, kind, target) COL_##table##_##name,
#include "metadata/columns.def"
#undef COLUMN
    COLUMN_COUNT
} column_id;

typedef enum {
    KIND_U16,
    KIND_U32,
    KIND_STRING,
    KIND_GUID,
    KIND_BLOB,
    KIND_ROW,
    KIND_LIST, /* The first of a run of rows, which ends where the next row's run starts. */
    KIND_CODED,
} column_kind;

/* II.24.2.6. */
typedef enum {
    CODED_TYPE_DEF_OR_REF,
    CODED_HAS_CONSTANT,
    CODED_HAS_CUSTOM_ATTRIBUTE,
    CODED_HAS_FIELD_MARSHAL,
    CODED_HAS_DECL_SECURITY,
    CODED_MEMBER_REF_PARENT,
    CODED_HAS_SEMANTICS,
    CODED_METHOD_DEF_OR_REF,
    CODED_MEMBER_FORWARDED,
    CODED_IMPLEMENTATION,
    CODED_CUSTOM_ATTRIBUTE_TYPE,
    CODED_RESOLUTION_SCOPE,
    CODED_TYPE_OR_METHOD_DEF,
    CODED_HAS_CUSTOM_DEBUG, /* In a Portable PDB. */
    CODED_COUNT
} coded_id;

typedef enum {
    BLOB_DATA,      /* Refers to nothing. */
    BLOB_SIGNATURE, /* Its first byte says which kind. */
    BLOB_TYPE,
    BLOB_ATTRIBUTE,
    BLOB_MARSHAL,
    BLOB_PERMISSION_SET,
} blob_format;

/* The bits of a table stream's HeapSizes byte. */
enum {
    HEAP_WIDE_STRINGS = 0x01,
    HEAP_WIDE_GUIDS = 0x02,
    HEAP_WIDE_BLOBS = 0x04,
    HEAP_EXTRA_DATA = 0x40, /* Four more bytes follow the row counts. */
};

enum {
    METADATA_SIGNATURE = 0x424A5342, /* "BSJB". */
    GUID_SIZE = 16,
    ROW_LIMIT = 0xFFFFFF, /* What a token can name. */
    CODED_TAG_LIMIT = 27,
    TABLE_COLUMN_LIMIT = 9,
};

/* A Portable PDB has a #Pdb stream: its ID, the entry point, a bit for each table of the module
 * that it describes, and then the row counts of those tables. */
enum {
    PDB_ID_SIZE = 20,
    PDB_STREAM_ENTRY_POINT = PDB_ID_SIZE,
    PDB_STREAM_TABLES = PDB_STREAM_ENTRY_POINT + 4,
    PDB_STREAM_ROW_COUNTS = PDB_STREAM_TABLES + 8,
};

typedef struct {
    char name[sizeof "GenericParamConstraint"];
    int8_t key; /* The position of the sorting column, or -1. */
} table_schema;

typedef struct {
    uint8_t table;  /* A table_id. */
    uint8_t kind;   /* A column_kind. */
    uint8_t target; /* A table_id, coded_id or blob_format, as kind says. */
    char name[sizeof "MethodDeclaration"];
} column_schema;

typedef struct {
    uint8_t tag_bits;
    uint8_t tag_count;
    uint8_t tables[CODED_TAG_LIMIT]; /* TABLE_NONE for an unused tag. */
} coded_schema;

extern const table_schema table_schemas[TABLE_COUNT];
extern const column_schema column_schemas[COLUMN_COUNT];
extern const coded_schema coded_schemas[CODED_COUNT];

/* A table's number in the high byte and a row, counted from 1, below it. Row 0 is nil. */
typedef uint32_t md_token;

static inline md_token make_token(table_id table, uint32_t row)
{
    return (uint32_t)table << 24 | row;
}

static inline table_id token_table(md_token token)
{
    return (table_id)(token >> 24);
}

static inline uint32_t token_row(md_token token)
{
    return token & ROW_LIMIT;
}

/* The columns of a table run from table_first_column(table) to table_first_column(table + 1). */
column_id table_first_column(table_id table);

/* Returns the table through which #- metadata lists rows of table, or TABLE_NONE. */
table_id table_pointer_table(table_id table);

static inline bool table_is_for_debugging(table_id table)
{
    return table >= TABLE_DOCUMENT && table < TABLE_COUNT;
}

/* Returns the row count that a #Pdb stream gives for a table of the module, or 0. */
uint32_t pdb_stream_row_count(byte_span stream, table_id table);

/* Returns 2 or 4: the bytes that column takes, given every table's row count and HeapSizes. */
uint8_t column_width(column_id column, const uint32_t row_counts[TABLE_COUNT], uint8_t heap_sizes);

/* Returns the token in a coded index. A bad tag or row gives a token of TABLE_NONE. */
static inline md_token coded_decode(coded_id coded, uint32_t value)
{
    const coded_schema *schema = &coded_schemas[coded];
    const uint32_t tag = value & ((UINT32_C(1) << schema->tag_bits) - 1);
    const uint32_t row = value >> schema->tag_bits;

    if (tag >= schema->tag_count || row > ROW_LIMIT) {
        return make_token(TABLE_NONE, ROW_LIMIT);
    }
    return make_token((table_id)schema->tables[tag], row);
}

/* Gives the coded index for token, or returns false if it cannot name that table. */
bool coded_encode(coded_id coded, md_token token, uint32_t *out);

#endif
