/* Reads a module-definition (.def) file by turning each statement into its switch.
 *
 *   Statement = ("NAME" | "LIBRARY"), [name], ["BASE=", address]
 *             | ("STACKSIZE" | "HEAPSIZE"), reserve, [",", commit]
 *             | "VERSION", major, [".", minor]
 *             | "EXPORTS", (name, ["=", symbol], ["@", ordinal], attribute..., line end)...
 *
 * A comment runs from ";" to the end of the line. */
#include <strings.h>

#include "base/path.h"
#include "options/options.h"

typedef struct {
    arena *memory;
    link_options *options;
    const char *path;
    bool is_in_exports;
    clr_error *error;
} definition_reader;

/* Applies prefix and the words as one switch. Words that no punctuation joins get a comma. */
static clr_status apply_words(const definition_reader *reader, const char *prefix,
                              const char *const *words, size_t count)
{
    buffer argument = buffer_create(reader->memory);
    bool needs_comma = false;

    buffer_put_text(&argument, prefix);
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(words[i]);

        if (needs_comma && strchr("=,", words[i][0]) == NULL) {
            buffer_put_char(&argument, ',');
        }
        buffer_put_text(&argument, words[i]);
        needs_comma =
            length != 0 && strchr("=,", words[i][length - 1]) == NULL && strcmp(words[i], "@") != 0;
    }

    const char *text = buffer_text(&argument);
    TRY(buffer_status(&argument, reader->error));
    return options_apply(reader->memory, reader->options, text, reader->path, reader->error);
}

static clr_status apply_name(const definition_reader *reader, bool is_dll, const char *const *words,
                             size_t count)
{
    link_options *options = reader->options;

    options->is_dll = options->is_dll || is_dll;
    for (size_t i = 0; i < count; i++) {
        if (strncasecmp(words[i], "BASE=", strlen("BASE=")) == 0) {
            const char *address = words[i] + strlen("BASE=");

            TRY(apply_words(reader, "/BASE:", &address, 1));
        } else if (i != 0) {
            return clr_fail(reader->error, CLR_BAD_INPUT, "'%s' follows the name", words[i]);
        } else if (options->output == NULL) {
            const char *extension = is_dll ? ".dll" : ".exe";

            options->output = arena_format(reader->memory, "%s%s", path_name(words[i]),
                                           path_extension(words[i])[0] == '\0' ? extension : "");
            TRY(allocated(options->output != NULL, reader->error));
        }
    }
    return CLR_OK;
}

static clr_status apply_line(definition_reader *reader, const char *const *words, size_t count)
{
    static const char *const statements[][2] = {
        {"STACKSIZE", "/STACK:"}, {"HEAPSIZE", "/HEAP:"}, {"VERSION", "/VERSION:"}};
    /* Among exports, "version" is a function's name. */
    int (*const compare)(const char *, const char *) = reader->is_in_exports ? strcmp : strcasecmp;

    if (compare(words[0], "LIBRARY") == 0 || compare(words[0], "NAME") == 0) {
        reader->is_in_exports = false;
        return apply_name(reader, compare(words[0], "LIBRARY") == 0, words + 1, count - 1);
    }
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        if (compare(words[0], statements[i][0]) == 0) {
            reader->is_in_exports = false;
            return apply_words(reader, statements[i][1], words + 1, count - 1);
        }
    }
    if (compare(words[0], "EXPORTS") == 0) {
        reader->is_in_exports = true;
        return count == 1 ? CLR_OK : apply_words(reader, "/EXPORT:", words + 1, count - 1);
    }
    if (!reader->is_in_exports || strcmp(words[0], "SECTIONS") == 0) {
        return clr_fail(reader->error, CLR_BAD_INPUT,
                        "'%s' is not NAME, LIBRARY, EXPORTS, STACKSIZE, HEAPSIZE or VERSION",
                        words[0]);
    }
    return apply_words(reader, "/EXPORT:", words, count);
}

clr_status options_apply_definitions(arena *memory, link_options *options, const char *path,
                                     const char *text, uint32_t *line, clr_error *error)
{
    definition_reader reader = {.memory = memory, .options = options, .path = path, .error = error};
    text_vector words = {0};

    for (*line = 1; *text != '\0'; ++*line) {
        words.count = 0;
        TRY(arguments_split(memory, span_of(text, strcspn(text, ";\r\n")), &words, error));
        if (words.count != 0) {
            TRY(apply_line(&reader, words.items, words.count));
        }
        text += strcspn(text, "\r\n");
        text += text[0] == '\r';
        text += text[0] == '\n';
    }
    return CLR_OK;
}
