/* The importer turns IL into IR by running it on a stack of descriptions.
 *
 * It follows only the paths that it cannot rule out, and inlines as it goes. Failure is sticky:
 * once an instruction has failed, the functions here give harmless dummies, and import_block then
 * replaces all that the instruction made with a throw. */
#ifndef IR_IMPORT_IMPORTER_H
#define IR_IMPORT_IMPORTER_H

#include "il/opcode.h"
#include "ir/import/summary.h"
#include "ir/ir.h"
#include "runtime/domain.h"

/* The types of ECMA-335 I.12.3.2.1. Where two meet, the later of a family wins. */
typedef enum {
    STACK_INT32,
    STACK_INT64,
    STACK_NATIVE,
    STACK_BY_REF,
    STACK_OBJECT,
    STACK_FLOAT32,
    STACK_FLOAT64,
    STACK_STRUCT, /* The value is the address of a slot that nothing else uses. */
} stack_kind;

typedef struct {
    ir_ref value;
    stack_kind kind;
    cli_type *type; /* Always for a struct or a box; otherwise if it is known. */
    bool is_exact;  /* The object, unless it is null, has exactly that type. */
    bool is_non_null;
    bool is_unmade_box; /* value is still the value; the box is made only if it is needed. */
} stack_entry;

typedef struct {
    cli_type *type;
    ir_ref home;   /* A register, or an address. */
    ir_ref keeper; /* If not 0, a slot that holds a copy for the collector to see. */
    bool is_in_memory;
    bool is_stored_once;
    bool is_alias;     /* An inlined method's argument that it never changes. */
    stack_entry known; /* The alias, or what the one store put there. */
} variable;

/* base + (index << shift) + offset. */
typedef struct {
    ir_ref base;
    ir_ref index;
    uint8_t shift;
    int32_t offset;
} place;

/* An edge that carries values. Its block is ended when all such edges are known. */
typedef struct {
    ir_block *block;
    stack_entry *entries;
} arrival;

/* Where edges meet: a block of IL, or the return from an inlined method. */
typedef struct {
    ir_block *block;
    VECTOR(arrival) arrivals;
    stack_entry *entries; /* After the merge. */
    uint32_t depth;
    uint32_t offset; /* Of a block of IL. */
    bool is_reached;
    bool is_merged;
} junction;

/* A method whose IL is being read: the function's own, or one inlined into it. */
typedef struct import_frame {
    struct import_frame *caller;
    cli_method *method;
    cli_module *module;
    generic_context context;
    const method_summary *summary;
    variable *arguments;
    variable *locals;
    uint32_t argument_count;
    uint32_t local_count;
    junction *junctions; /* One for each of the summary's blocks. */
    junction exit;
    size_t stack_base;
    uint32_t depth;
    uint32_t next_junction; /* None before it is waiting. */
    bool is_call_in_loop;
    bool is_in_loop;
    il_instruction instruction;
    ir_origin origin; /* For what is emitted now. */

    /* The prefixes of the instruction. */
    cli_type *constraint;
    bool is_volatile;
    bool is_tail;
    bool is_read_only;
} import_frame;

/* One exception clause of the function's own method. */
typedef struct {
    ir_block *landing; /* Where an exception from its try block goes. */
    ir_ref exception;  /* What a catch block caught. */
    ir_ref route;      /* Which continuation a finally block goes on to. */
    VECTOR(ir_block *) continuations;
    VECTOR(ir_block *) endings;
} region;

/* An edge that comes backwards may bring a wider kind than its junction was given: a native int
 * where an int32 came first, or a float64 where a float32 did. The code after the junction has been
 * imported by then, so the importer notes the place here and the function is imported again. */
typedef struct {
    hash_map kinds; /* From a method, an offset and a stack position to a stack_kind. */
    bool has_grown;
} stack_widenings;

