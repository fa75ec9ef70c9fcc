/* Wrappers are global methods with verifiable code, which call only what every core library has. */
#include "behaviour/wrappers.h"

#include <assert.h>

#include "crt/emit.h"
#include "merge/merge.h"
#include "merge/signatures.h"

#define REFLECTION "System.Reflection"
#define STRING_TYPE plain_type(ELEMENT_STRING)
#define INT_TYPE plain_type(ELEMENT_I4)
#define CHAR_TYPE plain_type(ELEMENT_CHAR)

enum {
    WORKING_STACK = 4 /* What any wrapper needs besides its callee's arguments. */
};

typedef struct {
    il_writer code;
    const traced_call *call;
    uint32_t argument_count;
} wrapper;

static void emit_string_call(il_writer *code, call_kind kind, sig_type result, const char *name,
                             type_list parameters)
{
    linker *link = code->link;

    emit_with(code, kind == CALL_INSTANCE ? IL_CALLVIRT : IL_CALL,
              core_member(link, core_type(link, "System", "String"), name,
                          method_signature(link, kind, result, parameters)));
}

static void emit_text(il_writer *code, const char *text)
{
    emit_with(code, IL_LDSTR, add_literal(code->link, text));
}

/* Compares the string on the stack with text. Returns the branch that is taken if they differ. */
static size_t emit_unless_equal(il_writer *code, const char *text)
{
    emit_text(code, text);
    emit_string_call(code, CALL_STATIC, plain_type(ELEMENT_BOOLEAN), "op_Equality",
                     TYPES(STRING_TYPE, STRING_TYPE));
    return emit_branch(code, IL_BRFALSE);
}

static void emit_output_assembly(il_writer *code)
{
    linker *link = code->link;
    const md_token type = core_type(link, REFLECTION, "Assembly");

    emit_with(code, IL_CALL,
              core_member(link, type, "GetExecutingAssembly",
                          method_signature(link, CALL_STATIC, class_type(type), NO_TYPES)));
}

/* Returns the branch that is taken if an argument is not the output. */
static size_t emit_unless_output(il_writer *code, uint32_t argument)
{
    emit_with(code, IL_LDARG, argument);
    emit_output_assembly(code);
    return emit_branch(code, IL_BNE_UN);
}

/* No change gives a name that another starts from, so all can be tried in turn. */
static void emit_changes(il_writer *code, uint32_t argument, const name_changes *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        emit_with(code, IL_LDARG, argument);
        const size_t next = emit_unless_equal(code, changes->items[i].from);

        emit_text(code, changes->items[i].to);
        emit_with(code, IL_STARG, argument);
        emit_land(code, next);
    }
}

static md_token add_helper(wrapper_set *set, const char *purpose, uint32_t signature_blob)
{
    linker *link = set->link;
    const uint32_t number = builder_row_count(&link->md, TABLE_METHOD_DEF);

    /* The output's name keeps the helpers of several objects apart. */
    return add_global_method(
        link, link_format(link, "<clrlink>%s_%s_%u", purpose, link->assembly_name, number),
        signature_blob);
}

/* Starts a helper from string to string, which gives null for null. */
static il_writer begin_text_helper(wrapper_set *set, const char *purpose, type_list locals)
{
    linker *link = set->link;
    const md_token method = add_helper(
        set, purpose, method_signature(link, CALL_STATIC, STRING_TYPE, TYPES(STRING_TYPE)));
    il_writer code = emit_begin(link, method, locals_signature(link, locals), WORKING_STACK);

    emit(&code, IL_LDARG_0);
    const size_t has_text = emit_branch(&code, IL_BRTRUE);

    emit(&code, IL_LDNULL);
    emit(&code, IL_RET);
    emit_land(&code, has_text);
    return code;
}

/* With a start on the stack above the argument, leaves the place of the next comma in local 0.
 * Returns the branch that is taken if there is none. */
static size_t emit_comma_search(il_writer *code)
{
    emit_string_call(code, CALL_INSTANCE, INT_TYPE, "IndexOf", TYPES(CHAR_TYPE, INT_TYPE));
    emit(code, IL_DUP);
    emit(code, IL_STLOC_0);
    emit(code, IL_LDC_I4_0);
    return emit_branch(code, IL_BLT);
}

/* text = text.Substring(0, comma) */
static void emit_cut_at_comma(il_writer *code)
{
    emit(code, IL_LDARG_0);
    emit(code, IL_LDC_I4_0);
    emit(code, IL_LDLOC_0);
    emit_string_call(code, CALL_INSTANCE, STRING_TYPE, "Substring", TYPES(INT_TYPE, INT_TYPE));
    emit_string_call(code, CALL_INSTANCE, STRING_TYPE, "Trim", NO_TYPES);
    emit_with(code, IL_STARG, 0);
}

