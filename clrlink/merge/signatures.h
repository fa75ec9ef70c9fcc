/* Makes the signatures of the methods that the linker writes or calls:
 *
 *     method_signature(link, CALL_STATIC, plain_type(ELEMENT_BOOLEAN), TYPES(text, text)) */
#ifndef CLRLINK_SIGNATURES_H
#define CLRLINK_SIGNATURES_H

#include "merge/rows.h"

typedef enum {
    CALL_STATIC = CONVENTION_DEFAULT,
    CALL_INSTANCE = SIGNATURE_HAS_THIS,
} call_kind;

typedef struct {
    const sig_type *items;
    uint32_t count;
} type_list;

#define TYPES(...) \
    ((type_list){(const sig_type[]){__VA_ARGS__}, COUNT_OF(((const sig_type[]){__VA_ARGS__}))})
#define NO_TYPES ((type_list){0})

static inline sig_type plain_type(element_type element)
{
    return (sig_type){.element = element};
}

/* token is a merged TypeDef or TypeRef. */
static inline sig_type class_type(md_token token)
{
    return (sig_type){.element = ELEMENT_CLASS, .token = token};
}

/* Says whether these functions can write a type: a simple one, a named one, a method's type
 * parameter, or a vector or generic instance of such. */
bool is_writable_type(const sig_type *type);

/* Each adds a blob, and returns its index. */
uint32_t method_signature(linker *link, call_kind kind, sig_type result, type_list parameters);
uint32_t locals_signature(linker *link, type_list locals);

#endif
