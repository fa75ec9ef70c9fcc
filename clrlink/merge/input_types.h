/* Questions about the inputs' own types, which can be asked before any of them is merged. */
#ifndef CLRLINK_INPUT_TYPES_H
#define CLRLINK_INPUT_TYPES_H

#include "linker.h"

typedef enum {
    TRAIT_EXPOSED = 0x1,  /* /INTERNALIZE leaves it public. */
    TRAIT_FOLDABLE = 0x2, /* It is known by name, or is used by a type that is. */
} type_trait;

/* An index of one input's types, made when it is first needed. The arrays are by TypeDef row. */
typedef struct type_outline {
    hash_map by_name;    /* To a TypeDef or an ExportedType. */
    hash_map references; /* "Type::Member", for each MemberRef. */
    md_token *first_nested;
    md_token *next_nested;
    uint8_t *traits;
    bool has_foldable_traits;
} type_outline;

type_outline *input_outline(linker *link, link_input *input);

static inline bool input_type_has(const link_input *input, md_token type, type_trait trait)
{
    return input->outline != NULL && (input->outline->traits[token_row(type)] & trait) != 0;
}

/* Returns the TypeDef of that name, within enclosing unless that is 0, or 0. */
md_token input_find_type(linker *link, link_input *input, md_token enclosing, type_name name);

/* Returns the TypeDef that a type's token means, following forwarders, or that a TypeSpec is an
 * instance of. Its input is NULL for a type that is outside the link. */
input_row input_resolve_type(linker *link, link_input *input, md_token type);

/* Returns the type that is not nested and that holds type, or type itself. */
md_token input_outermost_type(const link_input *input, md_token type);

/* Returns a type's name as reflection spells it, with no assembly and no type arguments. */
const char *input_type_name(linker *link, const metadata *md, md_token type);

/* Says whether a compiler made a TypeDef up. */
bool input_type_is_generated(const link_input *input, md_token type);

/* Says whether input has a MemberRef to a member of a type. The type's namespace is not compared.
 */
bool input_refers_to(linker *link, link_input *input, const char *type, const char *member);

/* Calls visit for each type token in the signature of a row, or in a type's token. */
typedef void (*type_visitor)(void *context, link_input *input, md_token type);
void input_visit_types(link_input *input, md_token row, type_visitor visit, void *context);

/* Returns a word for input, of letters, digits and "_", by which its renamed things are told apart.
 */
const char *input_tag(linker *link, const link_input *input);

#endif
