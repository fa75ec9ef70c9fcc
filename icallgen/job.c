/* Reporting and text helpers for the passes. */
#include "icallgen/job.h"

#include <stdio.h>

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

const char *job_format(job *run, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = arena_vformat(&run->memory, format, arguments);
    va_end(arguments);
    return job_check(run, text);
}

bool job_needs_types(const job *run)
{
    const icallgen_options *options = &run->options;

    return options->list == LIST_NONE || options->header != NULL || options->stubs != NULL ||
           options->objects.count != 0;
}
