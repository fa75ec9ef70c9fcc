/* The IR: what every back end is given in place of IL.
 *
 * A function is blocks of three-address instructions over numbered values. Registers may be
 * assigned more than once. Structs and variables whose address is taken live in slots of the frame.
 * No constant is an address. A symbol names a type, member or string, so a native image can find
 * the same thing in another process.
 *
 * An instruction that throws leaves its result unassigned, and goes to its block's handler with the
 * exception pending. With no handler, the function notes its frame in the trace and returns. */
#ifndef IR_IR_H
#define IR_IR_H

#include "ir/helpers.h"
#include "ir/shape.h"
#include "runtime/exception.h"
#include "runtime/method.h"

/* An index into a function's values. 0 is none. */
typedef uint32_t ir_ref;

typedef enum {
    IR_NO_VALUE,
    IR_REGISTER,
    IR_CONSTANT,
    IR_SLOT,   /* The address of a slot, plus an offset. */
    IR_SYMBOL, /* Is never zero. */
    IR_THREAD,
} ir_value_kind;

typedef enum {
    SYMBOL_TYPE, /* The cli_type, for this and the next four. */
    SYMBOL_CLASS,
    SYMBOL_TYPE_STATE,
    SYMBOL_TYPE_OBJECT,
    SYMBOL_TYPE_SELECTOR,
    SYMBOL_CODE,   /* A runtime_method. */
    SYMBOL_METHOD, /* The cli_method, for this and the next. */
    SYMBOL_METHOD_SELECTOR,
    SYMBOL_FIELD, /* The cli_field, for this and the next. */
    SYMBOL_STATIC,
    SYMBOL_STRING,      /* A cli_module and a token. */
    SYMBOL_TEXT,        /* A C string that the domain owns. */
    SYMBOL_NATIVE_CALL, /* A native_function. */
    SYMBOL_KIND_COUNT,
} ir_symbol_kind;

typedef struct {
    uint8_t kind;    /* An ir_value_kind. */
    uint8_t type;    /* An ir_type. */
    uint8_t symbol;  /* An ir_symbol_kind. */
    uint32_t number; /* A slot's index, or a string's token. */
    union {
        ir_cell constant; /* An I32 is sign-extended. Also the offset into a slot. */
        void *subject;    /* Of a symbol. */
    };
    uintptr_t binding; /* What a symbol stands for in this domain. The importer finds it. */
} ir_value;

typedef struct {
    uint32_t size;
    bool is_fixed; /* It stays in memory, whatever uses it. */
    bool is_used;  /* Valid after ir_optimise. */
} ir_slot;

/* A scalar, or the address of a struct that is passed by value. */
typedef struct {
    ir_ref value;
    const value_shape *shape;
} ir_argument;

typedef enum {
    CALL_DIRECT,   /* method. */
    CALL_INDIRECT, /* The runtime_method in a. */
    CALL_INTERNAL, /* The C function bound to method. A small result is not extended. */
    CALL_HELPER,   /* helper. */
} ir_call_kind;

/* The thread is an implied first argument. A struct result is written at c. */
typedef struct {
    ir_call_kind kind;
    runtime_method *method;
    helper_id helper;
    ir_type result_type;
    const value_shape *result_shape;
    uint32_t count;
    ir_argument arguments[];
} ir_call;

#define IL_OFFSET_NONE UINT32_MAX

/* The IL instruction that something was made for. A prologue, and a body that the engine makes up,
 * have IL_OFFSET_NONE. */
typedef struct {
    uint32_t il_offset;
    uint32_t inlining; /* An index into the function's inlinings, from 1. */
} ir_origin;

/* One copy of a method's body in a function. The first is the function's own, whose call has the
 * inlining 0. Following call from any other gives its chain of callers. */
typedef struct {
    cli_method *method;
    ir_origin call;
} ir_inlining;

