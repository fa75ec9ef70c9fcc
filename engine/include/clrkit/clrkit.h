/* Embeds the clrkit engine in a program.
 *
 * A domain holds loaded assemblies, their statics and their code, and frees them all when it is
 * unloaded. A thread enters a domain, and then does everything through its clr_thread:
 *
 *     clr_domain_create(0, NULL, &domain, &error);
 *     clr_enter(domain, &thread, &error);
 *     clr_load_file(thread, "Game.dll", &assembly, &error);
 *     clr_find_type(thread, assembly, "Game.Rules", &type, &error);
 *     clr_find_method(thread, type, "Add(int, int)", &method, &error);
 *     clr_call(thread, method, (void *[]){&a, &b}, &sum, &error);
 *     clr_leave(thread);
 *     clr_domain_unload(domain, -1, &error);
 *
 * An internal call is given the same clr_thread, and may use every function here that takes one.
 *
 * Nothing prints or exits. A function that fails returns why, describes it in error, which may be
 * NULL, and leaves no exception pending. Text is UTF-8.
 *
 * Assemblies, types, methods and fields last as long as their domain. Objects never move. One stays
 * alive while a local variable of a thread that is in any domain points to it or into it. After
 * clr_leave, that goes on for the variables that the thread had then. To
 * keep one anywhere else, hold a clr_handle. Nothing from one domain may be given to another. */
#ifndef CLRKIT_CLRKIT_H
#define CLRKIT_CLRKIT_H

#include <clrkit/error.h>
#include <clrkit/icall.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct clr_domain clr_domain;
typedef struct cli_module clr_assembly;
typedef struct cli_type clr_type;
typedef struct cli_method clr_method;
typedef struct cli_field clr_field;
typedef struct clr_handle clr_handle;
typedef struct clr_native_image clr_native_image;

/* Domains */

enum {
    CLR_DOMAIN_INTERPRET = 1, /* Generates no machine code. */
    CLR_DOMAIN_UNTRUSTED = 2, /* Verifies all code, and confines it: see docs/untrusted.md. */
    CLR_DOMAIN_NO_NATIVE_IMAGES = 4, /* Uses only the native images that the host adds. */
};

/* flags is a sum of the above. If corlib_path is NULL, the core library is
 * ../share/clrkit/corlib.dll from the folder of the file that holds the engine. */
CLR_API clr_status clr_domain_create(uint32_t flags, const char *corlib_path, clr_domain **out,
                                     clr_error *error);

/* Interrupts the domain's threads, waits for them to leave and frees the domain, with its handles
 * and function pointers. Finalisers that have not run never do. CLR_OVER_LIMIT means that a thread
 * was still inside after that many milliseconds (-1 waits for ever): the domain is then closed to
 * threads, and the call may be repeated. The calling thread must not be in the domain. */
CLR_API clr_status clr_domain_unload(clr_domain *domain, int32_t milliseconds, clr_error *error);

/* Stops the managed code of every thread that is in the domain, even in an endless loop. No catch
 * clause can prevent it. Each thread's calls fail until it leaves. Any thread may call this. */
CLR_API void clr_domain_interrupt(clr_domain *domain);

/* The next functions configure a domain, and are called before it runs anything. */

/* Grants the internal calls of a table that icallgen generated. The assembly that the table was
 * made from is refused, now or when it loads, if it has changed since. */
CLR_API clr_status clr_domain_add_internal_calls(clr_domain *domain, const clr_icall_table *table,
                                                 clr_error *error);

/* Offers code from clrngen --emit-c. It is passed over if any assembly has changed since. */
CLR_API clr_status clr_domain_add_native_image(clr_domain *domain, const clr_native_image *image,
                                               clr_error *error);

/* Adds a folder in which to look for assemblies, after that of the assembly that needs one. */
CLR_API clr_status clr_domain_add_search_folder(clr_domain *domain, const char *folder,
                                                clr_error *error);

/* Past about that many bytes, the domain's code gets an OutOfMemoryException. Objects, types, code,
 * the compiler's working memory and the stacks of the script's threads count. 0 means no limit. */
CLR_API void clr_domain_limit_memory(clr_domain *domain, size_t size);

/* report is told of an exception that no caller can get: one that ends a thread that managed code
 * started, a finaliser, or a callback that the host called. Any thread may run it. */
CLR_API void clr_domain_on_unhandled(clr_domain *domain,
                                     void (*report)(void *context, const char *text),
                                     void *context);

enum {
    CLR_TRACE_LOAD = 1,
    CLR_TRACE_JIT = 2,
    CLR_TRACE_ICALL = 4,
    CLR_TRACE_NGEN = 8,
};

/* report gets the lines that clrrun --trace shows for a sum of those topics. It must not call the
 * engine. */
CLR_API void clr_domain_trace(clr_domain *domain, uint32_t topics,
                              void (*report)(void *context, const char *text), void *context);

/* find supplies what a mixed image imports, in Microsoft's x64 convention, or returns NULL. An
 * image is bound once for the process, by the first domain that uses its native code or data. find
 * must not call the engine. */
