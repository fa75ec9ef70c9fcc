/* What a mixed image's import table is filled with: functions in Microsoft's x64 convention. */
#ifndef INTEROP_DLL_SLOTS_H
#define INTEROP_DLL_SLOTS_H

#include <ffi.h>

#include "pe/directories.h"
#include "runtime/thread.h"

typedef void (*closure_handler)(ffi_cif *interface, void *result, void **arguments, void *context);

/* Gives a function that calls handler, and lasts as long as memory. */
clr_status closure_make(arena *memory, ffi_cif *interface, closure_handler handler, void *context,
                        void **out, clr_error *error);

/* Gives the host's function, one of the C runtime's, or else one that returns zero and has the
 * managed caller get an EntryPointNotFoundException. import must last as long as memory. */
clr_status dll_slot_bind(arena *memory, const clr_domain *domain, const pe_dll_import *import,
                         void **out, clr_error *error);

/* Returns the printf-like function of that name, or NULL. */
void *c_runtime_find_formatter(const char *name);

#endif
