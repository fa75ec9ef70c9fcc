/* The compiler's command for each source: from the command line, and from a build folder. */
#ifndef AUDIT_CLANG_COMMANDS_H
#define AUDIT_CLANG_COMMANDS_H

#include "icallgen/audit/audit.h"

typedef struct {
    const char *source; /* As it is named in messages. */
    const char *folder; /* In which the command runs; NULL for the current one. */
    text_vector words;  /* The compiler, and then its flags, with neither input nor output. */
} compile_command;

typedef VECTOR(compile_command) command_vector;

clr_status list_commands(audit *run, command_vector *commands);

bool path_is_cxx(const char *path);

#endif