CLR_API void clr_domain_on_import(clr_domain *domain,
                                  void *(*find)(void *context, const char *dll, const char *name),
                                  void *context);

/* Threads */

/* Attaches the calling thread to the engine, if it is not already, and enters the domain. Visits
 * nest. A thread leaves every domain before it ends, and is then detached by itself. */
CLR_API clr_status clr_enter(clr_domain *domain, clr_thread **out, clr_error *error);

/* Ends the latest clr_enter. */
CLR_API void clr_leave(clr_thread *thread);

/* Assemblies and members */

/* The content is copied, so a file may be replaced while it is in use. name is for messages. */
CLR_API clr_status clr_load_file(clr_thread *thread, const char *path, clr_assembly **out,
                                 clr_error *error);
CLR_API clr_status clr_load_memory(clr_thread *thread, const char *name, const void *bytes,
                                   size_t size, clr_assembly **out, clr_error *error);

/* name is "Game.Rules" or "Game.Rules+Nested". A NULL assembly means the core library. */
CLR_API clr_status clr_find_type(clr_thread *thread, clr_assembly *assembly, const char *name,
                                 clr_type **out, clr_error *error);

/* These look in the type and then in its bases. A method's name is "Jump", or "Jump(float, bool)"
 * to choose an overload; a constructor's is ".ctor". A failure lists the overloads. */
CLR_API clr_status clr_find_method(clr_thread *thread, clr_type *type, const char *name,
                                   clr_method **out, clr_error *error);
CLR_API clr_status clr_find_field(clr_thread *thread, clr_type *type, const char *name,
                                  clr_field **out, clr_error *error);

/* Calls */

/* arguments[i] points at the value of each parameter, "this" first, in the C type that an internal
 * call would have for it. result has room for the return type, and may be NULL if that is void. A
 * virtual method is dispatched on its object. CLR_EXCEPTION means that it threw: error then holds
 * the exception's text and stack trace. */
CLR_API clr_status clr_call(clr_thread *thread, clr_method *method, void *const *arguments,
                            void *result, clr_error *error);

/* Runs an assembly's entry point, and waits for its foreground threads. */
CLR_API clr_status clr_run(clr_thread *thread, clr_assembly *assembly, const char *const *arguments,
                           int32_t argument_count, int32_t *exit_code, clr_error *error);

/* Gives a C function for the method, which takes the thread and then the same values as clr_call:
 * under the JIT, a check of the stack and then the method's own code. prototype, such as
 * "int(float, string)", must be the method's, so that a changed script cannot be called wrongly.
 * Call it only while in the domain, and call clr_check after it. It does no virtual dispatch. */
CLR_API clr_status clr_method_function(clr_thread *thread, clr_method *method,
                                       const char *prototype, clr_icall_function *out,
                                       clr_error *error);

/* For the typed calls that icallgen --calls generates; see docs/icallgen.md. Generated files hold
 * these layouts, so they never change. */
typedef struct clr_call_target {
    uint64_t identity; /* A hash of the method's name and whole signature. */
    const char *name;
    const char *description; /* "void Game.Rules::Update(float)". */
    uint32_t is_virtual;     /* It is called through clr_dispatch. */
} clr_call_target;

typedef struct clr_call_slot {
    clr_method *method;
    clr_icall_function function; /* As clr_method_function gives it; NULL if it is virtual. */
} clr_call_slot;

/* Fills in a slot for each target, if the assembly has those methods and their structs and enums
 * are as the facts say; after a failure the slots are unchanged. Both lists end with zeros. */
CLR_API clr_status clr_bind_calls(clr_thread *thread, clr_assembly *assembly,
                                  const clr_call_target *targets, const clr_icall_fact *facts,
                                  clr_call_slot *slots, clr_error *error);

/* Returns the C function for what a virtual call of method reaches on *self, which it moves into
 * the box if that is a struct's method. NULL means that an exception is pending. */
CLR_API clr_icall_function clr_dispatch(clr_thread *thread, clr_method *method, clr_object **self);

/* Takes the pending exception, if there is one, as CLR_EXCEPTION or CLR_EXITED. */
CLR_API clr_status clr_check(clr_thread *thread, clr_error *error);

/* Returns the exception behind the thread's latest CLR_EXCEPTION in this visit, or NULL. */
CLR_API clr_object *clr_last_exception(clr_thread *thread);

/* Environment.Exit, Environment.FailFast and a failed Debug.Assert end the host's call, and not its
 * process. No catch clause sees them, finally blocks run, and the call returns CLR_EXITED with the
 * script's message. This then gives the status, which is 134 for a failure. clr_run takes
 * Environment.Exit as the program's normal end. On a thread of the script's own, they end the
 * host's calls that are under way in the domain, or else its next one. The script's other threads
 * go on until the domain is unloaded. */
CLR_API int32_t clr_exit_code(const clr_thread *thread);

/* For an internal call, which returns straight afterwards: makes an exception pending. The first
 * makes an InvalidOperationException. */
