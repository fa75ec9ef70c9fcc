/* Calls from native code to managed code.
 *
 * No exception unwinds through native frames. A callback that throws returns zero, and so does
 * every later one until the managed code that called out gets the exception. With no such caller,
 * the exception is unhandled. */
#ifndef INTEROP_CALLBACK_H
#define INTEROP_CALLBACK_H

#include "interop/signature.h"
#include "runtime/method.h"

/* Returns a C function that calls the delegate, for as long as that lives. */
void *callback_for_delegate(clr_thread *thread, clr_object *delegate, native_abi abi);

/* Returns the delegate behind such a function, or else a new one of type that calls it. */
clr_object *callback_to_delegate(clr_thread *thread, cli_type *type, void *function,
                                 native_abi abi);

/* Returns a C function that calls a static method, for as long as the domain lasts. */
void *callback_for_method(clr_thread *thread, cli_method *method, native_abi abi);

/* Returns what stands for machine code, in the engine's own convention, for an interpreted method.
 */
machine_code callback_for_host(clr_thread *thread, cli_method *method);

/* Returns the state of the stack that native code has called back on. If that was not declared, it
 * returns NULL, and the P/Invoke that is under way raises an exception when it returns. With none
 * under way, the domain is told instead. domain may be NULL. */
clr_thread *callback_thread(const clr_domain *domain);

/* Makes a closure's result zero. */
void callback_clear_result(const ffi_cif *interface, void *result);

/* Does what the function that callback_for_method gives would do, for libffi's arguments. */
void callback_forward(void *function, clr_domain *domain, void *result, void **arguments);

#endif