typedef struct {
    uint8_t operation; /* An ir_operation. */
    union {
        uint8_t condition; /* An ir_condition. */
        uint8_t memory;    /* A memory_type. */
    };
    union {
        uint8_t fault; /* A fault_kind. */
        uint8_t shift;
    };
    union {
        bool is_invariant;    /* A load that gives the same value whenever it runs. */
        bool cannot_overflow; /* An addition. */
    };
    ir_ref result;
    ir_ref a;
    ir_ref b;
    ir_ref c;
    int32_t offset;
    ir_origin origin;
    ir_call *call;
} ir_instruction;

typedef struct ir_block ir_block;

struct ir_block {
    VECTOR(ir_instruction) code;
    ir_block **successors;
    uint32_t successor_count;
    ir_block *handler;
    ir_block *next; /* In the order in which the code is laid out. */
    bool is_cold;

    /* Valid after ir_tidy_flow, which also drops the handler of a block that cannot throw. */
    uint32_t index;
    uint32_t predecessor_count; /* The entry, and each block that it handles, count as two. */
    uint32_t loop_depth;
    bool can_throw;
};

typedef struct {
    arena *memory;
    runtime_method *method;
    VECTOR(ir_value) values;
    VECTOR(ir_slot) slots;
    VECTOR(ir_inlining) inlinings;
    VECTOR(ir_argument) parameters; /* A register, or the slot that a struct arrives in. */
    ir_type result_type;
    const value_shape *result_shape;
    ir_block *entry;
    VECTOR(ir_block *) blocks; /* By index. */
    ir_ref thread;
    bool is_draft; /* It is made with the least effort. */
    bool has_loop; /* Valid after ir_tidy_flow. */

    /* For a native image. A partial function leaves out something that could not be found. */
    VECTOR(cli_method *) virtual_calls;
    bool is_partial;
    bool seeks_caller; /* It walks the stack from its own frame, so C must not inline it. */

    /* Running out of memory is sticky: building goes on harmlessly, and the result is dropped. */
    bool has_failed;
    ir_block spare_block;
    ir_ref *shared; /* A hash table of the values that are not registers, each made once. */
    uint32_t shared_count;
    uint32_t shared_capacity;
} ir_function;

bool ir_function_init(ir_function *function, arena *memory, runtime_method *method);

/* Returns zeroed memory for a pass, or NULL with the function marked as failed. */
void *ir_allocate(ir_function *function, size_t count, size_t size);
#define IR_ARRAY(function, type, count) ((type *)ir_allocate(function, count, sizeof(type)))

ir_ref ir_register(ir_function *function, ir_type type);
ir_ref ir_constant(ir_function *function, ir_type type, ir_cell value);
ir_ref ir_integer(ir_function *function, ir_type type, int64_t value);
ir_ref ir_symbol(ir_function *function, ir_symbol_kind kind, void *subject, uint32_t number);
ir_ref ir_slot_address(ir_function *function, uint32_t slot, int64_t offset);

/* Returns the address of a new slot. */
ir_ref ir_new_slot(ir_function *function, uint32_t size);

/* Makes a block that is laid out after another, and has the same handler. */
ir_block *ir_new_block(ir_function *function, ir_block *after);
void ir_append(ir_function *function, ir_block *block, ir_instruction instruction);
void ir_set_successors(ir_function *function, ir_block *block, ir_block *const *successors,
                       uint32_t count);

static inline const ir_value *ir_value_at(const ir_function *function, ir_ref ref)
{
    return &function->values.items[ref];
}

static inline ir_type ir_type_of(const ir_function *function, ir_ref ref)
{
    return (ir_type)ir_value_at(function, ref)->type;
}

/* Returns that type as a processor sees it, for which a reference is an integer. */
static inline ir_type ir_machine_type_of(const ir_function *function, ir_ref ref)
{
    return ir_machine_type(ir_type_of(function, ref));
}

static inline bool ir_is(const ir_function *function, ir_ref ref, ir_value_kind kind)
{
    return ir_value_at(function, ref)->kind == kind;
}

/* Says whether ref is an integer constant, and gives it. */
static inline bool ir_is_integer(const ir_function *function, ir_ref ref, int64_t *out)
{
    const ir_value *value = ir_value_at(function, ref);

    *out = value->constant.I64;
    return value->kind == IR_CONSTANT && !ir_type_is_float(value->type);
}

