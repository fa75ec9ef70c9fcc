/* Walks a method's blocks of IL, lowest waiting offset first, and imports its control flow. */
#include "ir/import/importer.h"

#include "runtime/statics.h"

static stack_entry *copy_stack(importer *im, uint32_t depth)
{
    stack_entry *entries = IR_ARRAY(im->function, stack_entry, depth);

    for (uint32_t i = 0; entries != NULL && i < depth; i++) {
        entries[i] = im->stack.items[im->frame->stack_base + i];
    }
    return entries;
}

typedef struct {
    const cli_method *method;
    uint32_t offset;
    uint32_t index;
} stack_position;

static void note_widening(importer *im, const junction *target, uint32_t index, stack_kind kind)
{
    const stack_position position = {im->frame->method, target->offset, index};
    map_entry *entry = map_insert_copy(im->function->memory, &im->widenings->kinds,
                                       span_of(&position, sizeof position), NULL);

    im->function->has_failed |= entry == NULL;
    if (entry != NULL && entry->number < kind) {
        entry->number = kind;
        im->widenings->has_grown = true;
    }
}

static stack_kind widened_kind(const importer *im, const junction *target, uint32_t index,
                               stack_kind kind)
{
    const stack_position position = {im->frame->method, target->offset, index};
    const map_entry *entry = map_find(&im->widenings->kinds, span_of(&position, sizeof position));

    return entry != NULL ? MAX_OF(kind, (stack_kind)entry->number) : kind;
}

static bool is_wider(stack_kind kind, stack_kind than)
{
    return (than == STACK_INT32 && kind > STACK_INT32 && kind <= STACK_BY_REF) ||
           (than == STACK_FLOAT32 && kind == STACK_FLOAT64);
}

/* Ends the current block with moves into a junction's own variables. */
static void deliver(importer *im, const junction *target, const stack_entry *entries)
{
    for (uint32_t i = 0; i < target->depth; i++) {
        const stack_entry merged = target->entries[i];

        if (merged.value == entries[i].value && merged.kind == entries[i].kind) {
            continue;
        }
        if (is_wider(entries[i].kind, merged.kind)) {
            note_widening(im, target, i, entries[i].kind);
        }
        if (merged.kind == STACK_STRUCT) {
            store_value(im, merged.type, place_at(merged.value, 0), entries[i]);
        } else {
            emit_move(im, merged.value, coerce(im, entries[i], ir_type_for_kind(merged.kind)));
        }
    }
    emit_jump(im, target->block);
}

/* Ends the current block with an edge that carries the stack to target. */
static void arrive(importer *im, junction *target)
{
    const uint32_t depth = (uint32_t)(im->stack.count - im->frame->stack_base);

    if (im->block == NULL || im->has_failed) {
        return;
    }
    if (target->is_reached && target->depth != depth) {
        import_invalid(im, "two paths reach one instruction with stacks of different depths");
        return;
    }
    target->is_reached = true;
    target->depth = depth;
    if (depth == 0 || target->is_merged) {
        deliver(im, target, im->stack.items + im->frame->stack_base);
        return;
    }

    const arrival edge = {im->block, copy_stack(im, depth)};
    im->function->has_failed |= !VECTOR_PUSH(im->function->memory, &target->arrivals, edge);
    im->block = NULL;
}

static junction *junction_at(importer *im, uint32_t offset)
{
    import_frame *frame = im->frame;
    const uint32_t index = summary_block_at(frame->summary, offset);

    frame->next_junction = MIN_OF(frame->next_junction, index);
    return &frame->junctions[index];
}

void go_to(importer *im, uint32_t offset)
{
    if (offset >= im->frame->summary->body.code.size) {
        import_invalid(im, "the code runs past its end");
    } else {
        arrive(im, junction_at(im, offset));
    }
}

/* Returns a block that a branch can name in order to reach offset. */
static ir_block *edge_to(importer *im, uint32_t offset)
{
    ir_block *from = im->block;
    junction *target = junction_at(im, offset);

    if (im->stack.count == im->frame->stack_base && target->depth == 0 &&
        offset < im->frame->summary->body.code.size) {
        target->is_reached = true;
        return target->block;
    }

    ir_block *edge = new_block(im);
    im->block = edge;
    go_to(im, offset);
    im->block = from;
    return edge;
}

