/* The reverse of symbol.c. Each word below is set off by "_":
 *
 *     symbol = "internalCall" path ["taking" types] ["vararg"] ["returning" type] ["instance"]
 *     path   = {name | "nested" | "of"N}
 *     types  = type {"and" type}
 *     type   = (simple | "typearg"N | "methodarg"N | named | function) {suffix}
 *     named  = path [("of" | "with") types "end"]
 *     function = "function"[N] ["taking" types] "returning" type ["instance"] "end"
 *     suffix = "ref" | "ptr" | "array"[N] | "pinned" | ("modopt" | "modreq") path "end"
 *
 * An "end" that only others would follow is left out. */
#include "icallgen/model/demangle.h"

#include <stdlib.h>

#include "icallgen/model/symbol.h"
#include "metadata/describe.h"

enum {
    HEX_DIGITS = 2
};

typedef struct {
    arena *memory;
    const char *rest;
    buffer word; /* The current one, unescaped. */
    bool is_quoted;
    bool is_over;
    bool is_bad;
    uint32_t depth;
} demangler;

static void read_type(demangler *state, buffer *output);

static void read_escape(demangler *state)
{
    const char kind = state->rest[1];

    state->rest += 2;
    if (kind != ESCAPE_BYTE) {
        buffer_put_char(&state->word, kind == ESCAPE_DOT ? '.' : '_');
    } else if (strspn(state->rest, "0123456789ABCDEF") >= HEX_DIGITS) {
        const char digits[] = {state->rest[0], state->rest[1], '\0'};

        buffer_put_u8(&state->word, (uint8_t)strtoul(digits, NULL, 16));
        state->rest += HEX_DIGITS;
    } else {
        state->is_bad = true;
    }
}

static void advance(demangler *state)
{
    state->word.size = 0;
    state->is_over = state->rest[0] != '_' || state->is_bad;
    if (state->is_over) {
        return;
    }
    state->is_quoted = state->rest[1] == ESCAPE_QUOTE;
    state->rest += state->is_quoted ? 2 : 1;
    while (state->rest[0] != '\0') {
        const char next = state->rest[1];

        if (state->rest[0] != '_') {
            buffer_put_char(&state->word, *state->rest++);
        } else if (next == ESCAPE_BYTE || next == ESCAPE_UNDERSCORE || next == ESCAPE_DOT) {
            read_escape(state);
        } else {
            break;
        }
    }
}

static bool at_name(demangler *state, symbol_place place)
{
    return !state->is_over &&
           (state->is_quoted || !icall_is_keyword(buffer_span(&state->word), place));
}

/* Steps past keyword if it is next. With number, it is followed by digits, which are given. */
static bool take(demangler *state, const char *keyword, uint32_t *number)
{
    const char *word = buffer_text(&state->word);
    const size_t length = strlen(keyword);

    if (state->is_over || state->is_quoted || strncmp(word, keyword, length) != 0) {
        return false;
    }

    const size_t digits = strspn(word + length, "0123456789");
    if (word[length + digits] != '\0' || (digits != 0) != (number != NULL)) {
        return false;
    }
    if (number != NULL) {
        *number = (uint32_t)strtoul(word + length, NULL, 10);
    }
    advance(state);
    return true;
}

static void read_path(demangler *state, buffer *output)
{
    const size_t start = output->size;
    uint32_t arity = 0;

    for (;;) {
        if (at_name(state, PLACE_SIGNATURE)) {
            buffer_put_text(output, output->size == start ? "" : ".");
            buffer_put_span(output, buffer_span(&state->word));
            advance(state);
        } else if (take(state, "of", &arity)) {
            buffer_format(output, "`%u", arity);
        } else if (!take(state, "nested", NULL)) {
            break;
        }
    }
    state->is_bad |= output->size == start;
}

static void read_types(demangler *state, buffer *output)
{
    read_type(state, output);
    while (take(state, "and", NULL)) {
        buffer_put_text(output, ", ");
        read_type(state, output);
    }
}

static void read_function(demangler *state, buffer *output, bool is_unmanaged)
{
    buffer_put_text(output, is_unmanaged ? "delegate* unmanaged<" : "delegate*<");
    if (take(state, "taking", NULL)) {
        read_types(state, output);
        buffer_put_text(output, ", ");
    }
    state->is_bad |= !take(state, "returning", NULL);
    read_type(state, output);
    take(state, "instance", NULL);
    take(state, "end", NULL);
    buffer_put_char(output, '>');
}

