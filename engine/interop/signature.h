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

    /* PreserveSig = false: the function returns an HRESULT, and any result through a last pointer.
     */
    bool returns_status;
    bool splits_structs; /* See native_signature_spread. */

    /* Everything is a scalar that needs no change, and fits in the host's argument registers. */
    bool is_plain;
} native_signature;

typedef struct {
    const cli_signature *form;
    const cli_module *module; /* Its assembly may disable marshalling; may be NULL. */
    const cli_method *method; /* Has the marshalling descriptors; may be NULL. */
    const argument_list *extra;
    uint32_t leading_pointers; /* Before the parameters, such as "this". */
    bool is_raw;
    bool is_managed;
    bool is_outgoing; /* It is for ffi_call, and not for a closure. */
    native_abi abi;
} signature_request;

clr_status native_signature_make(arena *memory, const signature_request *request,
                                 native_signature *out, clr_error *error);

/* Gives the addresses that ffi_call takes, from those of the native values; out has room for twice
 * as many. On x86-64, libffi 3.4.4 overwrites the first float register when a struct of two words
 * starts in the last integer register, so a struct that goes in registers is passed as its words.
 */
void native_signature_spread(const native_signature *plan, void *const *values, void **out);

/* A mixed image's own code follows Microsoft's convention. */
static inline native_abi module_abi(const cli_module *module)
{
    return cli_is_mixed(&module->file->cli) && module->file->image.is_pe32_plus ? ABI_MICROSOFT_X64
                                                                                : ABI_HOST;
}

ffi_abi native_abi_for_ffi(native_abi abi);

#endif
