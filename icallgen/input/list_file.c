/* Splits list files into lines, as people really save them. */
#include "icallgen/input/list_file.h"

#include "base/text.h"

#define BLANKS " \t\r\f\v"

char *trim_blanks(char *text)
{
    size_t length = strlen(text);

    while (length > 0 && strchr(BLANKS, text[length - 1]) != NULL) {
        text[--length] = '\0';
    }
    return text + strspn(text, BLANKS);
}

static void cut_comment(char *line)
{
    for (char *mark = strchr(line, '#'); mark != NULL; mark = strchr(mark + 1, '#')) {
        if (mark == line || strchr(BLANKS, mark[-1]) != NULL) {
            *mark = '\0';
            return;
        }
    }
}

clr_status read_list_files(arena *memory, text_vector paths, line_vector *lines, clr_error *error)
{
    for (size_t i = 0; i < paths.count; i++) {
        const char *text = NULL;

        TRY(text_load(memory, paths.items[i], &text, error));
        for (uint32_t number = 1; *text != '\0'; number++) {
            const size_t length = strcspn(text, "\r\n");
            list_line line = {{paths.items[i], number}, arena_copy(memory, text, length)};

            TRY(allocated(line.text != NULL, error));
            text += length;
            text += *text == '\r';
            text += *text == '\n';
            cut_comment(line.text);
            line.text = trim_blanks(line.text);
            TRY(allocated(line.text[0] == '\0' || VECTOR_PUSH(memory, lines, line), error));
        }
    }
    return CLR_OK;
}

char *list_canonical_name(arena *memory, const char *name)
{
    char *result = arena_alloc(memory, strlen(name) + 1);
    char *end = result;

    for (; result != NULL && *name != '\0'; name++) {
        if (*name == '/' || *name == '+' || (name[0] == ':' && name[1] == ':')) {
            name += *name == ':';
            *end++ = '.';
        } else if (strchr(BLANKS, *name) == NULL) {
            *end++ = *name;
        }
    }
    return result;
}
