/* Checks a TypeDef: what it derives from, its generic parameters, and the kinds of its methods. */
#include "verify/verifier.h"

/* Where a type stands in a signature, as the variance that a parameter there may not have. */
typedef enum {
    POSITION_OUT = GENERIC_CONTRAVARIANT,
    POSITION_IN = GENERIC_COVARIANT,
    POSITION_BOTH = GENERIC_VARIANCE_MASK,
} position;

static position position_within(position outer, const cli_type *parameter)
{
    const uint32_t variance = parameter->flags & GENERIC_VARIANCE_MASK;

    if (variance == GENERIC_COVARIANT || outer == POSITION_BOTH) {
        return outer;
    }
    return variance == GENERIC_CONTRAVARIANT ? outer ^ POSITION_BOTH : POSITION_BOTH;
}

static clr_status check_variance(verifier *checker, const cli_type *type, position where);

/* II.9.7. */
static clr_status check_position(verifier *checker, const cli_type *type, position where)
{
    if (!type->is_open) {
        return CLR_OK;
    }
    if (type->kind == ELEMENT_VAR && (type->flags & where) != 0) {
        const bool is_covariant = (type->flags & GENERIC_COVARIANT) != 0;

        return REFUSE(checker, VARIANCE, "found %s %s in an %s, expected it in %s only",
                      is_covariant ? "covariant" : "contravariant", type->name,
                      is_covariant ? "input" : "output", is_covariant ? "outputs" : "inputs");
    }
    if (type->element != NULL) {
        return check_variance(checker, type->element, type_is_array(type) ? where : POSITION_BOTH);
    }
    for (uint32_t i = 0; i < type->arguments.count; i++) {
        TRY(check_variance(checker, type->arguments.items[i],
                           position_within(where, type->definition->arguments.items[i])));
    }
    return CLR_OK;
}

static clr_status check_variance(verifier *checker, const cli_type *type, position where)
{
    TRY(type_system_enter(checker->system, &checker->error));
    return type_system_leave(checker->system, check_position(checker, type, where));
}

static clr_status check_method_variance(verifier *checker, cli_method *method)
{
    TRY(method_load_signature(method, &checker->error));
    TRY(check_variance(checker, method->signature->result, POSITION_OUT));
    for (uint32_t i = 0; i < method->signature->parameters.count; i++) {
        TRY(check_variance(checker, method->signature->parameters.items[i], POSITION_IN));
    }
    for (uint32_t i = 0; i < method->arguments.count; i++) {
        type_list constraints = {0};

        TRY(type_own_constraints(method->arguments.items[i], &constraints, &checker->error));
        for (uint32_t j = 0; j < constraints.count; j++) {
            TRY(check_variance(checker, constraints.items[j], POSITION_IN));
        }
    }
    return CLR_OK;
}

static bool has_variance(type_list parameters)
{
    for (uint32_t i = 0; i < parameters.count; i++) {
        if ((parameters.items[i]->flags & GENERIC_VARIANCE_MASK) != 0) {
            return true;
        }
    }
    return false;
}

/* A delegate's constructor takes a raw address, so nothing but the runtime may supply it. */
static clr_status check_delegate_method(verifier *checker, cli_method *method, bool is_runtime)
{
    TRY(method_load_signature(method, &checker->error));

    const type_list parameters = method->signature->parameters;
    const bool is_expected =
        method_is_constructor(method)
            ? parameters.count == 2 && parameters.items[0]->kind == ELEMENT_OBJECT &&
                  parameters.items[1]->storage == ELEMENT_I
        : strcmp(method->name, "Invoke") == 0
            ? type_next_method_named(method->parent, "Invoke", 0) == method->index
            : strcmp(method->name, "BeginInvoke") == 0 || strcmp(method->name, "EndInvoke") == 0;
    if (!is_expected || !is_runtime || method_is_static(method) || method->arguments.count != 0) {
        return REFUSE(checker, DEFINITION,
                      "found %s, expected only the runtime's .ctor(object, nint), Invoke, "
                      "BeginInvoke and EndInvoke in a delegate",
                      method_description(method));
    }
    return CLR_OK;
}

static const char *find_wrong_kind(const cli_method *method, bool is_runtime)
{
    const cli_type *type = method->parent;
    const bool is_instance = !method_is_static(method);

    if (is_runtime && (type->flags & TYPE_ATTR_IMPORT) == 0) {
        return "a runtime method to belong to a delegate";
    }
    if (type->is_enum) {
        return "an enum to have no methods";
    }
    if (is_instance && type->token == GLOBAL_TYPE_TOKEN) {
        return "a global method to be static";
    }
    if ((method->flags & METHOD_ATTR_ABSTRACT) != 0 && !method_is_virtual(method)) {
        return "an abstract method to be virtual";
    }
    if (!is_instance && method_is_virtual(method) && !type_is_interface(type)) {
        return "a static virtual method to belong to an interface";
    }
    if (method_is_constructor(method) &&
        (!is_instance || method_is_virtual(method) || method->arguments.count != 0 ||
         type_is_interface(type))) {
        return "a constructor to be a plain instance method of a class or a struct";
    }
    return has_variance(method->arguments) ? "a method's type parameters to be invariant" : NULL;
}

