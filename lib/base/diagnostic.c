/* Formats, counts and prints diagnostics. */
#include "base/diagnostic.h"

#include <stdio.h>

#include "base/buffer.h"

/* Keeps only the line breaks that start an indented line. */
static void put_printable(buffer *line, const char *text)
{
    for (const char *end = strstr(text, "\n "); end != NULL; end = strstr(text, "\n ")) {
        buffer_put_printable(line, span_of(text, (size_t)(end - text)));
        buffer_put_char(line, '\n');
        text = end + 1;
    }
    buffer_put_printable(line, span_of_text(text));
}

static void print(diagnostic_sink *sink, const diagnostic *about, const char *message)
{
    static const char *const level_names[] = {"note", "warning", "error"};
    arena scratch = {0};
    buffer line = buffer_create(&scratch);

    put_printable(&line, about->file != NULL ? about->file : sink->program);
    if (about->line != 0) {
        buffer_format(&line, ":%u", about->line);
    }
    buffer_format(&line, ": %s", level_names[about->level]);
    if (about->code != NULL) {
        buffer_format(&line, " %s", about->code);
    }
    buffer_put_text(&line, ": ");
    put_printable(&line, message);
    fprintf(stderr, "%s\n", line.failed ? "error: out of memory" : buffer_text(&line));
    arena_destroy(&scratch);
}

diagnostic_sink diagnostic_printer(const char *program)
{
    return (diagnostic_sink){.receive = print, .program = program};
}

void vdiagnose(diagnostic_sink *sink, diagnostic about, const char *format, va_list arguments)
{
    arena scratch = {0};
    const char *message = arena_vformat(&scratch, format, arguments);

    sink->error_count += about.level == SEVERITY_ERROR;
    sink->warning_count += about.level == SEVERITY_WARNING;
    sink->receive(sink, &about, message != NULL ? message : "out of memory");
    arena_destroy(&scratch);
}

void diagnose(diagnostic_sink *sink, diagnostic about, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vdiagnose(sink, about, format, arguments);
    va_end(arguments);
}

void diagnose_error(diagnostic_sink *sink, const char *file, const char *code,
                    const clr_error *error)
{
    const size_t length = file == NULL ? 0 : strlen(file);
    const bool names_file = length != 0 && strncmp(error->message, file, length) == 0 &&
                            strncmp(error->message + length, ": ", 2) == 0;
    const diagnostic about = {.level = SEVERITY_ERROR, .file = file, .code = code};

    diagnose(sink, about, "%s", error->message + (names_file ? length + 2 : 0));
}