typedef struct {
    ir_function *function;
    stack_widenings *widenings;
    clr_domain *domain;
    type_system *types;
    import_frame *frame;
    ir_block *block; /* NULL after the end of a block. */
    VECTOR(stack_entry) stack;
    uint32_t inlined_size;

    region *regions;
    ir_block *last_landing; /* For exceptions outside any try block; may be NULL. */
    ir_ref record;          /* The address of the handler_record, if there is one. */
    ir_ref monitor;         /* What a synchronized method locks. */
    ir_ref was_tail_called;
    ir_ref argument_list;

    bool has_failed;
    fault_kind fault;
    const char *message;
    clr_error error;
} importer;

/* emit.c: failure. succeeds takes the status of a call that was given im->error. */
bool succeeds(importer *im, clr_status status);
void import_fail(importer *im, fault_kind fault, const char *format, ...) PRINTF_LIKE(3, 4);
void import_invalid(importer *im, const char *cause);

/* Fails unless the domain lets the method run. */
bool is_admitted(importer *im, cli_method *method);

/* Drops what was emitted after the first count instructions of block, and throws there instead. */
void emit_failure(importer *im, ir_block *block, size_t count);

/* emit.c: instructions. emit gives the result, which has type, or what it simplifies to. */
ir_ref emit(importer *im, ir_type type, ir_instruction instruction);
void emit_effect(importer *im, ir_instruction instruction);
ir_ref emit_arithmetic(importer *im, ir_operation operation, ir_ref a, ir_ref b);
void emit_move(importer *im, ir_ref target, ir_ref value);
void emit_check(importer *im, ir_condition condition, ir_ref a, ir_ref b, fault_kind fault);
ir_ref emit_helper(importer *im, helper_id helper, ir_ref a, ir_ref b, ir_ref c);
ir_call *new_call(importer *im, ir_call_kind kind, uint32_t count);
ir_ref integer(importer *im, int32_t value);
ir_ref native_integer(importer *im, int64_t value);
ir_ref symbol(importer *im, ir_symbol_kind kind, void *subject);
ir_ref checked_symbol(importer *im, ir_ref ref);
ir_ref code_symbol(importer *im, cli_method *method, method_role role);
void emit_initialise(importer *im, cli_type *type);

/* emit.c: blocks. The last three end the current one. */
ir_block *new_block(importer *im);
ir_block *new_cold_block(importer *im);
void emit_jump(importer *im, ir_block *target);
void emit_branch(importer *im, ir_condition condition, ir_ref a, ir_ref b, ir_block *yes,
                 ir_block *no);
void emit_unwind(importer *im);

/* values.c: memory. */
ir_ref emit_load(importer *im, memory_type type, place from);
ir_ref emit_invariant_load(importer *im, ir_ref base, size_t offset); /* Of a native pointer. */
void emit_store(importer *im, memory_type type, place to, ir_ref value);
ir_ref emit_address(importer *im, place where);
stack_entry load_value(importer *im, cli_type *type, place from);
void store_value(importer *im, cli_type *type, place to, stack_entry entry);
void store_zero(importer *im, cli_type *type, place to);

static inline place place_at(ir_ref base, size_t offset)
{
    return (place){.base = base, .offset = (int32_t)offset};
}

/* values.c: types. shape_for is for structs. */
const value_shape *shape_for(importer *im, cli_type *type);
uint32_t size_of(importer *im, cli_type *type);
ir_type ir_type_for(const cli_type *type);
ir_type ir_type_for_kind(stack_kind kind);
ir_type machine_type_for_kind(stack_kind kind);
ir_ref new_temporary(importer *im, cli_type *type);
cli_type *simple_type(importer *im, element_type element);
cli_type *core_type(importer *im, const char *name_space, const char *name);
bool type_has_no_subtypes(const cli_type *type);

