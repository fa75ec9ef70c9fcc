/* What the engine needs from the operating system. A port replaces this file and platform.c;
 * the internal calls for files and the console use POSIX directly. */
#ifndef BASE_PLATFORM_PLATFORM_H
#define BASE_PLATFORM_PLATFORM_H

#include <pthread.h>

#include "base/arena.h"

#if defined(__x86_64__)
#define HOST_IS_X64 true
#else
#define HOST_IS_X64 false
#endif

typedef pthread_mutex_t platform_mutex;
typedef pthread_cond_t platform_condition;

/* Zeroed ones are ready too, and none needs destroying. */
#define PLATFORM_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER
#define PLATFORM_CONDITION_INIT PTHREAD_COND_INITIALIZER

#define PLATFORM_NO_DEADLINE INT64_MAX

void platform_mutex_lock(platform_mutex *mutex);
void platform_mutex_unlock(platform_mutex *mutex);

/* False means that the deadline, on platform_clock, has passed. */
bool platform_condition_wait(platform_condition *condition, platform_mutex *mutex,
                             int64_t deadline);
void platform_condition_signal(platform_condition *condition);
void platform_condition_broadcast(platform_condition *condition);

/* Nanoseconds from some fixed moment. */
int64_t platform_clock(void);

/* Starts a thread that nobody joins. stack_size may be 0. */
bool platform_thread_start(void *(*run)(void *argument), void *argument, size_t stack_size);
void platform_thread_yield(void);

/* Has release(value) called when the calling thread ends. Every call passes the same function. */
bool platform_at_thread_exit(void (*release)(void *value), void *value);

/* Has the three run round each fork(): before it, and afterwards in the parent and in the child. */
void platform_at_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));

/* Gives the processor's floating-point unit the modes that ECMA-335 needs: rounding to nearest, and
 * denormals kept. A host that was linked with -ffast-math starts with others. The result is for
 * platform_restore_float_mode. */
uintptr_t platform_use_standard_float_mode(void);
void platform_restore_float_mode(uintptr_t mode);

/* One frame of machine code on the calling thread's stack. */
typedef struct {
    uintptr_t position; /* Within the call that it is making. */
    uintptr_t function; /* Where the function starts. */
    uintptr_t bottom;   /* Its lowest address. */
} machine_frame;

/* Visits frames from the innermost outwards, until visit returns false or one has no unwind table.
 */
void platform_walk_stack(bool (*visit)(const machine_frame *frame, void *context), void *context);

/* Lets the walk pass through generated code, which eh_frame describes in DWARF. Both the table and
 * its description must outlast the removal. */
typedef struct {
    const void *eh_frame;
    void *unwinder_state[8];
} unwind_table;

void platform_add_unwind_table(unwind_table *table);
void platform_remove_unwind_table(unwind_table *table);

typedef enum {
    DESCRIPTOR_WAITING,
    DESCRIPTOR_READY,
    DESCRIPTOR_BROKEN, /* Nothing is left to read what would be written. */
} descriptor_state;

/* Waits at most that many milliseconds, or for ever if it is negative, until a descriptor can be
 * read or written without blocking. */
descriptor_state platform_poll(int descriptor, bool is_writing, int32_t milliseconds);

/* Gives the lowest address of the calling thread's stack, and its size. */
void platform_stack_bounds(uintptr_t *lowest, size_t *size);

/* The same pages seen twice, so that no address is both writable and executable. */
typedef struct {
    uint8_t *writable;
    const uint8_t *executable;
    size_t size;
} code_pages;

bool platform_map_code(size_t size, code_pages *out);
void platform_unmap_code(const code_pages *pages);

/* A child process would share those pages with its parent, so each would overwrite the other's new
 * code. Before a fork, the first copies the bytes that are in use. Afterwards the child puts that
 * copy in the place of the pages, and the parent unmaps it. NULL is a failure. */
void *platform_copy_code(const code_pages *pages, size_t used);
void platform_adopt_code(const code_pages *pages, void *copy);

typedef enum {
    PAGES_READ,
    PAGES_WRITE,
    PAGES_EXECUTE,
} page_access;

/* Returns writable, zeroed pages, which cost nothing until they are touched, or NULL. */
void *platform_map(size_t size);
bool platform_protect(void *pages, size_t size, page_access access);
void platform_unmap(void *pages, size_t size);

/* Opens a shared library, or the program itself for NULL. On failure, *reason says why. */
void *platform_library_open(const char *name, const char **reason);
void *platform_library_find(void *library, const char *name);
void platform_library_close(void *library);

/* Returns the path of the program or shared library that holds the engine, or NULL. */
const char *platform_engine_path(arena *memory);

#endif
