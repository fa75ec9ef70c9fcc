/* Finds the implementation of an interface method (ECMA-335 II.12.2, with default and static
 * members). Each search gives NULL when it finds nothing. */
#include "types/dispatch.h"

#include <assert.h>

#include "types/describe.h"
#include "types/hierarchy.h"
#include "types/member.h"
#include "types/name_index.h"
#include "types/system.h"

/* Looks for an explicit override of wanted in holder. */
static clr_status find_explicit(cli_type *holder, const cli_method *wanted, cli_method **out,
                                clr_error *error)
{
    *out = NULL;
    for (uint32_t row = type_next_named(holder, NAMES_OF_OVERRIDDEN, wanted->name, 0);
         row != UINT32_MAX;
         row = type_next_named(holder, NAMES_OF_OVERRIDDEN, wanted->name, row + 1)) {
        cli_method *declaration = NULL;
        cli_method *body = NULL;

        if (type_method_impl(holder, make_token(TABLE_METHOD_IMPL, row), &declaration, &body,
                             error) == CLR_OK &&
            declaration == wanted) {
            *out = body;
            break;
        }
    }
    return CLR_OK;
}

/* Looks for a public virtual method in holder with wanted's name and signature. */
static clr_status find_by_name(cli_type *holder, const cli_method *wanted, cli_method **out,
                               clr_error *error)
{
    const uint32_t count = type_method_count(holder);

    *out = NULL;
    for (uint32_t i = type_next_method_named(holder, wanted->name, 0); i < count;
         i = type_next_method_named(holder, wanted->name, i + 1)) {
        cli_method *candidate = NULL;

        TRY(type_method_at(holder, i, &candidate, error));
        if (method_is_virtual(candidate) && (candidate->flags & ACCESS_MASK) == ACCESS_PUBLIC &&
            methods_are_alike(candidate, wanted)) {
            *out = candidate;
        }
    }
    return CLR_OK;
}

static bool lists_interface(const cli_type *type, const cli_type *interface)
{
    for (uint32_t i = 0; i < type->interfaces.count; i++) {
        if (type->interfaces.items[i] == interface) {
            return true;
        }
    }
    return false;
}

/* Looks for what a definition provides for a method of the interface at index in its list. */
static clr_status find_in_definition(cli_type *definition, uint32_t index, uint32_t method_index,
                                     cli_method **out, clr_error *error)
{
    cli_type *interface = definition->interfaces.items[index];
    cli_method *wanted = NULL;

    TRY(type_method_at(interface, method_index, &wanted, error));
    TRY(find_explicit(definition, wanted, out, error));
    if (*out != NULL || index >= definition->own_interface_count) {
        return CLR_OK;
    }
    TRY(find_by_name(definition, wanted, out, error));

    /* An inherited method serves only where no base class has answered for the interface. */
    for (cli_type *holder = definition->base;
         *out == NULL && holder != NULL && !lists_interface(definition->base, interface);
         holder = holder->base) {
        TRY(find_by_name(holder, wanted, out, error));
    }
    return CLR_OK;
}

static clr_status serves(cli_type *offered, cli_type *wanted, bool allows_variance, bool *out,
                         clr_error *error)
{
    *out = offered == wanted;
    return !*out && allows_variance ? type_is_variant_of(offered, wanted, out, error) : CLR_OK;
}

/* Works on holder's definition, so that overloads which its arguments make alike stay apart. */
static clr_status find_in_class(cli_type *holder, const cli_method *declared, bool allows_variance,
                                cli_method **out, clr_error *error)
{
    cli_type *definition = holder->definition;
    const generic_context context = type_context(holder);

    *out = NULL;
    TRY(type_load_interfaces(definition, error));

    /* Type arguments can make two interfaces one. Inherited ones come first in II.12.2's order, and
     * last in the list. */
    for (uint32_t step = 0; *out == NULL && step < definition->interfaces.count; step++) {
        const uint32_t i = (definition->own_interface_count + step) % definition->interfaces.count;
        cli_type *interface = definition->interfaces.items[i];
        bool matches = interface->definition == declared->parent->definition;

        if (matches) {
            TRY(type_substitute(interface, &context, &interface, error));
            TRY(serves(interface, declared->parent, allows_variance, &matches, error));
        }
        if (matches) {
            TRY(find_in_definition(definition, i, declared->index, out, error));
        }
    }
    return *out == NULL ? CLR_OK : method_seen_from(holder, *out, out, error);
}

/* Of the bodies that type's interfaces give wanted, takes the one whose interface derives from
 * those of all the others. */
