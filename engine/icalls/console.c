/* The console's output, through the C library's streams. */
#include <stdio.h>
#include <unistd.h>
#include <utf8proc.h>

#include "corlib_icalls.h"
#include "runtime/object.h"
#include "runtime/utf.h"

enum {
    CHUNK_SIZE = 512,
    UTF8_SIZE_LIMIT = 4,
};

/* Standard output is buffered, so it is flushed first to keep the two in order. */
static FILE *output_for(int32_t stream)
{
    if (stream == STDOUT_FILENO) {
        return stdout;
    }
    (void)fflush(stdout);
    return stderr;
}

static size_t encode(const uint16_t *units, size_t count, uint8_t *output)
{
    size_t index = 0;

    return (size_t)utf8proc_encode_char(utf16_next(units, count, &index), output);
}

void internalCall_System_IO_ConsoleStream_WriteText_taking_Int32_and_String_and_Boolean(
    clr_thread *thread, int32_t stream, clr_string *text, uint8_t endsLine)
{
    (void)thread;
    /* The halves of a surrogate pair may come in separate calls. */
    static _Thread_local uint16_t pair[2];
    const int32_t length = text != NULL ? text->length : 0;
    FILE *output = output_for(stream);
    uint8_t chunk[CHUNK_SIZE + 2 * UTF8_SIZE_LIMIT];
    size_t size = 0;

    flockfile(output);
    for (int32_t i = 0; i < length + (endsLine != 0); i++) {
        const uint16_t unit = i < length ? text->chars[i] : '\n';

        if (size >= CHUNK_SIZE) {
            (void)fwrite(chunk, 1, size, output);
            size = 0;
        }
        if (pair[0] != 0) {
            pair[1] = unit;
            size += encode(pair, 2, chunk + size);
            pair[0] = 0;
            if ((unit & 0xFC00) == 0xDC00) {
                continue;
            }
        }
        if (unit < 0x80) {
            chunk[size++] = (uint8_t)unit;
        } else if ((unit & 0xFC00) == 0xD800) {
            pair[0] = unit;
        } else {
            size += encode(&unit, 1, chunk + size);
        }
    }
    (void)fwrite(chunk, 1, size, output);
    funlockfile(output);
}

void internalCall_System_IO_ConsoleStream_WriteBytes_taking_Int32_and_Void_ptr_and_Int32(
    clr_thread *thread, int32_t stream, void *bytes, int32_t count)
{
    (void)thread;
    (void)fwrite(bytes, 1, (size_t)count, output_for(stream));
}

void internalCall_System_IO_ConsoleStream_FlushOutput(clr_thread *thread)
{
    (void)thread;
    (void)fflush(stdout);
}

uint8_t internalCall_System_IO_ConsoleStream_IsTerminal_taking_Int32(clr_thread *thread,
                                                                     int32_t stream)
{
    (void)thread;
    return isatty(stream) == 1;
}
