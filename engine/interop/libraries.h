/* Finds the functions that P/Invoke names. */
#ifndef INTEROP_LIBRARIES_H
#define INTEROP_LIBRARIES_H

#include "runtime/thread.h"

/* Returns the function, or raises DllNotFoundException or EntryPointNotFoundException. The library
 * stays open for the life of the process, since it may have started threads or kept callbacks. */
void *library_bind(clr_thread *thread, const cli_method *method);

/* Opens a library by any spelling that P/Invoke accepts, beside module or where the system looks.
 * module may be NULL. The second gives path to the system as it is. A null result comes with
 * DllNotFoundException. */
void *library_search(clr_thread *thread, const cli_module *module, const char *name);
void *library_open(clr_thread *thread, const char *path);

#endif
