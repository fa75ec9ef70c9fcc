/* Decides which calls to inline. Sizes are bytes of IL outside blocks that end in a throw. */
#include "ir/import/importer.h"

enum {
    TRIVIAL_SIZE = 12, /* No larger than the call. */
    SMALL_SIZE = 32,
    LOOP_BONUS = 48,
    STRUCT_BONUS = 40,
    CONSTANT_BONUS = 12,
    GENERIC_BONUS = 24, /* Tests of its type arguments will fold away. */
    RECURSIVE_SIZE = 40,
    REQUESTED_SIZE = 1200,
    DEPTH_LIMIT = 12,
    BUDGET = 2400, /* For one function; past it, only trivial methods are inlined. */
    HARD_BUDGET = 12000,
    BODY_HEADER_SIZE = 12,
};

/* Reads the size of the code from its header, so that a large method is never scanned. */
static uint32_t code_size(const cli_method *method)
{
    const cli_module *module = method->parent->module;
    byte_span bytes;

    if (pe_data_from(&module->file->image, md_value(module->md, COL_METHOD_DEF_RVA, method->token),
                     "a method", &bytes, NULL) != CLR_OK ||
        bytes.size == 0) {
        return UINT32_MAX;
    }
    if ((bytes.bytes[0] & 3) == 2) {
        return bytes.bytes[0] >> 2;
    }
    return bytes.size < BODY_HEADER_SIZE ? UINT32_MAX : load_u32(bytes.bytes + 4);
}

static uint32_t recursion_count(const importer *im, const cli_method *method)
{
    uint32_t count = 0;

    for (const import_frame *frame = im->frame; frame != NULL; frame = frame->caller) {
        count += frame->summary != NULL && frame->method->token == method->token &&
                 frame->module == method->parent->module;
    }
    return count;
}

/* Inlining pays where it lets a struct stay in registers, or a constant fold. */
static uint32_t worthwhile_size(const importer *im, const cli_method *method,
                                const stack_entry *arguments)
{
    bool has_struct = type_is_struct(method->signature->result);
    bool has_constant = false;

    for (uint32_t i = 0; i < parameter_count(method->signature); i++) {
        has_struct |= ir_is(im->function, arguments[i].value, IR_SLOT);
        has_constant |= ir_is(im->function, arguments[i].value, IR_CONSTANT);
    }
    return SMALL_SIZE + (im->frame->is_in_loop ? LOOP_BONUS : 0U) +
           (has_struct ? STRUCT_BONUS : 0U) + (has_constant ? CONSTANT_BONUS : 0U) +
           (method->arguments.count != 0 ? GENERIC_BONUS : 0U);
}

static uint32_t size_limit(const importer *im, const cli_method *method,
                           const stack_entry *arguments)
{
    const bool is_cold = im->function->is_draft || im->block->is_cold ||
                         strcmp(im->function->method->method->name, ".cctor") == 0;
    const uint32_t recursions = recursion_count(im, method);

    if (recursions > 1 || im->inlined_size > HARD_BUDGET) {
        return 0;
    }
    if (recursions == 1) {
        return is_cold || im->inlined_size > BUDGET ? 0 : RECURSIVE_SIZE;
    }
    if ((method->impl_flags & METHOD_IMPL_AGGRESSIVE_INLINING) != 0 && !is_cold) {
        return REQUESTED_SIZE;
    }
    return is_cold || im->inlined_size > BUDGET ? TRIVIAL_SIZE
                                                : worthwhile_size(im, method, arguments);
}

bool should_inline(importer *im, cli_method *method, const stack_entry *arguments)
{
    const uint16_t forbidding =
        METHOD_IMPL_NO_INLINING | METHOD_IMPL_NO_OPTIMIZATION | METHOD_IMPL_SYNCHRONIZED;
    const method_summary *summary = NULL;

    if (im->block == NULL || (method->impl_flags & forbidding) != 0 || im->frame->is_tail ||
        im->frame->depth == DEPTH_LIMIT || method->signature->convention == CONVENTION_VARARG ||
        (im->function->method->method->impl_flags & METHOD_IMPL_NO_OPTIMIZATION) != 0) {
        return false;
    }

    const uint32_t limit = size_limit(im, method, arguments);
    if (code_size(method) > limit * 2 || method_summarise(method, &summary, NULL) != CLR_OK ||
        summary->needs_own_frame || !summary->can_return || summary->warm_size > limit) {
        return false;
    }
    /* A loop runs long enough to hide its call, and would compete for the caller's registers. */
    if (summary->has_loop && limit != REQUESTED_SIZE) {
        return false;
    }
    im->inlined_size += (uint32_t)summary->body.code.size;
    return true;
}
