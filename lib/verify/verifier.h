/* What the verifier's parts share. Each check returns a status, and leaves the cause of a failure
 * in verifier.error, where lib/types leaves its own too. */
#ifndef VERIFY_VERIFIER_H
#define VERIFY_VERIFIER_H

#include "types/describe.h"
#include "types/hierarchy.h"
#include "types/member.h"
#include "types/resolve.h"
#include "verify/verify.h"

typedef struct contract contract;

typedef enum {
    ANSWER_UNKNOWN,
    ANSWER_NO,
    ANSWER_YES,
} answer;

/* What has been learnt about a type, a method or a module. A failure is never remembered. */
typedef struct {
    const cli_type *visible_from; /* The latest type that was shown to have access. */
    size_t checked_among;         /* How many modules were loaded when its definition passed. */
    answer is_by_ref_like;
    bool is_well_formed;
    bool has_checked_parts;
    bool is_plain;
    bool is_finite;
} type_facts;

typedef struct {
    const contract *terms;
    const cli_type *visible_from;
    bool is_well_formed;
    bool is_verified;
} method_facts;

typedef struct {
    bool is_known;
    bool has_modern_references; /* Its compiler follows C# 11's rules for by-refs. */
    bool captures_references;   /* It may put a by-ref into a by-ref-like value. */
    void ***operands;           /* By table and row: closed members that code may name. */
    const cli_module *friend;   /* The latest assembly that was shown to be one. */
} module_facts;

typedef struct {
    const verifier *owner; /* Another verifier of the same types starts afresh. */
    union {
        type_facts type;
        method_facts method;
        module_facts module;
    };
} facts;

struct verifier {
    type_system *system;
    verify_options options;
    verify_rule rule; /* Of the latest refusal. */
    clr_error error;
    hash_map reported; /* The causes of RULE_UNRESOLVED findings. */

    facts spare; /* Stands in when memory runs out. */
    bool is_out_of_memory;
};

/* Records that the subject breaks RULE_id, and yields the status for that. */
#define REFUSE(checker, id, ...) \
    ((checker)->rule = RULE_##id, clr_fail(&(checker)->error, CLR_BAD_INPUT, __VA_ARGS__))

/* verifier.c. slot is the facts member of a type, a method or a module. */
facts *facts_create(verifier *checker, void *const *slot);

static inline facts *facts_in(verifier *checker, void *const *slot)
{
    facts *known = *slot;

    return known != NULL && known->owner == checker ? known : facts_create(checker, slot);
}

/* Says whether a row has an attribute of that name from System.Runtime.CompilerServices. */
static inline bool has_mark(const cli_module *module, md_token token, const char *name)
{
    return token != 0 && md_find_attribute(module->md, token, COMPILER_SERVICES, name) != 0;
}

static inline bool method_is_constructor(const cli_method *method)
{
    return method->name[0] == '.' && strcmp(method->name, ".ctor") == 0;
}

static inline bool type_is_pointer(const cli_type *type)
{
    return type->kind == ELEMENT_PTR || type->kind == ELEMENT_FNPTR;
}

/* instances.c: what any type or method must satisfy to be named at all. */
bool type_is_by_ref_like(verifier *checker, const cli_type *type);
clr_status check_type_form(verifier *checker, cli_type *type);
clr_status check_method_form(verifier *checker, cli_method *method);

/* access.c. from is a definition. instance is the type of the object that a member is used on, or
 * NULL if there is none. */
clr_status check_type_access(verifier *checker, cli_type *from, cli_type *type);
clr_status check_method_access(verifier *checker, cli_type *from, cli_method *method,
                               cli_type *instance);
clr_status check_field_access(verifier *checker, cli_type *from, cli_field *field,
                              cli_type *instance);

/* Asks the may_call hook. check_field_access asks may_access itself. */
clr_status check_permission(verifier *checker, const cli_type *from, cli_method *method);

/* definitions.c, fields.c and overrides.c: the checks of a TypeDef. */
clr_status check_definition(verifier *checker, cli_type *type);
clr_status check_fields(verifier *checker, cli_type *type);
clr_status check_overrides(verifier *checker, cli_type *type);

/* fields.c: gives a part of type that must not be made from arbitrary bytes, or leaves *out as
 * NULL. An unmanaged pointer may be: verifiable code cannot load one. */
clr_status find_guarded(verifier *checker, cli_type *type, const cli_type **out);

/* Under is_on_demand, checks the definitions from which type is built. */
clr_status check_definitions_within(verifier *checker, cli_type *type);

/* Under is_on_demand, a member that cannot be resolved fails where it is used, not in its type. */
static inline clr_status unless_unresolved(const verifier *checker, clr_status status)
{
    return status == CLR_UNRESOLVED && checker->options.is_on_demand ? CLR_OK : status;
}

/* code/flow.c: verifies a method's IL. On failure, *offset is where, or VERIFY_NO_OFFSET. */
clr_status check_body(verifier *checker, cli_method *method, uint32_t *offset);

#endif
