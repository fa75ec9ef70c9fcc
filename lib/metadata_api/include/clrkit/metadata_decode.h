/* Decodes signatures, method bodies and custom attributes into trees. See docs/metadata.md.
 *
 * The conventions are those of <clrkit/metadata.h>. The caller frees each tree, which is NULL after
 * a failure; the functions that free accept NULL. A tree may point into its file. */
#ifndef CLRKIT_METADATA_DECODE_H
#define CLRKIT_METADATA_DECODE_H

#include <clrkit/metadata.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ECMA-335 II.23.1.16. */
typedef enum clr_element {
    CLR_ELEMENT_END = 0x00,
    CLR_ELEMENT_VOID = 0x01,
    CLR_ELEMENT_BOOLEAN = 0x02,
    CLR_ELEMENT_CHAR = 0x03,
    CLR_ELEMENT_I1 = 0x04,
    CLR_ELEMENT_U1 = 0x05,
    CLR_ELEMENT_I2 = 0x06,
    CLR_ELEMENT_U2 = 0x07,
    CLR_ELEMENT_I4 = 0x08,
    CLR_ELEMENT_U4 = 0x09,
    CLR_ELEMENT_I8 = 0x0A,
    CLR_ELEMENT_U8 = 0x0B,
    CLR_ELEMENT_R4 = 0x0C,
    CLR_ELEMENT_R8 = 0x0D,
    CLR_ELEMENT_STRING = 0x0E,
    CLR_ELEMENT_PTR = 0x0F,
    CLR_ELEMENT_BYREF = 0x10,
    CLR_ELEMENT_VALUETYPE = 0x11,
    CLR_ELEMENT_CLASS = 0x12,
    CLR_ELEMENT_VAR = 0x13,
    CLR_ELEMENT_ARRAY = 0x14,
    CLR_ELEMENT_GENERICINST = 0x15,
    CLR_ELEMENT_TYPEDBYREF = 0x16,
    CLR_ELEMENT_I = 0x18,
    CLR_ELEMENT_U = 0x19,
    CLR_ELEMENT_FNPTR = 0x1B,
    CLR_ELEMENT_OBJECT = 0x1C,
    CLR_ELEMENT_SZARRAY = 0x1D,
    CLR_ELEMENT_MVAR = 0x1E,
    CLR_ELEMENT_CMOD_REQD = 0x1F,
    CLR_ELEMENT_CMOD_OPT = 0x20,
    CLR_ELEMENT_SENTINEL = 0x41,
    CLR_ELEMENT_PINNED = 0x45,
    CLR_ELEMENT_TYPE = 0x50, /* In an attribute, a System.Type. */
    CLR_ELEMENT_BOXED = 0x51 /* In an attribute, the item type of an object[]. */
} clr_element;

typedef struct clr_signature clr_signature;

/* A modifier, or PINNED, is a node of its own around the type that follows it. */
typedef struct clr_signature_type {
    clr_element element;
    clr_token token; /* CLASS, VALUETYPE, CMOD_REQD and CMOD_OPT. */
    uint32_t number; /* The position of a VAR or MVAR; the rank of an ARRAY. */
    uint32_t argument_count;
    uint32_t size_count;
    uint32_t lower_bound_count;
    const struct clr_signature_type *inner; /* What it wraps; a GENERICINST's definition. */
    const struct clr_signature_type *arguments;
    const uint32_t *sizes;
    const int32_t *lower_bounds;
    const clr_signature *method; /* FNPTR. */
} clr_signature_type;

struct clr_signature {
    uint32_t header; /* The first byte (II.23.2): convention and flags. 0 for a TypeSpec. */
    uint32_t generic_count;
    uint32_t count;       /* Parameters, locals or type arguments. */
    uint32_t fixed_count; /* Those before a vararg call's sentinel; count if there is none. */
    const clr_signature_type *items;
    clr_signature_type type; /* A method's result, a field, property or TypeSpec; otherwise END. */
};

/* Takes any token for which clr_metadata_signature has a blob. */
CLR_API clr_status clr_signature_decode(const clr_metadata *md, clr_token token,
                                        clr_signature **out, clr_error *error);
CLR_API void clr_signature_free(clr_signature *decoded);

/* Returns the native convention of a method's signature from md, by its header or else by a
 * CallConv modifier, as P/Invoke's flags have it (II.23.1.8): 0x100, the platform's, if neither
 * names one. */
CLR_API uint32_t clr_signature_native_convention(const clr_metadata *md,
                                                 const clr_signature *method);

typedef enum clr_clause_kind {
    CLR_CLAUSE_CATCH = 0,
    CLR_CLAUSE_FILTER = 1,
    CLR_CLAUSE_FINALLY = 2,
    CLR_CLAUSE_FAULT = 4
} clr_clause_kind;

typedef struct clr_clause {
    clr_clause_kind kind;
    uint32_t try_start;
    uint32_t try_end;
    uint32_t handler_start;
    uint32_t handler_end;
    uint32_t filter_start;
    clr_token catch_type;
} clr_clause;

typedef struct clr_method_body {
    clr_bytes code;
    clr_token locals; /* A StandAloneSig, or 0. */
    uint32_t max_stack;
    uint32_t init_locals;
    uint32_t clause_count;
    const clr_clause *clauses;
} clr_method_body;

/* A MethodDef with no IL is CLR_NOT_FOUND. In an object, bodies are placed and their tokens filled
 * in by relocations, so there it is CLR_UNSUPPORTED. */
CLR_API clr_status clr_method_body_decode(const clr_metadata *md, clr_token method,
                                          clr_method_body **out, clr_error *error);
CLR_API void clr_method_body_free(clr_method_body *body);

typedef struct clr_attribute_value {
    clr_bytes name;      /* Of a named argument. No text here has a terminator. */
    clr_element element; /* BOOLEAN to STRING, TYPE or BOXED; for an array, that of its items. */
    uint8_t is_property; /* A named argument sets this, or else a field. */
    uint8_t is_array;
    uint8_t is_boxed; /* It was declared as object. */
    uint8_t is_null;
    clr_token enum_token; /* An enum is named by this or by enum_name; element is its base type. */
    clr_bytes enum_name;
    uint64_t bits;  /* A number: sign-extended if it is signed, and IEEE 754 for R4 and R8. */
    clr_bytes text; /* A string, or a type's reflection name. */
    uint32_t count;
    const struct clr_attribute_value *items;
} clr_attribute_value;

typedef struct clr_attribute {
    uint32_t fixed_count;
    uint32_t named_count;
    const clr_attribute_value *fixed;
    const clr_attribute_value *named;
} clr_attribute;

/* Decodes the arguments of a CustomAttribute row. A blob does not say how wide an enum is: resolver
 * looks up those of other assemblies. If it is NULL or finds none, the width is the first of 4, 1,
 * 2 and 8 bytes with which the whole blob decodes. */
CLR_API clr_status clr_attribute_decode(const clr_metadata *md, clr_token attribute,
                                        clr_resolver *resolver, clr_attribute **out,
                                        clr_error *error);
CLR_API void clr_attribute_free(clr_attribute *decoded);

#ifdef __cplusplus
}
#endif

#endif
