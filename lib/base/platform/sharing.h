/* Sharing a descriptor or its file with others: waiting for it, and locking it. */
#ifndef BASE_PLATFORM_SHARING_H
#define BASE_PLATFORM_SHARING_H

#include "base/common.h"

typedef enum {
    DESCRIPTOR_WAITING,
    DESCRIPTOR_READY,
    DESCRIPTOR_BROKEN, /* Nothing is left to read what would be written. */
} descriptor_state;

/* Waits at most that many milliseconds, or for ever if it is negative, until a descriptor can be
 * read or written without blocking. */
descriptor_state platform_poll(int descriptor, bool is_writing, int32_t milliseconds);

typedef enum {
    FILE_LOCK_READER, /* These two are shared. */
    FILE_LOCK_WRITER,
    FILE_LOCK_EXCLUSIVE,
} file_lock;

/* Takes an advisory lock, without waiting. False means that somebody holds one that conflicts. A
 * file system that has no locks refuses nobody. */
bool platform_file_lock(int descriptor, file_lock kind);
void platform_file_unlock(int descriptor);

/* Says whether C's stdout holds text that it has not yet written. */
bool platform_has_buffered_output(void);

#endif