/* Returns what is true of position index on every edge that has arrived. */
static stack_entry common_entry(importer *im, const junction *target, uint32_t index,
                                bool is_closed)
{
    stack_entry merged = target->arrivals.items[0].entries[index];

    for (size_t i = 1; i < target->arrivals.count; i++) {
        const stack_entry other = target->arrivals.items[i].entries[index];

        if (merged.kind != STACK_STRUCT && other.kind != STACK_STRUCT) {
            merged.kind = MAX_OF(merged.kind, other.kind);
            merged.type = merged.type == other.type ? merged.type : NULL;
        }
        merged.is_exact &= other.is_exact && merged.type != NULL;
        merged.is_non_null &= other.is_non_null;
    }
    if (merged.kind == STACK_STRUCT) {
        return entry_for(merged.type, new_temporary(im, merged.type));
    }
    if (!is_closed) {
        merged = (stack_entry){.kind = widened_kind(im, target, index, merged.kind)};
    }
    merged.is_unmade_box = false;
    merged.value = ir_register(im->function, ir_type_for_kind(merged.kind));
    return merged;
}

/* Joins the edges that have arrived, and goes on from there. If is_closed, no more will come. */
static void resume_at(importer *im, junction *target, bool is_closed)
{
    const bool is_alone = is_closed && target->arrivals.count == 1;

    target->is_merged = true;
    im->stack.count = im->frame->stack_base;
    if (target->depth != 0) {
        target->entries = is_alone ? target->arrivals.items[0].entries
                                   : IR_ARRAY(im->function, stack_entry, target->depth);
    }
    if (im->function->has_failed) {
        im->block = NULL;
        return;
    }
    for (uint32_t i = 0; i < target->depth && !is_alone; i++) {
        target->entries[i] = common_entry(im, target, i, is_closed);
    }
    for (size_t i = 0; i < target->arrivals.count; i++) {
        const arrival edge = target->arrivals.items[i];
        const size_t count = edge.block->code.count;

        /* An edge whose instruction then failed already ends in a throw. */
        if (count == 0 || ir_last(edge.block)->operation != IR_UNWIND) {
            im->block = edge.block;
            deliver(im, target, edge.entries);
        }
        if (im->has_failed) {
            emit_failure(im, edge.block, count);
        }
    }
    im->block = target->block;
    push_all(im, target->entries, target->depth);
}

static void branch_if(importer *im, ir_condition condition, ir_ref a, ir_ref b)
{
    const il_instruction *instruction = &im->frame->instruction;
    bool is_taken = false;

    if (ir_decide(im->function, condition, a, b, &is_taken)) {
        go_to(im, is_taken ? instruction->target : instruction->next);
        return;
    }

    ir_block *yes = edge_to(im, instruction->target);
    ir_block *no = edge_to(im, instruction->next);
    emit_branch(im, condition, a, b, yes, no);
}

static void import_truth_branch(importer *im, ir_condition condition)
{
    const stack_entry entry = pop_lazily(im);
    const ir_type type = entry.kind == STACK_INT32   ? IR_I32
                         : entry.kind == STACK_INT64 ? IR_I64
                                                     : IR_POINTER;

    branch_if(im, condition,
              entry.is_non_null ? ir_integer(im->function, type, 1) : coerce(im, entry, type),
              ir_integer(im->function, type, 0));
}

static void import_comparing_branch(importer *im, il_opcode opcode)
{
    static const uint8_t conditions[] = {IF_EQ, IF_GE,  IF_GT,  IF_LE,  IF_LT,
                                         IF_NE, IF_UGE, IF_UGT, IF_ULE, IF_ULT};
    ir_ref a = 0;
    ir_ref b = 0;

    pop_comparands(im, &a, &b);
    branch_if(im, conditions[opcode - IL_BEQ], a, b);
}

static void import_switch(importer *im, const il_instruction *instruction)
{
    const byte_span code = im->frame->summary->body.code;
    const uint32_t count = instruction->case_count;
    const ir_ref index = coerce(im, pop_entry(im), IR_I32);
    ir_block **targets = IR_ARRAY(im->function, ir_block *, (size_t)count + 1);
    int64_t known = 0;

    if (ir_is_integer(im->function, index, &known) || count == 0 || targets == NULL) {
        go_to(im, (uint32_t)known < count ? il_switch_target(code, instruction, (uint32_t)known)
                                          : instruction->next);
        return;
    }
    targets[0] = edge_to(im, instruction->next);
    for (uint32_t i = 0; i < count; i++) {
        targets[i + 1] = edge_to(im, il_switch_target(code, instruction, i));
    }
    emit_effect(im, (ir_instruction){.operation = IR_SWITCH, .a = index});
    ir_set_successors(im->function, im->block, targets, count + 1);
    im->block = NULL;
}

