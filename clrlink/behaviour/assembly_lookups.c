/* Sees to the calls that are about an assembly itself: its attributes and its DllImportResolver.
 *
 * The output has one set of attributes. Code that reads those of an input's assembly is sent to a
 * method that does nothing but carry them, since every such reader has a twin for a MemberInfo. */
#include "behaviour/lookups.h"
#include "crt/emit.h"
#include "merge/merge.h"
#include "merge/signatures.h"
#include "metadata/describe.h"

#define REFLECTION "System.Reflection"

enum {
    GENERIC_METHOD = 0x10, /* ECMA-335 II.23.2.1 */
    INSTANTIATION = 0x0a,  /* II.23.2.15 */
};

bool reads_assembly_attributes(linker *link, md_token member)
{
    const char *name = cell_text(link, COL_MEMBER_REF_Name, member);
    const bool is_own = is_outside_member(link, member, REFLECTION, "Assembly", NULL);

    if ((!text_starts_with(name, "GetCustomAttribute") && strcmp(name, "IsDefined") != 0 &&
         strcmp(name, "get_CustomAttributes") != 0) ||
        !(is_own || is_outside_member(link, member, "System", "Attribute", NULL) ||
          is_outside_member(link, member, REFLECTION, "CustomAttributeExtensions", NULL) ||
          is_outside_member(link, member, REFLECTION, "CustomAttributeData", NULL))) {
        return false;
    }
    const signature called = decode_signature(link, member);

    for (uint32_t i = 0; i < called.count; i++) {
        if (!is_writable_type(&called.items[i])) {
            return false;
        }
    }
    return is_writable_type(&called.result) && called.generic_count <= 1 &&
           called.has_this == is_own &&
           (is_own ||
            (called.count != 0 && called.items[0].element == ELEMENT_CLASS &&
             strcmp(cell_text(link, COL_TYPE_REF_Name, called.items[0].token), "Assembly") == 0));
}

static md_token add_carrier(lookup_state *state, uint32_t unit)
{
    linker *link = state->link;
    const md_token method =
        add_helper(&state->wrappers, "attributes",
                   method_signature(link, CALL_STATIC, plain_type(ELEMENT_VOID), NO_TYPES));
    il_writer code = emit_begin(link, method, 0, 1);

    emit_end(&code);
    for (size_t i = 0; i < link->merge.assembly_attributes.count; i++) {
        const assembly_attribute *attribute = &link->merge.assembly_attributes.items[i];

        if (attribute->origin.input->unit == unit && !attribute->is_security) {
            add_row(link, TABLE_CUSTOM_ATTRIBUTE, 0,
                    CELLS(method, attribute->constructor, attribute->value));
        }
    }
    return method;
}

/* Returns the signature of a static method like called, whose first argument is of another type. */
static uint32_t signature_taking(linker *link, const signature *called, md_token first)
{
    const uint32_t count = called->count + called->has_this;
    sig_type *parameters = LINK_ARRAY(link, sig_type, count);

    for (uint32_t i = 0; i < called->count; i++) {
        parameters[i + called->has_this] = called->items[i];
    }
    parameters[0] = class_type(first);
    const uint32_t plain =
        method_signature(link, CALL_STATIC, called->result, (type_list){parameters, count});

    if (called->generic_count == 0) {
        return plain;
    }
    const byte_span bytes = builder_blob(&link->md, plain);
    buffer blob = buffer_create(link->memory);

    buffer_put_u8(&blob, GENERIC_METHOD);
    buffer_put_compressed(&blob, called->generic_count);
    buffer_put(&blob, bytes.bytes + 1, bytes.size - 1);
    return builder_add_blob(&link->md, link_bytes(link, &blob));
}

/* Gives wrapper a type parameter "T : Attribute", and returns twin<T>. */
static md_token pass_type_parameter(linker *link, md_token wrapper, md_token twin)
{
    static const uint8_t own_parameter[] = {INSTANTIATION, 1, ELEMENT_MVAR, 0};
    const md_token parameter =
        add_row(link, TABLE_GENERIC_PARAM, 0, CELLS(0, 0, wrapper, add_text(link, "T")));

    add_row(link, TABLE_GENERIC_PARAM_CONSTRAINT, 0,
            CELLS(parameter, core_type(link, "System", "Attribute")));
    return shared_row(
        link, TABLE_METHOD_SPEC,
        CELLS(twin, builder_add_blob(&link->md, span_of(own_parameter, sizeof own_parameter))));
}

