/* The functions of runtime/helpers.def, in the one form that every back end can call. */
#ifndef RUNTIME_HELPERS_H
#define RUNTIME_HELPERS_H

#include "runtime/thread.h"

typedef enum {
#define ACTION(name, can_throw, statement) HELPER_##name,
#define QUERY(name, can_throw, expression) HELPER_##name,
#include "runtime/helpers.def"
#undef ACTION
#undef QUERY
    HELPER_COUNT
} helper_id;

typedef void *(*helper_function)(clr_thread *thread, void *a, void *b, void *c);

extern const helper_function helper_addresses[HELPER_COUNT];

const char *helper_name(helper_id helper);
bool helper_can_throw(helper_id helper);
bool helper_has_result(helper_id helper);

#endif
