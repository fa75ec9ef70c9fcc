/* An arena owns allocations that share one lifetime, and frees them together.
 *
 * A zeroed arena is empty and ready. Memory comes back zeroed and aligned for any type; a function
 * that cannot get memory returns NULL. An arena is not safe to share between threads. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdarg.h>

#include "base/bytes.h"

typedef struct arena_block arena_block;
typedef struct arena_cleanup arena_cleanup;

typedef struct arena {
    uint8_t *next;    /* The unused part of the newest shared block. */
    size_t remaining; /* Its size. */
    size_t size;      /* Of all its blocks together. */
    size_t limit;     /* The caller may set this to bound size. 0 is no bound. */
    arena_block *blocks;
    arena_cleanup *cleanups;
} arena;

#define ARENA_NEW(memory, type) ((type *)arena_alloc(memory, sizeof(type)))
#define ARENA_ARRAY(memory, type, count) ((type *)arena_alloc_array(memory, count, sizeof(type)))

/* A size of zero is fine, and does not give NULL. */
void *arena_alloc(arena *memory, size_t size);
void *arena_alloc_array(arena *memory, size_t count, size_t item_size);

/* Moves an allocation of exactly old_size bytes (or NULL) to a larger one, whose new part is not
 * zeroed. The old address is then dead, except after a failure. */
void *arena_grow(arena *memory, void *old, size_t old_size, size_t new_size);

/* Copies size bytes and puts a zero after them, so that a copy of text is a C string. */
void *arena_copy(arena *memory, const void *bytes, size_t size);
char *arena_copy_text(arena *memory, const char *text);
char *arena_format(arena *memory, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(arena *memory, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Has release(resource) called when the arena is destroyed, newest first. If that cannot be
 * recorded, calls it now and returns false. */
bool arena_defer(arena *memory, void (*release)(void *resource), void *resource);

/* Frees everything, and leaves the arena empty and ready. */
void arena_destroy(arena *memory);

#endif
