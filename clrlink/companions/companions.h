/* The files that lie beside an assembly and are named after it. The output gets its own. */
#ifndef CLRLINK_COMPANIONS_H
#define CLRLINK_COMPANIONS_H

#include "linker.h"

/* The companions pass: adds each to link->files. */
void add_companion_files(linker *link);

/* Returns the output's deps.json, given the primary assembly's. No bytes after an error. */
byte_span rewrite_dependencies(linker *link, const char *path, byte_span content);

#endif
