/* What a domain does differently when its code is not trusted. Everything outside the core library
 * is verified before it first runs, and sees only the members that corlib's allow-list names.
 * These need the domain's lock. */
#ifndef SANDBOX_SANDBOX_H
#define SANDBOX_SANDBOX_H

#include "runtime/domain.h"
#include "runtime/exception.h"

/* Gives the domain its sandbox, once the core library is loaded. */
clr_status sandbox_create(clr_domain *domain, clr_error *error);

/* Refuses an image that holds native code or asks not to be verified. */
clr_status sandbox_admit_image(const module_file *file, clr_error *error);

/* Passes anything in a domain with no sandbox. On failure, *fault is the exception to raise. */
clr_status sandbox_admit_method(cli_method *method, fault_kind *fault, clr_error *error);
clr_status sandbox_admit_type(cli_type *type, clr_error *error);

/* Says whether a static method takes a by-ref on trust, so that its callers must test for null. */
bool sandbox_checks_first_argument(cli_method *method);

#endif
