/* icallgen's command line. */
#ifndef ICALLGEN_OPTIONS_H
#define ICALLGEN_OPTIONS_H

#include "icallgen/model/abi.h"

typedef enum {
    RUNTIME_CLRKIT,
    RUNTIME_MONO,
} target_runtime;

typedef enum {
    LIST_NONE,
    LIST_TEXT,
    LIST_JSON,
} list_format;

/* The strings are the caller's arguments; a file that was not given is NULL. */
typedef struct {
    const char *input;
    const char *output;
    const char *header;
    const char *stubs;
    const char *depfile;
    const char *name;
    abi_id abi;
    target_runtime runtime;
    list_format list;
    text_vector references;
    text_vector folders;
    text_vector exclusions;
    text_vector bindings;
    text_vector calls;
    text_vector objects; /* For --check. */
    bool prints;         /* The C or the list goes to standard output. */
    bool verify;
    bool help;
    bool version;
} icallgen_options;

extern const char options_help[];

clr_status options_parse(arena *memory, int argc, char **argv, icallgen_options *options,
                         clr_error *error);

#endif
