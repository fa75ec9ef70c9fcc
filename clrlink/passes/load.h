/* The parts of the load pass: files (load.c), libraries (libraries.c), the search of libraries for
 * what is undefined (search.c) and the options that objects can add to (directives.c). */
#ifndef CLRLINK_LOAD_H
#define CLRLINK_LOAD_H

#include "linker.h"

/* Makes an input that has been read part of the link. */
void add_input(linker *link, link_input *input);

/* Takes machine as the link's, or reports that it conflicts. */
void require_machine(linker *link, pe_machine machine, const char *origin);

/* Returns the path of an input, from the current folder, /LIBPATH or LIB, or NULL. */
const char *find_input(linker *link, const char *name);

/* Says whether a library is one of the Windows SDK's or Visual C++'s, which may be absent. */
bool is_microsoft_library(linker *link, const char *name);

void add_library(linker *link, const char *path, byte_span content);

/* Adds a library that has a member for each of these imports. */
void add_import_list(linker *link, const char *path, import_list imports);

/* dlls.c: says whether a file is an image with exports and no metadata, and adds one. */
bool is_native_dll(byte_span content);
void add_dll(linker *link, const char *path, byte_span content);

void add_default_library(linker *link, sourced_text request);

/* Follows /WHOLEARCHIVE:name, which makes the library an input if it is not one yet. */
void add_whole_archive(linker *link, const char *name);

/* Reports a request for LIBCMT, whose start-up code knows nothing of the runtime. */
void refuse_static_runtime(linker *link);

/* Link the member that defines a symbol, or that offers a key. False if there is none left. */
bool pull_symbol(linker *link, link_library *library, const char *name);
bool pull_offer(linker *link, link_library *library, byte_span key);

/* How far the search, and the handling of each list of options, have come. */
typedef struct {
    size_t libraries;
    size_t inputs;
    size_t default_libraries;
    size_t included_symbols;
    size_t alternate_names;
    size_t matched_values;
    size_t exports;
    hash_map library_names;
    hash_map values;
} load_progress;

/* Links the members that define what is undefined, and says whether there were any. */
bool search_libraries(linker *link, load_progress *progress);

void apply_directives(linker *link, const link_input *input);

/* Acts on the entries that the lists of options have gained. */
void follow_options(linker *link, load_progress *progress);

#endif
