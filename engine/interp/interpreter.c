/* Runs bytecode. A managed call is a C call, so frames lie on the stack that the collector scans.
 */
#include "interp/interpreter.h"

#include "interp/bytecode.h"
#include "runtime/allocation.h"
#include "runtime/frames.h"
#include "runtime/statics.h"

#define CELL(offset) (*(ir_cell *)(frame + (offset)))
#define GO(distance)            \
    do {                        \
        at += (distance);       \
        goto *labels[at->kind]; \
    } while (0)

/* Takes a pointer that something gave unless it threw. */
#define GIVE_POINTER(expression)          \
    do {                                  \
        void *const given = (expression); \
        if (thread->exception != NULL) {  \
            goto raised;                  \
        }                                 \
        CELL(at->result).pointer = given; \
        GO(1);                            \
    } while (0)

static inline uint8_t *plain_address(uint8_t *frame, const step *at)
{
    return (uint8_t *)((uintptr_t)CELL(at->a).pointer + (uintptr_t)at->constant.I64);
}

static inline uint8_t *indexed_address(uint8_t *frame, const step *at)
{
    const uintptr_t index =
        at->has_wide_index ? (uintptr_t)CELL(at->b).pointer : (uint32_t)CELL(at->b).I32;

    return (uint8_t *)((uintptr_t)plain_address(frame, at) + (index << at->shift));
}

static inline void *new_small_object(clr_thread *thread, runtime_class *class)
{
    return thread_allocate(thread, class->size, class);
}

static inline void *look_up(clr_thread *thread, runtime_class *class, uint32_t selector)
{
    const class_cache_entry *answer = class_find_cached(class, selector);

    return answer != NULL ? answer->value : class_lookup(thread, class, selector);
}

/* Calls an internal call, or a native image's code. */
static ir_cell call_c(clr_thread *thread, const step *at, uint8_t *frame, void **addresses,
                      clr_icall_invoker invoker, clr_icall_function function)
{
    const step_call *call = at->call;
    ir_cell result = {.I64 = 0};

    for (uint32_t i = 0; i < call->count; i++) {
        ir_cell *cell = &CELL(call->arguments[i].cell);

        addresses[i] = call->arguments[i].struct_size != 0 ? cell->pointer : cell;
    }
    invoker(function, thread, addresses, call->has_struct_result ? CELL(at->b).pointer : &result);
    return result;
}

static inline void receive_arguments(const bytecode *code, uint8_t *frame, const uint8_t *source,
                                     const step_argument *arguments)
{
    for (uint32_t i = 0; i < code->parameter_count; i++) {
        const step_argument parameter = code->parameters[i];
        const ir_cell value = *(const ir_cell *)(source + arguments[i].cell);

        if (parameter.struct_size == 0) {
            CELL(parameter.cell) = value;
        } else {
            memcpy(frame + parameter.cell, value.pointer, parameter.struct_size);
        }
    }
}

/* The arguments are cells of source, the caller's frame.
 * NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity) */
