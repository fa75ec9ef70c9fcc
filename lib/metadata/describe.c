/* Writes readable names. TypeSpecs can refer to each other, so every description has a budget of
 * them, which ends cycles and bounds the length of the text. */
#include "metadata/describe.h"

enum {
    TYPE_SPEC_BUDGET = 16
};

typedef struct {
    buffer *output;
    const metadata *md;
    md_token owner;
    uint32_t specs_read;
    arena scratch;
} describer;

static void put_type(describer *state, const sig_type *type);
static void put_token(describer *state, md_token token);

const char *element_keyword(element_type element)
{
    static const char keywords[][sizeof "ushort"] = {
        [ELEMENT_VOID] = "void", [ELEMENT_BOOLEAN] = "bool",  [ELEMENT_CHAR] = "char",
        [ELEMENT_I1] = "sbyte",  [ELEMENT_U1] = "byte",       [ELEMENT_I2] = "short",
        [ELEMENT_U2] = "ushort", [ELEMENT_I4] = "int",        [ELEMENT_U4] = "uint",
        [ELEMENT_I8] = "long",   [ELEMENT_U8] = "ulong",      [ELEMENT_R4] = "float",
        [ELEMENT_R8] = "double", [ELEMENT_STRING] = "string", [ELEMENT_OBJECT] = "object",
    };

    if (element_is_simple(element) && keywords[element][0] != '\0') {
        return keywords[element];
    }
    return element_type_name(element);
}

static void put_raw_token(describer *state, md_token token)
{
    buffer_format(state->output, "<token 0x%08x>", token);
}

static void put_type_name(describer *state, md_token type, bool keeps_arity, uint32_t depth)
{
    const type_name name = md_type_name(state->md, type);
    const md_token outer = md_enclosing_type(state->md, type);
    const char *tick = keeps_arity ? NULL : strrchr(name.name, '`');

    if (outer != 0 && depth < TYPE_NESTING_LIMIT) {
        put_type_name(state, outer, keeps_arity, depth + 1);
        buffer_put_char(state->output, '.');
    }
    if (name.name_space[0] != '\0') {
        buffer_put_text(state->output, name.name_space);
        buffer_put_char(state->output, '.');
    }
    buffer_put(state->output, name.name,
               tick != NULL ? (size_t)(tick - name.name) : strlen(name.name));
}

static void put_types(describer *state, const sig_type *types, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        buffer_put_text(state->output, i == 0 ? "" : ", ");
        put_type(state, &types[i]);
    }
}

static void put_type_arguments(describer *state, const sig_type *types, uint32_t count)
{
    buffer_put_char(state->output, '<');
    put_types(state, types, count);
    buffer_put_char(state->output, '>');
}

static void put_generic_parameter(describer *state, const sig_type *type)
{
    const bool of_method = type->element == ELEMENT_MVAR;
    const bool in_method = token_table(state->owner) == TABLE_METHOD_DEF;
    const md_token owner = in_method && !of_method  ? md_parent(state->md, state->owner)
                           : in_method == of_method ? state->owner
                                                    : 0;
    const md_token row = owner == 0 ? 0 : md_generic_parameter(state->md, owner, type->number);

    if (row != 0) {
        buffer_put_text(state->output, md_name(state->md, row));
    } else {
        buffer_format(state->output, "%s%u", of_method ? "!!" : "!", type->number);
    }
}

static void put_array(describer *state, const sig_type *type)
{
    put_type(state, type->inner);
    buffer_put_text(state->output, type->shape->rank == 1 ? "[*" : "[");
    for (uint32_t i = 1; i < type->shape->rank; i++) {
        buffer_put_char(state->output, ',');
    }
    buffer_put_char(state->output, ']');
}

static void put_function_pointer(describer *state, const signature *method)
{
    const bool is_managed =
        method->convention == CONVENTION_DEFAULT || method->convention == CONVENTION_VARARG;

    buffer_put_text(state->output, is_managed ? "delegate*<" : "delegate* unmanaged<");
    put_types(state, method->items, method->count);
    buffer_put_text(state->output, method->count == 0 ? "" : ", ");
    put_type(state, &method->result);
    buffer_put_char(state->output, '>');
}

static void put_type(describer *state, const sig_type *type)
{
    buffer *output = state->output;

    switch (type->element) {
    case ELEMENT_CLASS:
    case ELEMENT_VALUETYPE:
        put_token(state, type->token);
        break;
    case ELEMENT_VAR:
    case ELEMENT_MVAR:
        put_generic_parameter(state, type);
        break;
    case ELEMENT_BYREF:
    case ELEMENT_PINNED:
        buffer_put_text(output, type->element == ELEMENT_BYREF ? "ref " : "pinned ");
        put_type(state, type->inner);
        break;
    case ELEMENT_PTR:
    case ELEMENT_SZARRAY:
        put_type(state, type->inner);
        buffer_put_text(output, type->element == ELEMENT_PTR ? "*" : "[]");
        break;
    case ELEMENT_ARRAY:
        put_array(state, type);
        break;
    case ELEMENT_CMOD_REQD:
    case ELEMENT_CMOD_OPT:
        put_type(state, type->inner);
        buffer_put_text(output, type->element == ELEMENT_CMOD_OPT ? " modopt(" : " modreq(");
        put_token(state, type->token);
        buffer_put_char(output, ')');
        break;
    case ELEMENT_GENERICINST:
        put_type_name(state, type->inner->token, false, 0);
        put_type_arguments(state, type->arguments, type->argument_count);
        break;
    case ELEMENT_FNPTR:
        put_function_pointer(state, type->method);
        break;
    default:
        buffer_put_text(output,
                        element_is_simple(type->element) ? element_keyword(type->element) : "?");
        break;
    }
}

