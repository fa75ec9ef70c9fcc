#include "runtime/descriptors.h"

#include <errno.h>

#include "base/platform/files.h"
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
        const int64_t done = platform_file_read(descriptor, bytes, count, PLATFORM_NO_OFFSET);

        if (done >= 0) {
            return done;
        }
        if (done == -EAGAIN) {
            platform_poll(descriptor, false, INTERRUPT_LATENCY);
        } else if (done != -EINTR) {
            return done;
        }
    }
    return 0;
}

int64_t descriptor_write(clr_thread *thread, int descriptor, byte_span bytes)
{
    const size_t piece = thread->domain->options.is_interruptible ? PLATFORM_PIPE_ROOM : SIZE_MAX;

    for (size_t total = 0; total < bytes.size;) {
        if (!descriptor_await(thread, descriptor, true)) {
            return -EPIPE;
        }

        const byte_span next = span_of(bytes.bytes + total, MIN_OF(bytes.size - total, piece));
        const int64_t done = platform_file_write(descriptor, next, PLATFORM_NO_OFFSET);
        if (done >= 0) {
            total += (size_t)done;
        } else if (done == -EAGAIN) {
            platform_poll(descriptor, true, INTERRUPT_LATENCY);
        } else if (done != -EINTR) {
            return done;
        }
    }
    return (int64_t)bytes.size;
}
