/* The portable back end: it turns the IR into steps over a frame of cells, and runs them. */
#ifndef INTERP_INTERPRETER_H
#define INTERP_INTERPRETER_H

#include "ir/back_end.h"

extern const back_end interpreter_back_end;

/* Runs a prepared method that has bytecode. A struct argument's cell holds its address. */
ir_cell interpret_with(clr_thread *thread, runtime_method *method, const ir_cell *arguments,
                       void *struct_result);

#endif
