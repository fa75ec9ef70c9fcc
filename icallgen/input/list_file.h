/* Files with an entry on each line: exclusions, bindings, typed calls and accepted findings. */
#ifndef ICALLGEN_LIST_FILE_H
#define ICALLGEN_LIST_FILE_H

#include "base/error.h"
#include "base/vector.h"

typedef struct {
    const char *file;
    uint32_t line;
} source_place;

typedef struct {
    source_place place;
    char *text; /* Not empty, with no comment and no blanks at either end. */
} list_line;

typedef VECTOR(list_line) line_vector;

/* Appends the lines of each file. A "#" that starts a line or follows a blank starts a comment. */
clr_status read_list_files(arena *memory, text_vector paths, line_vector *lines, clr_error *error);

/* Cuts the blanks off both ends of text, in place. */
char *trim_blanks(char *text);

/* Returns a name without its blanks, and with "::", "/" and "+" as "."; NULL if memory ran out. */
char *list_canonical_name(arena *memory, const char *name);

#endif
