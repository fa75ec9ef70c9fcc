/* Marshals one argument or result of a call, in either direction. Failure is a pending exception,
 * after which nothing more is copied but memory is still released. */
#ifndef INTEROP_ARGUMENTS_H
#define INTEROP_ARGUMENTS_H

#include "interop/signature.h"

/* For a call to native code. The first returns the address of the native value. */
void *argument_send(clr_thread *thread, arena *memory, const marshal_form *form, void *managed);
void argument_finish(clr_thread *thread, const marshal_form *form, void *managed, void *native,
                     intptr_t length);
void result_receive(clr_thread *thread, const marshal_form *form, void *native, void *managed);

/* For a call from native code. */
void argument_receive(clr_thread *thread, const marshal_form *form, void *native, intptr_t length,
                      void *managed);
void argument_return(clr_thread *thread, const marshal_form *form, void *native, intptr_t length,
                     void *managed);
void result_send(clr_thread *thread, const marshal_form *form, void *managed, void *native);

/* Returns the length above: that of an array in native memory, from the native arguments. */
intptr_t argument_length(const native_signature *plan, const marshal_form *form,
                         void *const *natives);

#endif
