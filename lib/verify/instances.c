/* Checks that generic arguments meet their constraints (ECMA-335 II.9.11), and that no by-ref-like
 * type stands where a value would reach the heap. */
#include "verify/verifier.h"

bool type_is_by_ref_like(verifier *checker, const cli_type *type)
{
    if (type->storage != ELEMENT_VALUETYPE) {
        return type_is_parameter(type) && (type->flags & GENERIC_ALLOW_BY_REF_LIKE) != 0;
    }

    type_facts *known = &facts_in(checker, &type->definition->facts)->type;
    if (known->is_by_ref_like == ANSWER_UNKNOWN) {
        const bool is_so = type->kind == ELEMENT_TYPEDBYREF ||
                           type_is_core(type, "System", "RuntimeArgumentHandle") ||
                           type_is_core(type, "System", "ArgIterator") ||
                           has_mark(type->module, type->token, "IsByRefLikeAttribute") ||
                           has_mark(type->module, type->token, "StackOnlyAttribute");

        known->is_by_ref_like = is_so ? ANSWER_YES : ANSWER_NO;
    }
    return known->is_by_ref_like == ANSWER_YES;
}

static bool is_plain_value_type(const cli_type *type)
{
    return type_is_parameter(type) ? (type->flags & GENERIC_VALUE_TYPE) != 0
                                   : type->is_value && type_nullable_argument(type) == NULL;
}

static clr_status has_default_constructor(verifier *checker, cli_type *type, bool *out)
{
    const uint32_t count = type_method_count(type);

    if (type_is_parameter(type)) {
        *out = (type->flags & (GENERIC_VALUE_TYPE | GENERIC_DEFAULT_CONSTRUCTOR)) != 0;
        return CLR_OK;
    }
    *out = type->is_value;
    if ((type->flags & TYPE_ATTR_ABSTRACT) != 0) {
        return CLR_OK;
    }
    for (uint32_t i = type_next_method_named(type, ".ctor", 0); !*out && i < count;
         i = type_next_method_named(type, ".ctor", i + 1)) {
        cli_method *constructor = NULL;

        TRY(type_method_at(type, i, &constructor, &checker->error));

        const byte_span blob = md_signature(type->module->md, constructor->token);
        *out = (constructor->flags & ACCESS_MASK) == ACCESS_PUBLIC && blob.size > 1 &&
               blob.bytes[0] == SIGNATURE_HAS_THIS && blob.bytes[1] == 0;
    }
    return CLR_OK;
}

static clr_status refuse_argument(verifier *checker, const cli_type *argument,
                                  const cli_type *parameter, const char *expected)
{
    return REFUSE(checker, CONSTRAINT, "found %s for generic parameter %s, expected %s",
                  type_description(argument), parameter->name, expected);
}

/* .NET's delegates allow by-ref-like arguments, which corlib's compiler has no way to say. */
static bool allows_by_ref_like(const cli_type *parameter)
{
    const metadata *md = parameter->module->md;
    const md_token owner = md_reference(md, COL_GENERIC_PARAM_Owner, parameter->token);

    return (parameter->flags & GENERIC_ALLOW_BY_REF_LIKE) != 0 ||
           (parameter->system->core_is_framework && parameter->module == parameter->system->core &&
            parameter->kind == ELEMENT_VAR &&
            md_type_is(md, md_reference(md, COL_TYPE_DEF_Extends, owner), "System",
                       "MulticastDelegate"));
}

static clr_status check_special_constraints(verifier *checker, cli_type *argument,
                                            const cli_type *parameter)
{
    bool meets = true;

    if (argument->kind == ELEMENT_BYREF || argument->kind == ELEMENT_VOID ||
        type_is_pointer(argument)) {
        return refuse_argument(checker, argument, parameter, "a class or a value type");
    }
    if (type_is_by_ref_like(checker, argument) && !allows_by_ref_like(parameter)) {
        return refuse_argument(checker, argument, parameter, "a type that is not by-ref-like");
    }
    if ((parameter->flags & GENERIC_VALUE_TYPE) != 0 && !is_plain_value_type(argument)) {
        return refuse_argument(checker, argument, parameter, "a value type that is not nullable");
    }
    if ((parameter->flags & GENERIC_REFERENCE_TYPE) != 0) {
        TRY(type_is_surely_reference(argument, &meets, &checker->error));
        if (!meets) {
            return refuse_argument(checker, argument, parameter, "a reference type");
        }
    }
    if ((parameter->flags & GENERIC_DEFAULT_CONSTRUCTOR) != 0) {
        TRY(has_default_constructor(checker, argument, &meets));
    }
    return meets ? CLR_OK
                 : refuse_argument(checker, argument, parameter,
                                   "a type with a public default constructor");
}

static clr_status check_argument(verifier *checker, cli_type *argument, const cli_type *parameter,
                                 const generic_context *context)
{
    const metadata *md = parameter->module->md;
    row_search search = md_search(md, COL_GENERIC_PARAM_CONSTRAINT_Owner, parameter->token);

    TRY(check_special_constraints(checker, argument, parameter));
    for (md_token row = md_search_next(&search); row != 0; row = md_search_next(&search)) {
        cli_type *constraint = NULL;
        bool meets = false;

        TRY(resolve_type(parameter->module,
                         md_reference(md, COL_GENERIC_PARAM_CONSTRAINT_Constraint, row), context,
                         &constraint, &checker->error));
        TRY(type_is_assignable(argument, constraint, &meets, &checker->error));
        if (!meets) {
            return refuse_argument(checker, argument, parameter, type_description(constraint));
        }
    }
    return CLR_OK;
}

static clr_status check_arguments(verifier *checker, type_list arguments, type_list parameters,
                                  const generic_context *context)
{
    for (uint32_t i = 0; i < arguments.count; i++) {
        TRY(check_type_form(checker, arguments.items[i]));
        TRY(check_argument(checker, arguments.items[i], parameters.items[i], context));
    }
    return CLR_OK;
}

clr_status check_type_form(verifier *checker, cli_type *type)
{
    if (type->depth == 0) {
        return CLR_OK;
    }

    type_facts *known = &facts_in(checker, &type->facts)->type;
    if (known->is_well_formed) {
        return CLR_OK;
    }
    if (type_is_array(type) && type_is_by_ref_like(checker, type->element)) {
        return REFUSE(checker, BY_REF_LIKE,
                      "found an array of %s, expected elements that are not by-ref-like",
                      type_description(type->element));
    }
    if (type->element != NULL) {
        TRY(check_type_form(checker, type->element));
    } else {
        const generic_context context = type_context(type);

        TRY(check_arguments(checker, type->arguments, type->definition->arguments, &context));
    }
    known->is_well_formed = true;
    return CLR_OK;
}

clr_status check_method_form(verifier *checker, cli_method *method)
{
    TRY(check_type_form(checker, method->parent));
    if (method->definition == method) {
        return CLR_OK;
    }

    method_facts *known = &facts_in(checker, &method->facts)->method;
    const generic_context context = method_context(method);
    if (!known->is_well_formed) {
        TRY(check_arguments(checker, method->arguments, method->definition->arguments, &context));
        for (uint32_t i = 0; i < method->arguments.count; i++) {
            TRY(check_definitions_within(checker, method->arguments.items[i]));
        }
        known->is_well_formed = true;
    }
    return CLR_OK;
}