/* values.c: the stack. pop_entry makes a box that is still unmade, and pop_lazily does not. */
stack_entry entry_for(cli_type *type, ir_ref value);
void push_entry(importer *im, stack_entry entry);
void push_scalar(importer *im, stack_kind kind, ir_ref value);
void push_address(importer *im, ir_ref address);
stack_entry pop_entry(importer *im);
stack_entry pop_lazily(importer *im);
stack_entry materialise(importer *im, stack_entry entry);
stack_entry duplicate(importer *im, stack_entry entry);

/* Converts as a store does (III.1.6). coerce_to also narrows to a small integer's range. A
 * reference that is wanted as a pointer-sized integer stays in its own register. */
ir_ref coerce(importer *im, stack_entry entry, ir_type type);
ir_ref coerce_to(importer *im, stack_entry entry, cli_type *type);

/* Gives an object or address that is about to be used, after a check for null. */
ir_ref dereference(importer *im, stack_entry entry);

/* variables.c. */
bool create_variables(importer *im, const stack_entry *arguments);
void import_variable(importer *im, const il_instruction *instruction);
stack_entry load_variable(importer *im, const variable *source);

/* Follows newobj. A compiler may leave what the source calls a local on the stack, or pop it. */
void keep_new_object(importer *im);

/* Returns the type of a method's parameter, counting "this" and then a vararg method's list. */
uint32_t parameter_count(const cli_signature *form);
cli_type *parameter_type(importer *im, cli_method *method, uint32_t index);

/* control_flow.c. Reads method's IL from the current block. If is_inlined, goes on after it with
 * its result pushed, or with no current block if it never returns. */
void import_body(importer *im, cli_method *method, const stack_entry *arguments, bool is_inlined);
void go_to(importer *im, uint32_t offset);
void emit_return(importer *im, cli_type *type);

/* regions.c: exception clauses, and what else a function must undo as it leaves. */
void open_regions(importer *im);
void enter_region(importer *im, uint32_t offset);
void import_region_exit(importer *im, const il_instruction *instruction);
void close_regions(importer *im);
void emit_frame_exit(importer *im);

/* Each of these imports the instruction if it is of its kind, and says whether it was. */
bool import_numeric(importer *im, const il_instruction *instruction);
bool import_access(importer *im, const il_instruction *instruction);
bool import_object(importer *im, const il_instruction *instruction);
bool import_invocation(importer *im, const il_instruction *instruction);

/* numeric.c: pops two values and gives them one type. */
void pop_comparands(importer *im, ir_ref *a, ir_ref *b);

/* access.c. */
cli_type *token_type(importer *im);
void import_array_method(importer *im, cli_method *method, const stack_entry *arguments);

/* objects.c. */
stack_entry emit_new_object(importer *im, cli_type *type);
stack_entry box_value(importer *im, cli_type *type, stack_entry entry);

/* calls.c. The arguments are on the stack, and the result goes there. */
void import_call(importer *im, cli_method *method, bool is_virtual);
void import_new(importer *im, cli_method *constructor);
void import_plain_call(importer *im, cli_method *method, method_role role);
void push_all(importer *im, const stack_entry *entries, uint32_t count);

/* special_calls.c. */
bool emit_invoked_call(importer *im, runtime_method *callee, const stack_entry *arguments);

/* For a value that C code is about to get, which has no write barrier: see heap_expose. */
void emit_exposure(importer *im, cli_type *type, stack_entry value);
void emit_native_call(importer *im, struct native_function *function, ir_ref address,
                      const cli_signature *form, const stack_entry *arguments);
void emit_tail_call(importer *im, ir_ref callee, const ir_call *call, cli_type *result);
stack_entry pack_variable_arguments(importer *im, const cli_signature *site);

/* inlining.c. */
bool should_inline(importer *im, cli_method *method, const stack_entry *arguments);

/* intrinsics.c. Expands a call of a corlib method, and says whether it did. */
bool import_intrinsic(importer *im, cli_method *method, const stack_entry *arguments);

/* Returns the corlib method that stands for method. */
cli_method *intrinsic_substitute(importer *im, cli_method *method);

#endif
