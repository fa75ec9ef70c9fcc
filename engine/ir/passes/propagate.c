/* Rewrites each instruction in the light of what is known where it stands. */
#include "ir/passes.h"
#include "ir/passes/facts.h"

enum {
    LARGEST_FOLDED_OFFSET = 1 << 28,
    LARGEST_SHIFT = 3,
};

static const ir_instruction *defined_by(const fact_table *known, ir_ref ref, ir_operation operation)
{
    const ir_instruction *definition = known_definition(known, ref);

    return definition != NULL && definition->operation == operation ? definition : NULL;
}

static void replace_copies(const fact_table *known, ir_instruction *instruction)
{
    for (uint32_t i = 0; i < ir_operand_count(instruction); i++) {
        ir_ref *operand = ir_operand(instruction, i);
        const ir_instruction *copy = *operand != 0 ? defined_by(known, *operand, IR_MOVE) : NULL;

        if (copy != NULL &&
            ir_can_stand_for(known->function, copy->a, ir_type_of(known->function, *operand))) {
            *operand = copy->a;
        }
    }
}

/* A test of a comparison's result becomes that comparison. */
static void fuse_comparison(const fact_table *known, ir_instruction *test)
{
    const ir_instruction *comparison = defined_by(known, test->a, IR_COMPARE);

    if (comparison != NULL && ir_is_equality(test->condition) &&
        ir_equals(known->function, test->b, 0)) {
        const ir_type type = ir_type_of(known->function, comparison->a);

        test->condition = test->condition == IF_NE
                              ? comparison->condition
                              : (uint8_t)ir_negated(comparison->condition, type);
        test->a = comparison->a;
        test->b = comparison->b;
    }
}

/* Says whether the flow of control has changed. */
static bool rewrite_comparison(const fact_table *known, ir_instruction *test)
{
    ir_function *function = known->function;
    bool holds = false;

    fuse_comparison(known, test);
    if (!known_outcome(known, test->condition, test->a, test->b, &holds)) {
        return false;
    }
    if (test->operation == IR_COMPARE) {
        ir_become_move(test, ir_integer(function, IR_I32, holds));
    } else if (test->operation == IR_CHECK && holds) {
        ir_remove(test);
    } else {
        test->a = test->b = ir_integer(function, IR_I32, 0);
        test->condition = holds ? IF_EQ : IF_NE;
    }
    return test->operation == IR_BRANCH;
}

static bool add_offset(ir_instruction *access, int64_t offset)
{
    if (offset < -LARGEST_FOLDED_OFFSET || offset > LARGEST_FOLDED_OFFSET ||
        access->offset < -LARGEST_FOLDED_OFFSET || access->offset > LARGEST_FOLDED_OFFSET) {
        return false;
    }
    access->offset += (int32_t)offset;
    return true;
}

static void fold_base(const fact_table *known, ir_instruction *access)
{
    const ir_instruction *base = known_definition(known, access->a);
    int64_t offset = 0;

    if (base == NULL ||
        !ir_can_stand_for(known->function, base->a, ir_type_of(known->function, access->a))) {
        return;
    }
    if (base->operation == IR_ADDRESS) {
        if ((access->b == 0 || base->b == 0) && add_offset(access, base->offset)) {
            access->a = base->a;
            access->shift = access->b != 0 ? access->shift : base->shift;
            access->b = access->b != 0 ? access->b : base->b;
        }
    } else if (base->operation == ir_form(FAMILY_ADD, IR_POINTER)) {
        if (ir_is_integer(known->function, base->b, &offset)) {
            access->a = add_offset(access, offset) ? base->a : access->a;
        } else if (access->b == 0) {
            access->a = base->a;
            access->b = base->b;
            access->shift = 0;
        }
    }
}

static void fold_index(const fact_table *known, ir_instruction *access)
{
    const ir_instruction *index = known_definition(known, access->b);
    int64_t count = 0;

    if (index != NULL && index->operation == ir_form(FAMILY_SHL, IR_POINTER) &&
        ir_is_integer(known->function, index->b, &count) && count >= 0 &&
        count + access->shift <= LARGEST_SHIFT) {
        access->b = index->a;
        access->shift = (uint8_t)(access->shift + count);
        index = known_definition(known, access->b);
    }
    if (index != NULL &&
        (index->operation == IR_U32_TO_I64 ||
         (index->operation == IR_I32_TO_I64 && known_non_negative(known, index->a)))) {
        access->b = index->a;
    }
}

static void rewrite_access(const fact_table *known, ir_instruction *access)
{
    fold_base(known, access);
    fold_index(known, access);
    ir_simplify(known->function, access);

    const ir_instruction *stored = known_definition(known, access->c);
    const ir_instruction *holder = known_origin(known, access->a);
    memory_type range = MEMORY_I32;
    if (stored != NULL && memory_of_extension(stored->operation, &range) &&
        memory_size(range) >= memory_size(access->memory)) {
        access->c = stored->a;
    }
    if (access->operation == IR_LOAD && access->is_invariant && access->offset == 0 &&
        holder != NULL && (holder->operation == IR_NEW || holder->operation == IR_NEW_ARRAY) &&
        ir_is(known->function, holder->a, IR_SYMBOL)) {
        ir_become_move(access, holder->a);
    }
}

