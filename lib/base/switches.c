/* Matching switches against a table, splitting text into arguments, and response files. */
#include "base/switches.h"

#include <stdio.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/file.h"
#include "base/suggest.h"
#include "base/text.h"

enum {
    SWITCH_NAME_CAPACITY = 64
};

static const switch_spec *spec_at(switch_table table, size_t index)
{
    return (const void *)((const char *)table.rows + index * table.row_size);
}

static clr_status fail_unknown(switch_table table, const char *argument, size_t name_length,
                               clr_error *error)
{
    char name[SWITCH_NAME_CAPACITY];

    snprintf(name, sizeof name, "%.*s", (int)MIN_OF(name_length, sizeof name - 1), argument + 1);

    suggestion search = suggestion_start(name);
    for (size_t i = 0; i < table.count; i++) {
        const char *known = spec_at(table, i)->name;

        /* Any one letter is a single slip from "?". */
        if (strcmp(known, "?") != 0) {
            suggestion_offer(&search, known);
        }
    }
    if (search.best == NULL) {
        return clr_fail(error, CLR_NOT_FOUND, "unknown option '%s'", argument);
    }
    return clr_fail(error, CLR_NOT_FOUND, "unknown option '%s'; did you mean %c%s?", argument,
                    argument[0], search.best);
}

static clr_status check_value(const switch_spec *spec, char lead, const char *value,
                              clr_error *error)
{
    if (value != NULL && spec->form == SWITCH_FLAG) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "%c%s takes no ':value'", lead, spec->name);
    }
    if (value != NULL ? value[0] == '\0' : spec->form == SWITCH_VALUE) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "%c%s needs a value, with no space: %c%s:value",
                        lead, spec->name, lead, spec->name);
    }
    return CLR_OK;
}

clr_status switch_parse(switch_table table, const char *argument, switch_match *out,
                        clr_error *error)
{
    *out = (switch_match){.value = argument};
    if (argument[0] != '-' && argument[0] != '/') {
        return CLR_OK;
    }

    const char *name = argument + 1;
    const size_t length = strcspn(name, ":");
    for (size_t i = 0; i < table.count; i++) {
        const switch_spec *spec = spec_at(table, i);

        if (strncasecmp(spec->name, name, length) == 0 && spec->name[length] == '\0') {
            out->row = spec;
            out->value = name[length] == ':' ? name + length + 1 : NULL;
            return check_value(spec, argument[0], out->value, error);
        }
    }
    if (argument[0] == '/' && (strcspn(name, "/.") < length || file_exists(argument))) {
        return CLR_OK;
    }
    return fail_unknown(table, argument, length, error);
}

static bool ends_line(uint8_t byte)
{
    return byte == '\n' || byte == '\r' || byte == '\0';
}

static bool is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t' || ends_line(byte);
}

/* Before a quote, each pair of backslashes is one, and an odd one makes the quote literal. */
static const uint8_t *take_backslashes(const uint8_t *next, const uint8_t *end, buffer *argument)
{
    const uint8_t *start = next;

    while (next < end && *next == '\\') {
        next++;
    }

    const size_t count = (size_t)(next - start);
    const bool before_quote = next < end && *next == '"';
    buffer_put(argument, start, before_quote ? count / 2 : count);
    if (before_quote && count % 2 != 0) {
        buffer_put_u8(argument, *next++);
    }
    return next;
}

static const uint8_t *take_argument(const uint8_t *next, const uint8_t *end, buffer *argument)
{
    bool quoted = false;

    while (next < end && !(quoted ? ends_line(*next) : is_blank(*next))) {
        if (*next == '\\') {
            next = take_backslashes(next, end, argument);
        } else if (*next != '"') {
            buffer_put_u8(argument, *next++);
        } else if (quoted && end - next > 1 && next[1] == '"') {
            buffer_put_char(argument, '"');
            next += 2;
        } else {
            quoted = !quoted;
            next++;
        }
    }
    return next;
}

static clr_status split(arena *memory, byte_span text, bool has_comments, text_vector *arguments,
                        clr_error *error)
{
    buffer argument = buffer_create(memory);

    if (text.size == 0) {
        return CLR_OK;
    }
    for (const uint8_t *next = text.bytes, *end = next + text.size; next < end;) {
        if (is_blank(*next)) {
            next++;
        } else if (has_comments && *next == ';') {
            while (next < end && !ends_line(*next)) {
                next++;
            }
        } else {
            argument.size = 0;
            next = take_argument(next, end, &argument);

            const char *copy = arena_copy_text(memory, buffer_text(&argument));
            TRY(allocated(copy != NULL && VECTOR_PUSH(memory, arguments, copy), error));
        }
    }
    return buffer_status(&argument, error);
}

clr_status arguments_split(arena *memory, byte_span text, text_vector *arguments, clr_error *error)
{
    if (span_starts_with(text, UTF8_MARK)) {
        text = span_of(text.bytes + strlen(UTF8_MARK), text.size - strlen(UTF8_MARK));
    }
    return split(memory, text, false, arguments, error);
}

typedef struct {
    arena *memory;
    text_vector *arguments;
    text_vector *paths; /* Of the files that have been read; may be NULL. */
    clr_error *error;
    uint32_t files_read;
    size_t bytes_read;
} expansion;

static clr_status expand(expansion *work, const char *argument, uint32_t depth)
{
    const char *path = argument + 1;
    const char *text = NULL;
    text_vector inner = {0};

    if (argument[0] != '@') {
        return allocated(VECTOR_PUSH(work->memory, work->arguments, argument), work->error);
    }
    if (path[0] == '\0') {
        return clr_fail(work->error, CLR_BAD_ARGUMENT, "'@' needs a file name, with no space");
    }
    if (depth == RESPONSE_FILE_DEPTH_LIMIT) {
        return clr_fail(work->error, CLR_OVER_LIMIT,
                        "%s: response files nest more than %d deep; does one name itself?", path,
                        RESPONSE_FILE_DEPTH_LIMIT);
    }
    TRY(text_load(work->memory, path, &text, work->error));
    TRY(allocated(work->paths == NULL || VECTOR_PUSH(work->memory, work->paths, path),
                  work->error));
    work->bytes_read += strlen(text);
    if (++work->files_read > RESPONSE_FILE_COUNT_LIMIT || work->bytes_read > TEXT_SIZE_LIMIT) {
        return clr_fail(work->error, CLR_OVER_LIMIT,
                        "%s: a command may read at most %d response files, of %zu bytes in all",
                        path, RESPONSE_FILE_COUNT_LIMIT, TEXT_SIZE_LIMIT);
    }
    TRY(split(work->memory, span_of_text(text), true, &inner, work->error));
    for (size_t i = 0; i < inner.count; i++) {
        TRY(expand(work, inner.items[i], depth + 1));
    }
    return CLR_OK;
}

clr_status arguments_expand_noting(arena *memory, size_t count, const char *const *given,
                                   text_vector *arguments, text_vector *paths, clr_error *error)
{
    expansion work = {.memory = memory, .arguments = arguments, .paths = paths, .error = error};

    for (size_t i = 0; i < count; i++) {
        TRY(expand(&work, given[i], 0));
    }
    return CLR_OK;
}

clr_status arguments_expand(arena *memory, size_t count, const char *const *given,
                            text_vector *arguments, clr_error *error)
{
    return arguments_expand_noting(memory, count, given, arguments, NULL, error);
}
