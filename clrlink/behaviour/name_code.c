/* This code uses only methods of String that every core library has. */
#include "behaviour/name_code.h"

#include "merge/merge.h"

enum {
    COMPARISON_ORDINAL = 4, /* Of StringComparison. The next value ignores case. */
    DIGIT_COUNT = 10,
};

static void emit_string_call(il_writer *code, call_kind kind, sig_type result, const char *name,
                             type_list parameters)
{
    linker *link = code->link;

    emit_with(code, kind == CALL_INSTANCE ? IL_CALLVIRT : IL_CALL,
              core_member(link, core_type(link, "System", "String"), name,
                          method_signature(link, kind, result, parameters)));
}

void emit_text(il_writer *code, const char *text)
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

/* Like emit_unless_equal, but case is ignored if the argument at ignores_case is true. */
static size_t emit_unless_alike(il_writer *code, const char *text, int ignores_case)
{
    if (ignores_case == NO_ARGUMENT) {
        return emit_unless_equal(code, text);
    }
    const sig_type comparison = {.element = ELEMENT_VALUETYPE,
                                 .token = core_type(code->link, "System", "StringComparison")};

    emit_text(code, text);
    emit_with(code, IL_LDARG, (uint32_t)ignores_case);
    emit_with(code, IL_LDC_I4, COMPARISON_ORDINAL);
    emit(code, IL_ADD);
    emit_string_call(code, CALL_STATIC, BOOL_TYPE, "Equals",
                     TYPES(STRING_TYPE, STRING_TYPE, comparison));
    return emit_branch(code, IL_BRFALSE);
}

void emit_changes(il_writer *code, uint32_t argument, const name_changes *changes, int ignores_case)
{
    for (size_t i = 0; i < changes->count; i++) {
        emit_with(code, IL_LDARG, argument);
        const size_t next = emit_unless_alike(code, changes->items[i].from, ignores_case);

        emit_text(code, changes->items[i].to);
        emit_with(code, IL_STARG, argument);
        emit_land(code, next);
    }
}

md_token add_helper(wrapper_set *set, const char *purpose, uint32_t signature_blob)
{
    linker *link = set->link;
    const uint32_t number = builder_row_count(&link->md, TABLE_METHOD_DEF);

    /* The output's name keeps the helpers of several objects apart. */
    return add_global_method(
        link, link_format(link, "<clrlink>%s_%s_%u", purpose, link->assembly_name, number),
        signature_blob);
}

/* Starts a helper whose result and first parameter are strings. It gives null for null. */
static il_writer begin_text_helper(wrapper_set *set, const char *purpose, type_list parameters,
                                   type_list locals)
{
    linker *link = set->link;
    const md_token method =
        add_helper(set, purpose, method_signature(link, CALL_STATIC, STRING_TYPE, parameters));
    il_writer code = emit_begin(link, method, locals_signature(link, locals), WORKING_STACK);

    emit(&code, IL_LDARG_0);
    const size_t has_text = emit_branch(&code, IL_BRTRUE);

    emit(&code, IL_LDNULL);
    emit(&code, IL_RET);
    emit_land(&code, has_text);
    return code;
}

/* With a text, a character and a start on the stack, leaves the next place of it in local 0.
 * Returns the branch that is taken if there is none. */
static size_t emit_search(il_writer *code)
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

md_token simple_name_helper(wrapper_set *set)
{
    if (set->simple_name != 0) {
        return set->simple_name;
    }
    il_writer code = begin_text_helper(set, "simple_name", TYPES(STRING_TYPE), TYPES(INT_TYPE));

    emit(&code, IL_LDARG_0);
    emit_with(&code, IL_LDC_I4, ',');
    emit(&code, IL_LDC_I4_0);
    const size_t has_no_comma = emit_search(&code);

    emit_cut_at_comma(&code);
    emit_land(&code, has_no_comma);
    emit(&code, IL_LDARG_0);
    emit_string_call(&code, CALL_INSTANCE, STRING_TYPE, "Trim", NO_TYPES);
    emit_string_call(&code, CALL_INSTANCE, STRING_TYPE, "ToLowerInvariant", NO_TYPES);
    emit_end(&code);
    return set->simple_name = code.method;
}

size_t emit_unless_assembly(il_writer *code, const map_entry *assembly)
{
    emit_text(code, (const char *)assembly->key);
    emit_string_call(code, CALL_INSTANCE, STRING_TYPE, "ToLowerInvariant", NO_TYPES);
    emit_string_call(code, CALL_STATIC, plain_type(ELEMENT_BOOLEAN), "op_Equality",
                     TYPES(STRING_TYPE, STRING_TYPE));
    return emit_branch(code, IL_BRFALSE);
}

/* Turns "Shared.Util, Lib" into the name that the type has in the output. The second argument says
 * whether to ignore case. */
static md_token unqualified_helper(wrapper_set *set)
{
    const hash_map *assemblies = &set->link->merge.merged_assemblies;

    if (set->unqualified != 0) {
        return set->unqualified;
    }
    const md_token simple_name = simple_name_helper(set);
    il_writer code = begin_text_helper(set, "unqualified", TYPES(STRING_TYPE, BOOL_TYPE),
                                       TYPES(INT_TYPE, STRING_TYPE));

    /* The assembly follows the first comma that is outside the type's arguments. */
    emit(&code, IL_LDARG_0);
    emit_with(&code, IL_LDC_I4, ',');
    emit(&code, IL_LDARG_0);
    emit_with(&code, IL_LDC_I4, ']');
    emit_string_call(&code, CALL_INSTANCE, INT_TYPE, "LastIndexOf", TYPES(CHAR_TYPE));
    emit(&code, IL_LDC_I4_1);
    emit(&code, IL_ADD);
    const size_t has_no_comma = emit_search(&code);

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
        emit_changes(&code, 0, &set->types[input->unit], 1);
        emit(&code, IL_LDARG_0);
        emit(&code, IL_RET);
        emit_land(&code, next);
    }
    emit_land(&code, has_no_comma);
    emit(&code, IL_LDARG_0);
    emit_end(&code);
    return set->unqualified = code.method;
}

