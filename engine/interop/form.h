/* How a managed value looks to native code: ECMA-335 II.7.4 and II.15.5.4, with .NET's defaults for
 * Linux, where "ANSI" means UTF-8. Making a form needs the domain's lock. */
#ifndef INTEROP_FORM_H
#define INTEROP_FORM_H

#include "ir/byte_classes.h"
#include "runtime/thread.h"

typedef enum {
    FORM_VOID,
    FORM_SAME, /* Its bytes need no change. */
    FORM_BOOL,
    FORM_NARROW_CHAR,
    FORM_STRING,
    FORM_INLINE_STRING,
    FORM_INLINE_ARRAY,
    FORM_FIELDS,   /* A struct, or the inside of an object. */
    FORM_REPEATED, /* A struct with InlineArrayAttribute. */
    FORM_INLINE_OBJECT,
    FORM_DELEGATE,
    FORM_SAFE_HANDLE,
    FORM_CRITICAL_HANDLE,
    FORM_CONVERTED, /* A struct that corlib turns into a scalar. */
    FORM_CUSTOM,    /* What an ICustomMarshaler makes. */

    /* A pointer to a copy that comes from malloc, and that native code may replace. */
    FORM_OWNED_VALUE,
    FORM_OWNED_OBJECT,
    FORM_OWNED_BUILDER,

    /* These are only for parameters and results, and are pointers to their element. */
    FORM_BY_REF,
    FORM_OBJECT,
    FORM_ARRAY,
    FORM_BUILDER,
    FORM_ARRAY_BY_REF, /* A pointer to a pointer to the elements, which come from malloc. */
    FORM_ANY,          /* The form is chosen at each call, from the object's type. */
} form_kind;

/* Whose calling convention native code follows. */
typedef enum {
    ABI_HOST,
    ABI_MICROSOFT_X64,
} native_abi;

/* A row of the FieldMarshal table, or 0. corlib reads this too, as NativeForms.Site. */
typedef struct {
    const cli_module *module;
    md_token row;
} marshal_site;

typedef struct marshal_form marshal_form;

typedef struct {
    const cli_field *field;
    uint32_t offset; /* The native one. */
    const marshal_form *form;
} marshal_field;

struct marshal_form {
    form_kind kind;
    cli_type *type;
    uint32_t size; /* Native, as is the alignment. */
    uint32_t alignment;
    uint32_t managed_size;
    uint32_t count;          /* Of an inline string or array; of an array, what is added. */
    int32_t count_parameter; /* What gives the length of an array from native code, or -1. */
    bool is_wide;            /* UTF-16 text; a bool whose true is -1. */
    bool is_counted;         /* A BSTR. */
    bool copies_in;
    bool copies_out;
    native_abi abi; /* Of a delegate. */
    const marshal_form *element;
    VECTOR(marshal_field) fields;
    const char *converter; /* The end of the names of two methods of NativeForms. */
    marshal_site site;
    byte_classes classes;
};

typedef struct {
    cli_type *type;
    marshal_site site;
    uint16_t flags;  /* PARAM_ATTR_. */
    bool is_wide;    /* The character set is Unicode. */
    bool is_raw;     /* Values pass as they are, as for a mixed image's own functions. */
    bool is_managed; /* So do references. */
    bool is_field;
    bool is_result;
    bool is_outgoing; /* Managed code makes the call. */
    native_abi abi;
} form_request;

/* What cannot be marshalled is CLR_UNSUPPORTED. */
clr_status form_choose(arena *memory, const form_request *request, const marshal_form **out,
                       clr_error *error);

/* Gives the form of a struct, or of the inside of a class with layout. */
clr_status form_for_layout(cli_type *type, bool is_raw, const marshal_form **out, clr_error *error);

/* As unlock_or_throw, with MarshalDirectiveException for what cannot be marshalled. */
bool unlock_or_refuse(clr_thread *thread, clr_status status, const clr_error *error);

/* Convert a value of any kind that a field may have. native starts zeroed or stale; the strings
 * that the first allocates last until form_release. */
void form_to_native(clr_thread *thread, const marshal_form *form, const void *managed,
                    void *native);
void form_from_native(clr_thread *thread, const marshal_form *form, const void *native,
                      void *managed);
void form_release(clr_thread *thread, const marshal_form *form, void *native);

/* Calls a method of System.Runtime.InteropServices.NativeForms. The second is for cleaning up: it
 * runs even while an exception is pending, and leaves that and the last error as they were. */
intptr_t form_call(clr_thread *thread, const char *name, const void *first, const void *second);
void form_call_finally(clr_thread *thread, const char *name, const void *first, const void *second);

/* Makes an object of a class, with its constructor if it has one without parameters. */
clr_object *form_new_object(clr_thread *thread, cli_type *type);

/* Returns the units of a StringBuilder's native buffer, with its terminator. */
size_t form_builder_room(clr_thread *thread, const marshal_form *form, void *builder);

/* Makes a string from text that ends with a zero or after limit units. */
clr_string *form_read_text(clr_thread *thread, bool is_wide, const void *text, size_t limit);

/* Writes as much of string as fits in count units, with a zero after it. */
void form_write_text(clr_thread *thread, bool is_wide, const clr_string *string, void *text,
                     size_t count);

#endif
