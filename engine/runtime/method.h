/* Things that can be called, and calling them from C. The rule on locks is that of
 * runtime/class.h. A managed function pointer is the address of a runtime_method. */
#ifndef RUNTIME_METHOD_H
#define RUNTIME_METHOD_H

#include <stdatomic.h>

#include "runtime/object.h"

/* Several bodies can be made from one method. */
typedef enum {
    ROLE_BODY,      /* The method itself. */
    ROLE_UNBOXER,   /* Takes a box as "this". */
    ROLE_OPEN,      /* Ignores its first argument, and passes the rest on: for a delegate. */
    ROLE_MULTICAST, /* Of an Invoke method: takes an array of delegates, and calls each. */
    ROLE_INVOKER,   /* Takes an array of the arguments' addresses, and the result's address. */
    ROLE_FILTER,    /* Takes a handler_record and an exception, and gives a filter's verdict. */
    ROLE_TO_NATIVE, /* Of an Invoke method: takes a box that holds a C function, and calls that. */
    ROLE_FROM_HOST, /* Checks that the thread may run managed code here, and then calls the body. */
} method_role;

/* Tells apart the bodies that one method has in one role. It is 0 in a role that has only one. */
typedef union {
    uint32_t number;          /* Whichever of the others it is. */
    uint32_t filter_clause;   /* ROLE_FILTER: the index of the exception clause. */
    method_role invoked_role; /* ROLE_INVOKER: the role of the body that it calls. */
    uint32_t native_abi;      /* ROLE_TO_NATIVE: the convention of the C function. */
} method_variant;

_Static_assert(sizeof(method_role) == sizeof(uint32_t), "a role fills a variant's number");

/* Machine code in the C convention, with the thread before the arguments. */
typedef void (*machine_code)(void);

struct runtime_method {
    _Atomic(machine_code) code; /* Until it is compiled, the JIT's stub or NULL. */
    _Atomic(const struct bytecode *) bytecode;
    cli_method *method;
    method_role role;
    method_variant variant;
    runtime_method *next; /* The method's other roles; ROLE_BODY is first. */
    _Atomic bool is_ready;
    _Atomic bool is_draft; /* Its code was made quickly, and counts down to being made well. */
    int32_t calls_left;
    _Atomic(machine_code) ready_code; /* NULL until code is no stub. */
    clr_icall_invoker image_invoker;  /* How the interpreter calls a native image's code. */

    /* The rest is for ROLE_BODY. */
    uint32_t selector;
    const struct method_summary *summary;
    _Atomic(const struct handler_table *) handlers; /* See runtime/exception.c. */
    struct native_function *native;
    void *native_entry;                        /* What native code calls to reach it. */
    void *host_entry;                          /* See callback_for_host. */
    _Atomic(clr_icall_function) internal_call; /* Set after its invoker. */
    clr_icall_invoker internal_invoker;
};

clr_status method_in_role(cli_method *method, method_role role, uint32_t variant,
                          runtime_method **out, clr_error *error);

/* Gives the role in which the method's first argument is an object: for a struct's, a box. */
clr_status method_for_object(cli_method *method, runtime_method **out, clr_error *error);

runtime_method *method_for(clr_thread *thread, cli_method *method, method_role role);
runtime_method *method_for_variant(clr_thread *thread, cli_method *method, method_role role,
                                   uint32_t variant);

/* Say whether a method is machine code in its own image; whether it is that or a P/Invoke; and
 * whether it has UnmanagedCallersOnlyAttribute. */
bool method_is_machine_code(const cli_method *method);
bool method_is_native(const cli_method *method);
bool method_is_for_native_callers(const cli_method *method);

/* Finds a method of the core library by name, as type_find_method does. */
runtime_method *method_in_core(clr_thread *thread, const char *name_space, const char *type,
                               const char *name, int32_t parameter_count);

/* Finds the implementation of an internal call among the domain's tables. If the table excludes
 * it, internal_call stays NULL. */
clr_status method_bind_internal_call(runtime_method *method, clr_error *error);

/* Binds an internal call, and makes it through its invoker. */
void method_call_internal(clr_thread *thread, runtime_method *method, void *const *arguments,
                          void *result);

/* Gets the method ready for the domain's back end. */
bool method_prepare(clr_thread *thread, runtime_method *method);

/* The same, and replaces draft code. */
bool method_optimise(clr_thread *thread, runtime_method *method);

/* Calls a method that has at most three parameters, "this" included. They and any result are
 * pointers, references or 32-bit integers. An exception stays pending. */
intptr_t method_call(clr_thread *thread, runtime_method *method, void *first, void *second,
                     void *third);

/* Calls any method, without virtual dispatch. arguments[i] points at the value of each parameter,
 * "this" first; result has room for the return type. An exception stays pending. */
bool method_invoke(clr_thread *thread, cli_method *method, void *const *arguments, void *result);

/* For a result that a host is given. It may store references through a by-ref: see heap_expose. */
void method_expose_result(const cli_method *method, const void *result);

/* Returns what a virtual call of declared reaches on object. */
cli_method *method_override_for(clr_thread *thread, const clr_object *object, cli_method *declared);

/* Gives what a delegate calls in order to reach callee, whose signature suits invoke's. */
clr_status delegate_entry(cli_method *invoke, runtime_method *callee, runtime_method **out,
                          clr_error *error);

/* Makes a delegate. A method with as many parameters as Invoke, counting "this", is left open, and
 * one with one more is closed over target. The caller has checked the parameters' types. */
clr_object *delegate_new(clr_thread *thread, runtime_class *class, clr_object *target,
                         runtime_method *callee);

/* Makes a delegate that calls each single delegate of an array in turn. */
clr_object *delegate_new_multicast(clr_thread *thread, runtime_class *class, clr_array *delegates);

#endif
