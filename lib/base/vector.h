/* Typed growing arrays in an arena. A zeroed vector is empty. Growing moves the items, and one
 * vector always grows in the same arena. The macros evaluate the vector more than once. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include "base/arena.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses. */
#define VECTOR(type)     \
    struct {             \
        type *items;     \
        size_t count;    \
        size_t capacity; \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Makes room for extra more items. False means that memory ran out. */
#define VECTOR_RESERVE(memory, vector, extra)                                           \
    ((vector)->capacity - (vector)->count >= (extra) ||                                 \
     vector_grow(memory, &(vector)->items, &(vector)->capacity, (vector)->count, extra, \
                 sizeof *(vector)->items))

/* Appends the item given last. False means that memory ran out. */
#define VECTOR_PUSH(memory, vector, ...)  \
    (VECTOR_RESERVE(memory, vector, 1) && \
     ((vector)->items[(vector)->count] = (__VA_ARGS__), (vector)->count++, true))

typedef VECTOR(const char *) text_vector;
typedef VECTOR(uint32_t) u32_vector;

/* The untyped part of VECTOR_RESERVE. items is the address of the vector's item pointer. */
bool vector_grow(arena *memory, void *items, size_t *capacity, size_t count, size_t extra,
                 size_t item_size);

#endif
