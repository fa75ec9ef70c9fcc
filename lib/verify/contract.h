/* What a method's signature promises about the by-refs and by-ref-like values that it is given.
 *
 * The method's body is verified against its contract, and each caller against the same one, so the
 * two agree however the contract was arrived at. The defaults are C# 11's. */
#ifndef VERIFY_CONTRACT_H
#define VERIFY_CONTRACT_H

#include "verify/verifier.h"

/* How far a reference may travel from the method that holds it. A larger value is a shorter life.
 */
typedef enum {
    LIFE_CALLER, /* Into the result, or into anything of the caller's. The heap's are these too. */
    LIFE_RETURN, /* Into the result, or into an out parameter. */
    LIFE_FRAME,  /* Nowhere. */
} lifetime;

typedef struct {
    bool is_by_ref;
    bool has_content;  /* It is by-ref-like, or a by-ref to such a value. */
    bool is_read_only; /* The method does not write through the by-ref. */
    lifetime address;  /* Of the by-ref itself. */
    lifetime content;  /* Of the references within the by-ref-like value. */
} contract_term;

struct contract {
    uint32_t count;
    const contract_term *terms; /* See contract_term_at. */
    bool returns_read_only;
    bool returns_references; /* In its result or an out parameter. */
    bool stores_references;  /* Through a by-ref to a by-ref-like value. */
    bool initialises;        /* It is a constructor or an init accessor. */
};

/* Term 0 is for this, whether or not the method has one. A parameter without a term keeps nothing:
 * it holds no reference, or it is a vararg's extra one, which dies with the callee's frame. */
static inline contract_term contract_term_at(const contract *whole, uint32_t index)
{
    return index < whole->count ? whole->terms[index]
                                : (contract_term){.address = LIFE_FRAME, .content = LIFE_FRAME};
}

clr_status contract_of(verifier *checker, cli_method *method, const contract **out);

/* Compares the terms of body from body_start on with those of promised from promised_start on.
 * Returns NULL if body can stand in for promised, and otherwise what was expected of it. */
const char *contract_find_breach(const contract *body, uint32_t body_start,
                                 const contract *promised, uint32_t promised_start);

const module_facts *module_facts_of(verifier *checker, const cli_module *module);

/* Says whether type is, or is declared within, the framework's type of that name. */
bool type_is_framework(const cli_type *type, const char *name_space, const char *name);

#endif
