/* The simulation of one method's IL (ECMA-335 III.1.8.1.1).
 *
 * The code is cut into blocks. Each block keeps the join of the states that reach it, and runs
 * again when that changes. Every part of a state only ever loses precision, so this ends, and a
 * rule that fails on the way would fail at the end too. */
#ifndef VERIFY_CODE_SIMULATION_H
#define VERIFY_CODE_SIMULATION_H

#include "il/body.h"
#include "il/opcode.h"
#include "verify/contract.h"

enum {
    CODE_SIZE_LIMIT = 1 << 24,
    REGION_DEPTH_LIMIT = 256,
    SLOT_LIMIT = 1 << 22,    /* Stack slots and variables, over all of a method's blocks. */
    WORK_LIMIT = 1 << 28,    /* Instructions run and slots merged, for one method. */
    MERGED_TYPE_LIMIT = 32,  /* Beyond this many, only their common base class is kept. */
    TRACKED_LIMIT = 1 << 12, /* By-ref and by-ref-like variables. */
    LAST_TARGET = 63,        /* This target stands for all later variables too. */
    HISTORY_LENGTH = 8,      /* How far back a pattern of instructions may start. */
    UNTRACKED = -1,
};

typedef enum {
    STACK_INT32,
    STACK_INT64,
    STACK_NATIVE,
    STACK_FLOAT,
    STACK_NULL,
    STACK_OBJECT, /* If its type is a value type or a generic parameter, it is boxed. */
    STACK_VALUE,
    STACK_BY_REF,
} stack_kind;

/* What may be done through a by-ref. A larger value allows less. */
typedef enum {
    WRITE_ANY,
    WRITE_CONTROLLED, /* Only through its type's own fields and methods (III.1.8.1.2.2). */
    WRITE_NONE,       /* C#'s ref readonly. */
} write_right;

/* What is known of a by-ref, or of the references within a by-ref-like value. */
typedef struct {
    uint64_t targets; /* For a by-ref to a by-ref-like value: the tracked variables it may be. */
    lifetime life;
    write_right right;
} provenance;

/* Where a value came from, if a later instruction may need to know. A merge of two forgets it. */
typedef enum {
    ORIGIN_NONE,
    ORIGIN_THIS,           /* Argument 0, in a method that never changes it. */
    ORIGIN_CONSTANT,       /* ldc.i4 */
    ORIGIN_DATA,           /* The address of a field that lies in the image. */
    ORIGIN_METHOD,         /* ldftn */
    ORIGIN_VIRTUAL_METHOD, /* ldvirtftn */
    ORIGIN_BLOCK,          /* localloc. constant is the room that is known to be there. */
    ORIGIN_BLOCK_PART,     /* A place within such a block, likewise. */
} origin_kind;

typedef struct {
    stack_kind kind;
    origin_kind origin;
    cli_type *type; /* Of an OBJECT or a VALUE; what a BY_REF points to. */
    union {
        uintptr_t detail;
        intptr_t constant;
        cli_field *data;
        cli_method *method;
    };
    const type_list *merged; /* If not NULL, an OBJECT is one of these, all assignable to type. */
    provenance source;
} stack_value;

/* A constructor may be reached with its base's both called and not. */
typedef enum {
    THIS_INITIALISED = 1,
    THIS_UNINITIALISED = 2,
} this_state;

typedef struct {
    stack_value *stack;
    uint32_t depth;
    provenance *tracked;
    uint32_t this_states;
} machine_state;

typedef enum {
    REGION_TRY,
    REGION_CATCH, /* Also the handler that follows a filter. */
    REGION_FILTER,
    REGION_FINALLY, /* Also a fault handler. */
} region_kind;

typedef struct region region;

/* Regions nest. Clauses that protect the same range share one try region. */
struct region {
    region_kind kind;
    uint32_t start;
    uint32_t end;
    uint32_t clause; /* A try's first. */
    uint32_t depth;
    bool is_interleaved; /* Within a filter or a finally, which runs amid other code. */
    region *parent;
    region *protected; /* A handler's or a filter's try. */
    region *handlers;  /* A try's first handler or filter; then the next of the same try. */
};