static bool is_already_within(const ir_instruction *origin, memory_type wanted)
{
    memory_type type = MEMORY_I32;

    if (origin->operation == IR_LOAD) {
        type = origin->memory;
    } else {
        memory_of_extension(origin->operation, &type);
    }
    return origin->operation == IR_COMPARE || type == wanted ||
           (type == MEMORY_U8 && wanted != MEMORY_I8);
}

static void rewrite_conversion(const fact_table *known, ir_instruction *conversion)
{
    const ir_operation operation = conversion->operation;
    const ir_instruction *origin = known_origin(known, conversion->a);
    const ir_instruction *inner = known_definition(known, conversion->a);
    const ir_family widening = inner != NULL ? ir_family_of(inner->operation) : FAMILY_NONE;
    memory_type range = MEMORY_I32;

    if (origin != NULL && memory_of_extension(operation, &range) &&
        is_already_within(origin, range)) {
        ir_become_move(conversion, conversion->a);
    } else if (ir_family_of(operation) == FAMILY_NARROW &&
               (widening == FAMILY_WIDEN || widening == FAMILY_WIDEN_UNSIGNED)) {
        ir_become_move(conversion, inner->a);
    }
}

static void rewrite_arithmetic(const fact_table *known, ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;

    if (operation == IR_ADD_I32) {
        instruction->cannot_overflow |= ir_equals(known->function, instruction->b, 1) &&
                                        known_below_highest(known, instruction->a);
    } else if ((operation == IR_DIV_I32 || operation == IR_REM_I32) &&
               known_non_negative(known, instruction->a) &&
               known_non_negative(known, instruction->b)) {
        instruction->operation = operation == IR_DIV_I32 ? IR_UDIV_I32 : IR_UREM_I32;
        ir_simplify(known->function, instruction);
    } else if (ir_has(operation, IS_ARITHMETIC) && instruction->b == 0) {
        rewrite_conversion(known, instruction);
    }
}

static bool rewrite(const fact_table *known, ir_instruction *instruction)
{
    replace_copies(known, instruction);
    ir_simplify(known->function, instruction);
    switch (instruction->operation) {
    case IR_COMPARE:
    case IR_CHECK:
    case IR_BRANCH:
        if (rewrite_comparison(known, instruction)) {
            return true;
        }
        break;
    case IR_SWITCH:
        return ir_is(known->function, instruction->a, IR_CONSTANT);
    case IR_ADDRESS:
    case IR_LOAD:
    case IR_STORE:
    case IR_STORE_REF:
        rewrite_access(known, instruction);
        break;
    case IR_BOUNDS:
        if (known_in_bounds(known, instruction->a, instruction->b)) {
            ir_remove(instruction);
        }
        break;
    default:
        rewrite_arithmetic(known, instruction);
        break;
    }

    const ir_ref earlier = known_result(known, instruction);
    if (earlier != 0) {
        ir_become_move(instruction, earlier);
    }
    if (instruction->operation == IR_MOVE &&
        (instruction->result == 0 || instruction->result == instruction->a)) {
        ir_remove(instruction);
    }
    return false;
}

/* "t = op; x = t" becomes "x = op; t = x" where x is a variable, so that the move dies. */
static void assign_variables_directly(ir_function *function)
{
    uint8_t *counts = IR_ARRAY(function, uint8_t, function->values.count);

    if (counts == NULL) {
        return;
    }
    for (size_t i = 0; i < function->parameters.count; i++) {
        counts[function->parameters.items[i].value] = 1;
    }
    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 0; i < block->code.count; i++) {
            uint8_t *count = &counts[block->code.items[i].result];

            *count = *count == 0 ? 1 : 2;
        }
    }
    for (const ir_block *block = function->entry; block != NULL; block = block->next) {
        for (size_t i = 1; i < block->code.count; i++) {
            ir_instruction *move = &block->code.items[i];

            if (move->operation == IR_MOVE && move[-1].result == move->a && counts[move->a] == 1 &&
                counts[move->result] == 2 &&
                ir_type_of(function, move->a) == ir_type_of(function, move->result)) {
                move[-1].result = move->result;
                move->result = move->a;
                move->a = move[-1].result;
            }
        }
    }
}

bool ir_propagate(ir_function *function, bool finds_signs)
{
    bool has_decided = false;
    fact_table known;

    assign_variables_directly(function);
    if (!facts_init(&known, function)) {
        return false;
    }
    known.is_non_negative = finds_signs ? ir_find_non_negatives(function) : NULL;
    for (uint32_t place = 1; place < known.graph.count; place++) {
        const ir_block *block = known.graph.nodes[place].block;

        facts_enter(&known, place);
        for (size_t i = 0; i < block->code.count; i++) {
            has_decided |= rewrite(&known, &block->code.items[i]);
            facts_learn(&known, &block->code.items[i]);
        }
        facts_leave(&known);
    }
    return has_decided;
}
