/* Visibility of types and accessibility of members (ECMA-335 I.8.5.3). */
#include <strings.h>

#include "metadata/attribute.h"
#include "verify/verifier.h"

static bool names_assembly(byte_span display_name, const char *name)
{
    const char *text = (const char *)display_name.bytes;
    const char *comma = memchr(text, ',', display_name.size);
    size_t length = comma != NULL ? (size_t)(comma - text) : display_name.size;

    while (length != 0 && text[length - 1] == ' ') {
        length--;
    }
    return length == strlen(name) && strncasecmp(text, name, length) == 0;
}

static bool lists_friend(const metadata *md, const char *name)
{
    row_search search = md_search(md, COL_CUSTOM_ATTRIBUTE_Parent, make_token(TABLE_ASSEMBLY, 1));
    arena scratch = {0};
    bool lists = false;

    for (md_token row = md_search_next(&search); row != 0 && !lists;
         row = md_search_next(&search)) {
        attribute_arguments found;

        lists = md_type_is(md, md_attribute_type(md, row), COMPILER_SERVICES,
                           "InternalsVisibleToAttribute") &&
                attribute_decode(&scratch, md, row, NULL, &found, NULL) == CLR_OK &&
                found.fixed_count == 1 && found.fixed[0].type.kind == VALUE_STRING &&
                !found.fixed[0].type.is_array && !found.fixed[0].is_null &&
                names_assembly(found.fixed[0].text, name);
    }
    arena_destroy(&scratch);
    return lists;
}

static bool sees_internals(verifier *checker, const cli_type *from, const cli_type *owner)
{
    const cli_module *user = from->module->assembly;
    const cli_module *home = owner->module->assembly;

    if (user == home) {
        return true;
    }

    module_facts *known = &facts_in(checker, &home->facts)->module;
    if (known->friend != user && lists_friend(home->md, user->name)) {
        known->friend = user;
    }
    return known->friend == user;
}

/* Access belongs to a definition, so any instance of ancestor will do. */
static clr_status descends_from(verifier *checker, cli_type *type, const cli_type *ancestor,
                                bool *out)
{
    *out = type->definition == ancestor;
    if (type_is_parameter(type)) {
        type_list constraints = {0};

        TRY(type_own_constraints(type, &constraints, &checker->error));
        TRY(type_system_enter(checker->system, &checker->error));

        clr_status status = CLR_OK;
        for (uint32_t i = 0; status == CLR_OK && !*out && i < constraints.count; i++) {
            status = descends_from(checker, constraints.items[i], ancestor, out);
        }
        return type_system_leave(checker->system, status);
    }
    if (type_is_interface(ancestor)) {
        TRY(type_load_interfaces(type, &checker->error));
        for (uint32_t i = 0; i < type->interfaces.count; i++) {
            *out |= type->interfaces.items[i]->definition == ancestor;
        }
        return CLR_OK;
    }
    TRY(type_load_base(type, &checker->error));
    for (; type != NULL; type = type->base) {
        *out |= type->definition == ancestor;
    }
    return CLR_OK;
}

/* A nested type has the access of each type around it. A family member may be used only on an
 * instance of the type that inherits it (I.8.5.3.2). */
static clr_status is_insider(verifier *checker, cli_type *from, const cli_type *owner,
                             bool admits_family, cli_type *instance, bool *out)
{
    *out = false;
    for (uint32_t depth = 0; !*out && from != NULL && depth < TYPE_NESTING_LIMIT; depth++) {
        *out = from == owner;
        if (!*out && admits_family) {
            TRY(descends_from(checker, from, owner, out));
            if (*out && instance != NULL) {
                TRY(descends_from(checker, instance, from, out));
            }
        }
        if (!*out) {
            TRY(type_enclosing(from, &from, &checker->error));
        }
    }
    return CLR_OK;
}

static clr_status reaches_member(verifier *checker, cli_type *from, const cli_type *owner,
                                 member_access access, cli_type *instance, bool *out)
{
    *out = access == ACCESS_PUBLIC || from == owner;
    if (*out) {
        return CLR_OK;
    }
    if (access == ACCESS_COMPILER_CONTROLLED || owner->token == GLOBAL_TYPE_TOKEN) {
        *out = from->module == owner->module ||
               (access == ACCESS_ASSEMBLY && sees_internals(checker, from, owner));
        return CLR_OK;
    }
    if (access != ACCESS_PRIVATE && access != ACCESS_FAMILY) {
        *out = sees_internals(checker, from, owner);
        if (access == ACCESS_ASSEMBLY || *out == (access == ACCESS_FAMILY_OR_ASSEMBLY)) {
            return CLR_OK;
        }
    }
    return is_insider(checker, from, owner, access != ACCESS_PRIVATE, instance, out);
}

