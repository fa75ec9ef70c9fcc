/* How the values in an internal call's signature look to native code, and the structs and enums
 * that they reach. icallgen writes its C from these, and the engine checks a table against them.
 *
 * Only value types are resolved: a class in a signature needs no other assembly. */
#ifndef TYPES_ICALL_SHAPES_H
#define TYPES_ICALL_SHAPES_H

#include <clrkit/icall.h>

#include "types/system.h"

enum {
    /* A generic struct that points to larger instances of itself reaches types without end. */
    ICALL_INSTANCE_LIMIT = 16384,
};

typedef struct icall_layout icall_layout;

typedef struct {
    /* VOID, a primitive, STRING, SZARRAY for any array, OBJECT for any other reference, VALUETYPE
     * for a struct or an enum, or VAR if the form depends on a type argument. A pointer to a VAR,
     * like a function pointer, is a pointer to VOID. */
    element_type element;
    uint32_t indirection; /* The pointers and by-refs around it. */
    icall_layout *layout; /* A VALUETYPE's; for an array, what its elements reach, if anything. */
} icall_value;

/* An instance field of a struct, or a constant of an enum. */
typedef struct {
    cli_field *field;
    icall_value value;
    uint32_t count;    /* The length of a fixed buffer or inline array; otherwise 0. */
    uint32_t size;     /* Of the whole field. */
    uint64_t constant; /* Sign-extended if the enum is signed. */
} icall_member;

struct icall_layout {
    cli_type *type;
    const char *name; /* As C# writes it. */
    uint32_t index;   /* In icall_shapes.layouts. */
    VECTOR(icall_member) members;
};

/* Set memory and leave the rest zero. */
typedef struct {
    arena *memory;
    VECTOR(icall_layout *) layouts; /* In the order in which they were reached. */
    hash_map by_type;
    size_t complete_count;
    uint32_t instance_count;
} icall_shapes;

typedef struct {
    icall_value result;
    icall_value *parameters; /* "this" comes first. */
    uint32_t count;
    bool has_this;
    bool makes_string; /* A constructor of System.String: no "this", and it returns the string. */
} icall_signature;

typedef struct {
    clr_icall_fact text;
    bool is_constant; /* A new one of these harms no existing code. */
} icall_fact;

typedef VECTOR(icall_fact) icall_fact_vector;

/* Gives the native form of a MethodDef, whose decoded signature is given, and adds every struct
 * and enum that it reaches to shapes. */
clr_status icall_shape_method(icall_shapes *shapes, cli_module *module, md_token method,
                              const signature *decoded, icall_signature *out, clr_error *error);

/* Appends all that native code may assume about layout: a fact for each member, then its own. */
clr_status icall_layout_facts(arena *memory, const icall_layout *layout, icall_fact_vector *facts,
                              clr_error *error);

static inline bool element_is_signed(element_type element)
{
    return element == ELEMENT_I1 || element == ELEMENT_I2 || element == ELEMENT_I4 ||
           element == ELEMENT_I8 || element == ELEMENT_I;
}

/* Returns the struct that value holds directly, or NULL if it is anything else. */
static inline icall_layout *icall_value_struct(icall_value value)
{
    const bool is_held = value.element == ELEMENT_VALUETYPE && value.indirection == 0;

    return is_held && !value.layout->type->is_enum ? value.layout : NULL;
}

#endif
