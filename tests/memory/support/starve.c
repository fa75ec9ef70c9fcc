/* Stands between a program and its arenas, through the linker's --wrap. The allocation whose
 * number, from 1, is in the variable FAILING fails, and "starved" is then printed. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/arena.h"

/* Declares real_NAME and starved_NAME, with the type of arena_NAME and the names that --wrap needs.
 */
#define WRAP(name)                                                       \
    __typeof__(arena_##name) real_##name __asm__("__real_arena_" #name); \
    __typeof__(arena_##name) starved_##name __asm__("__wrap_arena_" #name)

WRAP(alloc);
WRAP(alloc_array);
WRAP(grow);
WRAP(copy);
WRAP(copy_text);
WRAP(format);
WRAP(vformat);

static bool fails(void)
{
    static unsigned long count;
    const char *failing = getenv("FAILING");

    if (failing == NULL || ++count != strtoul(failing, NULL, 10)) {
        return false;
    }
    puts("starved");
    errno = ENOMEM; /* As malloc leaves it. */
    return true;
}

void *starved_alloc(arena *memory, size_t size)
{
    return fails() ? NULL : real_alloc(memory, size);
}

void *starved_alloc_array(arena *memory, size_t count, size_t item_size)
{
    return fails() ? NULL : real_alloc_array(memory, count, item_size);
}

void *starved_grow(arena *memory, void *old, size_t old_size, size_t new_size)
{
    return fails() ? NULL : real_grow(memory, old, old_size, new_size);
}

void *starved_copy(arena *memory, const void *bytes, size_t size)
{
    return fails() ? NULL : real_copy(memory, bytes, size);
}

char *starved_copy_text(arena *memory, const char *text)
{
    return fails() ? NULL : real_copy_text(memory, text);
}

PRINTF_LIKE(2, 0) char *starved_vformat(arena *memory, const char *format, va_list arguments)
{
    return fails() ? NULL : real_vformat(memory, format, arguments);
}

PRINTF_LIKE(2, 3) char *starved_format(arena *memory, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = starved_vformat(memory, format, arguments);
    va_end(arguments);
    return text;
}
