/* This depends on the processor alone, so every system shares it. */
#include "base/platform/processor.h"

#if defined(__x86_64__)
enum {
    STANDARD_FLOAT_MODE = 0x1F80, /* MXCSR: every exception masked, and no other mode. */
    FLOAT_STATUS_BITS = 0x3F,
};

static uintptr_t read_float_mode(void)
{
    return __builtin_ia32_stmxcsr() & ~(uint32_t)FLOAT_STATUS_BITS;
}

static void write_float_mode(uintptr_t mode)
{
    __builtin_ia32_ldmxcsr((uint32_t)mode);
}
#elif defined(__aarch64__)
enum {
    STANDARD_FLOAT_MODE = 0, /* FPCR. */
};

static uintptr_t read_float_mode(void)
{
    uintptr_t mode = 0;

    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}

static void write_float_mode(uintptr_t mode)
{
    __asm__ volatile("msr fpcr, %0" : : "r"(mode));
}
#else
#include <fenv.h>

enum {
    STANDARD_FLOAT_MODE = FE_TONEAREST, /* C has no name for the flushing of denormals. */
};

static uintptr_t read_float_mode(void)
{
    return (uintptr_t)fegetround();
}

static void write_float_mode(uintptr_t mode)
{
    fesetround((int)mode);
}
#endif

uintptr_t platform_use_standard_float_mode(void)
{
    const uintptr_t mode = read_float_mode();

    if (mode != STANDARD_FLOAT_MODE) {
        write_float_mode(STANDARD_FLOAT_MODE);
    }
    return mode;
}

void platform_restore_float_mode(uintptr_t mode)
{
    if (mode != STANDARD_FLOAT_MODE) {
        write_float_mode(mode);
    }
}
