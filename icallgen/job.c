/* Reporting and text helpers for the passes. */
#include "icallgen/job.h"

#include <stdio.h>

#include "base/file.h"

enum {
    DRAINED_SIZE = 48 * 1024
};

void job_report(job *run, source_place place, fault_code code, const char *format, ...)
{
    char name[sizeof "ICG4294967295"];
    const diagnostic about = {.level = SEVERITY_ERROR,
                              .file = place.file != NULL ? place.file : run->options.input,
                              .line = place.line,
                              .code = name};
    va_list arguments;

    snprintf(name, sizeof name, "ICG%u", (unsigned)code);
    va_start(arguments, format);
    vdiagnose(&run->sink, about, format, arguments);
    va_end(arguments);
}

const char *job_check(job *run, const char *text)
{
    run->is_out_of_memory |= text == NULL;
    return text != NULL ? text : "";
}

const char *job_keep(job *run, buffer *text)
{
    const char *content = buffer_text(text);
    const char *copy = text->failed ? NULL : arena_copy(&run->memory, content, text->size);

    text->size = 0;
    return job_check(run, copy);
}

const char *job_borrow(job *run)
{
    const char *text = buffer_text(&run->scratch);

    run->is_out_of_memory |= run->scratch.failed;
    run->scratch.size = 0;
    return text;
}

const char *job_format(job *run, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = arena_vformat(&run->memory, format, arguments);
    va_end(arguments);
    return job_check(run, text);
}

void job_drain(job *run, buffer *output)
{
    if (output == run->printed && output->size >= DRAINED_SIZE && !output->failed &&
        !run->is_out_of_memory) {
        if (run->print_status == CLR_OK) {
            run->print_status = file_write_stdout(buffer_span(output), &run->error);
        }
        output->size = 0;
    }
}

bool job_needs_types(const job *run)
{
    const icallgen_options *options = &run->options;

    return options->list == LIST_NONE || options->header != NULL || options->stubs != NULL ||
           options->objects.count != 0;
}
