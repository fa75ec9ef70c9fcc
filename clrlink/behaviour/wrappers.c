/* Wrappers are global methods with verifiable code, which call only what every core library has. */
#include "behaviour/wrappers.h"

#include <assert.h>

#include "behaviour/name_code.h"
#include "merge/merge.h"
#include "merge/signatures.h"
#include "metadata/describe.h"

#define REFLECTION "System.Reflection"

typedef struct {
    il_writer code;
    const traced_call *call;
    uint32_t argument_count;
} wrapper;

static void emit_output_assembly(il_writer *code)
{
    linker *link = code->link;
    const md_token type = core_type(link, REFLECTION, "Assembly");

    emit_with(code, IL_CALL,
              core_member(link, type, "GetExecutingAssembly",
                          method_signature(link, CALL_STATIC, class_type(type), NO_TYPES)));
}

/* Returns the branch that is taken if an argument is not the output. */
static size_t emit_unless_output(il_writer *code, const traced_call *call, uint32_t argument)
{
    linker *link = code->link;

    emit_with(code, IL_LDARG, argument);
    if (is_outside_member(link, call->callee->token, REFLECTION, "Module", NULL)) {
        emit_with(code, IL_CALLVIRT,
                  core_member(link, cell(link, COL_MEMBER_REF_Class, call->callee->token),
                              "get_Assembly",
                              method_signature(link, CALL_INSTANCE,
                                               class_type(core_type(link, REFLECTION, "Assembly")),
                                               NO_TYPES)));
    }
    emit_output_assembly(code);
    return emit_branch(code, IL_BNE_UN);
}

/* It is the last bool, but the first bool of Type.GetType and Assembly.GetType is throwOnError. */
int case_argument(linker *link, const traced_call *call)
{
    const md_token callee = call->callee->token;
    const signature called = decode_signature(link, callee);
    bool is_throw_next = is_outside_member(link, callee, "System", "Type", "GetType") ||
                         is_outside_member(link, callee, REFLECTION, "Assembly", "GetType");
    int place = NO_ARGUMENT;

    for (uint32_t i = 0; i < called.count; i++) {
        if (called.items[i].element == ELEMENT_BOOLEAN) {
            place = is_throw_next ? NO_ARGUMENT : (int)i + called.has_this;
            is_throw_next = false;
        }
    }
    return place;
}

bool takes_resolvers(linker *link, const traced_call *call)
{
    const signature called = decode_signature(link, call->callee->token);

    return called.count > 1 && called.items[1].element == ELEMENT_GENERICINST;
}

void call_instead(linker *link, const traced_call *call, md_token method)
{
    chunk *piece = call->piece;

    if (call->opcode == IL_LDVIRTFTN) {
        link_error(link, call->input->name, LNK_NEEDS_OWN_ASSEMBLY,
                   "%s makes a delegate of %s, whose answer the merge would change\n"
                   "  fix: call that method from a lambda, or leave the assembly out of the link",
                   token_description(link->memory, call->input->md, call->method),
                   cell_text(link, COL_MEMBER_REF_Name, call->callee->token));
        return;
    }
    if (call->opcode != IL_CALL) {
        /* The bytes may be the input file's own, which are read-only. */
        uint8_t *bytes =
            link_checked(link, arena_copy(link->memory, piece->data.bytes, piece->data.size));

        assert(bytes[call->callee->offset - 1] == call->opcode);
        bytes[call->callee->offset - 1] = IL_CALL;
        piece->data.bytes = bytes;
    }
    call->callee->token = method;
}

