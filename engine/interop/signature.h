/* A signature as native code sees it. Making one needs the domain's lock. */
#ifndef INTEROP_SIGNATURE_H
#define INTEROP_SIGNATURE_H

#include <ffi.h>

#include "interop/form.h"
#include "types/system.h"

enum {
    NATIVE_PARAMETER_LIMIT = 255,
};

typedef struct {
    ffi_cif interface;
    uint32_t count;
    const marshal_form **parameters;
    const marshal_form *result;
    bool saves_last_error;

    /* Everything is a scalar that needs no change, and fits in the host's argument registers. */
    bool is_plain;
} native_signature;

typedef struct {
    const cli_signature *form;
    const cli_method *method; /* Has the marshalling descriptors; may be NULL. */
    const argument_list *extra;
    uint32_t leading_pointers; /* Before the parameters, such as "this". */
    bool is_raw;
    bool is_managed;
    native_abi abi;
} signature_request;

clr_status native_signature_make(arena *memory, const signature_request *request,
                                 native_signature *out, clr_error *error);

/* A mixed image's own code follows Microsoft's convention. */
static inline native_abi module_abi(const cli_module *module)
{
    return cli_is_mixed(&module->file->cli) && module->file->image.is_pe32_plus ? ABI_MICROSOFT_X64
                                                                                : ABI_HOST;
}

ffi_abi native_abi_for_ffi(native_abi abi);

#endif
