/* The platform layer for Linux. */
#include "runtime/platform.h"

#include <dlfcn.h>
#include <link.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
    NANOSECONDS_PER_SECOND = 1000000000,
    SMALLEST_STACK = 256 * 1024,
};

void platform_mutex_lock(platform_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void platform_mutex_unlock(platform_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

bool platform_condition_wait(platform_condition *condition, platform_mutex *mutex, int64_t deadline)
{
    if (deadline == PLATFORM_NO_DEADLINE) {
        return pthread_cond_wait(condition, mutex) == 0;
    }

    const struct timespec until = {.tv_sec = (time_t)(deadline / NANOSECONDS_PER_SECOND),
                                   .tv_nsec = (long)(deadline % NANOSECONDS_PER_SECOND)};
    return pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &until) == 0;
}

void platform_condition_signal(platform_condition *condition)
{
    pthread_cond_signal(condition);
}

void platform_condition_broadcast(platform_condition *condition)
{
    pthread_cond_broadcast(condition);
}

int64_t platform_clock(void)
{
    struct timespec now = {0};

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

bool platform_thread_start(void *(*run)(void *argument), void *argument, size_t stack_size)
{
    pthread_attr_t attributes;
    pthread_t started;

    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    if (stack_size != 0) {
        pthread_attr_setstacksize(&attributes, stack_size + SMALLEST_STACK);
    }

    const bool has_started = pthread_create(&started, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

void platform_thread_yield(void)
{
    sched_yield();
}

bool platform_at_thread_exit(void (*release)(void *value), void *value)
{
    static platform_mutex lock = PLATFORM_MUTEX_INIT;
    static pthread_key_t key;
    static bool has_key;

    platform_mutex_lock(&lock);
    has_key = has_key || pthread_key_create(&key, release) == 0;

    const bool is_set = has_key && pthread_setspecific(key, value) == 0;
    platform_mutex_unlock(&lock);
    return is_set;
}

void platform_stack_bounds(uintptr_t *lowest, size_t *size)
{
    const size_t largest = (size_t)1 << 28; /* An unlimited stack still has to end somewhere. */
    pthread_attr_t attributes;
    void *start = NULL;

    *size = SMALLEST_STACK;
    *lowest = (uintptr_t)__builtin_frame_address(0) - SMALLEST_STACK;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &start, size);
        pthread_attr_destroy(&attributes);
        *lowest = (uintptr_t)start + *size - MIN_OF(*size, largest);
        *size = MIN_OF(*size, largest);
    }
}

/* Code that lies near the engine reaches it with a 32-bit displacement. */
static void *address_near_engine(size_t size)
{
    const uintptr_t engine = (uintptr_t)platform_map_code & ~(uintptr_t)0xFFFFFF;

    return engine > size * 2 ? (void *)(engine - size * 2) : NULL;
}

/* Shared anonymous pages, unlike a memfd's, are ones that perf looks up in a process's map. */
bool platform_map_code(size_t size, code_pages *out)
{
    const int flags = MAP_ANONYMOUS | MAP_NORESERVE;
    void *writable = mmap(NULL, size, PROT_READ | PROT_WRITE, flags | MAP_SHARED, -1, 0);
    void *place = mmap(address_near_engine(size), size, PROT_NONE, flags | MAP_PRIVATE, -1, 0);

    *out = (code_pages){writable != MAP_FAILED ? writable : NULL,
                        place != MAP_FAILED ? place : NULL, size};

    /* An old size of 0 asks for a second view of the same pages. */
    if (out->writable == NULL || out->executable == NULL ||
        mremap(writable, 0, size, MREMAP_MAYMOVE | MREMAP_FIXED, place) == MAP_FAILED ||
        mprotect(place, size, PROT_READ | PROT_EXEC) != 0) {
        platform_unmap_code(out);
        return false;
    }
    return true;
}

void platform_unmap_code(const code_pages *pages)
{
    platform_unmap(pages->writable, pages->size);
    platform_unmap((void *)pages->executable, pages->size);
}

void *platform_map(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    return pages != MAP_FAILED ? pages : NULL;
}

bool platform_protect(void *pages, size_t size, page_access access)
{
    static const int protections[] = {[PAGES_READ] = PROT_READ,
                                      [PAGES_WRITE] = PROT_READ | PROT_WRITE,
                                      [PAGES_EXECUTE] = PROT_READ | PROT_EXEC};

    return mprotect(pages, size, protections[access]) == 0;
}

void platform_unmap(void *pages, size_t size)
{
    if (pages != NULL) {
        munmap(pages, size);
    }
}

void *platform_library_open(const char *name, const char **reason)
{
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);

    *reason = library == NULL ? dlerror() : NULL;
    return library;
}

void *platform_library_find(void *library, const char *name)
{
    return dlsym(library, name);
}

const char *platform_engine_path(arena *memory)
{
    static const char landmark = 0;
    struct link_map *object = NULL;
    Dl_info unused;

    /* The loader has no name for the program itself. */
    const bool is_library = dladdr1(&landmark, &unused, (void **)&object, RTLD_DL_LINKMAP) != 0 &&
                            object->l_name[0] != '\0';
    char *resolved = realpath(is_library ? object->l_name : "/proc/self/exe", NULL);
    const char *path = resolved != NULL ? arena_copy_text(memory, resolved) : NULL;

    free(resolved);
    return path;
}
