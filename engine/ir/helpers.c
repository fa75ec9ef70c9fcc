#include "ir/helpers.h"

static const struct {
    char name[sizeof "THROW_INVALID_CAST"];
    bool can_throw;
    uint8_t result;
} helpers[HELPER_COUNT] = {
#define ACTION(name, can_throw, statement) QUERY(name, VOID, can_throw, statement)
#define QUERY(name, result, can_throw, expression) {#name, (can_throw), IR_##result},
#include "ir/helpers.def"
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

ir_type helper_result_type(helper_id helper)
{
    return (ir_type)helpers[helper].result;
}
