/* Enumerators, and the searches that are built on them. */
#include "metadata_api/handle.h"

typedef enum {
    WALK_NOTHING,
    WALK_ROWS,
    WALK_UNRESOLVED,
    WALK_STRINGS,
    WALK_LIST,
    WALK_MEMBERS, /* A list of methods, which that of the fields follows. */
    WALK_SEARCH,
    WALK_NESTED,
} walk_kind;

/* The meaning of clr_enumerator.state. */
enum {
    STATE_KIND,
    STATE_SOURCE, /* A table for rows; otherwise a column. */
    STATE_OWNER,  /* A list's row; the stored value that a search wants. */
    STATE_NEXT,   /* A row, an index into a list, or an offset into the heap. */
    STATE_IS_SORTED,
};

static clr_enumerator start(const clr_metadata *md, walk_kind kind, uint32_t source, uint32_t next)
{
    return (clr_enumerator){
        .md = md, .state = {[STATE_KIND] = kind, [STATE_SOURCE] = source, [STATE_NEXT] = next}};
}

static clr_enumerator start_list(const clr_metadata *md, column_id column, md_token owner)
{
    const bool is_owner = token_table(owner) == column_schemas[column].table;
    clr_enumerator rows = start(md, is_owner ? WALK_LIST : WALK_NOTHING, column, 0);

    rows.state[STATE_OWNER] = owner;
    return rows;
}

static clr_enumerator start_search(const clr_metadata *md, walk_kind kind, column_id column,
                                   md_token owner)
{
    const row_search search = md_search(&md->file.md, column, owner);
    clr_enumerator rows = start(md, kind, column, search.next_row);

    rows.state[STATE_OWNER] = search.value;
    rows.state[STATE_IS_SORTED] = search.is_sorted;
    return rows;
}

clr_enumerator clr_metadata_rows(const clr_metadata *md, clr_table table)
{
    return start(md, table == CLR_TABLE_USER_STRING ? WALK_STRINGS : WALK_ROWS, table, 1);
}

clr_enumerator clr_metadata_children(const clr_metadata *md, clr_token owner, clr_table table)
{
    static const column_id owner_columns[] = {
        COL_INTERFACE_IMPL_Class,    COL_METHOD_IMPL_Class,    COL_METHOD_SEMANTICS_Association,
        COL_CUSTOM_ATTRIBUTE_Parent, COL_DECL_SECURITY_Parent, COL_GENERIC_PARAM_Owner,
        COL_MEMBER_REF_Class,        COL_METHOD_SPEC_Method,   COL_GENERIC_PARAM_CONSTRAINT_Owner,
    };
    const metadata *tables = &md->file.md;

    for (size_t i = 0; i < COUNT_OF(owner_columns); i++) {
        if (column_schemas[owner_columns[i]].table == table) {
            return start_search(md, WALK_SEARCH, owner_columns[i], owner);
        }
    }
    switch (table) {
    case CLR_TABLE_FIELD:
        return start_list(md, COL_TYPE_DEF_FieldList, owner);
    case CLR_TABLE_METHOD_DEF:
        return start_list(md, COL_TYPE_DEF_MethodList, owner);
    case CLR_TABLE_PARAM:
        return start_list(md, COL_METHOD_DEF_ParamList, owner);
    case CLR_TABLE_PROPERTY:
        return start_list(md, COL_PROPERTY_MAP_PropertyList,
                          md_find(tables, COL_PROPERTY_MAP_Parent, owner));
    case CLR_TABLE_EVENT:
        return start_list(md, COL_EVENT_MAP_EventList,
                          md_find(tables, COL_EVENT_MAP_Parent, owner));
    case CLR_TABLE_TYPE_DEF:
        return start_search(md, WALK_NESTED, COL_NESTED_CLASS_EnclosingClass, owner);
    default:
        return start(md, WALK_NOTHING, 0, 0);
    }
}

