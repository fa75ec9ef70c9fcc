/* Splits each slot whose address does not escape into a register for each of its parts. */
#include "ir/passes.h"

enum {
    PART_LIMIT = 24,
};

typedef struct slot_part {
    int64_t offset;
    memory_type memory;
    ir_ref home;
    struct slot_part *next;
} slot_part;

typedef struct {
    slot_part *parts;
    uint32_t part_count;
    bool must_stay;
} slot_usage;

static slot_usage *usage_of(const ir_function *function, slot_usage *usages, ir_ref address)
{
    const ir_value *value = ir_value_at(function, address);

    return value->kind == IR_SLOT ? &usages[value->number] : NULL;
}

static bool is_plain_access(const ir_instruction *instruction)
{
    return (instruction->operation == IR_LOAD || instruction->operation == IR_STORE) &&
           instruction->b == 0 && instruction->offset == 0;
}

static slot_part *overlapping_part(const slot_usage *usage, int64_t offset, memory_type memory)
{
    slot_part *part = usage->parts;

    while (part != NULL && (offset >= part->offset + memory_size(part->memory) ||
                            part->offset >= offset + memory_size(memory))) {
        part = part->next;
    }
    return part;
}

static void note_access(ir_function *function, slot_usage *usage, const ir_instruction *access)
{
    const int64_t offset = ir_value_at(function, access->a)->constant.I64;
    slot_part *part = overlapping_part(usage, offset, access->memory);

    if (part != NULL) {
        usage->must_stay |= part->offset != offset ||
                            memory_size(part->memory) != memory_size(access->memory) ||
                            memory_value_type(part->memory) != memory_value_type(access->memory);
        return;
    }
    part = usage->part_count < PART_LIMIT ? IR_ARRAY(function, slot_part, 1) : NULL;
    if (part == NULL) {
        usage->must_stay = true;
        return;
    }
    *part = (slot_part){.offset = offset, .memory = access->memory, .next = usage->parts};
    usage->parts = part;
    usage->part_count++;
}

static void survey(ir_function *function, slot_usage *usages, ir_instruction *instruction)
{
    for (uint32_t i = 0; i < ir_operand_count(instruction); i++) {
        slot_usage *usage = usage_of(function, usages, *ir_operand(instruction, i));

        if (usage == NULL || usage->must_stay) {
            continue;
        }
        if (i == 0 && is_plain_access(instruction)) {
            note_access(function, usage, instruction);
        } else {
            usage->must_stay = true;
        }
    }
}

/* A small part's register holds whatever was stored, and each load narrows it. */
static bool rewrite(ir_function *function, slot_usage *usages, ir_instruction *access)
{
    const slot_usage *usage = usage_of(function, usages, access->a);

    if (usage == NULL || usage->must_stay) {
        return false;
    }

    slot_part *part =
        overlapping_part(usage, ir_value_at(function, access->a)->constant.I64, access->memory);
    if (part->home == 0) {
        part->home = ir_register(function, memory_value_type(part->memory));
    }
    if (access->operation == IR_STORE) {
        access->result = part->home;
        ir_become_move(access, access->c);
    } else {
        ir_replace(access, (ir_instruction){.operation = (uint8_t)memory_extension(access->memory),
                                            .result = access->result,
                                            .a = part->home});
    }
    return true;
}

bool ir_promote_slots(ir_function *function)
{
    slot_usage *usages =
        function->slots.count != 0 ? IR_ARRAY(function, slot_usage, function->slots.count) : NULL;
    bool has_promoted = false;

    if (usages == NULL) {
        return false;
    }
    for (size_t i = 0; i < function->slots.count; i++) {
        usages[i].must_stay = function->slots.items[i].is_fixed;
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        slot_usage *usage = usage_of(function, usages, function->parameters.items[i].value);

        if (usage != NULL) {
            usage->must_stay = true;
        }
    }
    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->code.count; i++) {
            survey(function, usages, &block->code.items[i]);
        }
    }
    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->code.count; i++) {
            has_promoted |= rewrite(function, usages, &block->code.items[i]);
        }
    }
    return has_promoted;
}
