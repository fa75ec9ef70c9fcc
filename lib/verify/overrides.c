/* Checks that whatever a virtual call can reach on a type suits the method that the call names. It
 * asks lib/types for each target, so it judges the very mapping that the engine uses. */
#include "types/dispatch.h"
#include "verify/contract.h"
#include "verify/unchecked.h"

static clr_status refuse_override(verifier *checker, cli_method *body, cli_method *declaration,
                                  const char *expected)
{
    return REFUSE(checker, OVERRIDE, "found %s overriding %s, expected %s",
                  method_description(body), method_description(declaration), expected);
}

/* A result may be narrower than the declaration's, as .NET's covariant returns are. */
static clr_status signatures_agree(verifier *checker, const cli_signature *body,
                                   const cli_signature *declared, bool *out)
{
    *out = body->convention == declared->convention && body->has_this == declared->has_this &&
           body->parameters.count == declared->parameters.count;
    for (uint32_t i = 0; *out && i < body->parameters.count; i++) {
        *out = body->parameters.items[i] == declared->parameters.items[i];
    }
    if (*out && body->result != declared->result) {
        TRY(type_is_surely_reference(body->result, out, &checker->error));
        if (*out) {
            TRY(type_is_assignable(body->result, declared->result, out, &checker->error));
        }
    }
    return CLR_OK;
}

/* Sets *out if one of the given constraints implies wanted, which is NULL for "class". The
 * overriding method's own parameters prove nothing: their constraints are what is in question. */
static clr_status follows_from(verifier *checker, type_list given, cli_type *wanted, bool *out)
{
    for (uint32_t i = 0; !*out && i < given.count; i++) {
        *out = given.items[i] == wanted;
        if (*out || given.items[i]->kind == ELEMENT_MVAR) {
            continue;
        }
        TRY(wanted == NULL ? type_admits_only_references(given.items[i], out, &checker->error)
                           : type_is_assignable(given.items[i], wanted, out, &checker->error));
    }
    return CLR_OK;
}

/* Says whether each argument that meets offered's constraints, which are given, meets needed's. */
static clr_status implies(verifier *checker, const cli_type *offered, type_list given,
                          const cli_type *needed, type_list wanted, bool *out)
{
    const bool is_value = (offered->flags & GENERIC_VALUE_TYPE) != 0;
    const uint32_t known =
        (offered->flags ^ GENERIC_ALLOW_BY_REF_LIKE) | (is_value ? GENERIC_DEFAULT_CONSTRUCTOR : 0);
    const uint32_t lacking = (needed->flags ^ GENERIC_ALLOW_BY_REF_LIKE) & ~known;

    *out = lacking == 0;
    if (lacking == GENERIC_REFERENCE_TYPE) {
        TRY(follows_from(checker, given, NULL, out));
    }
    for (uint32_t i = 0; *out && i < wanted.count; i++) {
        *out = wanted.items[i]->kind == ELEMENT_OBJECT ||
               (is_value && type_is_core(wanted.items[i], "System", "ValueType"));
        TRY(follows_from(checker, given, wanted.items[i], out));
    }
    return CLR_OK;
}

/* II.9.9: whatever the declaration accepts as a type argument, the body must. */
static clr_status check_inherited_constraints(verifier *checker, cli_method *body,
                                              cli_method *declaration)
{
    const generic_context declared = {declaration->parent->arguments, body->arguments};
    const generic_context own = method_context(body);
    arena *memory = &checker->system->memory;

    for (uint32_t i = 0; i < body->arguments.count; i++) {
        const cli_type *offered = declaration->arguments.items[i];
        const cli_type *needed = body->arguments.items[i];
        type_list given = {0};
        type_list wanted = {0};
        bool follows = false;

        TRY(type_parameter_constraints(memory, offered, &declared, &given, &checker->error));
        TRY(type_parameter_constraints(memory, needed, &own, &wanted, &checker->error));
        TRY(implies(checker, offered, given, needed, wanted, &follows));
        if (!follows) {
            return refuse_override(checker, body, declaration, "constraints that are no stricter");
        }
    }
    return CLR_OK;
}

static clr_status check_pair(verifier *checker, cli_method *body, cli_method *declaration)
{
    cli_method *instance = NULL;
    bool agrees = false;

    body = body->definition;
    if (body == declaration) {
        return CLR_OK;
    }
    if (body->arguments.count == declaration->arguments.count) {
        TRY(method_instantiate(declaration, body->arguments, &instance, &checker->error));
        TRY(method_load_signature(instance, &checker->error));
        TRY(method_load_signature(body, &checker->error));
        TRY(signatures_agree(checker, body->signature, instance->signature, &agrees));
    }
    if (!agrees) {
        return refuse_override(checker, body, declaration, "the same signature");
    }
    TRY(check_inherited_constraints(checker, body, declaration));

    const contract *offered = NULL;
    const contract *promised = NULL;
    TRY(contract_of(checker, body, &offered));
    TRY(contract_of(checker, instance, &promised));

    const char *expected = contract_find_breach(offered, 0, promised, 0);
    return expected == NULL ? CLR_OK : refuse_override(checker, body, declaration, expected);
}

/* An engine's core library trusts its internal methods, so only it may override them. */
static bool is_engines_own(const verifier *checker, const cli_method *declaration)
{
    return checker->options.is_on_demand && declaration->parent->module == checker->system->core;
}