static void put_parameters(describer *state, const signature *method)
{
    const bool is_variadic =
        method->convention == CONVENTION_VARARG || method->fixed_count != method->count;

    buffer_put_char(state->output, '(');
    put_types(state, method->items, method->fixed_count);
    if (is_variadic) {
        buffer_put_text(state->output, method->fixed_count == 0 ? "..." : ", ...");
        buffer_put_text(state->output, method->fixed_count == method->count ? "" : ", ");
        put_types(state, method->items + method->fixed_count, method->count - method->fixed_count);
    }
    buffer_put_char(state->output, ')');
}

/* A damaged signature is left out of the text, but a lack of memory must not pass for that. */
static bool is_decoded(describer *state, clr_status status)
{
    state->output->failed |= status == CLR_NO_MEMORY;
    return status == CLR_OK;
}

static void put_type_spec(describer *state, md_token token)
{
    sig_type type;

    if (state->specs_read++ < TYPE_SPEC_BUDGET &&
        is_decoded(state, signature_decode_type(&state->scratch, md_signature(state->md, token),
                                                &type, NULL))) {
        put_type(state, &type);
    } else {
        put_raw_token(state, token);
    }
}

static void put_own_generic_parameters(describer *state, uint32_t count)
{
    /* The count is only a claim; no method can have more than the table's column can number. */
    for (uint32_t i = 0; i < MIN_OF(count, UINT16_MAX); i++) {
        buffer_put_text(state->output, i == 0 ? "<" : ", ");
        put_generic_parameter(state, &(sig_type){.element = ELEMENT_MVAR, .number = i});
    }
    buffer_put_text(state->output, count == 0 ? "" : ">");
}

/* Writes a member; instantiation, if not NULL, holds a generic method's type arguments. */
static void put_member(describer *state, md_token member, const signature *instantiation)
{
    const metadata *md = state->md;
    md_token parent = md_parent(md, member);
    signature decoded;

    if (token_table(parent) == TABLE_METHOD_DEF) {
        parent = md_parent(md, parent);
    }
    if (parent != 0 && parent != GLOBAL_TYPE_TOKEN) {
        put_token(state, parent);
        buffer_put_text(state->output, "::");
    }
    buffer_put_text(state->output, md_name(md, member));
    if (!is_decoded(state, signature_decode_method(&state->scratch, md_signature(md, member),
                                                   &decoded, NULL))) {
        return;
    }
    state->owner = token_table(member) == TABLE_METHOD_DEF ? member : 0;
    if (instantiation != NULL) {
        put_type_arguments(state, instantiation->items, instantiation->count);
    } else {
        put_own_generic_parameters(state, decoded.generic_count);
    }
    put_parameters(state, &decoded);
}

static void put_method_spec(describer *state, md_token token)
{
    signature arguments;
    const clr_status status = signature_decode_as(&state->scratch, md_signature(state->md, token),
                                                  CONVENTION_INSTANTIATION, &arguments, NULL);

    put_member(state, md_reference(state->md, COL_METHOD_SPEC_Method, token),
               is_decoded(state, status) ? &arguments : NULL);
}

static void put_token(describer *state, md_token token)
{
    switch (md_has_row(state->md, token) ? token_table(token) : TABLE_NONE) {
    case TABLE_TYPE_DEF:
    case TABLE_TYPE_REF:
    case TABLE_EXPORTED_TYPE:
        put_type_name(state, token, true, 0);
        break;
    case TABLE_TYPE_SPEC:
        put_type_spec(state, token);
        break;
    case TABLE_FIELD:
    case TABLE_METHOD_DEF:
    case TABLE_MEMBER_REF:
    case TABLE_PROPERTY:
    case TABLE_EVENT:
        put_member(state, token, NULL);
        break;
    case TABLE_METHOD_SPEC:
        put_method_spec(state, token);
        break;
    default:
        if (md_name(state->md, token)[0] != '\0') {
            buffer_put_text(state->output, md_name(state->md, token));
        } else {
            put_raw_token(state, token);
        }
        break;
    }
}

void describe_token(buffer *output, const metadata *md, md_token token)
{
    describer state = {.output = output, .md = md};

    put_token(&state, token);
    arena_destroy(&state.scratch);
}

void describe_sig_type(buffer *output, const metadata *md, const sig_type *type, md_token owner)
{
    describer state = {.output = output, .md = md, .owner = owner};

    put_type(&state, type);
    arena_destroy(&state.scratch);
}

void describe_parameters(buffer *output, const metadata *md, const signature *method,
                         md_token owner)
{
    describer state = {.output = output, .md = md, .owner = owner};

    put_parameters(&state, method);
    arena_destroy(&state.scratch);
}

const char *token_description(arena *memory, const metadata *md, md_token token)
{
    buffer text = buffer_create(memory);

    describe_token(&text, md, token);
    return buffer_text(&text);
}
