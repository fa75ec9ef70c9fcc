/* clraudit's command line. */
#ifndef AUDIT_OPTIONS_H
#define AUDIT_OPTIONS_H

#include "icallgen/model/abi.h"

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_ACCEPT,
} report_format;

/* The strings are the caller's arguments; what was not given is NULL. */
typedef struct {
    const char *assembly;
    const char *build_folder;
    const char *stamp;
    text_vector sources;
    text_vector references;
    text_vector folders;
    text_vector libraries;
    text_vector accepted;
    text_vector compiler_flags;
    abi_id abi;
    bool has_abi;
    report_format format;
    bool lists_unchecked;
    bool shows_times;
    bool help;
    bool version;
} audit_options;

extern const char audit_help[];

clr_status audit_options_parse(arena *memory, int argc, char **argv, audit_options *options,
                               clr_error *error);

#endif
