/* The ABIs that --abi names. */
#ifndef ICALLGEN_ABI_H
#define ICALLGEN_ABI_H

#include "types/type.h"

typedef enum {
    ABI_X86_64,
    ABI_AARCH64,
    ABI_I386,
    ABI_ARM,
    ABI_MIPSEL,
    ABI_WIN32,
    ABI_WIN64,
    ABI_COUNT
} abi_id;

/* Finds the ABI of that name, in any letter case. NULL means this machine's. */
clr_status abi_find(const char *name, abi_id *out, clr_error *error);

const char *abi_name(abi_id abi);
target_abi abi_layout(abi_id abi);

static inline bool abi_is_windows(abi_id abi)
{
    return abi == ABI_WIN32 || abi == ABI_WIN64;
}

#endif
