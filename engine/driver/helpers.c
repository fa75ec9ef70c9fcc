#include "driver/helpers.h"

#include "driver/back_ends.h"
#include "heap/heap.h"
#include "interop/fixups.h"
#include "interop/native.h"
#include "runtime/exception.h"
#include "runtime/method.h"
#include "runtime/monitor.h"
#include "runtime/statics.h"
#include "runtime/tail_call.h"

#define ACTION(name, can_throw, statement) QUERY(name, VOID, can_throw, ((void)(statement), NULL))
#define QUERY(name, result, can_throw, expression)                            \
    static void *helper_##name(clr_thread *thread, void *a, void *b, void *c) \
    {                                                                         \
        (void)thread;                                                         \
        (void)a;                                                              \
        (void)b;                                                              \
        (void)c;                                                              \
        return (expression);                                                  \
    }
#include "ir/helpers.def"
#undef ACTION
#undef QUERY

const helper_function helper_functions[HELPER_COUNT] = {
#define ACTION(name, ...) helper_##name,
#define QUERY ACTION
#include "ir/helpers.def"
#undef ACTION
#undef QUERY
};