/* Starts a wrapper, unless one that is the same has been made, in which case it is called. */
static bool begin_wrapper(wrapper_set *set, const traced_call *call, const void *identity,
                          wrapper *out)
{
    linker *link = set->link;
    const md_token callee = call->callee->token;
    const uintptr_t key[] = {callee, call->opcode, (uintptr_t)identity};
    map_entry *entry = link_entry(link, &set->made, span_of(key, sizeof key));

    if (entry->number != 0) {
        call_instead(link, call, (md_token)entry->number);
        return false;
    }
    const signature called = decode_signature(link, callee);
    const sig_type owner = class_type(cell(link, COL_MEMBER_REF_Class, callee));
    const uint32_t first = called.has_this && call->opcode != IL_NEWOBJ;
    sig_type *parameters = LINK_ARRAY(link, sig_type, (size_t)called.count + 1);

    parameters[0] = owner;
    for (uint32_t i = 0; i < called.count; i++) {
        parameters[first + i] = called.items[i];
    }
    *out = (wrapper){.call = call, .argument_count = first + called.count};
    const uint32_t signature_blob =
        method_signature(link, CALL_STATIC, call->opcode == IL_NEWOBJ ? owner : called.result,
                         (type_list){parameters, out->argument_count});
    const md_token method = add_helper(set, "lookup", signature_blob);

    entry->number = method;
    out->code = emit_begin(link, method, 0, out->argument_count + WORKING_STACK);
    return true;
}

static void end_wrapper(wrapper *made)
{
    for (uint32_t i = 0; i < made->argument_count; i++) {
        emit_with(&made->code, IL_LDARG, i);
    }
    emit_with(&made->code, made->call->opcode, made->call->callee->token);
    emit_end(&made->code);
    call_instead(made->code.link, made->call, made->code.method);
}

void wrap_with_changes(wrapper_set *set, const traced_call *call, int name, int assembly,
                       const name_changes *changes)
{
    wrapper made;

    if (!begin_wrapper(set, call, changes, &made)) {
        return;
    }
    const size_t is_other =
        assembly == NO_ARGUMENT ? 0 : emit_unless_output(&made.code, call, (uint32_t)assembly);

    emit_changes(&made.code, (uint32_t)name, changes, case_argument(set->link, call));
    if (assembly != NO_ARGUMENT) {
        emit_land(&made.code, is_other);
    }
    end_wrapper(&made);
}

void wrap_type_lookup(wrapper_set *set, const traced_call *call, const name_changes *changes)
{
    const md_token unqualified = unqualified_arguments_helper(set);
    const int ignores_case = case_argument(set->link, call);
    const bool has_resolvers = takes_resolvers(set->link, call);
    size_t is_resolved = 0;
    wrapper made;

    if (!begin_wrapper(set, call, changes, &made)) {
        return;
    }
    emit_changes(&made.code, 0, changes, ignores_case);
    if (has_resolvers) {
        /* The caller's own resolver of assemblies must be asked for the name that it knows. */
        emit(&made.code, IL_LDARG_1);
        is_resolved = emit_branch(&made.code, IL_BRTRUE);
    }
    emit(&made.code, IL_LDARG_0);
    if (ignores_case == NO_ARGUMENT) {
        emit(&made.code, IL_LDC_I4_0);
    } else {
        emit_with(&made.code, IL_LDARG, (uint32_t)ignores_case);
    }
    emit_with(&made.code, IL_CALL, unqualified);
    emit_with(&made.code, IL_STARG, 0);
    if (has_resolvers) {
        emit_land(&made.code, is_resolved);
    }
    end_wrapper(&made);
}

