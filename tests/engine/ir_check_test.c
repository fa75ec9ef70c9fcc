/* The IR's checker accepts a sound function, and names each kind of fault. */
#include "ir/passes.h"
#include "unit_test.h"

/* One block, of which each test spoils a part:
 *
 *   number = MOVE 1
 *   RETURN number */
typedef struct {
    arena memory;
    ir_function function;
    ir_block *block;
    ir_ref number;
    ir_ref real;
    ir_ref word;
    ir_ref object;
    ir_ref one;
} sample;

static const ir_origin somewhere = {.il_offset = 0, .inlining = 1};

static int make_sample(void **state)
{
    static runtime_method method;
    static sample made;
    ir_function *function = &made.function;

    made = (sample){0};
    assert_true(ir_function_init(function, &made.memory, &method));
    while (function->inlinings.count <= somewhere.inlining) {
        assert_true(VECTOR_PUSH(&made.memory, &function->inlinings, (ir_inlining){0}));
    }
    function->result_type = IR_I32;
    made.block = function->entry;
    made.number = ir_register(function, IR_I32);
    made.real = ir_register(function, IR_F64);
    made.word = ir_register(function, IR_POINTER);
    made.object = ir_register(function, IR_REF);
    made.one = ir_integer(function, IR_I32, 1);
    ir_append(function, made.block,
              (ir_instruction){
                  .operation = IR_MOVE, .result = made.number, .a = made.one, .origin = somewhere});
    ir_append(function, made.block,
              (ir_instruction){.operation = IR_RETURN, .a = made.number, .origin = somewhere});
    assert_true(VECTOR_PUSH(&made.memory, &function->blocks, made.block));
    *state = &made;
    return 0;
}

static int release_sample(void **state)
{
    arena_destroy(&((sample *)*state)->memory);
    return 0;
}

static void expect_fault(const sample *s, const char *text)
{
    clr_error error;

    assert_int_equal(ir_check(&s->function, &error), CLR_BAD_INPUT);
    if (strstr(error.message, text) == NULL) {
        fail_msg("'%s' lacks '%s'", error.message, text);
    }
}

/* These two put an instruction first in the block. */
static void refuses(sample *s, const char *text, ir_instruction instruction)
{
    ir_replace(&s->block->code.items[0], instruction);
    expect_fault(s, text);
}

static void accepts(sample *s, ir_instruction instruction)
{
    ir_replace(&s->block->code.items[0], instruction);
    assert_int_equal(ir_check(&s->function, NULL), CLR_OK);
}

#define INSTRUCTION(name, ...) ((ir_instruction){.operation = IR_##name, __VA_ARGS__})

static const char wrong_type[] = "an operand has the wrong type";

static void operands_must_exist(void **state)
{
    sample *s = *state;
    const ir_ref unknown = (ir_ref)s->function.values.count;

    accepts(s, INSTRUCTION(MOVE, .result = s->number, .a = s->one));
    refuses(s, "b0, instruction 0, MOVE: an operand is not one of the function's values",
            INSTRUCTION(MOVE, .result = s->number, .a = unknown));
    refuses(s, "not one of the function's values",
            INSTRUCTION(MOVE, .result = unknown, .a = s->one));
    refuses(s, "its result is not a register", INSTRUCTION(MOVE, .result = s->one, .a = s->number));
}

static void operands_must_suit_their_row(void **state)
{
    sample *s = *state;

    accepts(s, INSTRUCTION(ADD_I32, .result = s->number, .a = s->number, .b = s->one));
    refuses(s, wrong_type, INSTRUCTION(ADD_I32, .result = s->number, .a = s->real, .b = s->one));
    refuses(s, wrong_type, INSTRUCTION(ADD_I32, .result = s->real, .a = s->one, .b = s->one));
    refuses(s, wrong_type, INSTRUCTION(ADD_I32, .result = s->number, .a = s->one));
    refuses(s, wrong_type, INSTRUCTION(FENCE, .a = s->one));
    refuses(s, wrong_type, INSTRUCTION(MOVE, .result = s->number));
    refuses(s, wrong_type, INSTRUCTION(BOUNDS, .a = s->object, .b = s->real));
    refuses(s, wrong_type, INSTRUCTION(KEEP_ALIVE, .a = s->real));
    refuses(s, wrong_type, INSTRUCTION(ADDRESS, .result = s->word, .a = s->word, .b = s->real));
    refuses(s, wrong_type, INSTRUCTION(INITIALISE, .a = s->word));
}

