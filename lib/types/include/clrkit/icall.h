/* What the engine and the files that icallgen generates have in common.
 *
 * icallgen copies everything from the guard on into each file that it writes, so those compile with
 * no clrkit header, and in any order with this one. The layouts here never change: a new layout
 * would take a new guard and new names. */
#ifndef CLR_ICALL_TYPES_1
#define CLR_ICALL_TYPES_1

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct clr_thread clr_thread;
typedef struct clr_object clr_object;
typedef struct clr_string clr_string;
typedef struct clr_array clr_array;

/* An implementation, to be cast to its real type. */
typedef void (*clr_icall_function)(void);

/* Calls function. arguments[i] points at a value of the parameter's exact C type, "this" first;
 * result points at storage of the exact C return type, and is not used if that is void. */
typedef void (*clr_icall_invoker)(clr_icall_function function, clr_thread *thread,
                                  void *const *arguments, void *result);

typedef struct clr_icall_method {
    uint64_t identity;         /* A hash of the method's name and whole signature. */
    const char *description;   /* "void Game.Player::Jump(float)". */
    clr_icall_invoker invoker; /* NULL if the method is excluded. */
} clr_icall_method;

/* One thing that the generated code assumes: "Game.Vec3::y" is "float at offset 4". */
typedef struct clr_icall_fact {
    const char *subject;
    const char *value;
} clr_icall_fact;

/* The internal calls of one assembly, each in a slot, and what they were generated from. */
typedef struct clr_icall_table {
    uint32_t version; /* 1. */
    uint32_t method_count;
    uint32_t fact_count;
    const char *assembly;
    const char *abi;
    const clr_icall_method *methods;   /* By slot. */
    const uint32_t *slots_by_identity; /* All slots, in ascending order of identity. */
    const clr_icall_fact *facts;
    int32_t (*slot_of_row)(uint32_t row); /* For a MethodDef row; -1 if it has no slot. */
    clr_icall_function (*function_of_slot)(int32_t slot); /* NULL if it is excluded. */
} clr_icall_table;

/* Defined by the engine: makes a NotImplementedException that names member pending on thread. */
#ifdef __GNUC__
__attribute__((visibility("default")))
#endif
void clr_throw_not_implemented(clr_thread *thread, const char *member);

#ifdef __cplusplus
}
#endif

#endif
