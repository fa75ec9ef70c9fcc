/* A C statement for each of the IR's instructions. */
#include "ngen/compiler/writer.h"
#include "runtime/class.h"

#define STATEMENT(w, ...)                                                         \
    (buffer_put_text(&(w)->body, "    "), buffer_format(&(w)->body, __VA_ARGS__), \
     buffer_put_char(&(w)->body, '\n'))

static const char *type_text(const c_writer *w, ir_ref ref)
{
    return c_scalar_name(ir_type_of(w->function, ref));
}

/* Returns what goes before a value in order to assign it, or to drop it. */
static const char *into(c_writer *w, ir_ref result)
{
    return result != 0 ? c_format(w, "%s = (%s)", c_value(w, result), type_text(w, result))
                       : "(void)";
}

static const char *test_text(c_writer *w, const ir_instruction *test)
{
    return c_format(w, "%s_%s(%s, %s)", ir_condition_name(test->condition), type_text(w, test->a),
                    c_value(w, test->a), c_value(w, test->b));
}

static const char *address_text(c_writer *w, const ir_instruction *access)
{
    const char *base = c_value(w, access->a);

    if (access->b != 0) {
        base = c_format(w, "PLUS(%s, (uint64_t)%s%s << %u)", base,
                        ir_type_of(w->function, access->b) == IR_I32 ? "(uint32_t)" : "",
                        c_value(w, access->b), access->shift);
    }
    return access->offset != 0 ? c_format(w, "PLUS(%s, %d)", base, access->offset) : base;
}

static void write_fault(c_writer *w, const char *failure, fault_kind fault)
{
    STATEMENT(w, "if (UNLIKELY(%s)) { raise_fault(t, %d); %s }", failure, fault, c_unwind(w));
}

static void write_arithmetic(c_writer *w, const ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;
    const char *name = ir_operations[operation].name;
    const char *a = c_value(w, instruction->a);

    if (ir_has(operation, MAY_THROW)) {
        STATEMENT(w, "{ %s r = 0;", type_text(w, instruction->a));
        write_fault(w, c_format(w, "%s(%s, %s, &r)", name, a, c_value(w, instruction->b)),
                    FAULT_OVERFLOW);
        STATEMENT(w, "%sr; }", into(w, instruction->result));
    } else if (instruction->b == 0) {
        STATEMENT(w, "%s%s(%s);", into(w, instruction->result), name, a);
    } else {
        STATEMENT(w, "%s%s(%s, %s);", into(w, instruction->result), name, a,
                  c_value(w, instruction->b));
    }
}

static bool has_struct(const ir_call *call)
{
    for (uint32_t i = 0; i < call->count; i++) {
        if (call->arguments[i].shape != NULL) {
            return true;
        }
    }
    return call->result_shape != NULL;
}

/* A dropped result has no register to tell its type, so the callee's signature does. */
static ir_type result_type(const c_writer *w, const ir_instruction *instruction)
{
    return instruction->result != 0 ? ir_type_of(w->function, instruction->result)
                                    : instruction->call->result_type;
}

/* The C types of an internal call's structs are known only to its invoker. */
static void write_invocation(c_writer *w, const ir_instruction *instruction)
{
    const ir_call *call = instruction->call;

    STATEMENT(w, "ir_cell cells[%u] = {{0}}; void *a[%u] = {0};", call->count + 1, call->count + 1);
    for (uint32_t i = 0; i < call->count; i++) {
        const ir_ref value = call->arguments[i].value;

        if (call->arguments[i].shape != NULL) {
            STATEMENT(w, "a[%u] = TO(%s);", i, c_value(w, value));
        } else {
            STATEMENT(w, "cells[%u].%s = %s; a[%u] = &cells[%u];", i + 1, type_text(w, value),
                      c_value(w, value), i, i + 1);
        }
    }
    STATEMENT(w,
              "((void (*)(void (*)(void), clr_thread *, void *const *, void "
              "*))(uintptr_t)%s)((void (*)(void))(uintptr_t)%s, t, a, TO(%s));",
              c_symbol(w, SYMBOL_INTERNAL_INVOKER, call->method, 0),
              c_symbol(w, SYMBOL_INTERNAL_CALL, call->method, 0),
              call->result_shape != NULL ? c_value(w, instruction->c) : "AT(cells)");
    if (instruction->result != 0) {
        STATEMENT(w, "%s r = cells[0].%s;", type_text(w, instruction->result),
                  type_text(w, instruction->result));
    }
}

