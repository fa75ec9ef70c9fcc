/* What the engine needs from the operating system. A port replaces this file and platform.c;
 * the internal calls for files and the console use POSIX directly. */
#ifndef RUNTIME_PLATFORM_H
#define RUNTIME_PLATFORM_H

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

/* Returns the path of the program or shared library that holds the engine, or NULL. */
const char *platform_engine_path(arena *memory);

#endif
