/* The shapes of managed types: as they lie in memory, which is how an internal call gets them, and
 * as P/Invoke marshals them. What cannot be loaded gives a shape of the kind SHAPE_UNKNOWN. */
#ifndef AUDIT_MANAGED_SHAPES_H
#define AUDIT_MANAGED_SHAPES_H

#include "icallgen/audit/audit.h"
#include "icallgen/model/marshal_as.h"

typedef enum {
    AS_STORED,
    AS_MARSHALLED,
} managed_view;

/* What decides how one value is marshalled. */
typedef struct {
    managed_view view;
    marshal_as how;
    bool is_unicode;
    bool is_field;
} marshalling;

const shape *managed_shape(audit *run, cli_type *type, marshalling rules);

/* For a struct, or a class with a layout. */
const shape *managed_record(audit *run, cli_type *type, managed_view view);

/* Returns the function that a method of the assembly expects to call, and in *declaration how it
 * was declared. */
const shape *managed_function(audit *run, const managed_method *method, const char **declaration);

/* Returns the function that native code is handed for a delegate, or for a function pointer. */
const shape *managed_callback(audit *run, cli_type *type);

const shape *managed_unknown(audit *run, const char *name, const char *reason);

/* The same, with run->error as the reason. */
const shape *managed_unloadable(audit *run, const char *name);

shape *managed_pointer(audit *run, const char *name, shape_use use, const shape *target);
shape *managed_integer(audit *run, const char *name, shape_use use, uint32_t size);

#endif
