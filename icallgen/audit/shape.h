/* A type as the machine sees it. Both sides of a call are put into this one form, the managed side
 * as it is marshalled, and then compared. Shapes may refer to each other in cycles. */
#ifndef AUDIT_SHAPE_H
#define AUDIT_SHAPE_H

#include "icallgen/input/list_file.h"

enum {
    SHAPE_DEPTH_LIMIT = 200 /* Types that lead to each other, through fields and pointers. */
};

typedef enum {
    SHAPE_UNKNOWN, /* Nothing can be said; reason says why. */
    SHAPE_VOID,
    SHAPE_INTEGER,
    SHAPE_FLOAT,
    SHAPE_POINTER,
    SHAPE_ARRAY,
    SHAPE_RECORD,
    SHAPE_FUNCTION,
} shape_kind;

/* How the size of an integer changes from one ABI to another. */
typedef enum {
    WIDTH_FIXED,
    WIDTH_POINTER,
    WIDTH_LONG,    /* C's long, which has four bytes on 64-bit Windows. */
    WIDTH_WCHAR,   /* Two bytes on Windows, and four elsewhere. */
    WIDTH_UNKNOWN, /* The system chooses, as for time_t. */
} width_rule;

/* What a value is for, where that changes what fits it. */
typedef enum {
    USE_PLAIN,
    USE_BOOL,
    USE_CHARACTER,
    USE_ADDRESS, /* IntPtr and its like: a number that may stand for any pointer. */
    USE_SINGLE,  /* A pointer to one variable, as "ref" is. */
    USE_STRING,  /* A pointer to text. */

    /* References that an internal call is handed as they are, or Mono's structs for them. */
    USE_ANY_OBJECT,
    USE_CLASS_OBJECT,
    USE_STRING_OBJECT,
    USE_ARRAY_OBJECT,
} shape_use;

typedef enum {
    CALL_CDECL,
    CALL_STDCALL,
    CALL_THISCALL,
    CALL_FASTCALL,
} call_style;

typedef struct shape shape;

/* A field, a parameter, or a constant of an enum. */
typedef struct {
    const char *name;
    const shape *type;
    uint64_t offset;
    uint64_t value;     /* A constant's. */
    uint32_t bits_size; /* A bit-field's: the bytes that it touches. */
} shape_member;

typedef VECTOR(shape_member) member_vector;

struct shape {
    shape_kind kind;
    shape_use use;
    width_rule width;
    uint64_t size;
    uint32_t alignment;
    const char *name; /* As its own language spells it. */
    const char *reason;
    source_place place; /* Of a native record or enum. */

    const shape *target; /* What is pointed to or repeated; a function's result. */
    uint64_t count;      /* An array's items; 0 if C does not say. */
    member_vector members;

    /* Records. */
    bool is_incomplete;
    bool is_partial;    /* Managed, with explicit offsets or a size: it may leave fields out. */
    bool is_nontrivial; /* C++ copies or destroys it with code, so never passes it in place. */
    bool is_plain_c;    /* It has no constructor, base or private field. */
    const struct record_leaves *leaves; /* Kept by the comparison. */

    /* Functions. */
    call_style style;
    bool has_unknown_style;
    bool is_variadic;
};

static inline bool shape_is_object(const shape *type)
{
    return type->use >= USE_ANY_OBJECT;
}

#endif
