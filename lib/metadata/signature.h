/* Decodes the signatures of ECMA-335 II.23.2 into trees in an arena.
 *
 * Tokens in a tree have the right tables, but are not checked against the row counts. */
#ifndef METADATA_SIGNATURE_H
#define METADATA_SIGNATURE_H

#include "base/arena.h"
#include "base/error.h"
#include "metadata/schema.h"

/* II.23.1.16. */
typedef enum {
    ELEMENT_END = 0x00,
    ELEMENT_VOID = 0x01,
    ELEMENT_BOOLEAN = 0x02,
    ELEMENT_CHAR = 0x03,
    ELEMENT_I1 = 0x04,
    ELEMENT_U1 = 0x05,
    ELEMENT_I2 = 0x06,
    ELEMENT_U2 = 0x07,
    ELEMENT_I4 = 0x08,
    ELEMENT_U4 = 0x09,
    ELEMENT_I8 = 0x0A,
    ELEMENT_U8 = 0x0B,
    ELEMENT_R4 = 0x0C,
    ELEMENT_R8 = 0x0D,
    ELEMENT_STRING = 0x0E,
    ELEMENT_PTR = 0x0F,
    ELEMENT_BYREF = 0x10,
    ELEMENT_VALUETYPE = 0x11,
    ELEMENT_CLASS = 0x12,
    ELEMENT_VAR = 0x13,
    ELEMENT_ARRAY = 0x14,
    ELEMENT_GENERICINST = 0x15,
    ELEMENT_TYPEDBYREF = 0x16,
    ELEMENT_I = 0x18,
    ELEMENT_U = 0x19,
    ELEMENT_FNPTR = 0x1B,
    ELEMENT_OBJECT = 0x1C,
    ELEMENT_SZARRAY = 0x1D,
    ELEMENT_MVAR = 0x1E,
    ELEMENT_CMOD_REQD = 0x1F,
    ELEMENT_CMOD_OPT = 0x20,
    ELEMENT_SENTINEL = 0x41,
    ELEMENT_PINNED = 0x45,
} element_type;

/* The low bits of a signature's first byte. */
typedef enum {
    CONVENTION_DEFAULT = 0x0,
    CONVENTION_C = 0x1,
    CONVENTION_STDCALL = 0x2,
    CONVENTION_THISCALL = 0x3,
    CONVENTION_FASTCALL = 0x4,
    CONVENTION_VARARG = 0x5,
    CONVENTION_FIELD = 0x6,
    CONVENTION_LOCALS = 0x7,
    CONVENTION_PROPERTY = 0x8,
    CONVENTION_UNMANAGED = 0x9, /* Modifiers on the return type say which. */
    CONVENTION_INSTANTIATION = 0xA,
    CONVENTION_NATIVE_VARARG = 0xB,
} calling_convention;

enum {
    SIGNATURE_CONVENTION_MASK = 0x0F,
    SIGNATURE_GENERIC = 0x10,
    SIGNATURE_HAS_THIS = 0x20,
    SIGNATURE_EXPLICIT_THIS = 0x40,
};

enum {
    SIGNATURE_DEPTH_LIMIT = 128, /* Types within types, modifiers included. */
    ARRAY_RANK_LIMIT = 32,
};

typedef struct sig_type sig_type;
typedef struct signature signature;

/* II.23.2.13. */
typedef struct {
    uint32_t rank;
    uint32_t size_count;
    uint32_t bound_count;
    const uint32_t *sizes;
    const int32_t *lower_bounds;
} sig_array_shape;

/* A modifier, or PINNED, is a node of its own around the type that follows it. */
struct sig_type {
    element_type element;
    union {
        md_token token;          /* CLASS, VALUETYPE, CMOD_REQD, CMOD_OPT. */
        uint32_t number;         /* VAR, MVAR. */
        uint32_t argument_count; /* GENERICINST. */
    };
    const sig_type *inner; /* What is pointed to, held or modified; GENERICINST's definition. */
    union {
        const sig_type *arguments;    /* GENERICINST. */
        const sig_array_shape *shape; /* ARRAY. */
        const signature *method;      /* FNPTR. */
    };
};

/* Any signature that starts with a calling convention. */
struct signature {
    calling_convention convention;
    bool has_this;
    bool has_explicit_this;
    uint32_t generic_count;
    uint32_t count;        /* Parameters, locals or type arguments. */
    uint32_t fixed_count;  /* How many come before the sentinel; count if there is none. */
    const sig_type *items; /* count of them. */
    sig_type result;       /* The type of a method's result, a field or a property. */
};

/* Decodes a method, field, property, local-variable or instantiation signature. */
clr_status signature_decode(arena *memory, byte_span blob, signature *out, clr_error *error);

/* The same, and fails unless it is a method's. */
clr_status signature_decode_method(arena *memory, byte_span blob, signature *out, clr_error *error);

/* The same, and fails unless it has the given convention: FIELD, LOCALS and so on. */
clr_status signature_decode_as(arena *memory, byte_span blob, calling_convention convention,
                               signature *out, clr_error *error);

/* Decodes the blob of a TypeSpec. */
clr_status signature_decode_type(arena *memory, byte_span blob, sig_type *out, clr_error *error);

/* Where a type token lies in a blob. A modifier's element type is the byte before start. */
typedef struct {
    md_token token;
    bool is_modifier;
    size_t start;
    size_t end;
} signature_token;

/* What a scan asks for and learns. The offsets are those of the outermost signature. */
typedef struct {
    clr_status (*visit)(void *context, const signature_token *found); /* May be NULL. */
    void *context;
    bool saw_pointer;     /* An unmanaged or function pointer, or a pinned local. */
    uint32_t fixed_count; /* As in a signature. */
    size_t count_start;   /* The count of parameters lies between these two. */
    size_t count_end;
    size_t fixed_end; /* Where the sentinel is, or the end if there is none. */
    size_t end;
} signature_scan;

/* Checks a blob as the functions above do, but builds no tree and allocates nothing. It calls
 * scan->visit for each token in turn. format is BLOB_SIGNATURE or BLOB_TYPE. */
clr_status signature_scan_blob(byte_span blob, blob_format format, signature_scan *scan,
                               clr_error *error);

/* Says whether a convention is a method's. */
static inline bool convention_is_method(calling_convention convention)
{
    return convention <= CONVENTION_VARARG || convention == CONVENTION_UNMANAGED ||
           convention == CONVENTION_NATIVE_VARARG;
}

/* Says whether an element type is complete in itself, as VOID, I4, STRING and OBJECT are. */
static inline bool element_is_simple(element_type element)
{
    return (element >= ELEMENT_VOID && element <= ELEMENT_STRING) ||
           element == ELEMENT_TYPEDBYREF || element == ELEMENT_I || element == ELEMENT_U ||
           element == ELEMENT_OBJECT;
}

/* Returns the bytes in a bool, a char or a number of fixed width, and 0 for any other type. */
uint8_t element_number_size(element_type element);

/* Returns the name, within System, of a simple element type: "Int32". NULL for any other. */
const char *element_type_name(element_type element);

/* Returns type without its leading modifiers and PINNED. */
static inline const sig_type *sig_unmodified(const sig_type *type)
{
    while (type->element == ELEMENT_CMOD_REQD || type->element == ELEMENT_CMOD_OPT ||
           type->element == ELEMENT_PINNED) {
        type = type->inner;
    }
    return type;
}

#endif
