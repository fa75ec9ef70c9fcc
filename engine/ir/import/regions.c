/* Exception clauses, as ordinary control flow.
 *
 * Each clause has a landing block, which deals with the pending exception or passes it to the next
 * clause out. A finally block is imported once: whoever enters it first says where it is to go on.
 * Only the function's own method has clauses, as one with any is never inlined. */
#include "ir/import/importer.h"

#include "types/describe.h"
#include "types/resolve.h"

enum {
    NO_CLAUSE = -1,
};

static const il_body *own_body(const importer *im)
{
    return &im->frame->summary->body;
}

static bool try_holds(const il_clause *clause, uint32_t offset)
{
    return offset >= clause->try_start && offset < clause->try_end;
}

/* Inner clauses come first (II.19), so this is the innermost from first on. */
static int32_t clause_around(const il_body *body, uint32_t first, uint32_t start, uint32_t end)
{
    for (uint32_t i = first; i < body->clause_count; i++) {
        if (try_holds(&body->clauses[i], start) && end <= body->clauses[i].try_end) {
            return (int32_t)i;
        }
    }
    return NO_CLAUSE;
}

static ir_block *landing_of(const importer *im, int32_t clause)
{
    return clause == NO_CLAUSE ? im->last_landing : im->regions[clause].landing;
}

static void record_position(importer *im, uint32_t offset)
{
    if (im->record != 0) {
        emit_store(im, MEMORY_I32, place_at(im->record, offsetof(handler_record, clause)),
                   integer(im, clause_around(own_body(im), 0, offset, offset)));
    }
}

void emit_frame_exit(importer *im)
{
    if (im->record != 0 && im->function->method->role != ROLE_FILTER) {
        emit_store(im, MEMORY_POINTER,
                   place_at(im->function->thread, offsetof(clr_thread, handlers)),
                   emit_load(im, MEMORY_POINTER, place_at(im->record, 0)));
    }
    if (im->monitor != 0) {
        emit_helper(im, HELPER_MONITOR_EXIT, im->monitor, 0, 0);
    }
}

static void add_block(importer *im, region *owner, bool is_ending, ir_block *block)
{
    arena *memory = im->function->memory;

    im->function->has_failed |= is_ending ? !VECTOR_PUSH(memory, &owner->endings, block)
                                          : !VECTOR_PUSH(memory, &owner->continuations, block);
}

/* Runs a finally block, and goes on in a new block after it. */
static void pass_through_finally(importer *im, uint32_t index)
{
    region *finally = &im->regions[index];
    ir_block *after = new_block(im);

    emit_move(im, finally->route, integer(im, (int32_t)finally->continuations.count - 1));
    add_block(im, finally, false, after);
    go_to(im, own_body(im)->clauses[index].handler_start);
    im->block = after;
}

static void build_finally_landing(importer *im, uint32_t index)
{
    const ir_ref saved = ir_new_slot(im->function, sizeof(suspended_exception));

    im->regions[index].route = ir_register(im->function, IR_I32);
    emit_helper(im, HELPER_SUSPEND_EXCEPTION, saved, 0, 0);
    pass_through_finally(im, index);
    emit_helper(im, HELPER_RESUME_EXCEPTION, saved, 0, 0);
    emit_unwind(im);
}

static void build_catch_landing(importer *im, uint32_t index)
{
    const import_frame *frame = im->frame;
    const il_clause *clause = &own_body(im)->clauses[index];
    cli_type *type = simple_type(im, ELEMENT_OBJECT);
    ir_ref caught = 0;

    if (clause->kind == CLAUSE_FILTER) {
        caught = emit_helper(im, HELPER_CATCH_BY_FILTER, im->record, native_integer(im, index), 0);
    } else if (resolve_type(frame->module, clause->catch_type, &frame->context, &type, NULL) ==
               CLR_OK) {
        caught =
            emit_helper(im, HELPER_CATCH_BY_TYPE, im->record, symbol(im, SYMBOL_TYPE, type), 0);
    } else {
        im->function->is_partial = true;
        emit_unwind(im); /* No object has a type that cannot be loaded. */
        return;
    }

    ir_block *declined = new_block(im);
    ir_block *accepted = new_block(im);
    emit_branch(im, IF_NE, caught, native_integer(im, 0), accepted, declined);
    im->block = declined;
    emit_unwind(im);
    im->block = accepted;
    im->regions[index].exception = caught;
    push_entry(im, (stack_entry){.value = caught, .kind = STACK_OBJECT, .is_non_null = true});
    go_to(im, clause->handler_start);
    im->stack.count = frame->stack_base;
}

static void enter_monitor(importer *im)
{
    const import_frame *frame = im->frame;

    if (frame->method->parent->is_value && !method_is_static(frame->method)) {
        import_fail(im, FAULT_TYPE_LOAD, "%s is synchronised, but a struct has no monitor",
                    method_description(frame->method));
        return;
    }

    const ir_ref subject = method_is_static(frame->method)
                               ? symbol(im, SYMBOL_TYPE_OBJECT, frame->method->parent)
                               : dereference(im, load_variable(im, &frame->arguments[0]));

    im->monitor = ir_register(im->function, IR_REF);
    emit_move(im, im->monitor, subject);
    emit_helper(im, HELPER_MONITOR_ENTER, im->monitor, 0, 0);
}

