/* Turns allocated IR into machine code, one instruction at a time.
 *
 * RAX, R11, XMM14 and XMM15 are never allocated, so every instruction may use them.
 * An I32 in a machine register has zeros above it. An instruction's result may share a register
 * with any of its operands, so each assigns its result last. */
#ifndef JIT_X64_GENERATOR_H
#define JIT_X64_GENERATOR_H

#include "jit/compilation.h"
#include "jit/services.h"
#include "jit/x64/convention.h"

enum {
    INLINE_COPY_LIMIT = 256,
    VECTOR_SIZE = 16,
    MOVE_LIMIT = 16, /* The registers that take arguments, and the callee's. */
};

typedef enum {
    SLOW_PATH_FAULT,
    SLOW_PATH_SERVICE, /* Has a service do the whole instruction. */
    SLOW_PATH_EXTEND_STACK,
    SLOW_PATH_LOG, /* Logs a store into an old object. */
    SLOW_PATH_FLUSH_LOG,
    SLOW_PATH_FIRST_CALL,
    SLOW_PATH_TABLE,
} slow_path_kind;

/* Code that is rarely run, and so follows all the blocks. */
typedef struct {
    slow_path_kind kind;
    fault_kind fault;
    x64_label entry;
    x64_label resume;
    x64_label retry; /* Where to test the next answer of an LOOKUP's chain, or the stack again. */
    const ir_block *block;
    const ir_instruction *instruction;
} slow_path;

/* A constant that follows the code, for an instruction that can take it only from memory. */
typedef struct {
    x64_label label;
    uint64_t bits;
} literal_entry;

typedef struct {
    const jit *heap;
    ir_function *function;
    assembler as;
    const allocation *plan;
    const frame_layout *frame;

    VECTOR(literal_entry) pool;
    x64_label *literals; /* By value. */
    x64_label start;
    x64_label first_block; /* The others follow, by index. */
    x64_label unwind;      /* Leaves with an exception; 0 until something needs it. */
    x64_label overflow;
    x64_label hot; /* Replaces a draft. */
    VECTOR(slow_path) slow_paths;
    uint32_t latest_faults[FAULT_COUNT]; /* Indexes into slow_paths, from 1. */
    const ir_block *block;
    uint32_t instruction_number;
} generator;

typedef struct {
    uint32_t count;
    struct {
        x64_register target;
        x64_register source;
        ir_type type;
    } items[MOVE_LIMIT];
} move_list;

static inline x64_opcode width_of(ir_type type)
{
    return type == IR_I64 || type == IR_F64 ? WIDE : 0;
}

static inline x64_opcode scalar_prefix(ir_type type)
{
    return type == IR_F64 ? PREFIX_F2 : PREFIX_F3;
}

static inline ir_type type_of(const generator *g, ir_ref ref)
{
    return ir_machine_type_of(g->function, ref);
}

/* Returns NO_REGISTER for a value that is not in one. */
static inline x64_register register_of(const generator *g, ir_ref ref)
{
    return ir_is(g->function, ref, IR_THREAD) ? g->frame->thread
                                              : (x64_register)g->plan->intervals[ref].assigned;
}

static inline x64_operand thread_member(const generator *g, size_t offset)
{
    return based(g->frame->thread, (int64_t)offset);
}

static inline x64_label block_label(const generator *g, const ir_block *block)
{
    return g->first_block + block->index;
}

/* operands.c */

/* Says whether ref is a constant or symbol, and gives its bits. */
bool known_bits(generator *g, ir_ref ref, int64_t *out);
bool is_immediate(generator *g, ir_ref ref, int32_t *out);

void load_typed(generator *g, ir_type type, x64_register target, x64_operand source);
void store_typed(generator *g, ir_type type, x64_operand target, x64_register source);
void load_address(generator *g, x64_register target, uintptr_t address);

/* These may change the flags. */
void load_into(generator *g, x64_register target, ir_ref ref);
x64_register in_register(generator *g, ir_ref ref, x64_register scratch);
x64_operand as_operand(generator *g, ir_ref ref, x64_register scratch);

/* Writes a value of any type to memory, through RAX or XMM15. */
void store_value_at(generator *g, x64_operand target, ir_ref ref);

/* Moves a value's bits to or from an integer register. */
void load_bits(generator *g, x64_register target, ir_ref ref);
void assign_bits(generator *g, ir_ref result, x64_register source);

/* Returns the result's register, or scratch if it has none; assign then puts it in its home. */
x64_register register_for(const generator *g, ir_ref result, x64_register scratch);
void assign(generator *g, ir_ref result, x64_register source);

/* Returns the memory that ref points to. */
x64_operand pointee(generator *g, ir_ref ref, int64_t offset, x64_register scratch);

/* Returns 16 aligned bytes, of which the upper half are zeros. */
x64_operand literal(generator *g, uint64_t bits);

/* The moves happen as if all at once. */
void add_move(move_list *moves, x64_register target, x64_register source, ir_type type);
void emit_moves(generator *g, move_list *moves);

/* slow_paths.c */
x64_label handler_label(generator *g, const ir_block *block);
x64_label fault_label(generator *g, fault_kind fault);
void check_for_exception(generator *g, const ir_block *block);
void call_service(generator *g, uint32_t request);

/* Returns the slow path with its entry and resume labels made. */
slow_path add_slow_path(generator *g, slow_path planned, const ir_instruction *instruction);
void emit_service(generator *g, const ir_block *block, const ir_instruction *instruction);
void emit_slow_paths(generator *g);

/* frame.c */
void emit_prologue(generator *g);
void emit_epilogue(generator *g);
void emit_return_value(generator *g, ir_ref value);

/* memory.c */
x64_operand address_of(generator *g, const ir_instruction *access);
void emit_access(generator *g, const ir_instruction *instruction);
void emit_atomic(generator *g, const ir_instruction *instruction);
bool is_inline_block(const ir_function *function, const ir_instruction *instruction);
void emit_block_operation(generator *g, const ir_instruction *instruction);

/* Copies between places that do not overlap. Past INLINE_COPY_LIMIT it needs RAX. */
void emit_copy(generator *g, x64_operand target, x64_operand source, uint32_t size);

/* Moves a struct between the frame and the registers that pass it. Loading needs R11 and XMM15. */
void load_struct(generator *g, const value_shape *shape, const passing *where, x64_operand source);
void store_struct(generator *g, const passing *where, x64_operand target);

/* Returns a struct's place in the frame, to which it is first copied if it is elsewhere. */
x64_operand stage_struct(generator *g, const ir_argument *argument, uint32_t position);

/* barrier.c. The first comes before an instruction that stores a reference. */
void emit_barrier(generator *g, const ir_instruction *store);
void emit_barrier_slow_path(generator *g, const slow_path *path);

void emit_call(generator *g, const ir_instruction *instruction);
void emit_object_operation(generator *g, const ir_instruction *instruction);
void emit_division(generator *g, const ir_instruction *instruction);
void emit_control(generator *g, const ir_instruction *instruction);

/* False, with nothing emitted, leaves the operation to its expression in ir/operations.def. */
bool emit_integer_operation(generator *g, const ir_instruction *instruction);
bool emit_float_operation(generator *g, const ir_instruction *instruction);

/* These are members of jit_target. */
bool emit_function(compilation *unit);
bool add_stubs(jit *heap);
void patch_call(const jit *heap, const uint8_t *call_end, machine_code code);

/* feature is a bit of CPUID leaf 1's ECX. */
bool processor_has(uint32_t feature);

enum {
    FEATURE_SSE4_1 = 1 << 19,
    FEATURE_POPCNT = 1 << 23,
};

#endif