/* Turns " Lib, Version=1.0" into "lib". */
static md_token simple_name_helper(wrapper_set *set)
{
    if (set->simple_name != 0) {
        return set->simple_name;
    }
    il_writer code = begin_text_helper(set, "simple_name", TYPES(INT_TYPE));

    emit(&code, IL_LDARG_0);
    emit_with(&code, IL_LDC_I4, ',');
    emit(&code, IL_LDC_I4_0);
    const size_t has_no_comma = emit_comma_search(&code);

    emit_cut_at_comma(&code);
    emit_land(&code, has_no_comma);
    emit(&code, IL_LDARG_0);
    emit_string_call(&code, CALL_INSTANCE, STRING_TYPE, "Trim", NO_TYPES);
    emit_string_call(&code, CALL_INSTANCE, STRING_TYPE, "ToLowerInvariant", NO_TYPES);
    emit_end(&code);
    return set->simple_name = code.method;
}

/* Compares the simple name on the stack with a key of merged_assemblies, in which only ASCII is in
 * lower case. Returns the branch that is taken if they differ. */
static size_t emit_unless_assembly(il_writer *code, const map_entry *assembly)
{
    emit_text(code, (const char *)assembly->key);
    emit_string_call(code, CALL_INSTANCE, STRING_TYPE, "ToLowerInvariant", NO_TYPES);
    emit_string_call(code, CALL_STATIC, plain_type(ELEMENT_BOOLEAN), "op_Equality",
                     TYPES(STRING_TYPE, STRING_TYPE));
    return emit_branch(code, IL_BRFALSE);
}

/* Turns "Shared.Util, Lib" into the name that the type has in the output. */
static md_token unqualified_helper(wrapper_set *set)
{
    const hash_map *assemblies = &set->link->merge.merged_assemblies;

    if (set->unqualified != 0) {
        return set->unqualified;
    }
    const md_token simple_name = simple_name_helper(set);
    il_writer code = begin_text_helper(set, "unqualified", TYPES(INT_TYPE, STRING_TYPE));

    /* The assembly follows the first comma that is outside the type's arguments. */
    emit(&code, IL_LDARG_0);
    emit_with(&code, IL_LDC_I4, ',');
    emit(&code, IL_LDARG_0);
    emit_with(&code, IL_LDC_I4, ']');
    emit_string_call(&code, CALL_INSTANCE, INT_TYPE, "LastIndexOf", TYPES(CHAR_TYPE));
    emit(&code, IL_LDC_I4_1);
    emit(&code, IL_ADD);
    const size_t has_no_comma = emit_comma_search(&code);

    emit(&code, IL_LDARG_0);
    emit(&code, IL_LDLOC_0);
    emit(&code, IL_LDC_I4_1);
    emit(&code, IL_ADD);
    emit_string_call(&code, CALL_INSTANCE, STRING_TYPE, "Substring", TYPES(INT_TYPE));
    emit_with(&code, IL_CALL, simple_name);
    emit(&code, IL_STLOC_1);
    for (size_t i = 0; i < assemblies->entries.count; i++) {
        const link_input *input = assemblies->entries.items[i].pointer;

        emit(&code, IL_LDLOC_1);
        const size_t next = emit_unless_assembly(&code, &assemblies->entries.items[i]);

        emit_cut_at_comma(&code);
        emit_changes(&code, 0, &set->types[input->unit]);
        emit(&code, IL_LDARG_0);
        emit(&code, IL_RET);
        emit_land(&code, next);
    }
    emit_land(&code, has_no_comma);
    emit(&code, IL_LDARG_0);
    emit_end(&code);
    return set->unqualified = code.method;
}

static void call_instead(linker *link, const traced_call *call, md_token method)
{
    chunk *piece = call->piece;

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
        assembly == NO_ARGUMENT ? 0 : emit_unless_output(&made.code, (uint32_t)assembly);

    emit_changes(&made.code, (uint32_t)name, changes);
    if (assembly != NO_ARGUMENT) {
        emit_land(&made.code, is_other);
    }
    end_wrapper(&made);
}

void wrap_type_lookup(wrapper_set *set, const traced_call *call, const name_changes *changes)
{
    const md_token unqualified = unqualified_helper(set);
    wrapper made;

    if (!begin_wrapper(set, call, changes, &made)) {
        return;
    }
    emit_changes(&made.code, 0, changes);
    emit(&made.code, IL_LDARG_0);
    emit_with(&made.code, IL_CALL, unqualified);
    emit_with(&made.code, IL_STARG, 0);
    end_wrapper(&made);
}

void wrap_assembly_load(wrapper_set *set, const traced_call *call)
{
    linker *link = set->link;
    const hash_map *assemblies = &link->merge.merged_assemblies;
    const md_token simple_name = simple_name_helper(set);
    const sig_type parameter = decode_signature(link, call->callee->token).items[0];
    wrapper made;

    if (!begin_wrapper(set, call, NULL, &made)) {
        return;
    }
    emit(&made.code, IL_LDARG_0);
    const size_t is_null = emit_branch(&made.code, IL_BRFALSE);

    for (size_t i = 0; i < assemblies->entries.count; i++) {
        emit(&made.code, IL_LDARG_0);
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
    end_wrapper(&made);
}

void wrap_resource_listing(wrapper_set *set, const traced_call *call, const name_changes *changes)
{
    wrapper made;

    if (!begin_wrapper(set, call, changes, &made)) {
        return;
    }
    const size_t is_other = emit_unless_output(&made.code, 0);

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