static inline bool ir_equals(const ir_function *function, ir_ref ref, int64_t number)
{
    int64_t actual = 0;

    return ir_is_integer(function, ref, &actual) && actual == number;
}

static inline ir_instruction *ir_last(const ir_block *block)
{
    return &block->code.items[block->code.count - 1];
}

/* The values that an instruction reads. Some may be 0. */
static inline uint32_t ir_operand_count(const ir_instruction *instruction)
{
    return 3 + (instruction->call != NULL ? instruction->call->count : 0);
}

static inline ir_ref *ir_operand(ir_instruction *instruction, uint32_t index)
{
    if (index >= 3) {
        return &instruction->call->arguments[index - 3].value;
    }
    return index == 0 ? &instruction->a : index == 1 ? &instruction->b : &instruction->c;
}

/* Puts another instruction in this one's place, for the same IL. */
static inline void ir_replace(ir_instruction *instruction, ir_instruction replacement)
{
    replacement.origin = instruction->origin;
    *instruction = replacement;
}

static inline void ir_remove(ir_instruction *instruction)
{
    ir_replace(instruction, (ir_instruction){.operation = IR_NOTHING});
}

static inline void ir_become_move(ir_instruction *instruction, ir_ref value)
{
    ir_replace(instruction,
               (ir_instruction){.operation = IR_MOVE, .result = instruction->result, .a = value});
}

/* Says whether value may take the place of a register of that type. An integer may not take a
 * reference's, since the collector would lose sight of the object. */
static inline bool ir_can_stand_for(const ir_function *function, ir_ref value, ir_type type)
{
    const ir_type own = ir_type_of(function, value);

    return own == type || own == IR_REF || !ir_type_is_traced(type) ||
           !ir_is(function, value, IR_REGISTER);
}

/* Says whether a store of a reference matters to neither the collector nor another thread. */
static inline bool ir_store_is_private(const ir_function *function, const ir_instruction *store)
{
    return ir_is(function, store->a, IR_SLOT) || ir_equals(function, store->c, 0);
}

/* Such an operation needs the write barrier, as STORE_REF does. */
static inline bool ir_is_atomic_on_reference(const ir_instruction *instruction)
{
    return ir_has(instruction->operation, IS_ATOMIC) && instruction->memory == MEMORY_REF;
}

/* Says whether a STORE_REF is into the object that its operand a refers to. The barrier can then
 * test that object's age, where it would otherwise have to log the store. */
static inline bool ir_store_has_holder(const ir_function *function, const ir_instruction *store)
{
    return ir_is(function, store->a, IR_REGISTER) && ir_type_of(function, store->a) == IR_REF;
}

static inline bool ir_can_throw(const ir_instruction *instruction)
{
    if (instruction->call != NULL && instruction->call->kind == CALL_HELPER) {
        return helper_can_throw(instruction->call->helper);
    }
    return ir_has(instruction->operation, MAY_THROW);
}

/* Rewrites an instruction as something simpler, as far as its own operands allow: a MOVE of the
 * answer, NOTHING for a check that passes. A BRANCH is only put in its usual form. */
void ir_simplify(ir_function *function, ir_instruction *instruction);

/* Says whether the outcome of a comparison is known, and gives it. */
bool ir_decide(const ir_function *function, ir_condition condition, ir_ref a, ir_ref b, bool *out);

/* Gives what a symbol stands for in its domain. Needs the domain's lock. */
clr_status ir_bind_symbol(const ir_value *symbol, uintptr_t *out, clr_error *error);

/* Translates a method in any role. Whatever is wrong with the method, other than its signature,
 * becomes an exception at the place where it matters. This is the only stage that asks the type
 * system anything, and so the only one that needs the domain's lock. */
clr_status ir_import(arena *memory, runtime_method *method, bool is_draft, ir_function *function,
                     clr_error *error);

/* Needs the domain's lock. */
void ir_dump(buffer *output, ir_function *function);

/* Appends the method's name, and its role if it has a special one. */
void describe_runtime_method(buffer *output, const runtime_method *method);

#endif