static void link_record(importer *im)
{
    const place head = place_at(im->function->thread, offsetof(clr_thread, handlers));

    emit_store(im, MEMORY_POINTER, place_at(im->record, offsetof(handler_record, outer)),
               emit_load(im, MEMORY_POINTER, head));
    emit_store(im, MEMORY_POINTER, place_at(im->record, offsetof(handler_record, method)),
               symbol(im, SYMBOL_CODE, im->function->method));
    emit_store(im, MEMORY_I32, place_at(im->record, offsetof(handler_record, clause)),
               integer(im, NO_CLAUSE));
    emit_store(im, MEMORY_POINTER, head, im->record);
}

static void build_last_landing(importer *im)
{
    const ir_ref saved = ir_new_slot(im->function, sizeof(suspended_exception));

    im->last_landing = im->block = new_cold_block(im);
    if (im->monitor != 0) {
        emit_helper(im, HELPER_SUSPEND_EXCEPTION, saved, 0, 0);
    }
    emit_frame_exit(im);
    if (im->monitor != 0) {
        emit_helper(im, HELPER_RESUME_EXCEPTION, saved, 0, 0);
    }
    emit_unwind(im);
}

void open_regions(importer *im)
{
    const il_body *body = own_body(im);

    if ((im->frame->method->impl_flags & METHOD_IMPL_SYNCHRONIZED) != 0) {
        enter_monitor(im);
    }
    if (im->record != 0) {
        link_record(im);
    }

    ir_block *prologue = im->block;
    if (im->monitor != 0 || im->record != 0) {
        build_last_landing(im);
    }
    im->regions = IR_ARRAY(im->function, region, body->clause_count);
    for (uint32_t i = body->clause_count; im->regions != NULL && i-- > 0;) {
        const il_clause *clause = &body->clauses[i];

        im->block = prologue;
        im->regions[i].landing = im->block = new_cold_block(im);
        im->block->handler =
            landing_of(im, clause_around(body, i + 1, clause->try_start, clause->try_end));
        if (clause->kind <= CLAUSE_FILTER) {
            build_catch_landing(im, i);
        } else {
            build_finally_landing(im, i);
        }
    }
    im->block = prologue;
}

void enter_region(importer *im, uint32_t offset)
{
    const il_body *body = own_body(im);

    if (im->regions == NULL) {
        return;
    }
    im->block->handler = landing_of(im, clause_around(body, 0, offset, offset));
    for (uint32_t i = 0; i < body->clause_count; i++) {
        const il_clause *clause = &body->clauses[i];

        if (offset == clause->try_start || offset == clause->handler_start ||
            offset == clause->try_end) {
            record_position(im, offset);
            break;
        }
    }
}

/* Returns the innermost clause, of the catching kinds or of the others, whose handler is running.
 */
static region *running_handler(importer *im, bool is_catch)
{
    const il_body *body = own_body(im);
    const uint32_t offset = im->frame->instruction.offset;

    for (uint32_t i = 0; im->regions != NULL && i < body->clause_count; i++) {
        const il_clause *clause = &body->clauses[i];

        if (offset >= clause->handler_start && offset < clause->handler_end &&
            (clause->kind <= CLAUSE_FILTER) == is_catch &&
            (!is_catch || im->regions[i].exception != 0)) {
            return &im->regions[i];
        }
    }
    import_invalid(im, is_catch ? "rethrow is outside a catch block"
                                : "endfinally is outside a finally or fault block");
    return NULL;
}

static void import_leave(importer *im, const il_instruction *instruction)
{
    const il_body *body = own_body(im);

    im->stack.count = im->frame->stack_base;
    for (uint32_t i = 0; im->regions != NULL && i < body->clause_count; i++) {
        const il_clause *clause = &body->clauses[i];

        if (clause->kind == CLAUSE_FINALLY && try_holds(clause, instruction->offset) &&
            !try_holds(clause, instruction->target)) {
            pass_through_finally(im, i);
        }
    }
    if (im->regions != NULL && body->clause_count != 0) {
        record_position(im, instruction->target);
    }
    go_to(im, instruction->target);
}

void import_region_exit(importer *im, const il_instruction *instruction)
{
    region *handler = NULL;

    switch (instruction->opcode) {
    case IL_LEAVE:
        import_leave(im, instruction);
        break;
    case IL_ENDFINALLY:
        handler = running_handler(im, false);
        if (handler != NULL) {
            emit_effect(im, (ir_instruction){.operation = IR_SWITCH, .a = handler->route});
            add_block(im, handler, true, im->block);
            im->block = NULL;
        }
        break;
    case IL_RETHROW:
        handler = running_handler(im, true);
        if (handler != NULL) {
            emit_helper(im, HELPER_RETHROW, handler->exception, 0, 0);
            emit_unwind(im);
        }
        break;
    default:
        if (im->function->method->role == ROLE_FILTER && im->frame->depth == 0) {
            emit_return(im, simple_type(im, ELEMENT_I4));
        } else {
            import_invalid(im, "endfilter is outside a filter");
        }
        break;
    }
}

/* The first continuation, which goes on with the exception, is the switch's default. */
void close_regions(importer *im)
{
    for (uint32_t i = 0; im->regions != NULL && i < own_body(im)->clause_count; i++) {
        const region *finally = &im->regions[i];

        for (size_t j = 0; j < finally->endings.count; j++) {
            ir_set_successors(im->function, finally->endings.items[j], finally->continuations.items,
                              (uint32_t)finally->continuations.count);
        }
    }
}
