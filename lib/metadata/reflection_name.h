/* Parses a type's name as reflection writes it, which is also how attribute blobs name types:
 *
 *   N.Outer+Inner`1[[System.Int32, mscorlib]][], Library, Version=1.0.0.0
 *
 * The linker, the engine and corlib all read such names through this one parser. */
#ifndef METADATA_REFLECTION_NAME_H
#define METADATA_REFLECTION_NAME_H

#include "base/vector.h"
#include "metadata/query.h"
#include "metadata/signature.h"

enum {
    NAME_DEPTH_LIMIT = 64, /* Type arguments within type arguments. */
};

typedef struct {
    element_type element; /* PTR, BYREF, SZARRAY or ARRAY. */
    uint32_t rank;        /* ARRAY. */
} name_suffix;

typedef struct reflection_name reflection_name;

/* Its strings have lost their escapes and the spaces around them. */
struct reflection_name {
    text_vector path; /* The outermost type with its namespace, then each nested one. */
    VECTOR(reflection_name) arguments;
    VECTOR(name_suffix) suffixes;
    const char *assembly;  /* A display name, "Library, Version=1.0.0.0", or NULL. */
    bool may_be_qualified; /* False for an argument that has no brackets of its own. */

    /* Where two parts lie in the text, for a caller that replaces them. */
    byte_span written_outermost;
    byte_span written_assembly; /* From the comma on. Without one, it is empty and in that place. */
};

/* A malformed name is CLR_BAD_INPUT, and one that nests too deeply is CLR_OVER_LIMIT. */
clr_status reflection_name_parse(arena *memory, byte_span text, reflection_name *out,
                                 clr_error *error);

/* Parses a name that is a path alone, "N.Outer+Inner". Commas and brackets are ordinary characters
 * there, as they are in the names of the types that compilers add. */
clr_status reflection_name_parse_path(arena *memory, const char *text, reflection_name *out,
                                      clr_error *error);

/* Splits the outermost type's name at its last dot. */
clr_status reflection_name_outermost(arena *memory, const reflection_name *name, type_name *out,
                                     clr_error *error);

#endif
