/* References held from outside the heap: GCHandle, WeakReference and a host's own. A domain's
 * handles end with it. */
#ifndef RUNTIME_HANDLES_H
#define RUNTIME_HANDLES_H

#include "runtime/thread.h"

/* As System.Runtime.InteropServices.GCHandleType. */
typedef enum {
    HANDLE_WEAK,
    HANDLE_WEAK_TRACKING_RESURRECTION,
    HANDLE_STRONG,
    HANDLE_PINNED,
} handle_kind;

typedef struct clr_handle clr_handle;

clr_handle *handle_new(clr_thread *thread, handle_kind kind, clr_object *object);
handle_kind handle_kind_of(const clr_handle *handle);
clr_object *handle_get(const clr_handle *handle);
bool handle_set(clr_thread *thread, clr_handle *handle, clr_object *object);

/* Any thread may call this and handle_get, even one that is in no domain. */
void handle_free(clr_handle *handle);

#endif
