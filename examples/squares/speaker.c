/* Implements Speaker.Volume, and leaves Speaker.Beep out on purpose. */
#include <stdint.h>

typedef struct clr_thread clr_thread;

int32_t internalCall_Speaker_Volume(clr_thread *thread);

int32_t internalCall_Speaker_Volume(clr_thread *thread)
{
    (void)thread;
    return 11;
}
