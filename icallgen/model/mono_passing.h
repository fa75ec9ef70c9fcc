/* Says whether a struct that Mono passes to an internal call by value, or takes from one, arrives.
 *
 * Mono copies the struct's managed bytes, but chooses their registers and their room on the stack
 * as if it had marshalled the struct for P/Invoke. There a bool has four bytes, an object one,
 * and a field of a class type stands for all the fields of that class. The rules were found by
 * experiment on Mono 6.8 for x86-64, and tests/icallgen/mono_structs.sh holds them to it. */
#ifndef ICALLGEN_MONO_PASSING_H
#define ICALLGEN_MONO_PASSING_H

#include "icallgen/model/abi.h"
#include "icallgen/model/c_form.h"

/* Set memory and leave the rest zero. */
typedef struct {
    arena *memory;
    hash_map views;           /* By type. */
    VECTOR(cli_type *) types; /* The structs and classes that verdicts have depended on. */
} mono_marshalling;

typedef struct {
    const char *cause;     /* NULL if the struct arrives whole, and so do the arguments after it. */
    const char *other_fix; /* Besides passing it by reference; starts with a comma. */
} mono_verdict;

/* type is a struct whose layout is loaded, and in_c is its form as native code declares it. */
clr_status mono_judge_struct(mono_marshalling *known, cli_type *type, c_form in_c, abi_id abi,
                             bool is_result, mono_verdict *out, clr_error *error);

#endif
