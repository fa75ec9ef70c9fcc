/* Small allocations are cut from shared blocks. A large one has a block to itself, so that growing
 * it is a realloc and leaves no dead copy behind. */
#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ALIGNMENT = alignof(max_align_t),
    SHORT_TEXT_SIZE = 256,
    SMALLEST_SHARED_BLOCK = 16 * 1024,
    LARGEST_SHARED_BLOCK = 64 * 1024,
#ifdef __SANITIZE_ADDRESS__
    OWN_BLOCK_THRESHOLD = 0, /* The sanitizer then sees the bounds of every allocation. */
#else
    OWN_BLOCK_THRESHOLD = 8 * 1024,
#endif
};

struct arena_block {
    arena_block *next;
    arena_block *previous;
    alignas(max_align_t) uint8_t bytes[];
};

struct arena_cleanup {
    arena_cleanup *next;
    void (*release)(void *resource);
    void *resource;
};

static bool has_own_block(size_t size)
{
    return size + 1 > OWN_BLOCK_THRESHOLD;
}

static bool is_too_large(size_t size)
{
    return size > PTRDIFF_MAX - sizeof(arena_block);
}

static bool may_grow_by(const arena *memory, size_t extra)
{
    return memory->limit == 0 || (extra <= memory->limit && memory->size <= memory->limit - extra);
}

/* Points the neighbours of block, which is new or has moved, at it. */
static uint8_t *link_block(arena *memory, arena_block *block)
{
    if (block->previous != NULL) {
        block->previous->next = block;
    } else {
        memory->blocks = block;
    }
    if (block->next != NULL) {
        block->next->previous = block;
    }
    return block->bytes;
}

static uint8_t *add_block(arena *memory, size_t size, bool zeroed)
{
    const size_t total = sizeof(arena_block) + size;

    if (!may_grow_by(memory, size)) {
        return NULL;
    }

    arena_block *block = zeroed ? calloc(1, total) : malloc(total);
    if (block == NULL) {
        return NULL;
    }
    memory->size += size;
    block->next = memory->blocks;
    block->previous = NULL;
    return link_block(memory, block);
}

void *arena_alloc(arena *memory, size_t size)
{
    if (is_too_large(size)) {
        return NULL;
    }
    if (has_own_block(size)) {
        return add_block(memory, size, true);
    }

    const size_t rounded = (size_t)align_up(MAX_OF(size, 1), ALIGNMENT);
    if (rounded > memory->remaining) {
        const size_t block_size =
            MIN_OF(MAX_OF(memory->size, SMALLEST_SHARED_BLOCK), LARGEST_SHARED_BLOCK);
        uint8_t *bytes = add_block(memory, block_size, false);

        if (bytes == NULL) {
            return NULL;
        }
        memory->next = bytes;
        memory->remaining = block_size;
    }

    void *result = memory->next;
    memory->next += rounded;
    memory->remaining -= rounded;
    return memset(result, 0, rounded);
}

void *arena_alloc_array(arena *memory, size_t count, size_t item_size)
{
    size_t size = 0;

    return __builtin_mul_overflow(count, item_size, &size) ? NULL : arena_alloc(memory, size);
}

void *arena_grow(arena *memory, void *old, size_t old_size, size_t new_size)
{
    if (old != NULL && has_own_block(old_size) && !is_too_large(new_size)) {
        void *header = (uint8_t *)old - offsetof(arena_block, bytes);
        arena_block *block = may_grow_by(memory, new_size - old_size)
                                 ? realloc(header, sizeof(arena_block) + new_size)
                                 : NULL;

        if (block == NULL) {
            return NULL;
        }
        memory->size += new_size - old_size;
        return link_block(memory, block);
    }

    const bool is_large = has_own_block(new_size) && !is_too_large(new_size);
    void *grown = is_large ? add_block(memory, new_size, false) : arena_alloc(memory, new_size);
    if (grown != NULL && old != NULL) {
        memcpy(grown, old, old_size);
    }
    return grown;
}

void *arena_copy(arena *memory, const void *bytes, size_t size)
{
    void *copy = is_too_large(size) ? NULL : arena_alloc(memory, size + 1);

    if (copy != NULL && size != 0) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

char *arena_copy_text(arena *memory, const char *text)
{
    return arena_copy(memory, text, strlen(text));
}

char *arena_vformat(arena *memory, const char *format, va_list arguments)
{
    char first_try[SHORT_TEXT_SIZE];
    va_list copy;

    va_copy(copy, arguments);
    const int length = vsnprintf(first_try, sizeof first_try, format, copy);
    va_end(copy);

    if (length >= 0 && length < SHORT_TEXT_SIZE) {
        return arena_copy(memory, first_try, (size_t)length);
    }

    char *text = length < 0 ? NULL : arena_alloc(memory, (size_t)length + 1);
    if (text != NULL) {
        vsnprintf(text, (size_t)length + 1, format, arguments);
    }
    return text;
}

char *arena_format(arena *memory, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = arena_vformat(memory, format, arguments);
    va_end(arguments);
    return text;
}

bool arena_defer(arena *memory, void (*release)(void *resource), void *resource)
{
    arena_cleanup *cleanup = ARENA_NEW(memory, arena_cleanup);

    if (cleanup == NULL) {
        release(resource);
        return false;
    }
    *cleanup = (arena_cleanup){.next = memory->cleanups, .release = release, .resource = resource};
    memory->cleanups = cleanup;
    return true;
}

void arena_destroy(arena *memory)
{
    for (const arena_cleanup *cleanup = memory->cleanups; cleanup != NULL;
         cleanup = cleanup->next) {
        cleanup->release(cleanup->resource);
    }
    while (memory->blocks != NULL) {
        arena_block *block = memory->blocks;

        memory->blocks = block->next;
        free(block);
    }
    *memory = (arena){0};
}