typedef struct {
    uint32_t start;
    const region *within;
    bool is_known_early; /* One forward pass knows its stack (III.1.7.5). */
    bool is_reached;
    bool is_pending;
    machine_state entry;
} block;

/* An argument or a local. */
typedef struct {
    cli_type *type;
    int32_t tracked; /* Its index among the tracked variables, or UNTRACKED. */
} variable;

/* A variable that is a by-ref or by-ref-like, or the caller's value that a by-ref argument points
 * to. For the latter, floor is also the shortest life that may be stored in it. */
typedef struct {
    const cli_type *type;
    bool is_callers;
    provenance floor; /* Holds everywhere: the join of what interleaved code stores. */
} tracked_variable;

enum {
    PREFIX_CONSTRAINED = 1,
    PREFIX_READONLY = 2,
    PREFIX_TAIL = 4,
    PREFIX_UNALIGNED = 8,
    PREFIX_VOLATILE = 16,
};

typedef struct {
    verifier *checker;
    clr_error *error;
    arena memory;
    cli_method *method;
    cli_type *owner;
    cli_module *module;
    generic_context context;
    const contract *terms;
    il_body body;

    variable *arguments; /* this comes first, if there is one. */
    uint32_t argument_count;
    variable *locals;
    uint32_t local_count;
    VECTOR(tracked_variable) tracked;
    bool changes_this;

    uint8_t *marks;     /* For each offset; see blocks.c. */
    uint32_t *block_at; /* For each offset that starts a block, its index. */
    block *blocks;      /* In order, and then one that marks the end of the code. */
    uint32_t block_count;
    uint32_t first_pending;
    uint32_t slot_count;
    uint64_t work;

    const block *current;
    machine_state state;
    bool has_changed_variables; /* Since the handlers were last told. */
    bool has_raised_floor;
    uint32_t offset; /* Of the instruction, with its prefixes. */
    il_instruction instruction;
    il_instruction history[HISTORY_LENGTH]; /* A ring; see instruction_before. */
    uint32_t step_count;                    /* In this block. */
    uint32_t prefixes;
    md_token constraint;
} simulation;

#define FAULT(run, id, ...) REFUSE((run)->checker, id, __VA_ARGS__)

static inline const char *opcode_name(const simulation *run)
{
    return il_opcodes[run->instruction.opcode].name;
}

/* Looks back from the current instruction. Before the start of its block there is only nop. */
static inline const il_instruction *instruction_before(const simulation *run, uint32_t distance)
{
    static const il_instruction nothing = {.opcode = IL_NOP};

    return distance <= MIN_OF(run->step_count, HISTORY_LENGTH)
               ? &run->history[(run->step_count - distance) % HISTORY_LENGTH]
               : &nothing;
}

static inline cli_type *simple_type(const simulation *run, element_type element)
{
    return type_simple(run->checker->system, element);
}

/* flow.c: counts slots that are kept until the method is done, against SLOT_LIMIT. */
clr_status count_slots(simulation *run, size_t count);

/* blocks.c: checks the instruction stream, and cuts it into blocks. */
clr_status find_blocks(simulation *run);
il_opcode opcode_after(const simulation *run);

/* regions.c: checks the exception clauses and gives each block its region. */
clr_status find_regions(simulation *run);
clr_status check_transfer(simulation *run, const region *from, const block *to, bool is_leave);

