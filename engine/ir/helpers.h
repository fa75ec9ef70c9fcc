/* What the IR knows of the functions in ir/helpers.def. */
#ifndef IR_HELPERS_H
#define IR_HELPERS_H

#include "ir/arithmetic.h"

typedef enum {
#define ACTION(name, ...) HELPER_##name,
#define QUERY ACTION
#include "ir/helpers.def"
#undef ACTION
#undef QUERY
    HELPER_COUNT
} helper_id;

const char *helper_name(helper_id helper);
bool helper_can_throw(helper_id helper);
ir_type helper_result_type(helper_id helper);

#endif