void wrap_activation(wrapper_set *set, const traced_call *call, int name, int assembly)
{
    linker *link = set->link;
    const hash_map *assemblies = &link->merge.merged_assemblies;
    const md_token simple_name = simple_name_helper(set);
    const int ignores_case = case_argument(link, call);
    size_t *matched = LINK_ARRAY(link, size_t, assemblies->entries.count + 1);
    wrapper made;

    if (!begin_wrapper(set, call, call->input, &made)) {
        return;
    }
    /* No name stands for the caller's assembly. */
    emit_with(&made.code, IL_LDARG, (uint32_t)assembly);
    const size_t is_named = emit_branch(&made.code, IL_BRTRUE);

    emit_changes(&made.code, (uint32_t)name, &set->types[call->input->unit], ignores_case);
    emit_land(&made.code, is_named);
    for (size_t i = 0; i < assemblies->entries.count; i++) {
        const link_input *input = assemblies->entries.items[i].pointer;

        emit_with(&made.code, IL_LDARG, (uint32_t)assembly);
        emit_with(&made.code, IL_CALL, simple_name);
        const size_t next = emit_unless_assembly(&made.code, &assemblies->entries.items[i]);

        emit_changes(&made.code, (uint32_t)name, &set->types[input->unit], ignores_case);
        if (link_is_assembly(link)) {
            emit_text(&made.code, link->assembly_name);
            emit_with(&made.code, IL_STARG, (uint32_t)assembly);
        }
        matched[i] = emit_branch(&made.code, IL_BR);
        emit_land(&made.code, next);
    }
    for (size_t i = 0; i < assemblies->entries.count; i++) {
        emit_land(&made.code, matched[i]);
    }
    end_wrapper(&made);
}

/* Another context may have a copy of its own. Returns the branch that is taken for such a one. */
static size_t emit_unless_default_context(il_writer *code, md_token context)
{
    linker *link = code->link;

    emit(code, IL_LDARG_0);
    emit_with(code, IL_CALL,
              core_member(link, context, "get_Default",
                          method_signature(link, CALL_STATIC, class_type(context), NO_TYPES)));
    return emit_branch(code, IL_BNE_UN);
}

void wrap_assembly_load(wrapper_set *set, const traced_call *call)
{
    linker *link = set->link;
    const hash_map *assemblies = &link->merge.merged_assemblies;
    const md_token simple_name = simple_name_helper(set);
    const md_token callee = call->callee->token;
    const signature called = decode_signature(link, callee);
    const sig_type parameter = called.items[0];
    const uint32_t name = called.has_this;
    const bool has_context =
        is_outside_member(link, callee, "System.Runtime.Loader", "AssemblyLoadContext", NULL);
    wrapper made;

    if (!begin_wrapper(set, call, NULL, &made)) {
        return;
    }
    const size_t is_other =
        has_context
            ? emit_unless_default_context(&made.code, cell(link, COL_MEMBER_REF_Class, callee))
            : 0;

    emit_with(&made.code, IL_LDARG, name);
    const size_t is_null = emit_branch(&made.code, IL_BRFALSE);

    for (size_t i = 0; i < assemblies->entries.count; i++) {
        emit_with(&made.code, IL_LDARG, name);
        if (parameter.element == ELEMENT_CLASS) {
            emit_with(&made.code, IL_CALLVIRT,
                      core_member(link, parameter.token, "get_Name",
                                  method_signature(link, CALL_INSTANCE, STRING_TYPE, NO_TYPES)));
        }
        emit_with(&made.code, IL_CALL, simple_name);
        const size_t next = emit_unless_assembly(&made.code, &assemblies->entries.items[i]);

        emit_output_assembly(&made.code);
        emit(&made.code, IL_RET);
        emit_land(&made.code, next);
    }
    emit_land(&made.code, is_null);
    if (has_context) {
        emit_land(&made.code, is_other);
    }
    end_wrapper(&made);
}

void wrap_resource_listing(wrapper_set *set, const traced_call *call, const name_changes *changes)
{
    wrapper made;

    if (!begin_wrapper(set, call, changes, &made)) {
        return;
    }
    const size_t is_other = emit_unless_output(&made.code, call, 0);

    emit_with(&made.code, IL_LDC_I4, (uint32_t)changes->count);
    emit_with(&made.code, IL_NEWARR, core_type(set->link, "System", "String"));
    for (size_t i = 0; i < changes->count; i++) {
        emit(&made.code, IL_DUP);
        emit_with(&made.code, IL_LDC_I4, (uint32_t)i);
        emit_text(&made.code, changes->items[i].from);
        emit(&made.code, IL_STELEM_REF);
    }
    emit(&made.code, IL_RET);
    emit_land(&made.code, is_other);
    end_wrapper(&made);
}
