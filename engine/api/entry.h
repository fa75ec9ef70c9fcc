/* How a host enters managed code directly. */
#ifndef API_ENTRY_H
#define API_ENTRY_H

#include <clrkit/clrkit.h>

/* Returns the C function for a method, or NULL with an exception pending. */
clr_icall_function host_entry_for(clr_thread *thread, clr_method *method);

#endif
