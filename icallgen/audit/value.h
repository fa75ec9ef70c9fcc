/* What the sources say about the arguments of calls, as far as finding registrations needs it.
 *
 * A wrapper and its callers may be in different files, so each call is first noted with its
 * arguments as expressions. Once every file is read, registrations.c starts at each call of
 * mono_add_internal_call and replaces parameters with the arguments of the wrapper's callers. */
#ifndef AUDIT_VALUE_H
#define AUDIT_VALUE_H

#include "base/map.h"
#include "icallgen/input/list_file.h"

/* In a key, this stands for text that is only known at run time. */
#define UNKNOWN_TEXT "\x01"

enum {
    VALUE_DEPTH_LIMIT = 64,      /* Expressions within expressions. */
    TEMPLATE_ARGUMENT = 1 << 16, /* The position of F in wrapper<F>(name). */
};

typedef enum {
    SOURCE_UNKNOWN,
    SOURCE_NULL,
    SOURCE_TEXT,
    SOURCE_FUNCTION,
    SOURCE_PARAMETER, /* The one at position of the function called text. */
    SOURCE_GLOBAL,    /* The variable called text. */
    SOURCE_JOIN,      /* Its two items, one after the other. */
    SOURCE_LIST,      /* A struct or an array. Any one item of an array is the whole array. */
    SOURCE_MEMBER,    /* The member at position of its one item. */
} source_value_kind;

typedef struct source_value {
    source_value_kind kind;
    const char *text;
    const char *name; /* The plain name of a parameter's function. */
    uint32_t position;
    const void *function; /* A native_function. */
    source_place place;   /* Of a text. */
    const struct source_value **items;
    size_t count;
    size_t spare; /* Room after the items, which one longer list may take. */
} source_value;

typedef struct source_call {
    source_place place;
    const source_value *arguments; /* A list. */
    const source_value *template_argument;
    struct source_call *next; /* Of the same function. */
} source_call;

typedef struct {
    VECTOR(source_call *) registering; /* The calls of mono_add_internal_call and its like. */
    hash_map by_function;              /* All other calls that might lead to one. */
    hash_map globals;                  /* The value of each. */
    hash_map read_functions;           /* Those of headers. */
} call_graph;

#endif
