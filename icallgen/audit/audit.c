/* Allocation and reporting helpers for the passes. */
#include "icallgen/audit/audit.h"

#include <stdio.h>
#include <stdlib.h>

void audit_need_true(bool has_worked)
{
    if (!has_worked) {
        fputs("clraudit: error: out of memory\n", stderr);
        exit(EXIT_BAD_INPUT);
    }
}

void *audit_need(const void *pointer)
{
    audit_need_true(pointer != NULL);
    return (void *)pointer;
}

const char *audit_format(audit *run, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = arena_vformat(&run->memory, format, arguments);
    va_end(arguments);
    return audit_need(text);
}

map_entry *audit_entry(audit *run, hash_map *map, byte_span key)
{
    return audit_need(map_insert_copy(&run->memory, map, key, NULL));
}

shape *audit_shape(audit *run, shape content)
{
    shape *made = AUDIT_NEW(run, shape);

    *made = content;
    return made;
}

void audit_fail(audit *run, source_place place, finding_code code, const char *format, ...)
{
    const diagnostic about = {.level = SEVERITY_ERROR,
                              .file = place.file,
                              .line = place.line,
                              .code = audit_format(run, "AUD%d", code)};
    va_list arguments;

    va_start(arguments, format);
    vdiagnose(&run->sink, about, format, arguments);
    va_end(arguments);
}
