/* The x86-64 back end. It compiles a method on its first call, into pages that its domain owns. */
#ifndef JIT_JIT_H
#define JIT_JIT_H

#include "ir/ir.h"
#include "runtime/fork.h"
#include "runtime/method.h"

typedef struct jit jit;

/* Gives the domain its JIT. On another processor it does nothing, and the domain interprets. */
clr_status jit_create(clr_domain *domain, clr_error *error);

/* Returns the code that compiles and enters whichever method it is called for, or NULL. */
machine_code jit_lazy_stub(const clr_domain *domain);

/* Gives the function's method its code. Needs the domain's lock. */
clr_status jit_compile(jit *heap, ir_function *function, clr_error *error);

/* These need the domain's lock too, and accept a domain that has no JIT. The first lets the
 * system's unwinder pass through all the code so far. The second may return NULL. */
void jit_describe_frames(clr_domain *domain);
const runtime_method *jit_method_at(const clr_domain *domain, uintptr_t address);
void jit_at_fork(clr_domain *domain, fork_stage stage);

#endif
