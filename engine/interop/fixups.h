/* Fills in the slots through which an image's native code and data reach outside it: imports and
 * vtable fixups (ECMA-335 II.25.3.3.3). The slots belong to the process, so what a fixup gets finds
 * its method in the domain that the thread is in. */
#ifndef INTEROP_FIXUPS_H
#define INTEROP_FIXUPS_H

#include "loader/sections.h"
#include "runtime/method.h"

/* memory lasts as long as the sections. Needs the lock of the module's domain. */
clr_status fixups_bind(arena *memory, image_sections *sections, cli_module *module,
                       clr_error *error);

/* Returns the method for a managed function pointer that may have come from a fixup's slot. */
runtime_method *fixup_resolve_pointer(clr_thread *thread, void *pointer);

#endif
