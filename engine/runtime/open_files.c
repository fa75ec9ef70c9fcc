#include "runtime/open_files.h"

#include <errno.h>
#include <utf8proc.h>

#include "base/platform/files.h"
#include "base/platform/paths.h"
#include "runtime/allocation.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "runtime/roots.h"
#include "runtime/utf.h"

enum {
    CODE_PAGE_UTF16 = 1200,
    CODE_PAGE_UTF16_BIG_ENDIAN = 1201,
    CODE_PAGE_UTF32 = 12000,
    CODE_PAGE_UTF32_BIG_ENDIAN = 12001,
    CODE_PAGE_ASCII = 20127,
    CODE_PAGE_LATIN1 = 28591,
    BYTE_ORDER_MARK = 0xFEFF,
    LONGEST_ENCODING = 4,
    CHUNK_SIZE = 1024,
};

static clr_status add_to_list(clr_thread *thread, open_file *file, int descriptor, clr_error *error)
{
    clr_domain *domain = thread->domain;

    if (domain->open_files == NULL) {
        void *root = NULL;

        TRY(domain_allocate_roots(domain, sizeof(void *), &root, error));
        domain->open_files = root;
    }
    file->descriptor = descriptor;
    store_reference(thread, &file->next, *domain->open_files);
    if (file->next != NULL) {
        store_reference(thread, &file->next->previous, file);
    }
    store_reference(thread, domain->open_files, file);
    return CLR_OK;
}

bool open_file_adopt(clr_thread *thread, open_file *file, int descriptor)
{
    clr_error error;

    domain_lock(thread->domain);
    return unlock_or_throw(thread, add_to_list(thread, file, descriptor, &error), &error);
}

/* Returns the descriptor, to one caller only. */
static int take_from_list(clr_domain *domain, open_file *file)
{
    domain_lock(domain);

    const int descriptor = file->descriptor;
    if (descriptor >= 0) {
        clr_thread *thread = thread_current();

        store_reference(thread, file->previous != NULL ? &file->previous->next : domain->open_files,
                        file->next);
        if (file->next != NULL) {
            store_reference(thread, &file->next->previous, file->previous);
        }
        file->next = NULL;
        file->previous = NULL;
        file->descriptor = -1;
    }
    domain_unlock(domain);
    return descriptor;
}

int32_t open_file_close(clr_domain *domain, open_file *file)
{
    const int descriptor = take_from_list(domain, file);

    if (descriptor < 0 || file->is_standard) {
        return 0;
    }

    /* Deleting under the lock cannot remove a file that somebody else has since locked. */
    if (file->doomed_path != NULL && !file->is_inherited) {
        platform_remove_file((const char *)file->doomed_path->data);
    }

    /* A child process that has not reached exec yet shares the lock, and would keep it. */
    if (!file->is_inherited) {
        platform_file_unlock(descriptor);
    }
    return platform_file_close(descriptor);
}

static bool append(open_file *file, const uint8_t *bytes, size_t size)
{
    while (size > 0) {
        /* To make the descriptor non-blocking would change it for the host, and for other
         * processes. */
        if (!file->is_seekable && platform_poll(file->descriptor, true, 0) != DESCRIPTOR_READY) {
            return false;
        }

        const size_t piece = file->is_seekable ? size : MIN_OF(size, (size_t)PLATFORM_PIPE_ROOM);
        const int64_t done =
            platform_file_write(file->descriptor, span_of(bytes, piece),
                                file->is_seekable ? file->offset : PLATFORM_NO_OFFSET);

        if (done > 0) {
            bytes += done;
            size -= (size_t)done;
            file->offset += done;
        } else if (done != -EINTR) {
            return false;
        }
    }
    return true;
}

static size_t put_unit(uint32_t unit, size_t size, bool is_big_endian, uint8_t *output)
{
    for (size_t i = 0; i < size; i++) {
        output[is_big_endian ? size - 1 - i : i] = (uint8_t)(unit >> (8 * i));
    }
    return size;
}

/* Covers each encoding that corlib has; no other can be derived. Returns the size. */
static size_t encode(int32_t character, int32_t code_page, uint8_t *output)
{
    uint16_t units[2];
    size_t size = 0;

    switch (code_page) {
    case CODE_PAGE_ASCII:
    case CODE_PAGE_LATIN1:
        *output =
            (uint8_t)(character <= (code_page == CODE_PAGE_ASCII ? 0x7F : 0xFF) ? character : '?');
        return 1;
    case CODE_PAGE_UTF16:
    case CODE_PAGE_UTF16_BIG_ENDIAN:
        for (size_t i = 0, count = utf16_put(character, units); i < count; i++) {
            size += put_unit(units[i], sizeof *units, code_page != CODE_PAGE_UTF16, output + size);
        }
        return size;
    case CODE_PAGE_UTF32:
    case CODE_PAGE_UTF32_BIG_ENDIAN:
        return put_unit((uint32_t)character, sizeof character, code_page != CODE_PAGE_UTF32,
                        output);
    default:
        return (size_t)utf8proc_encode_char(character, output);
    }
}

static bool append_pending(open_file *file, const pending_output *pending)
{
    const size_t count = (size_t)MIN_OF(pending->count, pending->items->length);

    if (pending->code_page == 0) {
        return append(file, pending->items->data, count);
    }

    const uint16_t *units = array_elements(pending->items);
    const bool is_first = !file->is_seekable || file->offset == 0;
    uint8_t chunk[CHUNK_SIZE + LONGEST_ENCODING];
    size_t size =
        pending->needs_mark && is_first ? encode(BYTE_ORDER_MARK, pending->code_page, chunk) : 0;

    for (size_t i = 0; i < count;) {
        size += encode(utf16_next(units, count, &i), pending->code_page, chunk + size);
        if (size >= CHUNK_SIZE || i == count) {
            if (!append(file, chunk, size)) {
                return false;
            }
            size = 0;
        }
    }
    return true;
}

static void write_buffers(open_file *file)
{
    const size_t used = (size_t)MIN_OF(file->used, file->buffer->length);
    bool is_whole = true;

    if (file->is_dirty) {
        is_whole = append(file, file->buffer->data, used);
    } else {
        file->offset += (int64_t)used;
    }
    for (const pending_output *pending = file->first_pending; is_whole && pending != NULL;
         pending = pending->next) {
        is_whole = append_pending(file, pending);
    }
}

/* Returns a number that grows with each write to the file or to a buffer on top of it. */
static int64_t progress_of(const open_file *file)
{
    int64_t progress = file->offset + file->used;

    for (const pending_output *pending = file->first_pending; pending != NULL;
         pending = pending->next) {
        progress += pending->count;
    }
    return progress;
}

void open_file_abandon(clr_domain *domain, open_file *file)
{
    if (file->descriptor < 0) {
        return;
    }

    /* What a child's buffers held at the fork is the parent's to write. */
    if (!file->is_inherited || progress_of(file) != file->progress_at_fork) {
        write_buffers(file);
    }
    file->is_dirty = false;
    file->used = 0;
    open_file_close(domain, file);
}

void open_files_inherit(clr_domain *domain)
{
    for (open_file *file = domain->open_files != NULL ? *domain->open_files : NULL; file != NULL;
         file = file->next) {
        file->is_inherited = true;
        file->progress_at_fork = progress_of(file);
    }
}

void open_files_abandon_all(clr_domain *domain)
{
    while (domain->open_files != NULL && *domain->open_files != NULL) {
        open_file_abandon(domain, *domain->open_files);
    }
}