static clr_status sees_definition(verifier *checker, cli_type *from, cli_type *type, bool *out)
{
    static const member_access as_member[] = {
        [TYPE_ATTR_NOT_PUBLIC] = ACCESS_ASSEMBLY,
        [TYPE_ATTR_PUBLIC] = ACCESS_PUBLIC,
        [TYPE_ATTR_NESTED_PUBLIC] = ACCESS_PUBLIC,
        [TYPE_ATTR_NESTED_PRIVATE] = ACCESS_PRIVATE,
        [TYPE_ATTR_NESTED_FAMILY] = ACCESS_FAMILY,
        [TYPE_ATTR_NESTED_ASSEMBLY] = ACCESS_ASSEMBLY,
        [TYPE_ATTR_NESTED_FAMILY_AND_ASSEMBLY] = ACCESS_FAMILY_AND_ASSEMBLY,
        [TYPE_ATTR_NESTED_FAMILY_OR_ASSEMBLY] = ACCESS_FAMILY_OR_ASSEMBLY,
    };

    for (uint32_t depth = 0; depth < TYPE_NESTING_LIMIT; depth++) {
        const member_access access = as_member[type->flags & TYPE_ATTR_VISIBILITY_MASK];
        cli_type *outer = NULL;

        TRY(type_enclosing(type, &outer, &checker->error));
        if (outer == NULL) {
            *out = access == ACCESS_PUBLIC || sees_internals(checker, from, type);
            return CLR_OK;
        }
        TRY(reaches_member(checker, from, outer, access, NULL, out));
        if (!*out) {
            return CLR_OK;
        }
        type = outer;
    }
    return REFUSE(checker, LIMIT, "a type is declared within more than %d others",
                  TYPE_NESTING_LIMIT);
}

static clr_status check_list_access(verifier *checker, cli_type *from, type_list types)
{
    for (uint32_t i = 0; i < types.count; i++) {
        TRY(check_type_access(checker, from, types.items[i]));
    }
    return CLR_OK;
}

clr_status check_type_access(verifier *checker, cli_type *from, cli_type *type)
{
    while (type->element != NULL) {
        type = type->element;
    }
    if (type == from || (type->kind != ELEMENT_CLASS && type->kind != ELEMENT_VALUETYPE) ||
        (type->depth == 0 && (type->flags & TYPE_ATTR_VISIBILITY_MASK) == TYPE_ATTR_PUBLIC)) {
        return CLR_OK;
    }

    type_facts *known = &facts_in(checker, &type->facts)->type;
    bool sees = false;
    if (known->visible_from == from) {
        return CLR_OK;
    }
    TRY(sees_definition(checker, from, type->definition, &sees));
    if (!sees) {
        return REFUSE(checker, ACCESS, "found type %s, expected one that %s may use",
                      type_description(type->definition), type_description(from));
    }
    TRY(check_list_access(checker, from, type->arguments));
    known->visible_from = from;
    return CLR_OK;
}

static clr_status refuse_member(verifier *checker, const cli_type *from, member_access access,
                                const char *member)
{
    static const char *const words[ACCESS_MASK + 1] = {
        "compiler-controlled", "private", "private protected", "internal", "protected",
        "protected internal",  "public",  "malformed"};

    return REFUSE(checker, ACCESS, "found %s %s, expected a member that %s may use%s",
                  words[access], member, type_description(from),
                  access == ACCESS_PRIVATE || access == ACCESS_ASSEMBLY ? "" : " on this instance");
}

clr_status check_method_access(verifier *checker, cli_type *from, cli_method *method,
                               cli_type *instance)
{
    const member_access access = method->flags & ACCESS_MASK;
    method_facts *known = &facts_in(checker, &method->facts)->method;
    bool reaches = false;

    if (known->visible_from != from) {
        TRY(check_type_access(checker, from, method->parent));
        TRY(check_list_access(checker, from, method->arguments));
        TRY(method_load_signature(method, &checker->error));
        TRY(check_list_access(checker, from, method->signature->parameters));
        TRY(check_type_access(checker, from, method->signature->result));
        known->visible_from = from;
    }
    TRY(reaches_member(checker, from, method->parent->definition, access, instance, &reaches));
    return reaches ? CLR_OK : refuse_member(checker, from, access, method_description(method));
}

clr_status check_permission(verifier *checker, const cli_type *from, cli_method *method)
{
    const verify_options *options = &checker->options;

    if (options->may_call != NULL && method->array_operation == ARRAY_METHOD_NONE &&
        method->parent->module->assembly != from->module->assembly &&
        !options->may_call(options->context, method)) {
        return REFUSE(checker, FORBIDDEN, "found %s, expected a method that the host allows",
                      method_description(method));
    }
    return CLR_OK;
}

static const char *field_description(const cli_field *field)
{
    const char *text = arena_format(&field->parent->system->memory, "%s::%s",
                                    type_description(field->parent), field->name);

    return text != NULL ? text : field->name;
}

clr_status check_field_access(verifier *checker, cli_type *from, cli_field *field,
                              cli_type *instance)
{
    const verify_options *options = &checker->options;
    const member_access access = field->flags & ACCESS_MASK;
    bool reaches = false;

    TRY(check_type_access(checker, from, field->parent));
    TRY(reaches_member(checker, from, field->parent->definition, access, instance, &reaches));
    if (!reaches) {
        return refuse_member(checker, from, access, field_description(field));
    }
    if (options->may_access != NULL && field->parent->module->assembly != from->module->assembly &&
        !options->may_access(options->context, field)) {
        return REFUSE(checker, FORBIDDEN, "found %s, expected a field that the host allows",
                      field_description(field));
    }
    return CLR_OK;
}
