/* A file that holds metadata: an assembly, a netmodule or a managed COFF object.
 * Messages from here start with the file's name. */
#ifndef METADATA_MODULE_H
#define METADATA_MODULE_H

#include "metadata/reader.h"
#include "pe/image.h"

typedef struct module_file {
    const char *path;
    byte_span content;
    bool is_object; /* Then image and cli are zero. */
    pe_image image;
    cli_header cli;
    metadata md;
} module_file;

/* Reads the headers in content. It borrows content and path, and does not check the tables. */
clr_status module_read(arena *memory, const char *path, byte_span content, module_file *module,
                       clr_error *error);

/* Loads the file at path into the arena, and reads it. */
clr_status module_open(arena *memory, const char *path, module_file *module, clr_error *error);

/* Runs metadata_check. */
clr_status module_check(const module_file *module, clr_error *error);

/* Gives the content of a ManifestResource row that is embedded in this file. */
clr_status module_resource(const module_file *module, md_token resource, byte_span *out,
                           clr_error *error);

/* The same, from all of a file's managed resources. The message does not name the file. */
clr_status managed_resource_read(const metadata *md, byte_span all, md_token resource,
                                 byte_span *out, clr_error *error);

/* Puts the file's name before error's message if status is a failure, and returns status. */
static inline clr_status module_blame(const module_file *module, clr_status status,
                                      clr_error *error)
{
    if (status != CLR_OK) {
        error_prefix(error, "%s", module->path);
    }
    return status;
}

#endif
