/* What C cannot ask of the processor. */
#ifndef BASE_PLATFORM_PROCESSOR_H
#define BASE_PLATFORM_PROCESSOR_H

#include "base/common.h"

#if defined(__x86_64__)
#define HOST_IS_X64 true
#else
#define HOST_IS_X64 false
#endif

/* Gives the processor's floating-point unit the modes that ECMA-335 needs: rounding to nearest, and
 * denormals kept. A host that was linked with -ffast-math starts with others. The result is for
 * platform_restore_float_mode. */
uintptr_t platform_use_standard_float_mode(void);
void platform_restore_float_mode(uintptr_t mode);

#endif