CLR_API void clr_throw_message(clr_thread *thread, const char *message);
CLR_API void clr_throw(clr_thread *thread, clr_object *exception);

/* Objects */

/* Makes an object full of zeros; clr_call then runs a constructor on it. For a value type it makes
 * a box, whose value is at clr_object_data. */
CLR_API clr_status clr_object_new(clr_thread *thread, clr_type *type, clr_object **out,
                                  clr_error *error);
CLR_API void *clr_object_data(clr_object *object);
CLR_API clr_type *clr_object_type(const clr_object *object);

/* Copy a field's value, whose size must be size. object is NULL for a static field. */
CLR_API clr_status clr_field_get(clr_thread *thread, clr_field *field, clr_object *object,
                                 void *value, size_t size, clr_error *error);
CLR_API clr_status clr_field_set(clr_thread *thread, clr_field *field, clr_object *object,
                                 const void *value, size_t size, clr_error *error);

/* The text that the second gives is collected, like an object. A NULL string gives NULL. */
CLR_API clr_status clr_string_new(clr_thread *thread, const char *text, clr_string **out,
                                  clr_error *error);
CLR_API clr_status clr_string_text(clr_thread *thread, const clr_string *string, const char **out,
                                   clr_error *error);

/* clr_array_data gives the elements, to be read and written in place with plain assignments. If
 * they hold references, each step of the collector then reads the whole array for as long as that
 * lives. The same goes for clr_object_data and its object. */
CLR_API clr_status clr_array_new(clr_thread *thread, clr_type *element, int32_t length,
                                 clr_array **out, clr_error *error);
CLR_API int32_t clr_array_length(const clr_array *array);
CLR_API void *clr_array_data(clr_array *array);

/* Copy one element, whose size must be size. These cost the collector nothing. */
CLR_API clr_status clr_array_get(clr_thread *thread, clr_array *array, int32_t index, void *value,
                                 size_t size, clr_error *error);
CLR_API clr_status clr_array_set(clr_thread *thread, clr_array *array, int32_t index,
                                 const void *value, size_t size, clr_error *error);

/* A handle keeps its object alive until it is freed or its domain is unloaded. A weak one does not,
 * and gives NULL once the object has been collected. */
CLR_API clr_status clr_handle_new(clr_thread *thread, clr_object *object, clr_handle **out,
                                  clr_error *error);
CLR_API clr_status clr_handle_new_weak(clr_thread *thread, clr_object *object, clr_handle **out,
                                       clr_error *error);
CLR_API clr_object *clr_handle_get(const clr_handle *handle);
CLR_API void clr_handle_free(clr_handle *handle);

/* The collector. All domains share one heap. */

/* Collects all garbage now, in one pause, and gives free memory back to the system. */
CLR_API void clr_collect(clr_thread *thread);

/* Spends about that long on work that would otherwise fall on later allocations. Returns 1 if a
 * cycle is still under way, and otherwise 0. */
CLR_API int32_t clr_collect_step(clr_thread *thread, uint32_t microseconds);

typedef struct clr_heap_statistics {
    uint64_t used_bytes;      /* Of the objects that are not yet known to be dead. */
    uint64_t live_bytes;      /* When the latest cycle ended. */
    uint64_t resident_bytes;  /* Taken from the system and not given back. */
    uint64_t allocated_bytes; /* Since the process began, as are the rest. */
    uint64_t step_count;
    uint64_t cycle_count;
    uint64_t total_pause_nanoseconds;
    uint64_t longest_pause_nanoseconds;
    uint64_t most_step_work; /* The words read by the largest step that nobody asked for. */
} clr_heap_statistics;

/* Any thread may call this. */
CLR_API void clr_heap_get_statistics(clr_heap_statistics *out);

/* Has the heap lie in that memory, which must last as long as the process. Call it before the first
 * domain is made. When the memory is full, allocation throws OutOfMemoryException. */
CLR_API clr_status clr_heap_use_memory(void *memory, size_t size, clr_error *error);

/* Runs a step after about that many bytes of allocation, so that an object that a host has failed
 * to keep alive dies early. 0 ends that. */
CLR_API void clr_heap_stress(size_t interval);

/* Fibers */

typedef struct clr_fiber clr_fiber;

/* Declares a stack that the host has made, of at least 128 KiB. Code on it can then call clr_enter,
 * which gives it a clr_thread of its own. The engine refuses to run on any other foreign stack. */
CLR_API clr_status clr_fiber_create(void *stack, size_t size, clr_fiber **out, clr_error *error);

/* Call this before the stack is freed. It fails if the fiber is in a domain. Accepts NULL. */
CLR_API clr_status clr_fiber_destroy(clr_fiber *fiber, clr_error *error);

/* Any stack that is in a domain must be left through this. It calls suspend, which switches to
 * another stack and returns once this one is resumed. A fiber may be resumed on any thread, but a
 * thread's own stack only on that thread. */
CLR_API void clr_fiber_switch(void (*suspend)(void *context), void *context);

#ifdef __cplusplus
}
#endif

#endif