static const char *callee_text(c_writer *w, const ir_instruction *instruction, uint32_t prototype)
{
    image_compiler *c = w->compiler;
    const ir_call *call = instruction->call;
    bool is_new = false;

    if (call->kind == CALL_INTERNAL) {
        return c_format(w, "((f%u *)(uintptr_t)%s)(t", prototype,
                        c_symbol(w, SYMBOL_INTERNAL_CALL, call->method, 0));
    }
    if (call->kind == CALL_INDIRECT) {
        return c_format(w, "call_%u(t, %s", prototype, c_value(w, instruction->a));
    }

    const uint32_t number = want_method(c, call->method);
    if (number == NO_ENTITY) {
        w->is_refused = true;
        return "";
    }
    if (!c->methods.items[number].is_compiled) {
        c->methods.items[number].prototype = prototype;
    }
    c->methods.items[number].is_called = true;
    intern(c, &c->piece.functions, &number, sizeof number, &is_new);
    return c_format(w, "%s(t", function_name(c, w->function->memory, number));
}

static void write_typed_call(c_writer *w, const ir_instruction *instruction)
{
    const ir_call *call = instruction->call;
    const uint32_t number = prototype_for(w->compiler, w->function, result_type(w, instruction),
                                          call->result_shape, call->arguments, call->count);

    if (number == NO_ENTITY) {
        w->is_refused = true;
        return;
    }

    const uint32_t *codes = w->compiler->prototypes.items[number].codes;
    for (uint32_t i = 0; i < call->count; i++) {
        if (call->arguments[i].shape != NULL) {
            STATEMENT(w, "struct s%x a%u = {0}; memcpy(&a%u, TO(%s), %u);", codes[i + 1], i, i,
                      c_value(w, call->arguments[i].value), call->arguments[i].shape->size);
        }
    }
    buffer_put_text(&w->body, "    ");
    if (codes[0] != IR_VOID) {
        put_c_type(&w->body, codes[0]);
        buffer_put_text(&w->body, " r = ");
    }
    buffer_put_text(&w->body, callee_text(w, instruction, number));
    for (uint32_t i = 0; i < call->count; i++) {
        buffer_format(&w->body, ", %s",
                      call->arguments[i].shape != NULL ? c_format(w, "a%u", i)
                                                       : c_value(w, call->arguments[i].value));
    }
    buffer_put_text(&w->body, ");\n");
    if (call->result_shape != NULL) {
        STATEMENT(w, "memcpy(TO(%s), &r, %u);", c_value(w, instruction->c),
                  call->result_shape->size);
    }
}

static void write_call(c_writer *w, const ir_instruction *instruction)
{
    const ir_call *call = instruction->call;

    w->calls_managed_code |= ir_can_throw(instruction);
    STATEMENT(w, "{");
    if (call->kind == CALL_HELPER) {
        STATEMENT(w, "I64 r = HELP(HELPER_%s, %s, %s, %s);", helper_name(call->helper),
                  c_value(w, call->arguments[0].value),
                  c_value(w, call->count > 1 ? call->arguments[1].value : 0),
                  c_value(w, call->count > 2 ? call->arguments[2].value : 0));
    } else if (call->kind == CALL_INTERNAL && has_struct(call)) {
        write_invocation(w, instruction);
    } else {
        write_typed_call(w, instruction);
    }
    if (ir_can_throw(instruction) && instruction[1].operation != IR_UNWIND) {
        STATEMENT(w, "if (UNLIKELY(THROWN)) %s", c_unwind(w));
    }
    STATEMENT(w, "%s%s}", instruction->result != 0 ? into(w, instruction->result) : "",
              instruction->result != 0 ? "r; " : "");
}

