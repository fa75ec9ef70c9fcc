/* The verifier: ECMA-335 Partition III, the metadata checks that it rests on, and the lifetimes of
 * by-refs. docs/verifier.md has the rules.
 *
 * Each verify_ function returns CLR_OK if its subject is verifiable, CLR_BAD_INPUT if it breaks a
 * rule, CLR_UNRESOLVED if it breaks none but uses something that cannot be found, or CLR_NO_MEMORY.
 * error then holds the finding that decided. A method or a type gives at most one finding.
 *
 * A method is taken to keep the promises of its signature, so a program is safe only if each of its
 * methods is verified or trusted. P/Invokes and internal calls have no IL, and pass. */
#ifndef VERIFY_VERIFY_H
#define VERIFY_VERIFY_H

#include "types/system.h"

typedef struct verifier verifier;

typedef enum {
#define RULE(id, code, name, clause) RULE_##id,
#include "verify/rules.def"
#undef RULE
} verify_rule;

#define VERIFY_NO_OFFSET UINT32_MAX

/* Its text lasts until the hook returns. */
typedef struct {
    verify_rule rule;
    const char *code; /* "VER3006". */
    const cli_module *module;
    md_token token;   /* A MethodDef, a TypeDef or the Module. */
    uint32_t offset;  /* In the method's IL, or VERIFY_NO_OFFSET. */
    const char *text; /* "Player::Jump(float) at IL_0004: ... [stack-type, III.1.8.1.2.3]". */
} verify_finding;

/* Any hook may be NULL. */
typedef struct {
    /* Receives each finding. A thing that cannot be found is reported at its first use only. */
    void (*report)(void *context, const verify_finding *finding);

    /* Are asked about each use of another assembly's member; false is a RULE_FORBIDDEN finding.
     * They are not asked about the core library's unchecked members where the verifier proves the
     * use safe: in inline-array helpers, and in spans over constant data or over one variable. */
    bool (*may_call)(void *context, cli_method *method);
    bool (*may_access)(void *context, cli_field *field);
    void *context;

    /* For an engine, which verifies as it goes: verify_method also verifies the types that a method
     * belongs to or names, unless they are the core library's, and verify_type passes over members
     * whose signatures cannot be resolved. */
    bool is_on_demand;

    /* Accepts C#'s safe stackalloc into a span. The standard calls localloc unverifiable, so this
     * is for an engine's own use, not for a verdict that other runtimes must share. */
    bool proves_stack_spans;
} verify_options;

/* Makes a verifier that lasts as long as system, whose core library must be loaded. It remembers
 * what has passed, so asking again is cheap. */
clr_status verifier_create(type_system *system, verify_options options, verifier **out,
                           clr_error *error);

/* Verify a definition. For a generic instance, that and the constraints on its arguments. */
clr_status verify_method(verifier *checker, cli_method *method, clr_error *error);
clr_status verify_type(verifier *checker, cli_type *type, clr_error *error);

/* Verifies an image's header, and every type and method in it. */
clr_status verify_module(verifier *checker, cli_module *module, clr_error *error);

/* For a tool: loads the core library that module's references lead to. If they lead to none, loads
 * clrkit's own corlib.dll, which then stands for the whole framework. */
clr_status verify_load_core(cli_module *module, clr_error *error);

#endif