void emit_return(importer *im, cli_type *type)
{
    ir_ref value = 0;

    if (type->storage != ELEMENT_VOID) {
        /* A struct is copied, so that the variable which it came from can stay in registers. */
        const stack_entry entry = pop_entry(im);
        const bool is_split = type_is_struct(type) && shape_for(im, type)->part_count != 0;

        value = coerce_to(im, is_split ? duplicate(im, entry) : entry, type);
    }
    if (im->block != NULL) {
        emit_frame_exit(im);
        emit_effect(im, (ir_instruction){.operation = IR_RETURN, .a = value});
        im->block = NULL;
    }
}

static void import_return(importer *im)
{
    import_frame *frame = im->frame;
    cli_type *type = frame->method->signature->result;
    const bool has_result = type->storage != ELEMENT_VOID;

    if (im->stack.count != frame->stack_base + has_result) {
        import_invalid(im, "ret finds the wrong number of values on the stack");
    } else if (frame->exit.block == NULL) {
        emit_return(im, type);
    } else if (has_result) {
        const stack_entry given = pop_lazily(im);
        const bool is_reference = given.kind == STACK_OBJECT || given.kind == STACK_BY_REF;

        push_entry(im, is_reference && entry_for(type, 0).kind == given.kind
                           ? given
                           : entry_for(type, coerce_to(im, given, type)));
        arrive(im, &frame->exit);
    } else {
        arrive(im, &frame->exit);
    }
}

static bool import_flow(importer *im, const il_instruction *instruction)
{
    switch (instruction->opcode) {
    case IL_NOP:
    case IL_BREAK:
        break;
    case IL_POP:
        pop_lazily(im);
        break;
    case IL_DUP: {
        const stack_entry top = pop_entry(im);

        push_entry(im, top);
        push_entry(im, duplicate(im, top));
        break;
    }
    case IL_BR:
        go_to(im, instruction->target);
        break;
    case IL_BRFALSE:
    case IL_BRTRUE:
        import_truth_branch(im, instruction->opcode == IL_BRTRUE ? IF_NE : IF_EQ);
        break;
    case IL_SWITCH:
        import_switch(im, instruction);
        break;
    case IL_RET:
        import_return(im);
        break;
    case IL_THROW:
        emit_helper(im, HELPER_THROW, coerce(im, pop_entry(im), IR_POINTER), 0, 0);
        emit_unwind(im);
        break;
    case IL_LEAVE:
    case IL_ENDFINALLY:
    case IL_ENDFILTER:
    case IL_RETHROW:
        import_region_exit(im, instruction);
        break;
    default:
        return false;
    }
    return true;
}

static void import_prefix(importer *im, il_opcode opcode)
{
    import_frame *frame = im->frame;

    frame->is_volatile |= opcode == IL_VOLATILE;
    frame->is_tail |= opcode == IL_TAIL;
    frame->is_read_only |= opcode == IL_READONLY;
    if (opcode == IL_CONSTRAINED) {
        frame->constraint = token_type(im);
    }
}

static void import_instruction(importer *im, const il_instruction *instruction)
{
    import_frame *frame = im->frame;
    const il_opcode opcode = instruction->opcode;

    if (il_opcodes[opcode].flow == FLOW_PREFIX) {
        import_prefix(im, opcode);
        return;
    }
    if (opcode >= IL_LDARG && opcode <= IL_STLOC) {
        import_variable(im, instruction);
    } else if (opcode >= IL_BEQ && opcode <= IL_BLT_UN) {
        import_comparing_branch(im, opcode);
    } else if (!import_flow(im, instruction) && !import_numeric(im, instruction) &&
               !import_access(im, instruction) && !import_invocation(im, instruction) &&
               !import_object(im, instruction)) {
        import_invalid(im, "the instruction is unknown");
    }
    frame->constraint = NULL;
    frame->is_volatile = frame->is_tail = frame->is_read_only = false;
}

