/* What the engine adds to a type: a class for its objects, static fields and initialisation.
 *
 * Functions that take a clr_error need the domain's lock. Those that take a thread take the lock
 * themselves, and report failure with a pending exception. */
#ifndef RUNTIME_CLASS_H
#define RUNTIME_CLASS_H

#include <stdatomic.h>

#include "heap/layout.h"
#include "runtime/object.h"

enum {
    CLASS_DISPLAY_SIZE = 8,
    CLASS_BUCKET_COUNT = 32,
};

/* A cached answer to a question about a class: which method implements an interface method or
 * a generic virtual one, or whether its objects may be held as some type. A selector is a number
 * that the domain gives to the method or type. Answers never change once they are in a bucket. */
typedef struct class_cache_entry {
    uint32_t selector; /* 0 in the entry that ends every chain. */
    void *value;       /* A runtime_method; for a type, NULL means no. */
    const struct class_cache_entry *next;
} class_cache_entry;

struct runtime_class {
    heap_layout layout; /* It is first, so an object's class is also its layout. */
    cli_type *type;
    clr_domain *domain;
    uint32_t size;         /* Of an instance, or of an array or string up to its first element. */
    uint32_t element_size; /* Of an array or string. */
    bool has_references;
    runtime_method *finalizer;

    /* An array of references accepts objects of this class unchecked. */
    runtime_class *element;

    /* What a box of this class may be unboxed as: an enum's underlying type, or else type. */
    cli_type *unboxed;

    /* The ancestors by depth from System.Object, and then itself, as far as they fit. */
    const cli_type *display[CLASS_DISPLAY_SIZE];
    _Atomic(const class_cache_entry *) buckets[CLASS_BUCKET_COUNT];
    runtime_method *slots[];
};

typedef enum {
    INITIALISATION_DONE,
    INITIALISATION_PENDING,
    INITIALISATION_RUNNING,
    INITIALISATION_FAILED,
} initialisation_state;

/* cli_type.runtime. */
typedef struct type_state {
    _Atomic uint8_t initialisation; /* An initialisation_state. */
    _Atomic bool has_static_layout;
    uint32_t selector;
    cli_type *type;
    cli_method *initialiser;
    clr_thread *initialising_thread;
    clr_object **failure; /* The root that holds the TypeInitializationException. */
    _Atomic(runtime_class *) class;
    _Atomic(type_object *) object;
    uint32_t thread_block;                 /* Which of a thread's blocks has its thread statics. */
    uint32_t thread_block_size;            /* 0 if it has none. */
    const reference_map *value_references; /* Of a struct that has any. */
    const struct value_shape *shape;
    const struct marshal_form *native_forms[2]; /* With runtime marshalling, and without. */
    struct type_state *next_running;            /* In the domain's running_initialisers. */
} type_state;

clr_status type_state_of(cli_type *type, type_state **out, clr_error *error);

clr_status class_load(cli_type *type, runtime_class **out, clr_error *error);
runtime_class *class_of(clr_thread *thread, cli_type *type);

/* Returns the type's depth in a class's display, or -1 if a cast to it needs class_lookup. */
int32_t type_display_depth(const cli_type *type);

/* Give the selector for a type or a method. */
clr_status type_selector(cli_type *type, uint32_t *out, clr_error *error);
clr_status method_selector(cli_method *method, uint32_t *out, clr_error *error);

/* Returns the class's answer for selector, or NULL if it has not been asked. */
static inline const class_cache_entry *class_find_cached(const runtime_class *class,
                                                         uint32_t selector)
{
    const class_cache_entry *answer =
        atomic_load_explicit(&class->buckets[selector % CLASS_BUCKET_COUNT], memory_order_acquire);

    while (answer != NULL && answer->selector != selector) {
        answer = answer->next;
    }
    return answer;
}

/* Returns the value of the class's answer, working it out if need be. */
void *class_lookup(clr_thread *thread, runtime_class *class, uint32_t selector);

/* Gives the code that a virtual call of declared runs for an object of exactly type. */
clr_status type_find_override(cli_type *type, cli_method *declared, runtime_method **out,
                              clr_error *error);

/* Gives that method itself. For a vector's generic interface it is static, and takes the vector. */
clr_status type_find_implementation(cli_type *type, cli_method *declared, cli_method **out,
                                    clr_error *error);

/* The System.Type for a type. */
clr_status type_object_load(cli_type *type, type_object **out, clr_error *error);
clr_object *type_object_of(clr_thread *thread, cli_type *type);

#endif
