/* Spells the keys under which Mono looks internal calls up. The rules were found by experiment on
 * Mono 6.8; tests/icallgen/mono_keys.sh holds them to it. */
#include "icallgen/model/mono_keys.h"

typedef struct {
    buffer *output;
    const metadata *md;
    md_token method;
} key_writer;

static void put_own_name(key_writer *state, md_token type)
{
    const type_name name = md_type_name(state->md, type);

    if (name.name_space[0] != '\0') {
        buffer_put_text(state->output, name.name_space);
        buffer_put_char(state->output, '.');
    }
    buffer_put_text(state->output, name.name);
}

static void put_path(key_writer *state, md_token type, uint32_t depth)
{
    const md_token outer = md_enclosing_type(state->md, type);

    if (outer != 0 && depth > 0) {
        put_path(state, outer, depth - 1);
        buffer_put_char(state->output, '/');
    }
    put_own_name(state, type);
}

static void put_type(key_writer *state, const sig_type *type);

static void put_types(key_writer *state, const sig_type *types, uint32_t count, const char *comma)
{
    for (uint32_t i = 0; i < count; i++) {
        buffer_put_text(state->output, i == 0 ? "" : comma);
        put_type(state, &types[i]);
    }
}

static void put_plain_type(key_writer *state, const sig_type *type)
{
    static const char simple_names[][sizeof "typedbyref"] = {
        [ELEMENT_VOID] = "void",     [ELEMENT_BOOLEAN] = "bool",
        [ELEMENT_CHAR] = "char",     [ELEMENT_I1] = "sbyte",
        [ELEMENT_U1] = "byte",       [ELEMENT_I2] = "int16",
        [ELEMENT_U2] = "uint16",     [ELEMENT_I4] = "int",
        [ELEMENT_U4] = "uint",       [ELEMENT_I8] = "long",
        [ELEMENT_U8] = "ulong",      [ELEMENT_R4] = "single",
        [ELEMENT_R8] = "double",     [ELEMENT_STRING] = "string",
        [ELEMENT_I] = "intptr",      [ELEMENT_TYPEDBYREF] = "typedbyref",
        [ELEMENT_U] = "uintptr",     [ELEMENT_FNPTR] = "*()",
        [ELEMENT_OBJECT] = "object",
    };
    const md_token owner =
        type->element == ELEMENT_VAR ? md_parent(state->md, state->method) : state->method;

    switch (type->element) {
    case ELEMENT_CLASS:
    case ELEMENT_VALUETYPE:
        put_path(state, type->token, TYPE_NESTING_LIMIT);
        break;
    case ELEMENT_VAR:
    case ELEMENT_MVAR:
        buffer_put_text(state->output,
                        md_name(state->md, md_generic_parameter(state->md, owner, type->number)));
        break;
    case ELEMENT_PTR:
    case ELEMENT_BYREF:
        put_type(state, type->inner);
        buffer_put_char(state->output, type->element == ELEMENT_PTR ? '*' : '&');
        break;
    case ELEMENT_SZARRAY:
    case ELEMENT_ARRAY:
        put_type(state, sig_unmodified(type->inner));
        buffer_put_char(state->output, '[');
        for (uint32_t i = 1; type->element == ELEMENT_ARRAY && i < type->shape->rank; i++) {
            buffer_put_char(state->output, ',');
        }
        buffer_put_char(state->output, ']');
        break;
    case ELEMENT_GENERICINST:
        put_type(state, type->inner);
        buffer_put_char(state->output, '<');
        put_types(state, type->arguments, type->argument_count, ", ");
        buffer_put_char(state->output, '>');
        break;
    default:
        buffer_put_text(state->output, simple_names[type->element]);
        break;
    }
}

/* Mono writes the type, then its modifiers from both sides of a by-ref, and then the "&". */
static void put_type(key_writer *state, const sig_type *type)
{
    const sig_type *outer = sig_unmodified(type);
    const sig_type *plain = outer->element == ELEMENT_BYREF ? sig_unmodified(outer->inner) : outer;

    put_plain_type(state, plain);
    for (; type != plain; type = type->inner) {
        if (type->element == ELEMENT_CMOD_REQD || type->element == ELEMENT_CMOD_OPT) {
            buffer_put_text(state->output,
                            type->element == ELEMENT_CMOD_REQD ? " modreq(" : " modopt(");
            put_path(state, type->token, TYPE_NESTING_LIMIT);
            buffer_put_char(state->output, ')');
        }
    }
    buffer_put_text(state->output, outer->element == ELEMENT_BYREF ? "&" : "");
}

void mono_put_key(buffer *output, const metadata *md, md_token method, const signature *decoded)
{
    key_writer state = {.output = output, .md = md, .method = method};

    put_path(&state, md_parent(md, method), 1); /* Only the last two of the nested names. */
    buffer_format(output, "::%s(", md_name(md, method));
    put_types(&state, decoded->items, decoded->count, ",");
    buffer_put_char(output, ')');
}
