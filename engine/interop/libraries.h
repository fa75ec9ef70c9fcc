/* Finds the functions that P/Invoke names. */
#ifndef INTEROP_LIBRARIES_H
#define INTEROP_LIBRARIES_H

#include "runtime/thread.h"

/* Returns the function, or raises DllNotFoundException or EntryPointNotFoundException. The library
 * stays open for the life of the process, since it may have started threads or kept callbacks. */
void *library_bind(clr_thread *thread, const cli_method *method);

#endif
