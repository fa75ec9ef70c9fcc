/* The names and figures of each ABI. */
#include "icallgen/model/abi.h"

#include <strings.h>

#include "types/system.h"

enum {
    ABI_NAME_LIMIT = 4
};

/* The first name is the ABI's own. */
static const struct {
    const char *names[ABI_NAME_LIMIT];
    target_abi layout;
} abis[ABI_COUNT] = {
    [ABI_X86_64] = {{"x86-64", "x86_64", "amd64", "x64"}, {8, 8, 8}},
    [ABI_AARCH64] = {{"aarch64", "arm64"}, {8, 8, 8}},
    [ABI_I386] = {{"i386", "i686", "x86"}, {4, 4, 4}},
    [ABI_ARM] = {{"arm", "armv7", "armhf"}, {4, 8, 8}},
    [ABI_MIPSEL] = {{"mipsel", "mips"}, {4, 8, 8}},
    [ABI_WIN32] = {{"win32"}, {4, 8, 8}},
    [ABI_WIN64] = {{"win64"}, {8, 8, 8}},
};

/* A host's ABI is the first whose layout equals it. */
static bool is_of_host(abi_id abi)
{
    const target_abi host = target_abi_of_host();

#ifdef __aarch64__
    if (abi == ABI_X86_64) {
        return false;
    }
#endif
    return memcmp(&abis[abi].layout, &host, sizeof host) == 0;
}

clr_status abi_find(const char *name, abi_id *out, clr_error *error)
{
    for (abi_id abi = 0; abi < ABI_COUNT; abi++) {
        bool is_meant = name == NULL && is_of_host(abi);

        for (size_t i = 0; name != NULL && i < ABI_NAME_LIMIT; i++) {
            is_meant |= abis[abi].names[i] != NULL && strcasecmp(name, abis[abi].names[i]) == 0;
        }
        if (is_meant) {
            *out = abi;
            return CLR_OK;
        }
    }
    return clr_fail(error, CLR_BAD_ARGUMENT,
                    "unknown ABI '%s'\n"
                    "  fix: give --abi x86-64, aarch64, i386, arm, mipsel, win32 or win64",
                    name != NULL ? name : "of this machine");
}

const char *abi_name(abi_id abi)
{
    return abis[abi].names[0];
}

target_abi abi_layout(abi_id abi)
{
    return abis[abi].layout;
}
