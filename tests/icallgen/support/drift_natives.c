/* The internal calls of Drift.cs. Only their addresses are used. */
#include "Game_icalls.h"

void internalCall_Player_Jump_taking_Single(clr_thread *thread, float height)
{
    (void)thread;
    (void)height;
}

int32_t internalCall_Player_Move_taking_Vec_ref_and_Mode(clr_thread *thread, Vec *to, Mode mode)
{
    (void)thread;
    (void)to;
    return mode;
}
