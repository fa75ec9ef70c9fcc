/* The back end that compiles a method to machine code on its first call, into pages that its domain
 * owns. */
#ifndef JIT_JIT_H
#define JIT_JIT_H

#include "ir/back_end.h"

extern const back_end jit_back_end;

#endif
