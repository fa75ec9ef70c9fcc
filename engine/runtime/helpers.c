#include "runtime/helpers.h"

#include "interop/native.h"
#include "interp/interpreter.h"
#include "loader/fixups.h"
#include "ngen/loader.h"
#include "runtime/exception.h"
#include "runtime/method.h"
#include "runtime/monitor.h"
#include "runtime/statics.h"
#include "runtime/tail_call.h"

#define ACTION(name, can_throw, statement) QUERY(name, can_throw, ((void)(statement), NULL))
#define QUERY(name, can_throw, expression)                                    \
    static void *helper_##name(clr_thread *thread, void *a, void *b, void *c) \
    {                                                                         \
        (void)thread;                                                         \
        (void)a;                                                              \
        (void)b;                                                              \
        (void)c;                                                              \
        return (expression);                                                  \
    }
#include "runtime/helpers.def"
#undef ACTION
#undef QUERY

const helper_function helper_addresses[HELPER_COUNT] = {
#define ACTION(name, ...) helper_##name,
#define QUERY ACTION
#include "runtime/helpers.def"
#undef ACTION
#undef QUERY
};

static const struct {
    const char *name;
    bool can_throw;
    bool has_result;
} helpers[HELPER_COUNT] = {
#define ACTION(name, can_throw, statement) {#name, (can_throw), false},
#define QUERY(name, can_throw, expression) {#name, (can_throw), true},
#include "runtime/helpers.def"
#undef ACTION
#undef QUERY
};

const char *helper_name(helper_id helper)
{
    return helpers[helper].name;
}

bool helper_can_throw(helper_id helper)
{
    return helpers[helper].can_throw;
}

bool helper_has_result(helper_id helper)
{
    return helpers[helper].has_result;
}