static void read_plain_type(demangler *state, buffer *output)
{
    const size_t start = output->size;
    const bool is_quoted = state->is_quoted;
    uint32_t number = 0;

    if (take(state, "typearg", &number)) {
        buffer_format(output, "!%u", number);
    } else if (take(state, "methodarg", &number)) {
        buffer_format(output, "!!%u", number);
    } else if (take(state, "function", NULL) || take(state, "function", &number)) {
        read_function(state, output, number != CONVENTION_DEFAULT && number != CONVENTION_VARARG);
    } else {
        read_path(state, output);

        const element_type simple =
            is_quoted || state->is_bad || output->failed
                ? ELEMENT_END
                : icall_word_element(span_of(output->bytes + start, output->size - start));
        if (take(state, "of", NULL) || take(state, "with", NULL)) {
            buffer_put_char(output, '<');
            read_types(state, output);
            take(state, "end", NULL);
            buffer_put_char(output, '>');
        } else if (simple != ELEMENT_END) {
            output->size = start;
            buffer_put_text(output, element_keyword(simple));
        }
    }
}

static void read_modifier(demangler *state, buffer *output, const char *opening)
{
    buffer_put_text(output, opening);
    read_path(state, output);
    take(state, "end", NULL);
    buffer_put_char(output, ')');
}

static void read_type(demangler *state, buffer *output)
{
    buffer type = buffer_create(state->memory);
    uint32_t rank = 0;

    state->is_bad |= state->depth == SIGNATURE_DEPTH_LIMIT;
    if (state->is_bad) {
        return;
    }
    state->depth++;
    read_plain_type(state, &type);
    for (;;) {
        if (take(state, "ref", NULL)) {
            buffer_put_text(output, "ref ");
        } else if (take(state, "ptr", NULL)) {
            buffer_put_char(&type, '*');
        } else if (take(state, "array", NULL)) {
            buffer_put_text(&type, "[]");
        } else if (take(state, "array", &rank)) {
            buffer_put_text(&type, rank == 1 ? "[*" : "[");
            for (uint32_t i = 1; i < MIN_OF(rank, ARRAY_RANK_LIMIT); i++) {
                buffer_put_char(&type, ',');
            }
            buffer_put_char(&type, ']');
        } else if (take(state, "modopt", NULL)) {
            read_modifier(state, &type, " modopt(");
        } else if (take(state, "modreq", NULL)) {
            read_modifier(state, &type, " modreq(");
        } else if (!take(state, "pinned", NULL)) {
            break;
        }
    }
    state->depth--;
    state->is_bad |= type.failed;
    buffer_put_span(output, buffer_span(&type));
}

/* The last name is the method's; each one before it moves to the type. */
static void read_head(demangler *state, buffer *type, buffer *name)
{
    uint32_t arity = 0;
    bool follows_accessor = false;

    while (!state->is_over) {
        const byte_span word = buffer_span(&state->word);
        const bool is_name = at_name(state, PLACE_METHOD);
        const bool is_accessor = is_name && !at_name(state, PLACE_DECLARING_TYPE);
        const bool is_constructor = !is_name && (span_equal(word, span_of_text("ctor")) ||
                                                 span_equal(word, span_of_text("cctor")));

        if (is_name || is_constructor) {
            if (!follows_accessor && name->size != 0) {
                buffer_format(type, "%s%s", type->size == 0 ? "" : ".", buffer_text(name));
                name->size = 0;
            }
            buffer_put_text(name, follows_accessor ? "_" : is_constructor ? "." : "");
            buffer_put_span(name, word);
            follows_accessor = is_accessor && !follows_accessor;
            advance(state);
        } else if (take(state, "of", &arity)) {
            buffer_format(name, "`%u", arity);
        } else if (!take(state, "nested", NULL)) {
            break;
        }
    }
    buffer_put_text(type, type->size == 0 ? "" : "::");
}

bool demangle(arena *memory, const char *symbol, demangled_method *out)
{
    const size_t prefix_length = strlen(ICALL_SYMBOL_PREFIX);
    demangler state = {.memory = memory, .word = buffer_create(memory)};
    buffer type = buffer_create(memory);
    buffer name = buffer_create(memory);
    buffer parameters = buffer_create(memory);

    if (strncmp(symbol, ICALL_SYMBOL_PREFIX, prefix_length) != 0) {
        return false;
    }
    state.rest = symbol + prefix_length;
    advance(&state);
    read_head(&state, &type, &name);
    buffer_put_char(&parameters, '(');
    if (take(&state, "taking", NULL)) {
        read_types(&state, &parameters);
    }
    if (take(&state, "vararg", NULL)) {
        buffer_put_text(&parameters, parameters.size == 1 ? "..." : ", ...");
    }
    buffer_put_char(&parameters, ')');
    if (take(&state, "returning", NULL)) {
        buffer_put_text(&parameters, " returning ");
        read_type(&state, &parameters);
    }
    take(&state, "instance", NULL);
    *out = (demangled_method){buffer_text(&type), buffer_text(&name), buffer_text(&parameters)};
    return state.is_over && !state.is_bad && name.size != 0 && !state.word.failed && !type.failed &&
           !name.failed && !parameters.failed;
}
