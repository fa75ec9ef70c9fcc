/* The functions of Microsoft's C runtime that are the same in this system's C library. */
#ifndef INTEROP_C_RUNTIME_H
#define INTEROP_C_RUNTIME_H

#include "base/common.h"

typedef struct {
    char name[sizeof "vsnprintf"];
    char host_name[sizeof "strncasecmp"];

    /* The result and then each parameter: v for void, i for int, p for a pointer or any other 64
     * bits, f for float and d for double. */
    char shape[sizeof "pppp"];
} c_runtime_function;

/* Says whether a DLL's name, in any letter case and with or without .dll, is that runtime's. */
bool c_runtime_is_library(const char *name);

const c_runtime_function *c_runtime_find(const char *name);

#endif
