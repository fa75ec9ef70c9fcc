/* The platform layer for Linux. */
#include "base/platform/platform.h"

#include <dlfcn.h>
#include <link.h>
#include <poll.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

/* libgcc and LLVM's libunwind have these, but no header declares them.
 * NOLINTBEGIN(bugprone-reserved-identifier) */
void __register_frame_info(const void *eh_frame, void *state);
void *__deregister_frame_info(const void *eh_frame);
/* NOLINTEND(bugprone-reserved-identifier) */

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

void platform_at_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    pthread_atfork(before, in_parent, in_child);
}

#if defined(__x86_64__)
enum {
    STANDARD_FLOAT_MODE = 0x1F80, /* MXCSR: every exception masked, and no other mode. */
    FLOAT_STATUS_BITS = 0x3F,
};

static uintptr_t read_float_mode(void)
{
    return __builtin_ia32_stmxcsr() & ~(uint32_t)FLOAT_STATUS_BITS;
}

static void write_float_mode(uintptr_t mode)
{
    __builtin_ia32_ldmxcsr((uint32_t)mode);
}
#elif defined(__aarch64__)
enum {
    STANDARD_FLOAT_MODE = 0, /* FPCR. */
};

static uintptr_t read_float_mode(void)
{
    uintptr_t mode = 0;

    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_float_mode(uintptr_t mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}
#else
#include <fenv.h>

enum {
    STANDARD_FLOAT_MODE = FE_TONEAREST, /* C has no name for the flushing of denormals. */
};

static uintptr_t read_float_mode(void)
{
    return (uintptr_t)fegetround();
}

static void write_float_mode(uintptr_t mode)
{
    fesetround((int)mode);
}
#endif

uintptr_t platform_use_standard_float_mode(void)
{
    const uintptr_t mode = read_float_mode();

    if (mode != STANDARD_FLOAT_MODE) {
        write_float_mode(STANDARD_FLOAT_MODE);
    }
    return mode;
}

void platform_restore_float_mode(uintptr_t mode)
{
    if (mode != STANDARD_FLOAT_MODE) {
        write_float_mode(mode);
    }
}

typedef struct {
    bool (*visit)(const machine_frame *frame, void *context);
    void *context;
} stack_walk;

static _Unwind_Reason_Code visit_unwound(struct _Unwind_Context *state, void *subject)
{
    const stack_walk *walk = subject;

    /* The address is the one after the call, and the CFA is still that of the callee. */
    const machine_frame frame = {(uintptr_t)_Unwind_GetIP(state) - 1,
                                 (uintptr_t)_Unwind_GetRegionStart(state),
                                 (uintptr_t)_Unwind_GetCFA(state)};
    return walk->visit(&frame, walk->context) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void platform_walk_stack(bool (*visit)(const machine_frame *frame, void *context), void *context)
{
    _Unwind_Backtrace(visit_unwound, &(stack_walk){visit, context});
}

void platform_add_unwind_table(unwind_table *table)
{
    __register_frame_info(table->eh_frame, table->unwinder_state);
}

void platform_remove_unwind_table(unwind_table *table)
{
    __deregister_frame_info(table->eh_frame);
}

descriptor_state platform_poll(int descriptor, bool is_writing, int32_t milliseconds)
{
    struct pollfd watched = {.fd = descriptor, .events = is_writing ? POLLOUT : POLLIN};

    if (poll(&watched, 1, milliseconds) <= 0) {
        return DESCRIPTOR_WAITING;
    }
    return is_writing && (watched.revents & (POLLERR | POLLHUP)) != 0 ? DESCRIPTOR_BROKEN
                                                                      : DESCRIPTOR_READY;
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
static void *map_shared(size_t size)
{
    void *pages =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    return pages != MAP_FAILED ? pages : NULL;
}

/* An old size of 0 asks for a second view of the same pages. */
static bool map_executable_view(const code_pages *pages)
{
    void *place = (void *)pages->executable;

    return mremap(pages->writable, 0, pages->size, MREMAP_MAYMOVE | MREMAP_FIXED, place) == place &&
           mprotect(place, pages->size, PROT_READ | PROT_EXEC) == 0;
}

bool platform_map_code(size_t size, code_pages *out)
{
    void *writable = map_shared(size);
    void *place = mmap(address_near_engine(size), size, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    *out = (code_pages){writable, place != MAP_FAILED ? place : NULL, size};
    if (out->writable == NULL || out->executable == NULL || !map_executable_view(out)) {
        platform_unmap_code(out);
        return false;
    }
    return true;
}

void *platform_copy_code(const code_pages *pages, size_t used)
{
    void *copy = map_shared(pages->size);

    return copy != NULL ? memcpy(copy, pages->writable, used) : NULL;
}

void platform_adopt_code(const code_pages *pages, void *copy)
{
    if (copy == NULL ||
        mremap(copy, pages->size, pages->size, MREMAP_MAYMOVE | MREMAP_FIXED, pages->writable) ==
            MAP_FAILED ||
        !map_executable_view(pages)) {
        /* The child may still exec. If it compiles instead, it must not harm its parent. */
        mprotect(pages->writable, pages->size, PROT_READ);
    }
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

void platform_library_close(void *library)
{
    dlclose(library);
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