static md_token add_reader(lookup_state *state, md_token callee, md_token carrier)
{
    linker *link = state->link;
    const signature called = decode_signature(link, callee);
    const uint32_t count = called.count + called.has_this;
    const md_token member_info = core_type(link, REFLECTION, "MemberInfo");
    const md_token method_base = core_type(link, REFLECTION, "MethodBase");
    const sig_type handle = {.element = ELEMENT_VALUETYPE,
                             .token = core_type(link, "System", "RuntimeMethodHandle")};
    const char *name = link_format(link, "%s", cell_text(link, COL_MEMBER_REF_Name, callee));
    const md_token wrapper =
        add_helper(&state->wrappers, "lookup",
                   signature_taking(link, &called, core_type(link, REFLECTION, "Assembly")));
    md_token twin = called.has_this
                        ? core_member(link, member_info, name, member_signature(link, callee))
                        : core_member(link, cell(link, COL_MEMBER_REF_Class, callee), name,
                                      signature_taking(link, &called, member_info));

    if (called.generic_count != 0) {
        twin = pass_type_parameter(link, wrapper, twin);
    }
    il_writer code = emit_begin(link, wrapper, 0, count);

    emit_with(&code, IL_LDTOKEN, carrier);
    emit_with(
        &code, IL_CALL,
        core_member(link, method_base, "GetMethodFromHandle",
                    method_signature(link, CALL_STATIC, class_type(method_base), TYPES(handle))));
    for (uint32_t i = 1; i < count; i++) {
        emit_with(&code, IL_LDARG, i);
    }
    emit_with(&code, called.has_this ? IL_CALLVIRT : IL_CALL, twin);
    emit_end(&code);
    return wrapper;
}

static void redirect_reader(lookup_state *state, const traced_call *call, md_token carrier)
{
    linker *link = state->link;
    const md_token called = call->callee->token;
    const bool is_generic = token_table(called) == TABLE_METHOD_SPEC;
    const md_token key[] = {is_generic ? cell(link, COL_METHOD_SPEC_Method, called) : called,
                            carrier};
    map_entry *entry = link_entry(link, &state->wrappers.made, span_of(key, sizeof key));

    if (entry->number == 0) {
        entry->number = add_reader(state, key[0], carrier);
    }
    const md_token wrapper = (md_token)entry->number;

    call_instead(link, call,
                 is_generic
                     ? shared_row(link, TABLE_METHOD_SPEC,
                                  CELLS(wrapper, cell(link, COL_METHOD_SPEC_Instantiation, called)))
                     : wrapper);
}

/* The output has the primary assembly's attributes, and those of libraries that are not the
 * framework's. Without the latter, the primary assembly can go on reading the output's. */
static bool libraries_add_attributes(const linker *link)
{
    for (size_t i = 0; i < link->merge.assembly_attributes.count; i++) {
        const assembly_attribute *attribute = &link->merge.assembly_attributes.items[i];

        if (attribute->origin.input->unit != 0 &&
            !text_starts_with(attribute->class_name, "System.")) {
            return true;
        }
    }
    return false;
}

/* The runtime asks an assembly's one resolver about every P/Invoke of that assembly. earlier is
 * another call that sets a resolver, or NULL. */
static void check_resolver(linker *link, const traced_call *call, const traced_call *earlier)
{
    const link_input *home = call->arguments[0].home;
    const char *method = token_description(link->memory, call->input->md, call->method);

    if (earlier != NULL && earlier->arguments[0].home->unit != home->unit) {
        link_error(link, call->input->name, LNK_SETTINGS_CLASH,
                   "%s sets a DllImportResolver for %s, but %s gets one too, and one assembly can "
                   "have only one\n"
                   "  fix: leave one of them out of the link, and ship it beside the output",
                   method, home->name, earlier->arguments[0].home->name);
        return;
    }
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const link_input *other = link->managed_inputs.items[i];

        if (other->unit != home->unit && md_row_count(other->md, TABLE_IMPL_MAP) != 0) {
            link_error(link, call->input->name, LNK_SETTINGS_CLASH,
                       "%s sets a DllImportResolver for %s, which would also govern %s in %s\n"
                       "  fix: leave one of them out of the link, and ship it beside the output",
                       method, home->name,
                       token_description(link->memory, other->md,
                                         md_reference(other->md, COL_IMPL_MAP_MemberForwarded, 1)),
                       other->name);
            return;
        }
    }
}

void redirect_assembly_lookups(lookup_state *state)
{
    linker *link = state->link;
    md_token *carriers = LINK_ARRAY(link, md_token, state->unit_limit);
    const bool is_primary_affected = libraries_add_attributes(link);
    const traced_call *resolver = NULL;

    for (size_t i = 0; i < state->lookups.count; i++) {
        const lookup *site = &state->lookups.items[i];
        const traced_value assembly = site->call.arguments[0];

        if (assembly.kind != TRACED_ASSEMBLY || assembly.home == NULL) {
            continue;
        }
        const uint32_t unit = assembly.home->unit;

        if (site->kind == LOOKUP_RESOLVER) {
            check_resolver(link, &site->call, resolver);
            resolver = &site->call;
        } else if (site->kind == LOOKUP_ATTRIBUTES && (unit != 0 || is_primary_affected)) {
            if (carriers[unit] == 0) {
                carriers[unit] = add_carrier(state, unit);
            }
            redirect_reader(state, &site->call, carriers[unit]);
        }
    }
}