clr_enumerator clr_metadata_members(const clr_metadata *md, clr_token type)
{
    clr_enumerator rows = start_list(md, COL_TYPE_DEF_MethodList, type);

    if (rows.state[STATE_KIND] == WALK_LIST) {
        rows.state[STATE_KIND] = WALK_MEMBERS;
    }
    return rows;
}

clr_enumerator clr_metadata_roles(const clr_metadata *md, clr_token method)
{
    return start_search(md, WALK_SEARCH, COL_METHOD_SEMANTICS_Method, method);
}

clr_enumerator clr_metadata_unresolved_methods(const clr_metadata *md)
{
    return start(md, WALK_UNRESOLVED, TABLE_METHOD_DEF, 1);
}

clr_enumerator clr_enumerator_named(clr_enumerator rows, const char *name)
{
    rows.name = name;
    return rows;
}

/* II.22.26 lists the methods that may have no RVA. In an object, symbols stand in for RVAs. */
static bool is_unresolved(const module_file *file, md_token method)
{
    const uint32_t flags = md_value(&file->md, COL_METHOD_DEF_Flags, method);
    const uint32_t implementation = md_value(&file->md, COL_METHOD_DEF_ImplFlags, method);
    const bool needs_body = (flags & (METHOD_ATTR_ABSTRACT | METHOD_ATTR_PINVOKE)) == 0 &&
                            (implementation & METHOD_IMPL_INTERNAL_CALL) == 0 &&
                            (implementation & METHOD_IMPL_CODE_TYPE_MASK) != METHOD_IMPL_RUNTIME;

    return (implementation & METHOD_IMPL_FORWARD_REF) != 0 ||
           (needs_body && !file->is_object && md_value(&file->md, COL_METHOD_DEF_RVA, method) == 0);
}

static md_token next_row(const metadata *md, uint32_t *state)
{
    const table_id table = (table_id)state[STATE_SOURCE];

    return state[STATE_NEXT] <= md_row_count(md, table) ? make_token(table, state[STATE_NEXT]++)
                                                        : 0;
}

/* A literal always has its flag byte, so an entry with no bytes is padding. */
static md_token next_string(const metadata *md, uint32_t *state)
{
    byte_span entry;

    while (state[STATE_NEXT] <= ROW_LIMIT &&
           heap_entry(md->user_strings, state[STATE_NEXT], &entry)) {
        const uint32_t offset = state[STATE_NEXT];

        state[STATE_NEXT] = (uint32_t)(entry.bytes + entry.size - md->user_strings.bytes);
        if (entry.size != 0) {
            return make_token(TABLE_USER_STRING, offset);
        }
    }
    return 0;
}

static md_token next_listed(const metadata *md, uint32_t *state)
{
    const row_list list = md_list(md, (column_id)state[STATE_SOURCE], state[STATE_OWNER]);

    if (state[STATE_NEXT] < list.count) {
        return md_list_at(md, list, state[STATE_NEXT]++);
    }
    if (state[STATE_KIND] != WALK_MEMBERS) {
        return 0;
    }
    state[STATE_KIND] = WALK_LIST;
    state[STATE_SOURCE] = COL_TYPE_DEF_FieldList;
    state[STATE_NEXT] = 0;
    return next_listed(md, state);
}

static md_token next_match(const metadata *md, uint32_t *state)
{
    row_search search = {.md = md,
                         .column = (column_id)state[STATE_SOURCE],
                         .value = state[STATE_OWNER],
                         .next_row = state[STATE_NEXT],
                         .is_sorted = state[STATE_IS_SORTED] != 0};
    const md_token found = md_search_next(&search);

    state[STATE_NEXT] = search.next_row;
    return found;
}