static void operands_must_agree(void **state)
{
    sample *s = *state;

    refuses(s, wrong_type, INSTRUCTION(MOVE, .result = s->real, .a = s->one));
    refuses(s, wrong_type, INSTRUCTION(CHECK, .a = s->real, .b = s->one));
    refuses(s, wrong_type, INSTRUCTION(STORE, .memory = MEMORY_F64, .a = s->word, .c = s->one));
    refuses(s, wrong_type,
            INSTRUCTION(EXCHANGE, .memory = MEMORY_I32, .result = s->number, .a = s->word,
                        .b = s->real));
    accepts(s, INSTRUCTION(EXCHANGE, .memory = MEMORY_I32, .result = s->number, .a = s->word,
                           .b = s->one));
    s->function.result_type = IR_F64;
    expect_fault(s, "instruction 1, RETURN: an operand has the wrong type");
}

static void references_stay_in_sight(void **state)
{
    sample *s = *state;
    const ir_ref slot = ir_new_slot(&s->function, sizeof(void *));
    const ir_ref null = ir_integer(&s->function, IR_POINTER, 0);

    accepts(s, INSTRUCTION(LOAD, .memory = MEMORY_REF, .result = s->object, .a = s->object));
    refuses(s, wrong_type,
            INSTRUCTION(LOAD, .memory = MEMORY_REF, .result = s->word, .a = s->object));
    accepts(s, INSTRUCTION(STORE_REF, .memory = MEMORY_REF, .a = s->object, .c = s->object));
    refuses(s, wrong_type,
            INSTRUCTION(STORE_REF, .memory = MEMORY_REF, .a = s->object, .c = s->word));
    accepts(s, INSTRUCTION(STORE, .memory = MEMORY_REF, .a = slot, .c = s->object));
    accepts(s, INSTRUCTION(STORE, .memory = MEMORY_REF, .a = s->object, .c = null));
    refuses(s, "only STORE_REF may do",
            INSTRUCTION(STORE, .memory = MEMORY_REF, .a = s->object, .c = s->object));
}

static void calls_are_described(void **state)
{
    sample *s = *state;
    ir_call *call = ir_allocate(&s->function, 1, sizeof *call + sizeof(ir_argument));

    call->result_type = IR_I32;
    call->count = 1;
    call->arguments[0].value = s->one;
    accepts(s, INSTRUCTION(CALL, .result = s->number, .call = call));
    refuses(s, wrong_type, INSTRUCTION(CALL, .result = s->real, .call = call));
    refuses(s, "has an ir_call", INSTRUCTION(CALL, .result = s->number));
    refuses(s, "has an ir_call", INSTRUCTION(FENCE, .call = call));
    call->arguments[0].value = (ir_ref)s->function.values.count;
    refuses(s, "not one of the function's values", INSTRUCTION(CALL, .call = call));
}

static void instructions_keep_their_origin(void **state)
{
    sample *s = *state;

    s->block->code.items[0].origin.inlining = 0;
    expect_fault(s, "lost its place in the IL");
    s->block->code.items[0].origin.inlining = (uint32_t)s->function.inlinings.count;
    expect_fault(s, "lost its place in the IL");
}

static void a_block_ends_once(void **state)
{
    sample *s = *state;

    s->block->code.count = 1;
    expect_fault(s, "b0: its last instruction, and no other, must end it");
    s->block->code.count = 2;
    refuses(s, "and no other, must end it", INSTRUCTION(RETURN, .a = s->one));
    s->block->code.count = 0;
    expect_fault(s, "do not suit its last instruction");
}

static void successors_suit_the_ending(void **state)
{
    static const char unsuited[] = "its successors do not suit its last instruction";
    sample *s = *state;

    ir_set_successors(&s->function, s->block, &s->block, 1);
    expect_fault(s, unsuited);
    ir_replace(ir_last(s->block), INSTRUCTION(BRANCH, .a = s->number, .b = s->one));
    expect_fault(s, unsuited);
    ir_replace(ir_last(s->block), INSTRUCTION(JUMP, .a = 0));
    assert_int_equal(ir_check(&s->function, NULL), CLR_OK);
    s->block->successor_count = 0;
    expect_fault(s, unsuited);
    ir_replace(ir_last(s->block), INSTRUCTION(SWITCH, .a = s->number));
    expect_fault(s, unsuited);
}

static void edges_stay_in_the_function(void **state)
{
    static const char unlisted[] = "is not among the function's blocks";
    sample *s = *state;
    ir_block stray = {0};

    s->block->handler = &stray;
    expect_fault(s, unlisted);
    s->block->handler = NULL;
    s->block->index = 1;
    expect_fault(s, unlisted);
    s->block->index = 0;
    ir_replace(ir_last(s->block), INSTRUCTION(JUMP, .a = 0));
    ir_set_successors(&s->function, s->block, (ir_block *[]){&stray}, 1);
    expect_fault(s, unlisted);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, make_sample, release_sample)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(operands_must_exist),        TEST(operands_must_suit_their_row),
        TEST(operands_must_agree),        TEST(references_stay_in_sight),
        TEST(calls_are_described),        TEST(instructions_keep_their_origin),
        TEST(a_block_ends_once),          TEST(successors_suit_the_ending),
        TEST(edges_stay_in_the_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