static clr_status find_most_specific(cli_type *type, cli_method *wanted, cli_method **out,
                                     clr_error *error)
{
    *out = wanted;
    for (uint32_t i = 0; i < type->interfaces.count; i++) {
        cli_type *interface = type->interfaces.items[i];
        cli_method *body = NULL;

        TRY(find_explicit(interface, wanted, &body, error));
        if (body != NULL && !lists_interface((*out)->parent, interface)) {
            *out = body;
        }
    }
    for (uint32_t i = 0; *out != wanted && i < type->interfaces.count; i++) {
        cli_type *interface = type->interfaces.items[i];
        cli_method *rival = NULL;

        TRY(find_explicit(interface, wanted, &rival, error));
        if (rival != NULL && rival != *out && !lists_interface((*out)->parent, interface)) {
            type->system->missing = MISSING_BEST_BODY;
            return clr_fail(error, CLR_UNRESOLVED, "%s inherits two bodies for %s, from %s and %s",
                            type_description(type), method_description(wanted),
                            type_description(interface), type_description((*out)->parent));
        }
    }
    return CLR_OK;
}

/* An abstract class may leave an interface's method for a derived class to declare, which need not
 * name the interface again. The first class to do so fixes the slot. */
static clr_status find_below_abstract(cli_type *type, const cli_method *declared, cli_method **out,
                                      clr_error *error)
{
    for (cli_type *holder = type; holder != NULL && holder->base != NULL; holder = holder->base) {
        cli_method *named = NULL;

        TRY(type_load_interfaces(holder->base, error));
        if ((holder->base->flags & TYPE_ATTR_ABSTRACT) != 0 &&
            lists_interface(holder->base, declared->parent)) {
            TRY(find_by_name(holder, declared, &named, error));
        }
        *out = named != NULL ? named : *out;
    }
    return CLR_OK;
}

static clr_status find_default(cli_type *type, cli_method *declared, cli_method **out,
                               clr_error *error)
{
    *out = NULL;
    TRY(type_load_interfaces(type, error));
    if (type == declared->parent || lists_interface(type, declared->parent)) {
        return find_most_specific(type, declared, out, error);
    }
    for (uint32_t i = 0; i < type->interfaces.count; i++) {
        bool matches = false;

        TRY(type_is_variant_of(type->interfaces.items[i], declared->parent, &matches, error));
        if (matches) {
            TRY(type_method_at(type->interfaces.items[i], declared->index, &declared, error));
            return find_most_specific(type, declared, out, error);
        }
    }
    return CLR_OK;
}

static clr_status dispatch_by_slot(cli_type *type, cli_method *method, cli_method **out,
                                   clr_error *error)
{
    uint32_t slot = 0;

    *out = method;
    if (!method_is_virtual(method) || method_is_static(method)) {
        return CLR_OK;
    }
    TRY(method_slot(method, &slot, error));
    return type_slot_method(type, slot, out, error);
}

static clr_status dispatch_interface(cli_type *type, cli_method *declared, cli_method **out,
                                     clr_error *error)
{
    assert(type != NULL);
    *out = NULL;
    TRY(type_load_base(type, error));
    for (cli_type *holder = type; *out == NULL && holder != NULL; holder = holder->base) {
        TRY(find_in_class(holder, declared, false, out, error));
        if (*out == NULL && declared->parent->arguments.count != 0) {
            TRY(find_in_class(holder, declared, true, out, error));
        }
    }
    if (*out == NULL) {
        TRY(find_below_abstract(type, declared, out, error));
    }
    if (*out != NULL) {
        return type_is_interface(type) ? CLR_OK : dispatch_by_slot(type, *out, out, error);
    }
    TRY(find_default(type, declared, out, error));

    /* Where there is no body at all, any method of that name is better than none. */
    for (cli_type *holder = type;
         *out != NULL && ((*out)->flags & METHOD_ATTR_ABSTRACT) != 0 && holder != NULL;
         holder = holder->base) {
        cli_method *named = NULL;

        TRY(find_by_name(holder, declared, &named, error));
        *out = named != NULL ? named : *out;
    }
    return CLR_OK;
}

clr_status method_dispatch(cli_type *type, cli_method *declared, cli_method **out, clr_error *error)
{
    if (!method_is_virtual(declared)) {
        *out = declared;
        return CLR_OK;
    }
    if (type_is_interface(declared->parent)) {
        TRY(dispatch_interface(type, declared->definition, out, error));
    } else {
        TRY(dispatch_by_slot(type, declared->definition, out, error));
    }
    if (*out == NULL || ((*out)->flags & METHOD_ATTR_ABSTRACT) != 0) {
        type->system->missing = MISSING_BODY;
        return clr_fail(error, CLR_UNRESOLVED, "%s has no implementation of %s",
                        type_description(type), method_description(declared));
    }
    return method_instantiate(*out, declared->arguments, out, error);
}

clr_status method_map_interface(cli_type *type, cli_method *declared, cli_method **out,
                                clr_error *error)
{
    type->system->missing = MISSING_BODY;

    const clr_status status = dispatch_interface(type, declared->definition, out, error);
    if (status == CLR_UNRESOLVED && type->system->missing == MISSING_BEST_BODY) {
        *out = NULL;
        return CLR_OK;
    }
    TRY(status);
    if (*out != NULL && ((*out)->flags & METHOD_ATTR_ABSTRACT) != 0 &&
        type_is_interface((*out)->parent)) {
        *out = NULL;
    }
    return CLR_OK;
}
