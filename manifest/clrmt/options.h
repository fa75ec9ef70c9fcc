/* clrmt's command line, which is mt.exe's. */
#ifndef CLRMT_OPTIONS_H
#define CLRMT_OPTIONS_H

#include "base/error.h"
#include "base/vector.h"

/* "FILE;#ID". The path is NULL if the option was not given. */
typedef struct {
    const char *path;
    uint16_t id;
} resource_place;

/* A text that was not given is NULL. */
typedef struct {
    text_vector manifests;
    resource_place input_resource;
    const char *assembly;
    const char *identity;

    const char *output;
    resource_place output_resource;
    bool prints;         /* -out:- was given, and output is NULL. */
    text_vector holders; /* The files that are written; with no output, the image that is read. */

    const char *hash_folder; /* Set if update_hashes is. */
    const char *hash_check_folder;
    const char *resolve_folder;

    bool no_dependency;
    bool update_hashes;
    bool validate;
    bool check_duplicates;
    bool canonicalize;
    bool notify_update;
    bool no_logo;
    bool verbose;
    bool help;
    bool version;
} mt_options;

/* Parses arguments, in which response files are already expanded, checks that they make sense
 * together, and fills in the defaults. */
clr_status options_parse(arena *memory, const text_vector *arguments, mt_options *options,
                         clr_error *error);

/* Returns the text for --help, or NULL if memory ran out. */
const char *options_help(arena *memory);

#endif
