#include "runtime/console.h"

#include <stdio.h>

#include "base/platform/files.h"
#include "runtime/descriptors.h"
#include "runtime/domain_scopes.h"

static struct {
    platform_mutex lock;
    platform_condition released;
    bool is_in_use[CONSOLE_STREAM_COUNT];
    _Atomic bool has_lost_output;
} console = {.lock = PLATFORM_MUTEX_INIT, .released = PLATFORM_CONDITION_INIT};

/* Standard input that has been read ahead. It belongs to whoever has acquired that stream. */
static struct {
    uint8_t bytes[BUFSIZ];
    size_t next;
    size_t filled;
} input;

bool console_acquire(clr_thread *thread, console_stream stream)
{
    platform_mutex_lock(&console.lock);
    while (console.is_in_use[stream] && !thread_is_interrupted(thread)) {
        thread_wait(thread, &console.released, &console.lock, PLATFORM_NO_DEADLINE);
    }

    const bool is_acquired = !console.is_in_use[stream];
    console.is_in_use[stream] = true;
    platform_mutex_unlock(&console.lock);
    if (!is_acquired) {
        thread_poll(thread);
    }
    return is_acquired;
}

void console_release(console_stream stream)
{
    platform_mutex_lock(&console.lock);
    console.is_in_use[stream] = false;
    platform_condition_broadcast(&console.released);
    platform_mutex_unlock(&console.lock);
}

/* What native code has printed comes first. */
static bool flush_native_output(clr_thread *thread)
{
    if (!platform_has_buffered_output()) {
        return true;
    }
    return descriptor_await(thread, DESCRIPTOR_OUTPUT, true) && fflush(stdout) == 0;
}

void console_write(clr_thread *thread, console_stream stream, byte_span bytes)
{
    const bool is_flushed = flush_native_output(thread);
    const bool is_written =
        thread->exception == NULL && descriptor_write(thread, (int)stream, bytes) >= 0;

    if (thread->exception == NULL && (!is_flushed || (!is_written && stream == CONSOLE_OUTPUT))) {
        console.has_lost_output = true;
    }
}

int32_t console_read(clr_thread *thread, void *bytes, int32_t count, bool stops_at_line_end)
{
    flush_native_output(thread); /* It may be a prompt. */
    if (thread->exception != NULL) {
        return 0;
    }
    if (input.next == input.filled && !stops_at_line_end) {
        return (int32_t)descriptor_read(thread, DESCRIPTOR_INPUT, bytes, (size_t)count);
    }
    if (input.next == input.filled) {
        const int64_t size =
            descriptor_read(thread, DESCRIPTOR_INPUT, input.bytes, sizeof input.bytes);

        if (size <= 0) {
            return (int32_t)size;
        }
        input.next = 0;
        input.filled = (size_t)size;
    }

    const uint8_t *start = input.bytes + input.next;
    const size_t available = MIN_OF(input.filled - input.next, (size_t)count);
    const uint8_t *line_end = stops_at_line_end ? memchr(start, '\n', available) : NULL;
    const size_t size = line_end != NULL ? (size_t)(line_end - start) + 1 : available;
    memcpy(bytes, start, size);
    input.next += size;
    return (int32_t)size;
}

bool console_has_lost_output(void)
{
    return console.has_lost_output;
}

void console_at_fork(fork_stage stage)
{
    if (stage == FORK_BEFORE) {
        platform_mutex_lock(&console.lock);
        return;
    }
    if (stage == FORK_IN_CHILD) {
        memset(console.is_in_use, 0, sizeof console.is_in_use);
        console.released = (platform_condition)PLATFORM_CONDITION_INIT;
    }
    platform_mutex_unlock(&console.lock);
}
