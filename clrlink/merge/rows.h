/* Adding rows to the merged metadata, and asking about them. */
#ifndef CLRLINK_ROWS_H
#define CLRLINK_ROWS_H

#include "linker.h"

#define ASSEMBLY_TOKEN UINT32_C(0x20000001)

enum {
    HASH_ALGORITHM_SHA1 = 0x8004
};
#include "metadata/signature.h"

enum {
    ATTRIBUTE_PROLOG_SIZE = 2 /* The arguments in an attribute's blob follow it. */
};

/* The cells of a row, in the order of columns.def. Those left out are zero. */
#define CELLS(...) ((const uint32_t[TABLE_COLUMN_LIMIT]){__VA_ARGS__})

/* Appends a row. owner is as for builder_add_row. */
md_token add_row(linker *link, table_id table, md_token owner, const uint32_t *cells);

/* Returns the row that has these cells, adding it the first time. */
md_token shared_row(linker *link, table_id table, const uint32_t *cells);

static inline bool table_has_row_info(table_id table)
{
    return table == TABLE_TYPE_REF || table == TABLE_TYPE_DEF || table == TABLE_FIELD ||
           table == TABLE_METHOD_DEF || table == TABLE_MEMBER_REF;
}

/* Returns what is known of a row, valid until the next addition to its table. Tables that have no
 * such knowledge share one blank entry, which must not be changed. */
static inline merged_row *row_info(const linker *link, md_token token)
{
    const table_id table = token_table(token);

    return table < COUNT_OF(link->rows) && token_row(token) < link->rows[table].count
               ? &link->rows[table].items[token_row(token)]
               : &link->rows[TABLE_MODULE].items[0];
}

/* Returns the row that takes token's place in the output. */
static inline md_token final_row(const linker *link, md_token token)
{
    while (row_info(link, token)->stand_in != 0) {
        token = row_info(link, token)->stand_in;
    }
    return token;
}

static inline uint32_t cell(const linker *link, column_id column, md_token row)
{
    return builder_get(&link->md, column, row);
}

/* Valid until the next addition to the heap. */
static inline const char *cell_text(const linker *link, column_id column, md_token row)
{
    return builder_string(&link->md, cell(link, column, row));
}

static inline uint32_t add_text(linker *link, const char *text)
{
    const uint32_t index = builder_add_string(&link->md, text);

    if (index == 0 && text[0] != '\0') {
        link_abort(link, builder_status(&link->md, &link->error));
    }
    return index;
}

/* The name, the signature and the flags of a Field, MethodDef or MemberRef. */
uint32_t member_name(const linker *link, md_token member);
uint32_t member_signature(const linker *link, md_token member);
uint32_t member_flags(const linker *link, md_token member);

/* Says whether a MethodDef or Field still waits for a definition. */
bool member_is_declaration(const linker *link, md_token member);

/* Says whether a Field, MethodDef or MemberRef is a field. */
bool member_is_field(const linker *link, md_token member);

/* Decodes a member's signature into memory of its own. */
signature decode_signature(linker *link, md_token member);

/* Returns the name of a row for a message, and that of the input which it comes from. */
const char *describe_row(linker *link, md_token token);
const char *row_origin(const linker *link, md_token token);

/* Returns the name of a merged TypeDef or TypeRef, with its namespace. */
const char *full_type_name(linker *link, md_token type);

/* Returns the first argument of an assembly's attribute, read as a string, or "". */
const char *assembly_attribute_text(linker *link, const assembly_attribute *attribute);

/* Returns the attribute of that class that the inputs of a unit give their assembly, or NULL. */
assembly_attribute *find_assembly_attribute(const linker *link, uint32_t unit,
                                            const char *class_name);

/* Has the output take kept, which may be NULL, and no other attribute of that class. */
void choose_assembly_attribute(linker *link, const char *class_name,
                               const assembly_attribute *kept);

/* Says whether the inputs come from more than one assembly. */
bool has_several_units(const linker *link);

/* Returns an AssemblyRef as reflection spells it: "Name, Version=...". */
const char *assembly_display_name(linker *link, md_token reference);

/* Adds a signature's blob. The first letter of shape gives its kind: s static, i instance, c
 * unmanaged cdecl, f field, l locals. Each further one is a type, the result first: v void, b bool,
 * 4 int32, n native int, u native unsigned int, s string, o object, or C class or V value type,
 * each of which takes a token from the arguments. "[" makes an array of what follows. */
uint32_t make_signature(linker *link, const char *shape, ...);

/* Returns the AssemblyRef of the inputs' core library, or 0 if the output is that library. */
md_token core_library(linker *link);

/* Return a type of the framework, and one of its members. */
md_token core_type(linker *link, const char *name_space, const char *name);
md_token core_member(linker *link, md_token type, const char *name, uint32_t signature_blob);

/* Gives parent a framework attribute that takes no arguments, if the core library has it. */
void add_marker_attribute(linker *link, md_token parent, const char *name_space, const char *name);

/* Add a static member to <Module>, which is in the output only if something uses it. */
md_token add_global_method(linker *link, const char *name, uint32_t signature_blob);
md_token add_global_field(linker *link, const char *name, uint32_t signature_blob);

#endif
