/* What one pass over a method's IL tells the importer, kept for each time that it is inlined. */
#ifndef IR_IMPORT_SUMMARY_H
#define IR_IMPORT_SUMMARY_H

#include "il/body.h"
#include "runtime/method.h"

typedef struct {
    uint32_t offset;
    uint32_t predecessor_count;
    bool is_cold; /* It ends in a throw, or handles an exception. */
    bool is_loop_header;
    bool is_in_loop;
} block_summary;

typedef struct {
    uint8_t store_count; /* 2 stands for any more. */
    bool is_address_taken;
    bool is_used_by_filter;
} variable_summary;

typedef VECTOR(variable_summary) variable_summaries;

typedef struct method_summary {
    il_body body;
    block_summary *blocks; /* In the order of their offsets. */
    uint32_t block_count;
    variable_summaries arguments; /* As far as the highest that the code names. */
    variable_summaries locals;
    uint32_t warm_size; /* The bytes of IL outside cold blocks. */
    bool can_return;
    bool has_loop;
    bool has_tail_call;
    bool needs_own_frame; /* It has clauses, localloc, arglist or tail calls. */
} method_summary;

bool method_has_il(const cli_method *method);

/* method has a body in IL. Needs the domain's lock. */
clr_status method_summarise(cli_method *method, const method_summary **out, clr_error *error);

/* Returns the index of the block that holds offset. */
uint32_t summary_block_at(const method_summary *summary, uint32_t offset);

static inline variable_summary summary_of_variable(const variable_summaries *list, uint32_t index)
{
    return index < list->count ? list->items[index] : (variable_summary){0};
}

#endif
