/* Types and members, resolved across assemblies and instantiated.
 *
 * A type system owns everything here and makes each thing once, so identity is pointer equality.
 * Everything loads on first use. It never allocates a managed object or runs code, and it is not
 * safe to share between threads without a lock. */
#ifndef TYPES_TYPE_H
#define TYPES_TYPE_H

#include "base/buffer.h"
#include "base/map.h"
#include "metadata/module.h"
#include "metadata/query.h"
#include "metadata/signature.h"

typedef struct type_system type_system;
typedef struct cli_module cli_module;
typedef struct cli_type cli_type;
typedef struct cli_field cli_field;
typedef struct cli_method cli_method;
typedef struct slot_table slot_table;
typedef struct name_index name_index;

enum {
    TYPE_DEPTH_LIMIT = 512,    /* Types within types; base types; structs within structs. */
    TYPE_STEP_LIMIT = 1 << 18, /* The steps of one question, which may branch at each level. */
    INTERFACE_LIMIT = 4096,    /* The interfaces of one type, inherited ones included. */
    TYPE_SIZE_LIMIT = 1 << 27, /* The bytes in one value or instance. */
};

/* What layouts depend on. */
typedef struct {
    uint8_t pointer_size;
    uint8_t int64_alignment; /* Within a struct. */
    uint8_t double_alignment;
} target_abi;

typedef struct {
    cli_type *const *items;
    uint32_t count;
} type_list;

/* The arguments that stand for !n and !!n. */
typedef struct {
    type_list type;
    type_list method;
} generic_context;

/* A signature with its types resolved and its modifiers dropped. */
typedef struct {
    calling_convention convention;
    bool has_this; /* An explicit this is not among the parameters. */
    uint32_t fixed_count;
    type_list parameters;
    cli_type *result;
} cli_signature;

typedef enum {
    LOAD_NOT_STARTED,
    LOAD_IN_PROGRESS,
    LOAD_DONE,
} load_state;

/* The instance fields of a type; for a class, without the object's header. */
typedef struct {
    uint32_t size;
    uint32_t alignment;
    bool has_references; /* Object references or managed pointers. */
    bool is_by_ref_like;
    uint32_t inline_count; /* An inline array repeats its one field this often; otherwise 0. */
} type_layout;

struct cli_type {
    type_system *system;

    /* A simple element type; CLASS or VALUETYPE for any other definition or generic instance; or
     * SZARRAY, ARRAY, PTR, BYREF, FNPTR, VAR or MVAR. */
    element_type kind;

    /* How a value is held: a primitive (an enum's underlying type; I for PTR and FNPTR), CLASS for
     * any reference, VALUETYPE for any struct, or VOID, BYREF, VAR or MVAR. */
    element_type storage;
    bool is_value; /* Derives from System.ValueType. */
    bool is_enum;
    bool is_open; /* Mentions a generic parameter, as a generic definition does. */
    uint16_t depth;

    /* The TypeDef, or the GenericParam of a VAR or MVAR. Constructed types have none, nor have the
     * simple types until the core library is loaded. */
    cli_module *module;
    md_token token;
    uint32_t flags; /* TYPE_ATTR_, or GENERIC_ for a parameter. */
    const char *name_space;
    const char *name;

    cli_type *definition;        /* Itself, unless it is a generic instance. */
    type_list arguments;         /* A generic definition's are its own parameters. */
    cli_type *element;           /* SZARRAY, ARRAY, PTR, BYREF. */
    uint32_t number;             /* An array's rank; a generic parameter's position. */
    const cli_signature *target; /* FNPTR. */

    /* Valid after type_load_base, type_load_interfaces and type_load_layout. */
    cli_type *base;
    type_list interfaces; /* All of them: its own first, in order, and then its base's. */
    uint32_t own_interface_count;
    type_layout layout;

    void *runtime; /* For the engine. */
    void *facts;   /* For the verifier. */

