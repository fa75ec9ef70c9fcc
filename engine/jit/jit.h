/* The x86-64 back end. It compiles a method on its first call, into pages that its domain owns. */
#ifndef JIT_JIT_H
#define JIT_JIT_H

#include "ir/ir.h"
#include "runtime/method.h"

typedef struct jit jit;

/* Gives the domain its JIT. On another processor it does nothing, and the domain interprets. */
clr_status jit_create(clr_domain *domain, clr_error *error);

/* Returns the code that compiles and enters whichever method it is called for, or NULL. */
machine_code jit_lazy_stub(const clr_domain *domain);

/* Gives the function's method its code. Needs the domain's lock. */
clr_status jit_compile(jit *heap, ir_function *function, clr_error *error);

#endif