/* values.c: the verification types. */
clr_status value_of_type(simulation *run, cli_type *type, stack_value *out);
clr_status push(simulation *run, stack_value value);
clr_status push_type(simulation *run, cli_type *type);
clr_status pop_any(simulation *run, stack_value *out); /* Accepts an uninitialised this. */
clr_status require_initialised(simulation *run, const stack_value *value);
clr_status pop(simulation *run, stack_value *out);
clr_status pop_object(simulation *run, stack_value *out);
clr_status pop_index(simulation *run);
clr_status pop_as(simulation *run, cli_type *type, stack_value *out);
clr_status is_assignable(simulation *run, const stack_value *value, cli_type *type, bool *out);
clr_status require_assignable(simulation *run, const stack_value *value, cli_type *type);
clr_status merge_value(simulation *run, stack_value *kept, const stack_value *value, bool *changed);
clr_status refuse_value(simulation *run, const stack_value *found, const char *expected);
const char *value_description(simulation *run, const stack_value *value);

/* Says whether two types are held alike in memory: their verification types are the same. */
bool types_are_alike(const cli_type *a, const cli_type *b);

/* Says whether what a location of type source holds may be copied to one of type target. */
clr_status is_copyable(simulation *run, cli_type *source, cli_type *target, bool *out);

static inline stack_value by_ref_to(cli_type *type, lifetime life)
{
    return (stack_value){.kind = STACK_BY_REF, .type = type, .source.life = life};
}

/* tokens.c: resolves operands, and checks that they may be named here. */
clr_status admit_type(simulation *run, cli_type *type);
clr_status type_operand(simulation *run, md_token token, cli_type **out);
clr_status field_operand(simulation *run, cli_field **out);
clr_status method_operand(simulation *run, cli_method **out);
clr_status load_token(simulation *run);

/* Checks a use of method in which nothing is proved about its arguments. */
clr_status check_untracked_use(simulation *run, cli_method *method);

/* variables.c: arguments and locals, and what is stored in the tracked ones. */
clr_status declare_variables(simulation *run);
clr_status step_variable(simulation *run);
bool join_provenance(provenance *kept, provenance other);

/* Returns the life of the references within a by-ref-like value, or behind a by-ref to one. */
lifetime content_life(const simulation *run, const stack_value *value);

/* Records that references of that life are stored behind a by-ref, in place of all that was there
 * if replaces says so. */
clr_status store_content(simulation *run, const stack_value *address, lifetime life, bool replaces);
const char *life_description(lifetime life);

/* memory.c. */
clr_status pop_address(simulation *run, stack_value *out);
clr_status require_writable(simulation *run, const stack_value *address);

/* Gives the type that a load or a store moves: its token's or its suffix's. For .ref, that is held,
 * the location's own type, if it is a reference. */
clr_status moved_type(simulation *run, cli_type *held, cli_type **out);

/* Each of these simulates one family of instructions. */
clr_status step_numeric(simulation *run);        /* numeric.c */
clr_status step_comparison(simulation *run);     /* numeric.c */
clr_status step_indirect(simulation *run);       /* memory.c */
clr_status step_field(simulation *run);          /* memory.c */
clr_status step_array(simulation *run);          /* arrays.c */
clr_status step_object(simulation *run);         /* objects.c */
clr_status step_call(simulation *run);           /* calls.c */
clr_status step_return(simulation *run);         /* calls.c */
clr_status step_method_pointer(simulation *run); /* delegates.c */

/* delegates.c: simulates newobj of a delegate. */
clr_status construct_delegate(simulation *run, cli_method *constructor);

/* calls.c: checks that a virtual method may be bound without dispatch on that instance. */
clr_status check_direct_binding(simulation *run, cli_method *method, const stack_value *instance);

/* calls.c: checks the constrained. prefix, or its absence, before a static method. */
clr_status check_static_target(simulation *run, cli_method *method);

/* stack_spans.c: recognises and simulates localloc and the instructions on its result. */
bool is_stack_span_step(const simulation *run);
clr_status step_stack_span(simulation *run);

/* bounds.c: checks that method may be called and, if it trusts its arguments, that they are right.
 * Sets *proved to the number of leading arguments whose types then need no check. */
clr_status check_trusting_call(simulation *run, cli_method *method, const stack_value *arguments,
                               uint32_t *proved);

#endif
