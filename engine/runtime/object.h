/* The layout of managed objects, and making them.
 *
 * Objects never move, and any pointer into one keeps it alive if that pointer is on a stack or in a
 * register. So C code holds references in plain variables, but it stores them in objects with
 * store_reference, which is in runtime/allocation.h. A function here
 * that takes a thread reports failure by returning NULL or false with an exception pending. */
#ifndef RUNTIME_OBJECT_H
#define RUNTIME_OBJECT_H

#include <clrkit/icall.h>
#include <stdalign.h>

#include "types/type.h"

typedef struct clr_domain clr_domain;
typedef struct runtime_class runtime_class;
typedef struct runtime_method runtime_method;

/* Instance fields, or a boxed value, follow the header. */
struct clr_object {
    runtime_class *class;
};

struct clr_string {
    clr_object header;
    int32_t length;
    uint16_t chars[]; /* A zero follows them. */
};

typedef struct {
    int32_t length;
    int32_t lower_bound;
} array_bound;

/* A vector's elements start at data. Any other array has an array_bound for each dimension there,
 * and then its elements. */
struct clr_array {
    clr_object header;
    int32_t length; /* Of all dimensions together. */
    alignas(8) uint8_t data[];
};

/* System.Delegate. Invoking one calls entry with target before the arguments. */
typedef struct {
    clr_object header;
    clr_object *target;    /* For a multicast delegate, an array of the single ones. */
    runtime_method *entry; /* The method itself, or an adapter. */
    cli_method *method;    /* NULL for a multicast delegate. */
} delegate_object;

/* System.RuntimeType. */
typedef struct {
    clr_object header;
    clr_object *reflected_type; /* MemberInfo's field, which stays NULL. */
    cli_type *type;
} type_object;

/* The start of System.Exception. */
typedef struct {
    clr_object header;
    clr_string *message;
    clr_object *inner;
    clr_array *trace; /* The cli_method of each frame that it has left, innermost first. */
    int32_t trace_count;
} exception_object;

/* System.TypedReference. */
typedef struct {
    void *value;
    cli_type *type;
} typed_reference;

/* The extra arguments of a vararg call, which System.RuntimeArgumentHandle points to. */
typedef struct {
    intptr_t count;
    typed_reference items[];
} argument_list;

enum {
    STRING_LENGTH_LIMIT = 0x3FFFFFDF,
    ARRAY_LENGTH_LIMIT = 0x7FFFFFC7,
};

static inline void *object_data(clr_object *object)
{
    return object + 1;
}

/* Makes an instance, or a box, full of zeros. It runs no constructor of any kind. */
clr_object *object_new(clr_thread *thread, runtime_class *class);
clr_object *object_clone(clr_thread *thread, clr_object *object);

/* Copies a value of type into a box. A Nullable gives NULL or a box of its value, and a reference
 * gives itself, so look at the thread's exception and not at the result. */
clr_object *object_box(clr_thread *thread, cli_type *type, const void *value);

/* The reverse; throws InvalidCastException or NullReferenceException as unbox.any does. */
bool object_unbox(clr_thread *thread, cli_type *type, clr_object *object, void *value);

/* Says whether object, which is not NULL, may be held as type. */
bool object_is_instance(clr_thread *thread, const clr_object *object, cli_type *type);

/* A number that stays the same for the object's life. */
int32_t object_hash(const clr_object *object);

clr_array *array_new(clr_thread *thread, runtime_class *vector_class, intptr_t length);
clr_array *array_new_of(clr_thread *thread, cli_type *element, intptr_t length);

/* Makes an array whose class is not a vector's. */
clr_array *array_new_shaped(clr_thread *thread, runtime_class *class, const array_bound *bounds);

/* Runs an array type's constructor, which takes lengths, or pairs of lower bound and length. */
clr_array *array_construct(clr_thread *thread, runtime_class *class, const int32_t *numbers,
                           uint32_t count);

/* Raises ArrayTypeMismatchException unless array may hold object, which is not NULL. */
bool array_check_element(clr_thread *thread, const clr_array *array, const clr_object *object);

/* The bytes to allocate for an array. One more than it needs keeps a pointer to its end inside it.
 */
size_t array_allocation_size(const runtime_class *class, size_t length);

/* Returns the first element of any array. */
void *array_elements(clr_array *array);

/* Makes a string of zeros. */
clr_string *string_new(clr_thread *thread, int32_t length);

/* Malformed text becomes U+FFFD. */
clr_string *string_from_utf8(clr_thread *thread, byte_span text);
clr_string *string_from_text(clr_thread *thread, const char *text);

/* Returns terminated UTF-8 in collected memory, and its size if that is wanted. Half a surrogate
 * pair becomes U+FFFD. */
char *string_to_utf8(clr_thread *thread, const clr_string *string, size_t *size);

/* Returns the domain's one string with that content. If there is none, string becomes it when
 * should_add is set, and the result is NULL otherwise. */
clr_string *string_intern(clr_thread *thread, clr_string *string, bool should_add);

/* Gives the interned string for little-endian UTF-16. Needs the domain's lock. */
clr_status string_literal(clr_domain *domain, byte_span utf16, clr_string **out, clr_error *error);

#endif