static ir_cell run(clr_thread *thread, const bytecode *code, const uint8_t *source,
                   const step_argument *arguments, void *struct_result)
{
    static const void *const labels[STEP_KIND_COUNT] = {
#define STEP(name) &&do_##name,
#include "interp/steps.def"
#undef STEP
#define MEMORY(name, ...) \
    &&load_##name, &&load_indexed_##name, &&store_##name, &&store_indexed_##name,
#include "ir/memory.def"
#undef MEMORY
#define BOTH(name) &&do_##name, &&do_##name##_constant,
#define CONDITION(name, ...) BOTH(name##_I32) BOTH(name##_I64) BOTH(name##_F32) BOTH(name##_F64)
#include "ir/conditions.def"
#undef CONDITION
#define UNARY(name, ...) &&do_##name, &&do_##name,
#define BINARY(name, ...) BOTH(name)
#define CHECKED BINARY
#include "ir/operations.def"
#undef UNARY
#undef BINARY
#undef CHECKED
#undef BOTH
    };
    const step *at = code->steps;
    runtime_method *callee = NULL;
    ir_cell returned = {.I64 = 0};

    while ((uintptr_t)__builtin_frame_address(0) - code->frame_size < thread->stack_limit) {
        if (!thread_extend_stack(thread)) {
            return returned;
        }
    }

    uint8_t *const frame = __builtin_alloca(code->frame_size);
    const managed_frame own = {code->method, (uintptr_t)frame, thread->interpreted_frames};
    thread->interpreted_frames = &own;
    receive_arguments(code, frame, source, arguments);
    GO(0);

/* Does the same with b in a cell, and with b in the step. */
#define BOTH(name, a_type, b_type, statement)        \
    do_##name:                                       \
    {                                                \
        const cell_##a_type a = CELL(at->a).a_type;  \
        const cell_##b_type b = CELL(at->b).b_type;  \
        statement;                                   \
        GO(1);                                       \
    }                                                \
    do_##name##_constant:                            \
    {                                                \
        const cell_##a_type a = CELL(at->a).a_type;  \
        const cell_##b_type b = at->constant.b_type; \
        statement;                                   \
        GO(1);                                       \
    }
#define UNARY(name, family, result_type, a_type, properties, expression) \
    do_##name:                                                           \
    {                                                                    \
        const cell_##a_type a = CELL(at->a).a_type;                      \
        CELL(at->result).result_type = (expression);                     \
        GO(1);                                                           \
    }
#define BINARY(name, family, result_type, a_type, b_type, properties, expression) \
    BOTH(name, a_type, b_type, CELL(at->result).result_type = (expression))
#define CHECKED(name, family, type, properties, exact_type, builtin)                           \
    BOTH(                                                                                      \
        name, type, type, exact_type exact = 0;                                                \
        if (builtin((exact_type)a, (exact_type)b, &exact)) { goto overflow; } CELL(at->result) \
            .type = (cell_##type)exact)
#include "ir/operations.def"
#undef UNARY
#undef BINARY
#undef CHECKED

#define BRANCH(name, type, test) \
    BOTH(                        \
        name##_##type, type, type, if (test) { GO(at->distance); })
#define CONDITION(name, operator, is_unsigned, for_floats, ...)                        \
    BRANCH(name, I32, (is_unsigned) ? (uint32_t)a operator(uint32_t) b : a operator b) \
    BRANCH(name, I64, (is_unsigned) ? (uint64_t)a operator(uint64_t) b : a operator b) \
    BRANCH(name, F32, for_floats)                                                      \
    BRANCH(name, F64, for_floats)
#include "ir/conditions.def"
#undef CONDITION
#undef BRANCH
#undef BOTH

#define LOAD(label, type, member, address)                \
    label : {                                             \
        type value;                                       \
        memcpy(&value, address(frame, at), sizeof value); \
        CELL(at->result).member = (cell_##member)value;   \
        GO(1);                                            \
    }
#define STORE(label, type, member, address)               \
    label : {                                             \
        const type value = (type)CELL(at->result).member; \
        memcpy(address(frame, at), &value, sizeof value); \
        GO(1);                                            \
    }
#define MEMORY(name, type, value_type, member, extension)    \
    LOAD(load_##name, type, member, plain_address)           \
    LOAD(load_indexed_##name, type, member, indexed_address) \
    STORE(store_##name, type, member, plain_address)         \
    STORE(store_indexed_##name, type, member, indexed_address)
#include "ir/memory.def"
#undef MEMORY
#undef LOAD
#undef STORE

#define ATOMICS(type)                                                                     \
    do_EXCHANGE_##type : CELL(at->result).type =                                          \
        atomic_exchange((_Atomic cell_##type *)CELL(at->a).pointer, CELL(at->b).type);    \
    GO(1);                                                                                \
    do_FETCH_ADD_##type : CELL(at->result).type =                                         \
        atomic_fetch_add((_Atomic cell_##type *)CELL(at->a).pointer, CELL(at->b).type);   \
    GO(1);                                                                                \
    do_COMPARE_EXCHANGE_##type:                                                           \
    {                                                                                     \
        cell_##type seen = CELL(at->c).type;                                              \
        atomic_compare_exchange_strong((_Atomic cell_##type *)CELL(at->a).pointer, &seen, \
                                       CELL(at->b).type);                                 \
        CELL(at->result).type = seen;                                                     \
        GO(1);                                                                            \
    }
    ATOMICS(I32)
    ATOMICS(I64)
#undef ATOMICS

do_MOVE:
    CELL(at->result) = CELL(at->a);
    GO(1);
do_CONSTANT:
    CELL(at->result) = at->constant;
    GO(1);
do_FRAME_ADDRESS:
    CELL(at->result).pointer = frame + at->a;
    GO(1);
do_THREAD:
    CELL(at->result).pointer = thread;
    GO(1);
do_ADDRESS:
    CELL(at->result).pointer = plain_address(frame, at);
    GO(1);
do_ADDRESS_INDEXED:
    CELL(at->result).pointer = indexed_address(frame, at);
    GO(1);
do_COPY:
    if (CELL(at->c).pointer != NULL) {
        memmove(CELL(at->a).pointer, CELL(at->b).pointer, (size_t)CELL(at->c).pointer);
    }
    GO(1);
do_FILL:
    if (CELL(at->c).pointer != NULL) {
        memset(CELL(at->a).pointer, CELL(at->b).I32, (size_t)CELL(at->c).pointer);
    }
    GO(1);
do_COPY_REFS:
    heap_copy_references(&thread->mutator, CELL(at->a).pointer, CELL(at->b).pointer,
                         (size_t)CELL(at->c).pointer);
    GO(1);
do_CLEAR_REFS:
    heap_clear_references(&thread->mutator, CELL(at->a).pointer, (size_t)CELL(at->c).pointer);
    GO(1);
do_HEAP_STORE:
    store_reference(thread, plain_address(frame, at), CELL(at->result).pointer);
    GO(1);
do_HEAP_STORE_INDEXED:
    store_reference(thread, indexed_address(frame, at), CELL(at->result).pointer);
    GO(1);
do_BARRIER:
    heap_barrier(&thread->mutator, CELL(at->a).pointer, CELL(at->b).pointer);
    GO(1);
do_FENCE:
    atomic_thread_fence(memory_order_seq_cst);
    GO(1);
do_BOUNDS:
    if ((uint32_t)CELL(at->b).I32 >= (uint32_t)((clr_array *)CELL(at->a).pointer)->length) {
        throw_fault(thread, FAULT_INDEX_OUT_OF_RANGE);
        goto raised;
    }
    GO(1);
do_NEW:
    GIVE_POINTER(new_small_object(thread, CELL(at->a).pointer));
do_NEW_ARRAY:
    GIVE_POINTER(array_new(thread, CELL(at->a).pointer, (intptr_t)CELL(at->b).pointer));
do_LOOKUP:
    GIVE_POINTER(look_up(thread, CELL(at->a).pointer, (uint32_t)CELL(at->b).I32));
do_STACK_ALLOCATE : {
    const size_t size = (size_t)CELL(at->a).pointer;
    const uintptr_t top = (uintptr_t)__builtin_alloca(1);

    while (size > top || top - size < thread->stack_limit) {
        if (!thread_extend_stack(thread)) {
            goto raised;
        }
    }
    CELL(at->result).pointer = __builtin_alloca(size);
    GO(1);
}
do_POLL:
    if (thread->stack_limit == UINTPTR_MAX) {
        thread_poll(thread);
        goto raised;
    }
    GO(1);
do_INITIALISE:
    if (((type_state *)CELL(at->a).pointer)->initialisation != INITIALISATION_DONE &&
        !type_state_initialise(thread, CELL(at->a).pointer)) {
        goto raised;
    }
    GO(1);
do_CALL_INDIRECT:
    callee = CELL(at->a).pointer;
    goto call;
do_CALL_DIRECT:
    callee = at->call->method;
call:
    if (callee->bytecode == NULL) {
        if (!method_prepare(thread, callee)) {
            goto raised;
        }
        if (callee->bytecode == NULL) {
            returned = call_c(thread, at, frame, (void **)(frame + code->address_list),
                              callee->image_invoker, callee->code);
            goto called;
        }
    }
    returned = run(thread, callee->bytecode, frame, at->call->arguments, CELL(at->b).pointer);
    goto called;
do_CALL_INTERNAL:
    returned = call_c(thread, at, frame, (void **)(frame + code->address_list),
                      at->call->method->internal_invoker, at->call->method->internal_call);
    goto called;
do_CALL_HELPER:
    returned.pointer = at->call->helper(thread, CELL(at->call->arguments[0].cell).pointer,
                                        CELL(at->call->arguments[1].cell).pointer,
                                        CELL(at->call->arguments[2].cell).pointer);
    if (at->keeps_exception) {
        CELL(at->result) = returned;
        GO(1);
    }
called:
    if (thread->exception != NULL) {
        goto raised;
    }
    CELL(at->result) = returned;
    GO(1);
do_SWITCH:
    at += (uint32_t)CELL(at->a).I32 < at->b ? 2 + CELL(at->a).I32 : 1;
do_JUMP:
    GO(at->distance);
do_RETURN_STRUCT:
    memcpy(struct_result, CELL(at->a).pointer, at->b);
do_RETURN:
    thread->interpreted_frames = own.outer;
    return CELL(at->a);
overflow:
    throw_fault(thread, FAULT_OVERFLOW);
    goto raised;
do_FAULT:
    throw_fault(thread, (fault_kind)at->a);
do_UNWIND:
raised:
    if (code->handlers != NULL && code->handlers[at - code->steps] != 0) {
        at = code->steps + code->handlers[at - code->steps];
        GO(0);
    }
    exception_note_frame(thread, code->method);
    thread->interpreted_frames = own.outer;
    return (ir_cell){.I64 = 0};
}

ir_cell interpret_with(clr_thread *thread, runtime_method *method, const ir_cell *arguments,
                       void *struct_result)
{
    const bytecode *code = method->bytecode;
    step_argument *in_order = __builtin_alloca((code->parameter_count + 1) * sizeof *in_order);

    for (uint32_t i = 0; i < code->parameter_count; i++) {
        in_order[i].cell = i * (uint32_t)sizeof(ir_cell);
    }
    return run(thread, code, (const uint8_t *)arguments, in_order, struct_result);
}