    /* Private to lib/types. */
    load_state base_state;
    load_state interface_state;
    load_state layout_state;
    uint16_t ancestor_count;
    type_list constraints;
    cli_field *fields;
    cli_method **methods;
    const name_index *names;
    const slot_table *slots;
    cli_type *vector;
    cli_type *by_ref;
    cli_type *pointer;
};

struct cli_field {
    cli_type *parent;
    md_token token;
    uint16_t flags;
    const char *name;
    uint32_t offset;      /* Of an instance field, after its parent's type_load_layout. */
    element_type storage; /* Likewise. It is known even where the field's type is not loaded. */
    cli_type *type;       /* After field_load_type. */
    void *runtime;
};

/* The methods that every array type has (ECMA-335 II.14.2). They have no token. */
typedef enum {
    ARRAY_METHOD_NONE,
    ARRAY_METHOD_CONSTRUCTOR,
    ARRAY_METHOD_GET,
    ARRAY_METHOD_SET,
    ARRAY_METHOD_ADDRESS,
} array_method;

struct cli_method {
    cli_type *parent;
    md_token token;
    uint32_t index; /* Among its parent's methods. */
    uint16_t flags;
    uint16_t impl_flags;
    array_method array_operation;
    const char *name;
    cli_method *definition;         /* Itself, or the generic method that it instantiates. */
    type_list arguments;            /* An uninstantiated generic method's are its own parameters. */
    const cli_signature *signature; /* After method_load_signature. */
    void *runtime;
    void *facts;
};

static inline bool type_is_interface(const cli_type *type)
{
    return type->kind == ELEMENT_CLASS && (type->flags & TYPE_ATTR_INTERFACE) != 0;
}

static inline bool type_is_reference(const cli_type *type)
{
    return type->storage == ELEMENT_CLASS;
}

static inline bool type_is_array(const cli_type *type)
{
    return type->kind == ELEMENT_SZARRAY || type->kind == ELEMENT_ARRAY;
}

static inline bool type_is_parameter(const cli_type *type)
{
    return type->kind == ELEMENT_VAR || type->kind == ELEMENT_MVAR;
}

static inline bool field_is_static(const cli_field *field)
{
    return (field->flags & FIELD_ATTR_STATIC) != 0;
}

static inline bool method_is_static(const cli_method *method)
{
    return (method->flags & METHOD_ATTR_STATIC) != 0;
}

static inline bool method_is_virtual(const cli_method *method)
{
    return (method->flags & METHOD_ATTR_VIRTUAL) != 0;
}

static inline generic_context type_context(const cli_type *type)
{
    return (generic_context){.type = type->arguments};
}

static inline generic_context method_context(const cli_method *method)
{
    return (generic_context){.type = method->parent->arguments, .method = method->arguments};
}

/* Says whether type is, or instantiates, the core library's type of that name. */
bool type_is_core(const cli_type *type, const char *name_space, const char *name);

/* Returns T for Nullable<T>, and NULL for any other type. */
cli_type *type_nullable_argument(const cli_type *type);

/* Gives the type for a TypeDef of module. */
clr_status type_define(cli_module *module, md_token token, cli_type **out, clr_error *error);

/* Gives the definition that encloses a nested type, or NULL. */
clr_status type_enclosing(const cli_type *type, cli_type **out, clr_error *error);

/* Gives the parameters of a generic TypeDef or MethodDef; none if it is not generic. */
clr_status type_define_parameters(cli_module *module, md_token owner, type_list *out,
                                  clr_error *error);

/* Construct types. kind is SZARRAY, PTR or BYREF. */
clr_status type_wrap(element_type kind, cli_type *element, cli_type **out, clr_error *error);
clr_status type_make_array(cli_type *element, uint32_t rank, cli_type **out, clr_error *error);
clr_status type_make_function_pointer(const cli_signature *target, cli_type **out,
                                      clr_error *error);
clr_status type_instantiate(cli_type *definition, type_list arguments, cli_type **out,
                            clr_error *error);

/* Replaces the generic parameters in type by position. Those that context lacks stay. */
clr_status type_substitute(cli_type *type, const generic_context *context, cli_type **out,
                           clr_error *error);

#endif
