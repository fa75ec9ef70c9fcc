#include "runtime/descriptors.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

#include "runtime/domain.h"
#include "runtime/domain_scopes.h"

bool descriptor_await(clr_thread *thread, int descriptor, bool is_writing)
{
    descriptor_state state =
        thread->domain->options.is_interruptible ? DESCRIPTOR_WAITING : DESCRIPTOR_READY;

    while (state == DESCRIPTOR_WAITING) {
        if (thread_is_interrupted(thread)) {
            thread_poll(thread);
            return false;
        }
        state = platform_poll(descriptor, is_writing, INTERRUPT_LATENCY);
    }
    return state == DESCRIPTOR_READY;
}

int64_t descriptor_read(clr_thread *thread, int descriptor, void *bytes, size_t count)
{
    while (descriptor_await(thread, descriptor, false)) {
        const ssize_t done = read(descriptor, bytes, count);

        if (done >= 0) {
            return done;
        }
        if (errno == EAGAIN) {
            platform_poll(descriptor, false, INTERRUPT_LATENCY);
        } else if (errno != EINTR) {
            return -errno;
        }
    }
    return 0;
}

int64_t descriptor_write(clr_thread *thread, int descriptor, byte_span bytes)
{
    /* A pipe that has room takes this much without blocking. */
    const size_t piece = thread->domain->options.is_interruptible ? PIPE_BUF : SSIZE_MAX;

    for (size_t total = 0; total < bytes.size;) {
        if (!descriptor_await(thread, descriptor, true)) {
            return -EPIPE;
        }

        const ssize_t done =
            write(descriptor, bytes.bytes + total, MIN_OF(bytes.size - total, piece));
        if (done >= 0) {
            total += (size_t)done;
        } else if (errno == EAGAIN) {
            platform_poll(descriptor, true, INTERRUPT_LATENCY);
        } else if (errno != EINTR) {
            return -errno;
        }
    }
    return (int64_t)bytes.size;
}
