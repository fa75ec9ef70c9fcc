#include "ir/import/summary.h"

#include "il/opcode.h"
#include "types/describe.h"
#include "types/member.h"
#include "types/system.h"

enum {
    CLAUSE_LIMIT = 4096,
};

/* What is known about one offset. */
typedef struct {
    uint32_t predecessor_count;
    uint32_t loop_end; /* Past the last backward branch to here. */
    bool starts_instruction;
    bool starts_block;
    bool follows_throw;
    bool is_fallen_into;
} offset_mark;

typedef struct {
    arena *memory;
    method_summary *summary;
    offset_mark *marks;
} scanner;

static void mark_edge(scanner *scan, const il_instruction *from, uint32_t target)
{
    offset_mark *mark = &scan->marks[target];

    mark->starts_block = true;
    mark->predecessor_count++;
    if (target <= from->offset) {
        mark->loop_end = from->next;
        scan->summary->has_loop = true;
    }
}

static bool is_in_filter(const il_body *body, uint32_t offset)
{
    for (uint32_t i = 0; i < body->clause_count; i++) {
        const il_clause *clause = &body->clauses[i];

        if (clause->kind == CLAUSE_FILTER && offset >= clause->filter_start &&
            offset < clause->handler_start) {
            return true;
        }
    }
    return false;
}

static bool note_variable(scanner *scan, const il_instruction *instruction)
{
    const il_opcode opcode = instruction->opcode;
    variable_summaries *list =
        opcode >= IL_LDLOC ? &scan->summary->locals : &scan->summary->arguments;

    while (list->count <= (size_t)instruction->integer) {
        if (!VECTOR_PUSH(scan->memory, list, (variable_summary){0})) {
            return false;
        }
    }

    variable_summary *variable = &list->items[instruction->integer];
    if ((opcode == IL_STLOC || opcode == IL_STARG) && variable->store_count < 2) {
        variable->store_count++;
    }
    variable->is_address_taken |= opcode == IL_LDLOCA || opcode == IL_LDARGA;
    variable->is_used_by_filter |= is_in_filter(&scan->summary->body, instruction->offset);
    return true;
}

static void note_flow(scanner *scan, const il_instruction *instruction)
{
    method_summary *summary = scan->summary;
    const il_opcode opcode = instruction->opcode;
    const il_opcode_info *info = &il_opcodes[opcode];
    offset_mark *next = &scan->marks[instruction->next];

    if (opcode == IL_SWITCH) {
        for (uint32_t i = 0; i < instruction->case_count; i++) {
            mark_edge(scan, instruction, il_switch_target(summary->body.code, instruction, i));
        }
    } else if (il_operand_is_branch(info->operand)) {
        mark_edge(scan, instruction, instruction->target);
    }
    next->starts_block |= info->flow >= FLOW_CONDITIONAL;
    next->is_fallen_into = il_falls_through(opcode);
    next->follows_throw = info->flow == FLOW_THROW;
    summary->can_return |= opcode == IL_RET || opcode == IL_JMP;
    summary->has_tail_call |= opcode == IL_TAIL || opcode == IL_JMP;
    summary->needs_own_frame |=
        summary->has_tail_call || opcode == IL_LOCALLOC || opcode == IL_ARGLIST;
}

static void mark_clauses(scanner *scan)
{
    const il_body *body = &scan->summary->body;

    for (uint32_t i = 0; i < body->clause_count; i++) {
        const il_clause *clause = &body->clauses[i];

        scan->marks[clause->try_start].starts_block = true;
        scan->marks[clause->try_end].starts_block = true;
        scan->marks[clause->handler_start].starts_block = true;
        scan->marks[clause->handler_start].predecessor_count++;
        scan->marks[clause->handler_end].starts_block = true;
        if (clause->kind == CLAUSE_FILTER) {
            scan->marks[clause->filter_start].starts_block = true;
            scan->marks[clause->filter_start].predecessor_count++;
        }
    }
    scan->summary->needs_own_frame |= body->clause_count != 0;
}

