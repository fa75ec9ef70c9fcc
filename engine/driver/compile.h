/* Takes a method from IL to something that can run, in one of two tiers. */
#ifndef DRIVER_COMPILE_H
#define DRIVER_COMPILE_H

#include "runtime/method.h"

/* With may_draft, code that was made quickly is enough. False means that an exception is pending.
 */
bool compile_method(clr_thread *thread, runtime_method *method, bool may_draft);

#endif