/* Naming an inherited method as a body is a way to call it. */
static clr_status check_method_impl(verifier *checker, cli_type *type, md_token row)
{
    cli_method *declaration = NULL;
    cli_method *body = NULL;
    bool is_inherited = false;

    TRY(type_method_impl(type, row, &declaration, &body, &checker->error));
    is_inherited = type_derives_from(type, declaration->parent);
    for (uint32_t i = 0; i < type->interfaces.count; i++) {
        is_inherited |= type->interfaces.items[i] == declaration->parent;
    }
    if (!is_inherited || !method_is_virtual(declaration)) {
        return refuse_override(checker, body, declaration,
                               "a virtual method of one of its bases or interfaces");
    }
    if (method_is_constructor(body) || inline_array_helper_of(body) != NULL) {
        return refuse_override(checker, body, declaration, "an ordinary method");
    }
    if ((declaration->flags & METHOD_ATTR_STRICT) != 0 || is_engines_own(checker, declaration)) {
        TRY(check_method_access(checker, type, declaration, NULL));
    }
    TRY(check_method_access(checker, type, body, NULL));
    TRY(check_permission(checker, type, body));
    return check_pair(checker, body, declaration->definition);
}

static bool is_concrete(const cli_type *type)
{
    return type->is_value || (type->flags & TYPE_ATTR_ABSTRACT) == 0;
}

static clr_status refuse_unimplemented(verifier *checker, cli_method *declaration)
{
    /* A signature that cannot be resolved matches nothing, and that is then the cause. */
    TRY(method_load_signature(declaration, &checker->error));
    return REFUSE(checker, UNIMPLEMENTED,
                  "found no implementation of %s, expected one in a type that is not abstract",
                  method_description(declaration));
}

static clr_status check_class_method(verifier *checker, cli_type *type, cli_method *declaration,
                                     bool has_method_impls)
{
    cli_method *body = NULL;
    uint32_t slot = 0;

    TRY(method_slot(declaration, &slot, &checker->error));
    TRY(type_slot_method(type, slot, &body, &checker->error));
    if ((body->flags & METHOD_ATTR_ABSTRACT) != 0 && is_concrete(type)) {
        return refuse_unimplemented(checker, body);
    }
    if (body->parent == type && declaration->parent != type) {
        if ((declaration->flags & METHOD_ATTR_FINAL) != 0) {
            return refuse_override(checker, body, declaration, "a method that is not final");
        }
        if (is_engines_own(checker, declaration)) {
            TRY(check_method_access(checker, type, declaration, NULL));
        }
    }
    return body->parent == type || has_method_impls ? check_pair(checker, body, declaration)
                                                    : CLR_OK;
}

static clr_status check_interface_method(verifier *checker, cli_type *type, cli_method *declaration)
{
    cli_method *body = NULL;
    const clr_status status = method_dispatch(type, declaration, &body, &checker->error);

    if (status == CLR_UNRESOLVED && checker->system->missing == MISSING_BEST_BODY) {
        return CLR_OK; /* The type is sound, and a call of this method throws. */
    }
    if (status == CLR_UNRESOLVED && checker->system->missing == MISSING_BODY) {
        /* The core library's interface may have members that the one which the type was compiled
         * against had not. A call of one throws, so an engine can let the rest of the type run. */
        const bool is_excused = is_engines_own(checker, declaration);

        return is_concrete(type) && !is_excused ? refuse_unimplemented(checker, declaration)
                                                : CLR_OK;
    }
    TRY(status);
    if (body->parent != type && !method_is_static(body) && type_is_by_ref_like(checker, type)) {
        return REFUSE(checker, BY_REF_LIKE,
                      "found %s, which needs a boxed this, expected the ref struct's own method",
                      method_description(body));
    }
    if (body->parent->module->assembly != declaration->parent->module->assembly &&
        declaration->parent->module != checker->system->core) {
        TRY(check_permission(checker, type, body));
    }
    return check_pair(checker, body, declaration);
}

static clr_status check_inherited(verifier *checker, cli_type *type, cli_type *ancestor,
                                  bool has_method_impls)
{
    if (ancestor->module == NULL) {
        return CLR_OK;
    }

    const metadata *md = ancestor->module->md;
    const row_list rows = md_list(md, COL_TYPE_DEF_MethodList, ancestor->token);
    for (uint32_t i = 0; i < rows.count; i++) {
        const uint32_t flags = md_value(md, COL_METHOD_DEF_Flags, md_list_at(md, rows, i));
        cli_method *declaration = NULL;

        if ((flags & METHOD_ATTR_VIRTUAL) == 0) {
            continue;
        }
        TRY(type_method_at(ancestor, i, &declaration, &checker->error));
        if (!type_is_interface(ancestor)) {
            TRY(unless_unresolved(
                checker, check_class_method(checker, type, declaration, has_method_impls)));
        } else if ((flags & METHOD_ATTR_FINAL) == 0 || (flags & METHOD_ATTR_ABSTRACT) == 0) {
            /* One that is both is how an interface makes an inherited method abstract again. */
            TRY(unless_unresolved(checker, check_interface_method(checker, type, declaration)));
        }
    }
    return CLR_OK;
}

clr_status check_overrides(verifier *checker, cli_type *type)
{
    row_search search = md_search(type->module->md, COL_METHOD_IMPL_Class, type->token);
    bool has_method_impls = false;
    uint32_t slot_count = 0;

    for (md_token row = md_search_next(&search); row != 0; row = md_search_next(&search)) {
        TRY(unless_unresolved(checker, check_method_impl(checker, type, row)));
        has_method_impls = true;
    }
    if (type_is_interface(type)) {
        return CLR_OK;
    }
    TRY(type_slot_count(type, &slot_count, &checker->error));
    for (cli_type *ancestor = type; ancestor != NULL; ancestor = ancestor->base) {
        TRY(check_inherited(checker, type, ancestor, has_method_impls));
    }
    for (uint32_t i = 0; i < type->interfaces.count; i++) {
        TRY(check_inherited(checker, type, type->interfaces.items[i], has_method_impls));
    }
    return CLR_OK;
}
