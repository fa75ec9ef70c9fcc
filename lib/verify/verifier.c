/* The verifier's entry points: they run the checks, and turn a failure into a finding. */
#include "verify/verifier.h"

#include "il/body.h"
#include "metadata/describe.h"
#include "verify/unchecked.h"

static const struct {
    const char *code;
    const char *name;
    const char *clause;
} rules[] = {
#define RULE(id, code, name, clause) {code, name, clause},
#include "verify/rules.def"
#undef RULE
};

clr_status verifier_create(type_system *system, verify_options options, verifier **out,
                           clr_error *error)
{
    cli_type *object = NULL;

    TRY(type_find_core(system, "System", "Object", &object, error));

    verifier *checker = ARENA_NEW(&system->memory, verifier);
    TRY(allocated(checker != NULL, error));
    checker->system = system;
    checker->options = options;
    *out = checker;
    return CLR_OK;
}

facts *facts_create(verifier *checker, void *const *slot)
{
    facts *known = ARENA_NEW(&checker->system->memory, facts);

    if (known == NULL) {
        checker->is_out_of_memory = true;
        return memset(&checker->spare, 0, sizeof checker->spare);
    }
    known->owner = checker;
    *(void **)slot = known; /* Facts are a cache, so a const subject may gain them. */
    return known;
}

static verify_rule rule_of(const verifier *checker, clr_status status)
{
    switch (status) {
    case CLR_BAD_INPUT:
        return checker->rule;
    case CLR_UNRESOLVED:
    case CLR_IO_ERROR:
        return RULE_UNRESOLVED;
    case CLR_OVER_LIMIT:
        return RULE_LIMIT;
    default:
        return RULE_FORMAT;
    }
}

/* lib/types starts a message with the file's name, which a finding has already. */
static const char *without_path(const char *message, const cli_module *module)
{
    const size_t length = strlen(module->file->path);

    while (strncmp(message, module->file->path, length) == 0 &&
           strncmp(message + length, ": ", 2) == 0) {
        message += length + 2;
    }
    return message;
}

static void write_finding(buffer *text, const verify_finding *finding, const char *cause)
{
    const char *clause = rules[finding->rule].clause;
    const size_t first_line = strcspn(cause, "\n");

    describe_token(text, finding->module->md, finding->token);
    if (finding->offset != VERIFY_NO_OFFSET) {
        buffer_format(text, " at IL_%04x", finding->offset);
    }
    buffer_format(text, ": %.*s [%s%s%s]%s", (int)first_line, cause, rules[finding->rule].name,
                  clause[0] != '\0' ? ", " : "", clause, cause + first_line);
}

/* Reports the outcome of the checks of one row, and gives the status that the header promises. */
static clr_status conclude(verifier *checker, clr_status status, const cli_module *module,
                           md_token token, uint32_t offset, clr_error *error)
{
    TRY(allocated(status != CLR_NO_MEMORY && !checker->is_out_of_memory &&
                      !checker->system->lacked_memory,
                  error));
    if (status == CLR_OK) {
        return CLR_OK;
    }

    const verify_rule rule = rule_of(checker, status);
    const char *cause = without_path(checker->error.message, module);
    bool is_new = true;
    if (rule == RULE_UNRESOLVED) {
        TRY(allocated(map_insert_copy(&checker->system->memory, &checker->reported,
                                      span_of_text(checker->error.message), &is_new) != NULL,
                      error));
    }

    arena scratch = {0};
    buffer text = buffer_create(&scratch);
    verify_finding finding = {rule, rules[rule].code, module, token, offset, NULL};
    write_finding(&text, &finding, cause);
    finding.text = buffer_text(&text);
    if (is_new && checker->options.report != NULL) {
        checker->options.report(checker->options.context, &finding);
    }
    status = clr_fail(error, rule == RULE_UNRESOLVED ? CLR_UNRESOLVED : CLR_BAD_INPUT, "%s: %s",
                      module->file->path, finding.text);
    arena_destroy(&scratch);
    return status;
}

/* A method without IL must be one that something else supplies. */
static clr_status check_bodiless(verifier *checker, const cli_method *method)
{
    const uint32_t code = method->impl_flags & METHOD_IMPL_CODE_TYPE_MASK;
    const metadata *md = method->parent->module->md;

    if (code == METHOD_IMPL_RUNTIME || (method->flags & METHOD_ATTR_ABSTRACT) != 0) {
        return CLR_OK; /* The type's checks say where these may stand. */
    }
    if (md_value(md, COL_METHOD_DEF_RVA, method->token) != 0) {
        return REFUSE(checker, NATIVE_CODE, "found native code, expected IL");
    }
    if ((method->flags & METHOD_ATTR_PINVOKE) == 0 &&
        (method->impl_flags & METHOD_IMPL_INTERNAL_CALL) == 0) {
        return REFUSE(checker, FORMAT,
                      "found no body, expected IL, a P/Invoke or an internal call");
    }
    return CLR_OK;
}

