/* Reads and writes pipes, terminals and whatever else may block, in a way that an interrupt can
 * end. The thread then has the exception pending. Failure is the negative of errno. */
#ifndef RUNTIME_DESCRIPTORS_H
#define RUNTIME_DESCRIPTORS_H

#include "runtime/thread.h"

/* Waits until the descriptor can be used without blocking, if the domain is interruptible. False
 * means an interrupt, or a pipe with no reader, which would raise SIGPIPE in the host. */
bool descriptor_await(clr_thread *thread, int descriptor, bool is_writing);

/* Each returns a number of bytes. The second writes them all. */
int64_t descriptor_read(clr_thread *thread, int descriptor, void *bytes, size_t count);
int64_t descriptor_write(clr_thread *thread, int descriptor, byte_span bytes);

#endif