static void import_block(importer *im, uint32_t index)
{
    import_frame *frame = im->frame;
    const method_summary *summary = frame->summary;
    const block_summary *block = &summary->blocks[index];
    junction *start = &frame->junctions[index];
    const uint32_t end =
        index + 1 < summary->block_count ? block[1].offset : (uint32_t)summary->body.code.size;
    uint32_t offset = block->offset;

    frame->instruction.offset = frame->origin.il_offset = offset;
    frame->is_in_loop = frame->is_call_in_loop || block->is_in_loop;
    resume_at(im, start, !block->is_in_loop || start->arrivals.count == block->predecessor_count);
    if (im->block != NULL && frame->exit.block == NULL) {
        enter_region(im, offset);
    }
    if (block->is_loop_header && im->domain->options.is_interruptible) {
        emit_effect(im, (ir_instruction){.operation = IR_POLL});
    }
    while (im->block != NULL && !im->function->has_failed) {
        ir_block *before = im->block;
        const size_t count = before->code.count;

        if (offset == end) {
            go_to(im, end);
        } else if (succeeds(im, il_decode(summary->body.code, offset, &frame->instruction,
                                          &im->error))) {
            frame->origin.il_offset = offset;
            il_generalise(&frame->instruction);
            import_instruction(im, &frame->instruction);
            offset = frame->instruction.next;
        }
        if (im->has_failed) {
            emit_failure(im, before, count);
        }
    }
}

/* Lays out a block for each block of IL after the current one. */
static bool create_junctions(importer *im)
{
    import_frame *frame = im->frame;
    const bool is_cold = im->block->is_cold;
    ir_block *last = im->block;

    frame->junctions = IR_ARRAY(im->function, junction, frame->summary->block_count);
    for (uint32_t i = 0; frame->junctions != NULL && i < frame->summary->block_count; i++) {
        last = ir_new_block(im->function, last);
        last->is_cold = is_cold || frame->summary->blocks[i].is_cold;
        frame->junctions[i] = (junction){.block = last, .offset = frame->summary->blocks[i].offset};
    }
    return frame->junctions != NULL;
}

static void emit_entry_initialisers(importer *im)
{
    const import_frame *frame = im->frame;

    if (frame->caller->module != frame->module || frame->caller->summary == NULL) {
        emit_initialise(im, module_initialised_type(frame->module));
    }
    if (method_triggers_initialiser(frame->method)) {
        emit_initialise(im, frame->method->parent);
    }
}

static void import_prologue(importer *im, const stack_entry *arguments, bool is_inlined)
{
    const runtime_method *own = im->function->method;
    const il_body *body = &im->frame->summary->body;

    if (!is_inlined && own->role == ROLE_FILTER) {
        im->record = arguments[0].value;
        if (create_variables(im, NULL)) {
            push_entry(im, arguments[1]);
            go_to(im, body->clauses[own->variant.filter_clause].filter_start);
        }
        return;
    }
    for (uint32_t i = 0; i < body->clause_count && im->record == 0; i++) {
        if (body->clauses[i].kind <= CLAUSE_FILTER) {
            im->record = ir_new_slot(im->function, sizeof(handler_record));
        }
    }
    emit_entry_initialisers(im);
    if (create_variables(im, arguments)) {
        if (!is_inlined) {
            open_regions(im);
        }
        go_to(im, 0);
    }
}

static void import_frame_body(importer *im, const stack_entry *arguments, bool is_inlined)
{
    import_frame *frame = im->frame;

    if (is_inlined) {
        frame->exit.block = new_block(im);
    }
    if (!create_junctions(im)) {
        return;
    }
    import_prologue(im, arguments, is_inlined);
    if (im->has_failed) {
        return;
    }
    while (frame->next_junction < frame->summary->block_count && !im->function->has_failed) {
        const uint32_t index = frame->next_junction++;

        if (frame->junctions[index].is_reached && !frame->junctions[index].is_merged) {
            import_block(im, index);
        }
    }
    im->block = NULL;
    im->stack.count = frame->stack_base;
    if (!is_inlined) {
        close_regions(im);
    } else if (frame->exit.is_reached) {
        resume_at(im, &frame->exit, true);
    }
}

void import_body(importer *im, cli_method *method, const stack_entry *arguments, bool is_inlined)
{
    import_frame *caller = im->frame;
    import_frame frame = {.caller = caller,
                          .method = method,
                          .module = method->parent->module,
                          .context = method_context(method),
                          .origin = {IL_OFFSET_NONE, caller->origin.inlining},
                          .stack_base = im->stack.count,
                          .depth = caller->depth + is_inlined,
                          .is_call_in_loop = caller->is_in_loop};

    if (im->block == NULL || !is_admitted(im, method) ||
        !succeeds(im, method_summarise(method, &frame.summary, &im->error))) {
        return;
    }
    if (is_inlined) {
        ir_function *function = im->function;

        function->has_failed |= !VECTOR_PUSH(function->memory, &function->inlinings,
                                             (ir_inlining){method, caller->origin});
        frame.origin.inlining = (uint32_t)function->inlinings.count - 1;
    }
    im->frame = &frame;
    import_frame_body(im, arguments, is_inlined);
    im->frame = caller;
}
