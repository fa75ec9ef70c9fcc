/* A domain owns loaded types, their statics and their code. */
#ifndef RUNTIME_DOMAIN_H
#define RUNTIME_DOMAIN_H

#include "base/platform/platform.h"
#include "heap/heap.h"
#include "runtime/driver.h"
#include "runtime/ending.h"
#include "runtime/thread.h"
#include "types/system.h"

typedef enum {
    TRACE_LOAD = 1,
    TRACE_JIT = 2,
    TRACE_ICALL = 4,
    TRACE_NGEN = 8,
    TRACE_IR = 16,
    TRACE_CODE_MAP = 32, /* "ADDRESS SIZE NAME" for each compiled method, as perf reads it. */
} trace_topic;

typedef struct {
    const char *name; /* This and the next are copied, and may be NULL. */
    const char *corlib_path;
    bool is_untrusted;
    bool is_for_image; /* It runs nothing, and takes a host's internal calls on trust. */
    bool skips_drafts;
    bool ignores_native_images;
    bool should_interpret;
    bool is_interruptible; /* Loops poll. */
    uint32_t trace_topics;
    uint32_t dumped_passes; /* A bit for each ir_pass after which the IR goes to trace. */
    void (*trace)(void *context, const char *text); /* A line starts with its topic, as "[jit] ". */
    void (*map_code)(void *context, const char *text); /* Takes TRACE_CODE_MAP's lines. */
    void *trace_context;

    /* Is told of an exception that nothing caught on a thread that managed code started. */
    void (*on_unhandled)(void *context, const char *description);
    void *context;

    /* Ends the process for Environment.Exit, or for a failure such as an assertion's, which has a
     * message. If it is NULL, those end only the host's call: see runtime/ending.h. */
    void (*exit_process)(void *context, int32_t status, const char *failure);

    /* Returns a function in Microsoft's x64 convention for a mixed image's import, or NULL. */
    void *(*find_dll_function)(void *context, const char *dll, const char *name);
    void *dll_function_context;
} domain_options;

/* A table of internal calls, and the module that it was found to match. */
typedef struct {
    const clr_icall_table *table;
    cli_module *module;
} domain_icalls;

/* What a selector stands for: one of the two. */
typedef struct {
    cli_type *type;
    cli_method *method;
} selector_subject;

struct clr_domain {
    /* By each native image's slot. It is first so that its offset is the same on every processor.
     */
    uintptr_t *image_tables[128];

    type_system types; /* Its arena holds everything that the domain owns. */
    platform_mutex lock;
    platform_condition initialised; /* Signalled when any type initialiser ends. */
    domain_options options;
    domain_token *token;
    struct sandbox *sandbox; /* NULL if its code is trusted. */
    const domain_driver *driver;
    const struct back_end *compiler; /* NULL if it can only run native images. */
    void (*first_call_stub)(void);   /* The code of a method that has none yet; may be NULL. */
    struct native_images *native_images;
    struct jit *jit; /* NULL unless the JIT is its compiler. */

    VECTOR(domain_icalls) icalls;
    VECTOR(selector_subject) selectors;
    hash_map literals;
    uint32_t thread_block_count;
    heap_owner heap; /* This and the next three are for runtime/roots.c. */
    struct domain_roots *roots;
    uint8_t *free_roots;
    size_t free_root_size;
    uint8_t *free_statics;
    size_t free_static_size;
    struct clr_handle *free_handles;
    struct finalizer_queue *finalizers;
    struct open_file **open_files; /* The root of their list; NULL until the first is opened. */
    hash_map callbacks;            /* These three are for interop/callback.c. */
    hash_map callbacks_by_code;
    hash_map callback_signatures;

    /* For runtime/domain_scopes.c. */
    uint64_t id;
    clr_domain *next;
    struct domain_scope *scopes;
    uint32_t reservation_count;
    bool is_closed;
    ending_cause unreported_ending; /* No thread of the host was there to be told. */

    /* For runtime/fork.c. */
    struct type_state *running_initialisers;
    _Atomic bool needs_fork_notice; /* corlib has started a thread. */
    _Atomic bool was_forked;        /* And has not started it again in this child. */

    /* For runtime/budget.c. */
    size_t memory_limit;
    _Atomic size_t charge;
    size_t known_size;            /* What its objects took at most, when it was last looked at. */
    uint64_t known_survivors;     /* The heap's survived_size then. The lock guards both. */
    size_t code_size;             /* Of the JIT's machine code. */
    _Atomic size_t reserved_size; /* Stacks, and the files and data of its assemblies. */

    runtime_class *string_class;
    runtime_class *trace_class;               /* IntPtr[]. */
    _Atomic(runtime_class *) weak_cell_class; /* NULL until it is needed. */
    cli_type *exception_type;
    clr_object *wrong_stack_exception;      /* Made before a host is given a method's code. */
    clr_object *out_of_memory;              /* Made in advance. */
    _Atomic(clr_object *) ending_exception; /* See runtime/ending.h. NULL until the first. */

    /* Of the program that program_run started. */
    cli_module *entry_module;
    const clr_thread *entry_thread;
    const char *const *arguments;
    int32_t argument_count;
    int32_t exit_code;           /* Environment.ExitCode. */
    _Atomic bool needs_shutdown; /* corlib has work to do when Main returns. */
};

/* For domain_unload. The calling thread must be running. */
void domain_destroy(clr_domain *domain);

clr_status domain_add_folder(clr_domain *domain, const char *folder, clr_error *error);

/* Offer a generated table to the assemblies that the domain loads. The first needs the lock. */
clr_status domain_offer_table(clr_domain *domain, const clr_icall_table *table, clr_error *error);
clr_status domain_add_internal_calls(clr_domain *domain, const clr_icall_table *table,
                                     clr_error *error);

/* Refuses a module that has drifted from the table that bears its name. Needs the lock. */
clr_status domain_check_internal_calls(clr_domain *domain, cli_module *module, clr_error *error);

static inline clr_domain *domain_of(const cli_type *type)
{
    return type->system->owner;
}

#ifndef NDEBUG
/* How many domains' locks the calling thread holds. Only a fork takes more than one. */
extern _Thread_local uint32_t domain_locks_held;

/* For assertions. */
static inline bool domain_is_locked(void)
{
    return domain_locks_held != 0;
}
#endif

/* The lock guards the type system, and so every call into lib/types that may load something. It
 * does not nest, and is never held while managed code runs. */
static inline void domain_lock(clr_domain *domain)
{
    platform_mutex_lock(&domain->lock);
#ifndef NDEBUG
    domain_locks_held++;
#endif
}

static inline void domain_unlock(clr_domain *domain)
{
#ifndef NDEBUG
    assert(domain_is_locked());
    domain_locks_held--;
#endif
    platform_mutex_unlock(&domain->lock);
}

static inline bool domain_traces(const clr_domain *domain, trace_topic topic)
{
    return (domain->options.trace_topics & topic) != 0;
}

void domain_trace(const clr_domain *domain, trace_topic topic, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