static md_token next_unfiltered(clr_enumerator *rows)
{
    const metadata *md = &rows->md->file.md;

    switch ((walk_kind)rows->state[STATE_KIND]) {
    case WALK_ROWS:
    case WALK_UNRESOLVED:
        return next_row(md, rows->state);
    case WALK_STRINGS:
        return next_string(md, rows->state);
    case WALK_LIST:
    case WALK_MEMBERS:
        return next_listed(md, rows->state);
    case WALK_SEARCH:
        return next_match(md, rows->state);
    case WALK_NESTED:
        return md_reference(md, COL_NESTED_CLASS_NestedClass, next_match(md, rows->state));
    default:
        return 0;
    }
}

clr_token clr_enumerator_next(clr_enumerator *rows)
{
    const module_file *file = &rows->md->file;

    for (md_token token = next_unfiltered(rows); token != 0; token = next_unfiltered(rows)) {
        if ((rows->name == NULL || strcmp(md_name(&file->md, token), rows->name) == 0) &&
            (rows->state[STATE_KIND] != WALK_UNRESOLVED || is_unresolved(file, token))) {
            return token;
        }
    }
    return 0;
}

uint32_t clr_enumerator_count(clr_enumerator rows)
{
    uint32_t count = 0;

    if (rows.state[STATE_KIND] == WALK_ROWS && rows.name == NULL) {
        return md_row_count(&rows.md->file.md, (table_id)rows.state[STATE_SOURCE]) + 1 -
               rows.state[STATE_NEXT];
    }
    while (clr_enumerator_next(&rows) != 0) {
        count++;
    }
    return count;
}

clr_token clr_enumerator_find(clr_enumerator rows, const char *name, clr_bytes blob)
{
    const byte_span wanted = span_of(blob.data, blob.size);
    md_token token = 0;

    rows.name = name;
    do {
        token = clr_enumerator_next(&rows);
    } while (token != 0 && wanted.bytes != NULL &&
             !span_equal(md_signature(&rows.md->file.md, token), wanted));
    return token;
}

static bool has_full_name(const metadata *md, md_token type, const char *wanted)
{
    const type_name actual = md_type_name(md, type);
    const size_t length = strlen(actual.name_space);

    if (length != 0 && (strncmp(wanted, actual.name_space, length) != 0 || wanted[length] != '.')) {
        return false;
    }
    return strcmp(wanted + length + (length != 0), actual.name) == 0;
}

static md_token find_type(const metadata *md, table_id table, md_token scope, const char *name)
{
    for (uint32_t row = 1; row <= md_row_count(md, table); row++) {
        const md_token type = make_token(table, row);

        if (has_full_name(md, type, name) &&
            scope == (table == TABLE_TYPE_REF ? md_reference(md, COL_TYPE_REF_ResolutionScope, row)
                                              : md_enclosing_type(md, type))) {
            return type;
        }
    }
    return 0;
}

clr_token clr_metadata_find_type(const clr_metadata *md, clr_token enclosing, const char *name)
{
    return find_type(&md->file.md, TABLE_TYPE_DEF, enclosing, name);
}

clr_token clr_metadata_find_exported_type(const clr_metadata *md, clr_token enclosing,
                                          const char *name)
{
    return find_type(&md->file.md, TABLE_EXPORTED_TYPE, enclosing, name);
}

clr_token clr_metadata_find_type_ref(const clr_metadata *md, clr_token scope, const char *name)
{
    return find_type(&md->file.md, TABLE_TYPE_REF, scope, name);
}

clr_token clr_metadata_find_parameter(const clr_metadata *md, clr_token method, uint32_t sequence)
{
    return token_table(method) == TABLE_METHOD_DEF ? md_parameter(&md->file.md, method, sequence)
                                                   : 0;
}

clr_token clr_metadata_find_attribute(const clr_metadata *md, clr_token owner, const char *name)
{
    const metadata *tables = &md->file.md;
    row_search search = md_search(tables, COL_CUSTOM_ATTRIBUTE_Parent, owner);
    md_token row = md_search_next(&search);

    while (row != 0 && !has_full_name(tables, md_attribute_type(tables, row), name)) {
        row = md_search_next(&search);
    }
    return row;
}
