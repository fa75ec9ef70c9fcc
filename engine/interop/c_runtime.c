#include "interop/c_runtime.h"

#include <string.h>
#include <strings.h>

static const c_runtime_function functions[] = {
#define FUNCTION(name, host_name, shape) {#name, #host_name, shape},
#include "interop/c_runtime.def"
#undef FUNCTION
};

bool c_runtime_is_library(const char *name)
{
    static const char *const starts[] = {"msvcr", "ucrtbase", "vcruntime", "api-ms-win-crt-"};

    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (strncasecmp(name, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

const c_runtime_function *c_runtime_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strcmp(functions[i].name, name) == 0) {
            return &functions[i];
        }
    }
    return NULL;
}
