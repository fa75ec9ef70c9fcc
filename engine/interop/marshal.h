/* Converts values between their managed and native forms, for System.Runtime.InteropServices.
 * Failure is a pending exception. Native memory comes from malloc. */
#ifndef INTEROP_MARSHAL_H
#define INTEROP_MARSHAL_H

#include "runtime/thread.h"

/* type is a struct, or a class with sequential or explicit layout. */
int32_t marshal_size_of(clr_thread *thread, cli_type *type);
int32_t marshal_offset_of(clr_thread *thread, cli_field *field);

/* object is an instance or a box of such a type. */
void marshal_to_native(clr_thread *thread, clr_object *object, void *native);
void marshal_from_native(clr_thread *thread, const void *native, clr_object *object);

/* Frees the strings that marshal_to_native allocated. */
void marshal_destroy(clr_thread *thread, cli_type *type, void *native);

/* A function pointer lasts as long as its delegate. */
void *marshal_delegate_to_pointer(clr_thread *thread, clr_object *delegate);
clr_object *marshal_pointer_to_delegate(clr_thread *thread, cli_type *type, void *function);

#endif
