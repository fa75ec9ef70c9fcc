/* Calls from managed code to native code. The rule on locks is that of runtime/class.h. */
#ifndef INTEROP_NATIVE_H
#define INTEROP_NATIVE_H

#include "runtime/method.h"

/* A function is found, and its marshalling worked out, when it is first called. */
typedef struct native_function native_function;

/* The method may also be a delegate's Invoke in ROLE_TO_NATIVE. */
clr_status native_function_for_method(runtime_method *method, native_function **out,
                                      clr_error *error);

/* For a calli in module. The signature is copied. */
clr_status native_function_for_site(cli_module *module, const cli_signature *site,
                                    native_function **out, clr_error *error);

/* Returns the method that a function was made for, or NULL for a calli. */
runtime_method *native_function_origin(const native_function *function);

/* list holds the function's address, or NULL if it is bound by name, and then the address of each
 * argument. A scalar fills a cell of the IR. */
void native_call(clr_thread *thread, native_function *function, void **list, void *result);

/* Returns a C function that calls a static method. It lasts as long as the domain. */
void *native_entry_of(clr_thread *thread, runtime_method *method);

#endif