/* The runtime calls an initialiser with no arguments, whatever its signature says. */
static clr_status check_initialiser(verifier *checker, cli_method *method)
{
    TRY(method_load_signature(method, &checker->error));
    if (method->signature->parameters.count != 0 || method->arguments.count != 0 ||
        method->signature->convention != CONVENTION_DEFAULT ||
        method->signature->result->kind != ELEMENT_VOID || !method_is_static(method)) {
        return REFUSE(checker, DEFINITION, "found %s, expected static void .cctor()",
                      method_description(method));
    }
    return CLR_OK;
}

static clr_status check_method_kind(verifier *checker, cli_method *method)
{
    const bool is_runtime =
        (method->impl_flags & METHOD_IMPL_CODE_TYPE_MASK) == METHOD_IMPL_RUNTIME;

    if (type_is_delegate(method->parent)) {
        return check_delegate_method(checker, method, is_runtime);
    }
    if (strcmp(method->name, ".cctor") == 0) {
        TRY(check_initialiser(checker, method));
    }

    const char *expected = find_wrong_kind(method, is_runtime);
    return expected == NULL ? CLR_OK
                            : REFUSE(checker, DEFINITION, "found %s, expected %s",
                                     method_description(method), expected);
}

static clr_status check_methods(verifier *checker, cli_type *type)
{
    const uint32_t count = type_method_count(type);
    const bool is_variant = has_variance(type->arguments);

    for (uint32_t i = 0; i < count; i++) {
        cli_method *method = NULL;

        TRY(type_method_at(type, i, &method, &checker->error));
        TRY(unless_unresolved(checker, check_method_kind(checker, method)));
        if (is_variant && (!method_is_static(method) || method_is_virtual(method))) {
            TRY(check_method_variance(checker, method));
        }
    }
    return CLR_OK;
}

static clr_status check_ancestor(verifier *checker, cli_type *type, cli_type *ancestor)
{
    TRY(check_type_form(checker, ancestor));
    TRY(check_type_access(checker, type, ancestor));
    return checker->options.is_on_demand && ancestor->module != checker->system->core
               ? check_definition(checker, ancestor->definition)
               : CLR_OK;
}

static clr_status check_base(verifier *checker, cli_type *type)
{
    cli_type *base = type->base;

    if (type->module != checker->system->core &&
        (type_is_core(base, "System", "Array") || type_is_core(base, "System", "Delegate") ||
         type_is_delegate(base))) {
        return REFUSE(checker, DEFINITION,
                      "found the base class %s, expected one that the runtime does not reserve",
                      type_description(base));
    }
    return check_ancestor(checker, type, base);
}

static clr_status check_declared_interfaces(verifier *checker, cli_type *type, arena *scratch)
{
    const metadata *md = type->module->md;
    const generic_context context = type_context(type);
    row_search search = md_search(md, COL_INTERFACE_IMPL_Class, type->token);
    VECTOR(cli_type *) seen = {0};

    for (md_token row = md_search_next(&search); row != 0; row = md_search_next(&search)) {
        cli_type *interface = NULL;

        TRY(resolve_type(type->module, md_reference(md, COL_INTERFACE_IMPL_Interface, row),
                         &context, &interface, &checker->error));
        for (size_t i = 0; i < seen.count; i++) {
            if (seen.items[i] == interface) {
                return REFUSE(checker, DEFINITION, "found interface %s twice, expected it once",
                              type_description(interface));
            }
        }
        TRY(allocated(VECTOR_PUSH(scratch, &seen, interface), &checker->error));
        TRY(check_ancestor(checker, type, interface));
        TRY(check_variance(checker, interface, POSITION_OUT));
    }
    return CLR_OK;
}

static clr_status check_ancestors(verifier *checker, cli_type *type)
{
    arena scratch = {0};

    TRY(type_load_interfaces(type, &checker->error));
    if (type->base != NULL) {
        TRY(check_base(checker, type));
    }

    const clr_status status = check_declared_interfaces(checker, type, &scratch);
    arena_destroy(&scratch);
    return status;
}

clr_status check_definition(verifier *checker, cli_type *type)
{
    type_facts *known = &facts_in(checker, &type->facts)->type;

    /* A member that was passed over as unresolved may resolve once another module is loaded. */
    if (token_table(type->token) != TABLE_TYPE_DEF ||
        known->checked_among == checker->system->modules.count) {
        return CLR_OK;
    }
    TRY(check_ancestors(checker, type));
    if (has_variance(type->arguments) && !type_is_interface(type) && !type_is_delegate(type)) {
        return REFUSE(checker, VARIANCE,
                      "found a variant type parameter, expected one only on an interface or a "
                      "delegate");
    }
    TRY(check_methods(checker, type));
    TRY(check_fields(checker, type));
    TRY(check_overrides(checker, type));
    known->checked_among = checker->system->modules.count;
    return CLR_OK;
}

clr_status check_definitions_within(verifier *checker, cli_type *type)
{
    if (!checker->options.is_on_demand) {
        return CLR_OK;
    }
    while (type->element != NULL) {
        type = type->element;
    }
    if (type->module != checker->system->core) {
        const clr_status status = check_definition(checker, type->definition);

        if (status != CLR_OK) {
            error_prefix(&checker->error, "in type %s", type_description(type->definition));
            return status;
        }
    }
    if (type->depth == 0) {
        return CLR_OK;
    }

    type_facts *known = &facts_in(checker, &type->facts)->type;
    for (uint32_t i = 0; !known->has_checked_parts && i < type->arguments.count; i++) {
        TRY(check_definitions_within(checker, type->arguments.items[i]));
    }
    known->has_checked_parts = true;
    return CLR_OK;
}
