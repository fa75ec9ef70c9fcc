/* /DUMP: prints what is in an image, an object or a library. */
#ifndef CLRLINK_DUMP_H
#define CLRLINK_DUMP_H

#include "base/diagnostic.h"
#include "input/input.h"

/* One image or object, and the text that is being made from it. */
typedef struct {
    arena *memory;
    buffer *text;
    const char *name;
    bool is_image;
    pe_image image;
    coff_object object;
    const module_file *module; /* NULL if the file is native. */
    const link_input *input;   /* NULL for an image that cannot be linked. */
    clr_error *error;
} dump_target;

/* Runs the command whose arguments follow /DUMP. */
exit_status dump_main(const text_vector *arguments, diagnostic_sink *sink);

/* Appends text from the file, with control characters escaped. */
void dump_put_name(buffer *text, const char *name);

/* Each appends one part of the listing. */
clr_status dump_headers(const dump_target *target);
clr_status dump_clr_header(const dump_target *target);
clr_status dump_imports(const dump_target *target);
clr_status dump_exports(const dump_target *target);
clr_status dump_symbols(const dump_target *target);
clr_status dump_directives(const dump_target *target);
clr_status dump_metadata(const dump_target *target);
clr_status dump_il(const dump_target *target);

/* Says whether argument is a switch that selects what /DUMP shows. */
bool dump_is_part(const char *argument);

#endif