/* Does the same to a name's type arguments too. An assembly's name always ends at a bracket:
 *
 *     text = unqualified(text); done = "";
 *     while ((end = text.IndexOf(']')) >= 0) {
 *         part = text.Substring(0, end); text = text.Substring(end + 1);
 *         start = part.LastIndexOf('[') + 1;
 *         if (start < 2 || !IsDigit(part[start - 2]))   // In "G`2[A,B]", B is no assembly.
 *             part = part.Substring(0, start) + unqualified(part.Substring(start));
 *         done = done + part + "]";
 *     }
 *     return done + text; */
md_token unqualified_arguments_helper(wrapper_set *set)
{
    enum {
        PLACE,
        PART,
        DONE
    };

    if (set->unqualified_arguments != 0) {
        return set->unqualified_arguments;
    }
    const md_token unqualified = unqualified_helper(set);
    il_writer code = begin_text_helper(set, "unqualified_arguments", TYPES(STRING_TYPE, BOOL_TYPE),
                                       TYPES(INT_TYPE, STRING_TYPE, STRING_TYPE));

    emit(&code, IL_LDARG_0);
    emit(&code, IL_LDARG_1);
    emit_with(&code, IL_CALL, unqualified);
    emit_with(&code, IL_STARG, 0);
    const size_t loop = code.body.size;

    emit(&code, IL_LDARG_0);
    emit_with(&code, IL_LDC_I4, ']');
    emit(&code, IL_LDC_I4_0);
    const size_t is_done = emit_search(&code);

    emit(&code, IL_LDARG_0);
    emit(&code, IL_LDC_I4_0);
    emit_with(&code, IL_LDLOC, PLACE);
    emit_string_call(&code, CALL_INSTANCE, STRING_TYPE, "Substring", TYPES(INT_TYPE, INT_TYPE));
    emit_with(&code, IL_STLOC, PART);
    emit(&code, IL_LDARG_0);
    emit_with(&code, IL_LDLOC, PLACE);
    emit(&code, IL_LDC_I4_1);
    emit(&code, IL_ADD);
    emit_string_call(&code, CALL_INSTANCE, STRING_TYPE, "Substring", TYPES(INT_TYPE));
    emit_with(&code, IL_STARG, 0);

    emit_with(&code, IL_LDLOC, PART);
    emit_with(&code, IL_LDC_I4, '[');
    emit_string_call(&code, CALL_INSTANCE, INT_TYPE, "LastIndexOf", TYPES(CHAR_TYPE));
    emit(&code, IL_LDC_I4_1);
    emit(&code, IL_ADD);
    emit(&code, IL_DUP);
    emit_with(&code, IL_STLOC, PLACE);
    emit(&code, IL_LDC_I4_2);
    const size_t is_at_start = emit_branch(&code, IL_BLT);

    emit_with(&code, IL_LDLOC, PART);
    emit_with(&code, IL_LDLOC, PLACE);
    emit(&code, IL_LDC_I4_2);
    emit(&code, IL_SUB);
    emit_string_call(&code, CALL_INSTANCE, CHAR_TYPE, "get_Chars", TYPES(INT_TYPE));
    emit_with(&code, IL_LDC_I4, '0');
    emit(&code, IL_SUB);
    emit_with(&code, IL_LDC_I4, DIGIT_COUNT);
    const size_t is_plain_list = emit_branch(&code, IL_BLT_UN);

    emit_land(&code, is_at_start);
    emit_with(&code, IL_LDLOC, PART);
    emit(&code, IL_LDC_I4_0);
    emit_with(&code, IL_LDLOC, PLACE);
    emit_string_call(&code, CALL_INSTANCE, STRING_TYPE, "Substring", TYPES(INT_TYPE, INT_TYPE));
    emit_with(&code, IL_LDLOC, PART);
    emit_with(&code, IL_LDLOC, PLACE);
    emit_string_call(&code, CALL_INSTANCE, STRING_TYPE, "Substring", TYPES(INT_TYPE));
    emit(&code, IL_LDARG_1);
    emit_with(&code, IL_CALL, unqualified);
    emit_string_call(&code, CALL_STATIC, STRING_TYPE, "Concat", TYPES(STRING_TYPE, STRING_TYPE));
    emit_with(&code, IL_STLOC, PART);

    emit_land(&code, is_plain_list);
    emit_with(&code, IL_LDLOC, DONE);
    emit_with(&code, IL_LDLOC, PART);
    emit_text(&code, "]");
    emit_string_call(&code, CALL_STATIC, STRING_TYPE, "Concat",
                     TYPES(STRING_TYPE, STRING_TYPE, STRING_TYPE));
    emit_with(&code, IL_STLOC, DONE);
    emit_branch_back(&code, IL_BR, loop);

    emit_land(&code, is_done);
    emit_with(&code, IL_LDLOC, DONE);
    emit(&code, IL_LDARG_0);
    emit_string_call(&code, CALL_STATIC, STRING_TYPE, "Concat", TYPES(STRING_TYPE, STRING_TYPE));
    emit_end(&code);
    return set->unqualified_arguments = code.method;
}