static void write_new(c_writer *w, const ir_instruction *instruction)
{
    const runtime_class *class =
        ((const type_state *)((cli_type *)ir_value_at(w->function, instruction->a)->subject)
             ->runtime)
            ->class;
    const char *symbol = c_value(w, instruction->a);

    if (instruction->operation == IR_NEW) {
        STATEMENT(w, "{ I64 r = new_object(t, %s, %u);", symbol, class->size);
    } else {
        STATEMENT(w, "{ I64 r = new_vector(t, %s, %s, %zu, %u);", symbol,
                  c_value(w, instruction->b), array_allocation_size(class, 0), class->element_size);
    }
    STATEMENT(w, "if (UNLIKELY(r == 0)) %s", c_unwind(w));
    STATEMENT(w, "%sr; }", into(w, instruction->result));
}

static void write_return(c_writer *w, ir_ref value)
{
    const ir_function *function = w->function;

    if (function->result_shape == NULL) {
        STATEMENT(w, "return%s%s;", value != 0 ? " " : "", value != 0 ? c_value(w, value) : "");
        return;
    }

    const uint32_t number =
        prototype_for(w->compiler, function, function->result_type, function->result_shape,
                      function->parameters.items, function->parameters.count);
    if (number != NO_ENTITY) {
        STATEMENT(w, "{ struct s%x r = {0}; memcpy(&r, TO(%s), %u); return r; }",
                  w->compiler->prototypes.items[number].codes[0], c_value(w, value),
                  function->result_shape->size);
    }
}

static void write_ending(c_writer *w, const ir_instruction *last)
{
    ir_block *const *successors = w->block->successors;

    if (last->operation == IR_RETURN) {
        write_return(w, last->a);
    } else if (last->operation == IR_UNWIND) {
        STATEMENT(w, "%s", c_unwind(w));
    } else if (last->operation == IR_BRANCH) {
        const bool is_biased = successors[0]->is_cold != successors[1]->is_cold;

        STATEMENT(w, "if (%s(%s)) goto b%u; else goto b%u;",
                  !is_biased               ? ""
                  : successors[0]->is_cold ? "UNLIKELY"
                                           : "LIKELY",
                  test_text(w, last), successors[0]->index, successors[1]->index);
    } else if (last->operation == IR_SWITCH) {
        STATEMENT(w, "switch (%s) {", c_value(w, last->a));
        for (uint32_t i = 1; i < w->block->successor_count; i++) {
            STATEMENT(w, "case %u: goto b%u;", i - 1, successors[i]->index);
        }
        STATEMENT(w, "default: goto b%u; }", successors[0]->index);
    } else {
        STATEMENT(w, "goto b%u;", successors[0]->index);
    }
}

static void write_atomic(c_writer *w, const ir_instruction *atomic)
{
    const char *type = type_text(w, atomic->b);
    const char *place = c_format(w, "(%s *)TO(%s)", type, c_value(w, atomic->a));

    if (ir_is_atomic_on_reference(atomic)) {
        STATEMENT(w, "barrier(t, %s, %s);", c_value(w, atomic->a), c_value(w, atomic->b));
    }
    if (atomic->operation == IR_COMPARE_EXCHANGE) {
        STATEMENT(w, "%s__sync_val_compare_and_swap(%s, %s, %s);", into(w, atomic->result), place,
                  c_value(w, atomic->c), c_value(w, atomic->b));
    } else {
        STATEMENT(w, "%s__atomic_%s(%s, %s, __ATOMIC_SEQ_CST);", into(w, atomic->result),
                  atomic->operation == IR_EXCHANGE ? "exchange_n" : "fetch_add", place,
                  c_value(w, atomic->b));
    }
}

