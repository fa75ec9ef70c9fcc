/* What the garbage collector needs from the operating system: a range of addresses that it fills
 * as it grows, and a way to stop other threads. */
#ifndef BASE_PLATFORM_COLLECTOR_H
#define BASE_PLATFORM_COLLECTOR_H

#include "base/platform/platform.h"

/* Returns how large a range is worth reserving: more than the machine could ever fill. */
size_t platform_reservable_size(void);

/* Returns addresses with no memory behind them, or NULL. platform_protect makes them usable. */
void *platform_reserve(size_t size);

/* Gives the memory of each whole page in the range back to the system. They then read as zeros. */
bool platform_discard(void *start, size_t size);

/* Says whether every page in the range exists. address is that of a page. */
bool platform_is_mapped(uintptr_t address, size_t size);

/* An interrupted thread may post and wait. */
typedef struct {
    uint64_t storage[4];
} platform_semaphore;

void platform_semaphore_init(platform_semaphore *semaphore);
void platform_semaphore_post(platform_semaphore *semaphore);
void platform_semaphore_wait(platform_semaphore *semaphore);

typedef uintptr_t platform_thread;

platform_thread platform_thread_self(void);

/* Has an interrupted thread call handle, on its own stack and below its saved registers. If that
 * returns false, the signal was not ours, and goes to any handler that the process had before. */
bool platform_on_interruption(bool (*handle)(void));

/* Lets the calling thread be interrupted, even if it has blocked every signal. */
void platform_allow_interruption(void);
void platform_interrupt(platform_thread thread);

#endif
