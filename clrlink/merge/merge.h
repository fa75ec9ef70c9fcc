/* The steps of the merge pass, which passes/merge.c runs in order.
 *
 * Definitions are merged first, and eagerly. A reference is translated when something first asks
 * for it, and remembered in its input's "merged" table. A token of 0 stands for one that could not
 * be translated, which has then been reported. */
#ifndef CLRLINK_MERGE_H
#define CLRLINK_MERGE_H

#include "merge/rows.h"

/* types.c: gives each TypeDef its merged row, and later its base, nesting and layout. */
void place_types(linker *link, link_input *input);
void complete_types(linker *link, link_input *input);

/* Reports a cycle of base types, which may run through several inputs, or too long a chain. */
void check_base_types(linker *link);

/* Returns the TypeDef that a merged TypeDef or generic instance is, or 0 for any other type. */
md_token local_definition(const linker *link, md_token type);

/* Returns the type that has this name in input's assembly, or, with an enclosing type, in that. */
md_token find_type(linker *link, const link_input *input, md_token enclosing, type_name name);

/* Returns the type that has this name in the output, or 0. */
md_token find_any_type(linker *link, const char *name_space, const char *name);

/* Reports, once for a type, that input's copy of it differs from the first. */
void report_mismatch(linker *link, const link_input *input, md_token type, uint32_t reason,
                     const char *difference);

/* folding.c: says whether top-level types of one name, from two inputs, can be one type although
 * they are not copies of one declaration. */
bool types_fold(linker *link, input_row first, input_row second);

/* exposure.c: gives TRAIT_EXPOSED to the types that /INTERNALIZE must leave public. */
void find_exposed_types(linker *link);

/* overrides.c: gives overrides the access that they need in one assembly with their bases. The
 * chains of base types must have been checked. */
void widen_overrides(linker *link);

/* members.c */
void merge_members(linker *link, link_input *input);

/* member_index.c: returns the Field or MethodDef of a merged type, or 0. Framework types in the
 * signature match by name, since libraries built for different frameworks expect them in different
 * assemblies. */
md_token find_member(linker *link, md_token type, uint32_t name, uint32_t signature_blob);

/* Returns a global that is defined, whatever its modifiers, or 0. */
md_token find_global_member(linker *link, uint32_t name, uint32_t signature_blob);

/* Enters a member that has just been added in its type's list and index. */
void enter_member(linker *link, md_token member);

/* Returns a vararg call's signature without its variable part; any other stays as it is. */
uint32_t fixed_signature(linker *link, uint32_t signature_blob);

/* Returns a signature that is equal for all that differ only as find_global_member allows. */
uint32_t plain_signature(linker *link, uint32_t signature_blob);

/* references.c */
md_token merge_new_token(linker *link, link_input *input, md_token token);

static inline md_token merge_token(linker *link, link_input *input, md_token token)
{
    const md_token known =
        md_has_row(input->md, token) ? input->merged[token_table(token)][token_row(token)] : 0;

    return known != 0 ? known : merge_new_token(link, input, token);
}

uint32_t merge_cell(linker *link, link_input *input, column_id column, md_token row);
void merge_assembly_references(linker *link, link_input *input);
void index_forwarders(linker *link, link_input *input);

/* Returns the type of that name in a merged assembly, following its forwarders, or 0. */
md_token find_exported_type(linker *link, link_input *assembly, type_name name);

/* Reports link->error as damage to input, once. */
void report_damage(linker *link, link_input *input);

/* details.c: parameters, properties, generic parameters and all else that hangs on a definition. */
void merge_details(linker *link, link_input *input);

/* Returns whether a row of input is the one whose details the output takes. */
bool is_origin(const linker *link, const link_input *input, md_token row);

/* Appends a row with each cell of input's translated, and records it as that row's. */
md_token copy_row(linker *link, link_input *input, md_token row, md_token owner);

/* attributes.c: those of the rows that input defines, and then those that its copies add. */
void merge_attributes(linker *link, link_input *input);
void merge_added_attributes(linker *link, link_input *input);

/* Says whether a TypeDef is where mcs keeps a module's assembly attributes. */
bool is_attribute_holder(const link_input *input, md_token type);

/* type_names.c: adds a blob that may hold reflection names, with those brought up to date. */
uint32_t merge_named_blob(linker *link, link_input *input, column_id column, md_token row);

/* Who looks up the type that a string names. */
typedef enum {
    READER_IN_OUTPUT, /* It looks in the output first, so the name needs no assembly. */
    READER_ELSEWHERE,
} name_reader;

/* Returns what a string of input's must become to go on naming its type, or NULL if it is right as
 * it is or names no type of the inputs. */
const char *merged_type_name(linker *link, link_input *input, const char *text, name_reader reader);

/* Returns the input that a display name such as "Lib, Version=1.0" means, or NULL. */
link_input *input_for_assembly(linker *link, const char *display_name);

/* The same, but NULL too if the output has that name. */
link_input *lost_assembly(linker *link, const char *display_name);

/* Says whether an input's assembly has a name that the output lacks. */
bool has_lost_assemblies(linker *link);

/* Returns the assembly that was merged away and that text seems to name, or NULL. */
const char *find_lost_assembly(linker *link, byte_span text);

#endif
