/* The process's standard streams, which all domains share with the host.
 *
 * Output is written at once, as .NET writes it, so no signal or crash can lose any. A thread that
 * waits for a stream can be interrupted, and then has the exception pending. */
#ifndef RUNTIME_CONSOLE_H
#define RUNTIME_CONSOLE_H

#include "runtime/fork.h"
#include "runtime/thread.h"

typedef enum {
    CONSOLE_INPUT,
    CONSOLE_OUTPUT,
    CONSOLE_ERROR,
    CONSOLE_STREAM_COUNT,
} console_stream;

/* Bracket the use of a stream, so that the pieces of one line stay together. False means that the
 * thread was interrupted. */
bool console_acquire(clr_thread *thread, console_stream stream);
void console_release(console_stream stream);

void console_write(clr_thread *thread, console_stream stream, byte_span bytes);

/* Returns the number of bytes read, or the negative of errno. What is read past the end of a line
 * is kept for the next call, from whichever domain. */
int32_t console_read(clr_thread *thread, void *bytes, int32_t count, bool stops_at_line_end);

/* Says whether a write to standard output has ever failed. */
bool console_has_lost_output(void);

void console_at_fork(fork_stage stage);

#endif
