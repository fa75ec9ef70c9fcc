/* Checks the instruction stream (ECMA-335 III.1.7 and III.2), and cuts it into blocks. */
#include "verify/code/simulation.h"

enum {
    MARK_INSTRUCTION = 1, /* One starts here, and no prefix comes before it. */
    MARK_BLOCK = 2,
    MARK_KNOWN_EARLY = 4,
};

static bool accesses_memory(il_opcode opcode)
{
    return (opcode >= IL_LDIND_I1 && opcode <= IL_STIND_R8) || opcode == IL_STIND_I ||
           opcode == IL_LDFLD || opcode == IL_STFLD || opcode == IL_LDOBJ || opcode == IL_STOBJ ||
           opcode == IL_INITBLK || opcode == IL_CPBLK;
}

static bool takes_prefix(il_opcode opcode, il_opcode prefix)
{
    const bool is_call = opcode == IL_CALL || opcode == IL_CALLVIRT;

    switch (prefix) {
    case IL_CONSTRAINED:
        return is_call || opcode == IL_LDFTN;
    case IL_READONLY:
        return is_call || opcode == IL_LDELEMA;
    case IL_TAIL:
        return is_call || opcode == IL_CALLI;
    case IL_VOLATILE:
        return accesses_memory(opcode) || opcode == IL_LDSFLD || opcode == IL_STSFLD;
    case IL_UNALIGNED:
        return accesses_memory(opcode);
    default:
        return true; /* no. is never verifiable, which is said if it is reached. */
    }
}

/* Decodes the prefixes at the simulation's offset, and the instruction that they belong to. */
static clr_status decode_whole(simulation *run)
{
    il_instruction *instruction = &run->instruction;
    il_opcode prefixes[IL_READONLY - IL_UNALIGNED];
    size_t count = 0;

    TRY(il_decode(run->body.code, run->offset, instruction, run->error));
    while (il_opcodes[instruction->opcode].flow == FLOW_PREFIX) {
        for (size_t i = 0; i < count; i++) {
            if (prefixes[i] == instruction->opcode) {
                return FAULT(run, PREFIX, "found %s twice, expected it once", opcode_name(run));
            }
        }
        if (instruction->opcode == IL_UNALIGNED && instruction->integer != 1 &&
            instruction->integer != 2 && instruction->integer != 4) {
            return FAULT(run, PREFIX, "found unaligned. %d, expected 1, 2 or 4",
                         (int)instruction->integer);
        }
        prefixes[count++] = instruction->opcode;
        TRY(il_decode(run->body.code, instruction->next, instruction, run->error));
    }
    for (size_t i = 0; i < count; i++) {
        if (!takes_prefix(instruction->opcode, prefixes[i])) {
            return FAULT(run, PREFIX, "found %s, expected an instruction that takes %s",
                         opcode_name(run), il_opcodes[prefixes[i]].name);
        }
    }
    return CLR_OK;
}

static void mark_target(simulation *run, uint32_t target)
{
    run->marks[target] |= MARK_BLOCK | (target > run->offset ? MARK_KNOWN_EARLY : 0);
}

static void mark_instruction(simulation *run)
{
    il_instruction *instruction = &run->instruction;
    const il_opcode_info *info = &il_opcodes[instruction->opcode];

    run->marks[run->offset] |= MARK_INSTRUCTION;
    if (info->flow >= FLOW_CONDITIONAL) {
        run->marks[instruction->next] |= MARK_BLOCK;
    }
    if (info->flow < FLOW_BRANCH) {
        run->marks[instruction->next] |= MARK_KNOWN_EARLY;
    }
    if (il_operand_is_branch(info->operand)) {
        mark_target(run, instruction->target);
    } else if (info->operand == OPERAND_SWITCH) {
        for (uint32_t i = 0; i < instruction->case_count; i++) {
            mark_target(run, il_switch_target(run->body.code, instruction, i));
        }
    } else if (info->operand == OPERAND_INDEX8 || info->operand == OPERAND_INDEX16) {
        il_generalise(instruction);
        run->changes_this |= instruction->integer == 0 &&
                             (instruction->opcode == IL_STARG || instruction->opcode == IL_LDARGA);
    }
}

static void mark_clause(simulation *run, const il_clause *clause)
{
    run->marks[clause->try_start] |= MARK_BLOCK;
    run->marks[clause->try_end] |= MARK_BLOCK;
    run->marks[clause->handler_start] |= MARK_BLOCK | MARK_KNOWN_EARLY;
    run->marks[clause->handler_end] |= MARK_BLOCK;
    if (clause->kind == CLAUSE_FILTER) {
        run->marks[clause->filter_start] |= MARK_BLOCK | MARK_KNOWN_EARLY;
    }
}

static clr_status make_blocks(simulation *run)
{
    const uint32_t size = (uint32_t)run->body.code.size;
    uint32_t count = 0;

    run->marks[0] |= MARK_BLOCK;
    run->marks[size] |= MARK_BLOCK | MARK_INSTRUCTION;
    for (uint32_t offset = 0; offset <= size; offset++) {
        count += (run->marks[offset] & MARK_BLOCK) != 0;
    }
    run->blocks = ARENA_ARRAY(&run->memory, block, count);
    run->block_at = ARENA_ARRAY(&run->memory, uint32_t, (size_t)size + 1);
    TRY(allocated(run->blocks != NULL && run->block_at != NULL, run->error));
    for (uint32_t offset = 0, index = 0; offset <= size; offset++) {
        const uint8_t marks = run->marks[offset];

        if ((marks & MARK_BLOCK) == 0) {
            continue;
        }
        if ((marks & MARK_INSTRUCTION) == 0) {
            run->offset = offset;
            return FAULT(run, BRANCH,
                         "found a branch target or a region's edge within an instruction or "
                         "after a prefix, expected it at the start of one");
        }
        run->block_at[offset] = index;
        run->blocks[index++] =
            (block){.start = offset, .is_known_early = (marks & MARK_KNOWN_EARLY) != 0};
    }
    run->block_count = count - 1;
    return CLR_OK;
}

clr_status find_blocks(simulation *run)
{
    const size_t size = run->body.code.size;

    if (size > CODE_SIZE_LIMIT) {
        return FAULT(run, LIMIT, "found %zu bytes of IL, expected at most %d", size,
                     CODE_SIZE_LIMIT);
    }
    run->marks = arena_alloc(&run->memory, size + 1);
    TRY(allocated(run->marks != NULL, run->error));
    run->offset = 0;
    do {
        TRY(decode_whole(run));
        mark_instruction(run);
        run->offset = run->instruction.next;
    } while (run->offset < size);
    for (uint32_t i = 0; i < run->body.clause_count; i++) {
        mark_clause(run, &run->body.clauses[i]);
    }
    return make_blocks(run);
}

il_opcode opcode_after(const simulation *run)
{
    il_instruction next;

    if (il_decode(run->body.code, run->instruction.next, &next, NULL) != CLR_OK) {
        return IL_NOP;
    }
    il_generalise(&next);
    return next.opcode;
}