static clr_status check_method(verifier *checker, cli_method *method, uint32_t *offset)
{
    cli_method *definition = NULL;

    TRY(check_definitions_within(checker, method->parent));
    TRY(type_method_at(method->parent->definition, method->index, &definition, &checker->error));
    if (method != definition) {
        TRY(check_method_form(checker, method));
    }

    method_facts *known = &facts_in(checker, &definition->facts)->method;
    if (known->is_verified) {
        return CLR_OK;
    }
    if (!il_method_has_body(definition->parent->module->md, definition->token)) {
        TRY(check_bodiless(checker, definition));
    } else if (inline_array_helper_of(definition) == NULL) {
        TRY(check_body(checker, definition, offset));
    }
    known->is_verified = true;
    return CLR_OK;
}

clr_status verify_method(verifier *checker, cli_method *method, clr_error *error)
{
    uint32_t offset = VERIFY_NO_OFFSET;

    if (method->array_operation != ARRAY_METHOD_NONE) {
        return CLR_OK;
    }

    const clr_status status = check_method(checker, method, &offset);
    return conclude(checker, status, method->parent->module, method->token, offset, error);
}

static clr_status check_type(verifier *checker, cli_type *type)
{
    TRY(check_type_form(checker, type));
    return checker->options.is_on_demand ? check_definitions_within(checker, type)
                                         : check_definition(checker, type->definition);
}

clr_status verify_type(verifier *checker, cli_type *type, clr_error *error)
{
    const cli_type *named = type;

    while (named->element != NULL) {
        named = named->element;
    }
    return named->module == NULL ? CLR_OK
                                 : conclude(checker, check_type(checker, type), named->module,
                                            named->token, VERIFY_NO_OFFSET, error);
}

/* The worst outcome so far of a module's checks. */
typedef struct {
    clr_status status;
    clr_error latest;
    clr_error *error;
} tally;

static void count_outcome(tally *outcome, clr_status status)
{
    if (status != CLR_OK && status != outcome->status &&
        (outcome->status == CLR_OK || status != CLR_UNRESOLVED)) {
        outcome->status = clr_fail(outcome->error, status, "%s", outcome->latest.message);
    }
}

static clr_status check_header(verifier *checker, const cli_header *header)
{
    if (cli_is_mixed(header) || (header->flags & CLI_NATIVE_ENTRY_POINT) != 0 ||
        header->vtable_fixups.size != 0) {
        return REFUSE(checker, NATIVE_CODE, "found a mixed-mode image, expected IL only");
    }
    return CLR_OK;
}

static void verify_row(verifier *checker, cli_module *module, md_token token, tally *outcome)
{
    cli_type *type = NULL;
    const clr_status defined = type_define(module, token, &type, &checker->error);

    if (defined != CLR_OK) {
        count_outcome(
            outcome, conclude(checker, defined, module, token, VERIFY_NO_OFFSET, &outcome->latest));
        return;
    }
    count_outcome(outcome, verify_type(checker, type, &outcome->latest));

    const uint32_t count = type_method_count(type);
    for (uint32_t i = 0; i < count && outcome->status != CLR_NO_MEMORY; i++) {
        cli_method *method = NULL;
        const clr_status status = type_method_at(type, i, &method, &checker->error);

        count_outcome(outcome, status == CLR_OK ? verify_method(checker, method, &outcome->latest)
                                                : conclude(checker, status, module, token,
                                                           VERIFY_NO_OFFSET, &outcome->latest));
    }
}

clr_status verify_module(verifier *checker, cli_module *module, clr_error *error)
{
    tally outcome = {.error = error};

    if (module->file->is_object) {
        return clr_fail(error, CLR_BAD_INPUT, "%s: an object cannot be verified until it is linked",
                        module->file->path);
    }
    count_outcome(&outcome,
                  conclude(checker, check_header(checker, &module->file->cli), module,
                           make_token(TABLE_MODULE, 1), VERIFY_NO_OFFSET, &outcome.latest));
    for (uint32_t row = 1;
         row <= md_row_count(module->md, TABLE_TYPE_DEF) && outcome.status != CLR_NO_MEMORY;
         row++) {
        verify_row(checker, module, make_token(TABLE_TYPE_DEF, row), &outcome);
    }
    return outcome.status;
}