static clr_status list_blocks(scanner *scan, clr_error *error)
{
    method_summary *summary = scan->summary;
    const uint32_t size = (uint32_t)summary->body.code.size;
    uint32_t count = 0;
    uint32_t loop_end = 0;

    for (uint32_t offset = 0; offset < size; offset++) {
        if (scan->marks[offset].starts_block && !scan->marks[offset].starts_instruction) {
            return clr_fail(error, CLR_BAD_INPUT, "IL_%04x is a target, but starts no instruction",
                            offset);
        }
        count += scan->marks[offset].starts_block;
    }
    summary->blocks = ARENA_ARRAY(scan->memory, block_summary, count);
    TRY(allocated(summary->blocks != NULL, error));
    for (uint32_t offset = 0; offset <= size; offset++) {
        const offset_mark *mark = &scan->marks[offset];

        if (offset != 0 && (mark->starts_block || offset == size)) {
            block_summary *previous = &summary->blocks[summary->block_count - 1];

            previous->is_cold = mark->follows_throw;
            summary->warm_size += previous->is_cold ? 0 : offset - previous->offset;
        }
        if (mark->starts_block && offset < size) {
            loop_end = MAX_OF(loop_end, mark->loop_end);
            summary->blocks[summary->block_count++] =
                (block_summary){.offset = offset,
                                .predecessor_count = mark->predecessor_count + mark->is_fallen_into,
                                .is_loop_header = mark->loop_end != 0,
                                .is_in_loop = offset < loop_end};
        }
    }
    return CLR_OK;
}

static void cool_handlers(method_summary *summary)
{
    for (uint32_t i = 0; i < summary->body.clause_count; i++) {
        const il_clause *clause = &summary->body.clauses[i];

        for (uint32_t j = summary_block_at(summary, clause->handler_start);
             clause->kind != CLAUSE_FINALLY && j < summary->block_count &&
             summary->blocks[j].offset < clause->handler_end;
             j++) {
            summary->blocks[j].is_cold = true;
        }
    }
}

static clr_status scan_body(scanner *scan, arena *scratch, clr_error *error)
{
    const byte_span code = scan->summary->body.code;
    il_instruction instruction;

    if (code.size == 0) {
        return clr_fail(error, CLR_BAD_INPUT, "its body is empty");
    }
    if (scan->summary->body.clause_count > CLAUSE_LIMIT) {
        return clr_fail(error, CLR_OVER_LIMIT, "it has more than %d exception clauses",
                        CLAUSE_LIMIT);
    }
    scan->marks = ARENA_ARRAY(scratch, offset_mark, code.size + 1);
    TRY(allocated(scan->marks != NULL, error));
    scan->marks[0] = (offset_mark){.starts_block = true, .is_fallen_into = true};
    for (uint32_t offset = 0; offset < code.size; offset = instruction.next) {
        TRY(il_decode(code, offset, &instruction, error));
        il_generalise(&instruction);
        scan->marks[offset].starts_instruction = true;
        note_flow(scan, &instruction);
        if (instruction.opcode >= IL_LDARG && instruction.opcode <= IL_STLOC) {
            TRY(allocated(note_variable(scan, &instruction), error));
        }
    }
    mark_clauses(scan);
    TRY(list_blocks(scan, error));
    cool_handlers(scan->summary);
    return CLR_OK;
}

bool method_has_il(const cli_method *method)
{
    return method->array_operation == ARRAY_METHOD_NONE &&
           (method->impl_flags & METHOD_IMPL_INTERNAL_CALL) == 0 &&
           (method->flags & METHOD_ATTR_PINVOKE) == 0 &&
           il_method_has_body(method->parent->module->md, method->token);
}

clr_status method_summarise(cli_method *method, const method_summary **out, clr_error *error)
{
    cli_method *generic = method->definition;
    cli_type *holder = generic->parent->definition;
    runtime_method *keeper = NULL;

    /* All instances of a generic method have the same IL. */
    TRY(type_method_at(holder, generic->index, &generic, error));
    TRY(method_in_role(generic, ROLE_BODY, 0, &keeper, error));
    if (keeper->summary == NULL) {
        arena *memory = &holder->system->memory;
        scanner scan = {.memory = memory, .summary = ARENA_NEW(memory, method_summary)};
        arena scratch = {.limit = holder->system->scratch_limit};

        TRY(allocated(scan.summary != NULL, error));
        TRY(il_method_body(memory, holder->module->file, method->token, &scan.summary->body,
                           error));

        const clr_status status = scan_body(&scan, &scratch, error);
        arena_destroy(&scratch);
        if (status != CLR_OK) {
            error_prefix(error, "%s", method_description(method));
            return status == CLR_NO_MEMORY ? status : CLR_BAD_INPUT;
        }
        keeper->summary = scan.summary;
    }
    *out = keeper->summary;
    return CLR_OK;
}

uint32_t summary_block_at(const method_summary *summary, uint32_t offset)
{
    uint32_t low = 0;
    uint32_t high = summary->block_count;

    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;

        if (summary->blocks[middle].offset <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}
