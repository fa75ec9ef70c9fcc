/* System.IO.ConsoleStream. */
#include "runtime/console.h"

#include <utf8proc.h>

#include "base/platform/files.h"
#include "corlib_icalls.h"
#include "runtime/object.h"
#include "runtime/open_files.h"
#include "runtime/utf.h"

enum {
    CHUNK_SIZE = 4096,
    UTF8_SIZE_LIMIT = 4,
};

static size_t encode(const uint16_t *units, size_t count, uint8_t *output)
{
    size_t index = 0;

    return (size_t)utf8proc_encode_char(utf16_next(units, count, &index), output);
}

void internalCall_System_IO_ConsoleStream_WriteText_taking_Int32_and_String_and_Boolean(
    clr_thread *thread, int32_t stream, clr_string *text, uint8_t endsLine)
{
    /* The halves of a surrogate pair may come in separate calls. */
    static _Thread_local uint16_t pair[2];
    const int32_t length = text != NULL ? text->length : 0;
    uint8_t chunk[CHUNK_SIZE + 2 * UTF8_SIZE_LIMIT];
    size_t size = 0;

    if (!console_acquire(thread, (console_stream)stream)) {
        return;
    }
    for (int64_t i = 0; i < (int64_t)length + (endsLine != 0) && thread->exception == NULL; i++) {
        const uint16_t unit = i < length ? text->chars[i] : '\n';

        if (size >= CHUNK_SIZE) {
            console_write(thread, (console_stream)stream, span_of(chunk, size));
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
    if (thread->exception == NULL) {
        console_write(thread, (console_stream)stream, span_of(chunk, size));
    }
    console_release((console_stream)stream);
}

void internalCall_System_IO_ConsoleStream_WriteBytes_taking_Int32_and_Void_ptr_and_Int32(
    clr_thread *thread, int32_t stream, void *bytes, int32_t count)
{
    if (console_acquire(thread, (console_stream)stream)) {
        console_write(thread, (console_stream)stream, span_of(bytes, (size_t)count));
        console_release((console_stream)stream);
    }
}

void internalCall_System_IO_ConsoleStream_Adopt_taking_Object_and_Int32(clr_thread *thread,
                                                                        clr_object *file,
                                                                        int32_t stream)
{
    ((open_file *)file)->is_standard = true;
    open_file_adopt(thread, (open_file *)file, stream);
}

int32_t internalCall_System_IO_ConsoleStream_ReadBytes_taking_Void_ptr_and_Int32_and_Boolean(
    clr_thread *thread, void *bytes, int32_t count, uint8_t stopsAtLineEnd)
{
    if (!console_acquire(thread, CONSOLE_INPUT)) {
        return 0;
    }

    const int32_t result = console_read(thread, bytes, count, stopsAtLineEnd != 0);
    console_release(CONSOLE_INPUT);
    return result;
}

uint8_t internalCall_System_IO_ConsoleStream_IsTerminal_taking_Int32(clr_thread *thread,
                                                                     int32_t stream)
{
    (void)thread;
    return platform_is_terminal(stream);
}
