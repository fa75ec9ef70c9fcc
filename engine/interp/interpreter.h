/* The portable back end: it turns the IR into steps over a frame of cells, and runs them. */
#ifndef INTERP_INTERPRETER_H
#define INTERP_INTERPRETER_H

#include "ir/ir.h"

/* Gives the function's method its bytecode. Needs the domain's lock. */
clr_status bytecode_compile(ir_function *function, clr_error *error);

/* Runs a prepared method that has bytecode. A struct argument's cell holds its address. */
ir_cell interpret_with(clr_thread *thread, runtime_method *method, const ir_cell *arguments,
                       void *struct_result);

#endif
