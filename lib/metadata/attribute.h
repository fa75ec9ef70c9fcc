/* Decodes the blobs of custom attributes (ECMA-335 II.23.3) and of binary permission sets
 * (II.22.11), and copies them with their type names replaced.
 *
 * Results live in the arena and point into the blob. Messages do not name the file. */
#ifndef METADATA_ATTRIBUTE_H
#define METADATA_ATTRIBUTE_H

#include "base/buffer.h"
#include "metadata/query.h"
#include "metadata/signature.h"

enum {
    ATTRIBUTE_DEPTH_LIMIT = 32, /* Arrays of boxed arrays. */
};

/* A constructor's signature names an enum by token, and a blob by its reflection name. */
typedef struct {
    md_token token; /* A TypeDef, TypeRef or TypeSpec, or 0. */
    byte_span name; /* "N.Outer+Inner, Assembly, Version=..."; its bytes are NULL with a token. */
} attribute_enum;

/* A blob does not say how wide an enum is. The decoder reads that from md for a TypeDef, and asks
 * the resolver about any other. One that leaves *out as ELEMENT_END, or a NULL resolver, has the
 * decoder infer the width: the first of 4, 1, 2 and 8 bytes with which the whole blob decodes. */
typedef struct {
    clr_status (*underlying_type)(void *context, attribute_enum type, element_type *out,
                                  clr_error *error);
    void *context;
} enum_resolver;

typedef enum {
    VALUE_NUMBER, /* Also bool and char. */
    VALUE_ENUM,
    VALUE_STRING,
    VALUE_TYPE,   /* A System.Type, as its reflection name. */
    VALUE_OBJECT, /* Only as an array's item type: a boxed value has its own kind. */
} attribute_value_kind;

typedef struct {
    attribute_value_kind kind; /* Of the items, in an array. */
    element_type element;      /* NUMBER and ENUM: BOOLEAN to R8. */
    attribute_enum enum_type;  /* ENUM. */
    bool is_array;
} attribute_type;

typedef struct attribute_value attribute_value;

struct attribute_value {
    attribute_type type;
    bool is_boxed; /* It was declared as object. */
    bool is_null;  /* A string, type or array. */
    uint32_t count;
    union {
        uint64_t bits;                /* Sign-extended if signed; IEEE 754 for R4 and R8. */
        byte_span text;               /* UTF-8, unchecked and not terminated. */
        const attribute_value *items; /* count of them. */
    };
};

typedef struct {
    bool is_property; /* Or else a field. */
    byte_span name;
    attribute_value value;
} attribute_named_value;

typedef struct {
    byte_span type_name; /* Only in a permission set. */
    const attribute_value *fixed;
    const attribute_named_value *named;
    uint32_t fixed_count;
    uint32_t named_count;
} attribute_arguments;

typedef struct {
    const attribute_arguments *attributes;
    uint32_t count;
} permission_set;

/* Decodes the Value of a CustomAttribute row. */
clr_status attribute_decode(arena *memory, const metadata *md, md_token attribute,
                            const enum_resolver *enums, attribute_arguments *out, clr_error *error);

/* Says whether a PermissionSet blob is binary. The other form is XML in UTF-16. */
static inline bool permission_set_is_binary(byte_span blob)
{
    return blob.size > 0 && blob.bytes[0] == '.';
}

/* Decodes a binary PermissionSet blob. */
clr_status permission_set_decode(arena *memory, byte_span blob, const enum_resolver *enums,
                                 permission_set *out, clr_error *error);

/* Is called, in order, for each reflection name in a blob: of a System.Type value, an enum or a
 * permission's class. *name holds it, and may be set to another, which is copied at once. */
typedef struct {
    clr_status (*rename)(void *context, byte_span *name, clr_error *error);
    void *context;
    /* If it is not NULL, this is called in the same way for each string that an attribute holds. */
    clr_status (*edit_string)(void *context, byte_span *text, clr_error *error);
} type_renamer;

/* Append to output the blob with its type names replaced. */
clr_status attribute_rewrite(const metadata *md, md_token attribute, const enum_resolver *enums,
                             const type_renamer *renamer, buffer *output, clr_error *error);
clr_status permission_set_rewrite(byte_span blob, const enum_resolver *enums,
                                  const type_renamer *renamer, buffer *output, clr_error *error);

#endif