static void write_service(c_writer *w, const ir_instruction *instruction)
{
    const char *a = c_value(w, instruction->a);
    const char *b = c_value(w, instruction->b);

    switch (instruction->operation) {
    case IR_BOUNDS:
        write_fault(w, c_format(w, "UGE_I32(%s, LENGTH(%s))", b, a), FAULT_INDEX_OUT_OF_RANGE);
        break;
    case IR_LOOKUP:
        STATEMENT(w,
                  "{ I64 r = 0; if (UNLIKELY(!find_cached(%s, %s, &r))) { r = HELP(HELPER_LOOKUP, "
                  "%s, %s, "
                  "0); if (THROWN) %s }",
                  a, b, a, b, c_unwind(w));
        STATEMENT(w, "%sr; }", into(w, instruction->result));
        break;
    case IR_STACK_ALLOCATE:
        STATEMENT(w,
                  "while (UNLIKELY((uint64_t)%s > INT32_MAX || (uintptr_t)__builtin_alloca(1) - "
                  "(uint64_t)%s < STACK_LIMIT)) if (extend_stack(t)) %s",
                  a, a, c_unwind(w));
        STATEMENT(w, "%sAT(__builtin_alloca((size_t)%s + 1));", into(w, instruction->result), a);
        break;
    case IR_POLL:
        STATEMENT(w, "if (UNLIKELY(STACK_LIMIT == UINTPTR_MAX)) { poll(t); %s }", c_unwind(w));
        break;
    case IR_INITIALISE:
        STATEMENT(w, "if (UNLIKELY(ACQUIRE(uint8_t, %s) != %d) && initialise(t, %s)) %s", a,
                  INITIALISATION_DONE, a, c_unwind(w));
        break;
    case IR_COPY:
    case IR_FILL:
        /* C wants valid pointers even when there is nothing to move. */
        STATEMENT(w,
                  instruction->operation == IR_COPY
                      ? "if (%s != 0) memmove(TO(%s), TO(%s), (size_t)%s);"
                      : "if (%s != 0) memset(TO(%s), %s, (size_t)%s);",
                  c_value(w, instruction->c), a, b, c_value(w, instruction->c));
        break;
    case IR_COPY_REFS:
        STATEMENT(w, "HELP(HELPER_COPY_REFS, %s, %s, %s);", a, b, c_value(w, instruction->c));
        break;
    case IR_CLEAR_REFS:
        STATEMENT(w, "HELP(HELPER_CLEAR_REFS, %s, %s, 0);", a, c_value(w, instruction->c));
        break;
    case IR_KEEP_ALIVE:
        STATEMENT(w, "KEEP(%s);", a);
        break;
    default:
        assert(instruction->operation == IR_FENCE || instruction->operation == IR_ORDER);
        STATEMENT(w, "__atomic_thread_fence(%s);",
                  instruction->operation == IR_FENCE ? "__ATOMIC_SEQ_CST" : "__ATOMIC_ACQ_REL");
        break;
    }
}

void write_instruction(c_writer *w, const ir_instruction *instruction)
{
    const ir_operation operation = instruction->operation;
    const ir_ref result = instruction->result;

    if (ir_has(operation, IS_ARITHMETIC)) {
        write_arithmetic(w, instruction);
    } else if (ir_has(operation, ENDS_BLOCK)) {
        write_ending(w, instruction);
    } else if (operation == IR_MOVE || operation == IR_COMPARE) {
        STATEMENT(w, "%s%s;", into(w, result),
                  operation == IR_MOVE ? c_value(w, instruction->a) : test_text(w, instruction));
    } else if (operation == IR_ADDRESS) {
        STATEMENT(w, "%s%s;", into(w, result), address_text(w, instruction));
    } else if (operation == IR_LENGTH) {
        STATEMENT(w, "%sLENGTH(%s);", into(w, result), c_value(w, instruction->a));
    } else if (operation == IR_LOAD) {
        STATEMENT(w, "%sload_%s(%s);", into(w, result), memory_types[instruction->memory].name,
                  address_text(w, instruction));
    } else if (operation == IR_STORE) {
        STATEMENT(w, "store_%s(%s, %s);", memory_types[instruction->memory].name,
                  address_text(w, instruction), c_value(w, instruction->c));
    } else if (operation == IR_STORE_REF && ir_store_has_holder(w->function, instruction)) {
        STATEMENT(w, "store_member(t, %s, %s, %s);", c_value(w, instruction->a),
                  address_text(w, instruction), c_value(w, instruction->c));
    } else if (operation == IR_STORE_REF) {
        STATEMENT(w, "store_reference(t, %s, %s);", address_text(w, instruction),
                  c_value(w, instruction->c));
    } else if (operation == IR_CHECK) {
        write_fault(w, c_format(w, "!%s", test_text(w, instruction)), instruction->fault);
    } else if (operation == IR_CALL) {
        write_call(w, instruction);
    } else if (operation == IR_NEW || operation == IR_NEW_ARRAY) {
        write_new(w, instruction);
    } else if (ir_has(operation, IS_ATOMIC)) {
        write_atomic(w, instruction);
    } else {
        write_service(w, instruction);
    }
}
