/* This process. */
#ifndef BASE_PLATFORM_PROCESS_H
#define BASE_PLATFORM_PROCESS_H

#include "base/arena.h"

int32_t platform_process_id(void);

/* Returns an entry of the environment, "NAME=value", or NULL for the index after the last. */
const char *platform_variable_at(size_t index);

/* Holds back the signals that would end the program until the arena is destroyed, and so until
 * whatever is deferred in it later has been undone. False means that memory ran out. */
bool platform_hold_signals(arena *memory);

#endif
