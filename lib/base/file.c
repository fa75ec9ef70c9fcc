/* Whole-file input and atomic output. */
#include "base/file.h"

#include <errno.h>

#include "base/buffer.h"
#include "base/platform/files.h"
#include "base/platform/paths.h"
#include "base/platform/process.h"

enum {
    /* Mapping costs more than reading below this size, and a link may have more inputs than a
     * process may have mappings. */
    SMALLEST_MAPPED_FILE = 64 * 1024,
    PIPE_READ_SIZE = 64 * 1024,
    TEMPORARY_NAME_ATTEMPTS = 1000,
    FILE_PERMISSIONS = 0666, /* These two are reduced by the umask. */
    ALL_PERMISSIONS = 0777,
};

typedef struct {
    const char *path;      /* As the caller gave it, for messages. */
    const char *target;    /* With symbolic links followed. */
    const char *temporary; /* NULL for a device, and once it is in place. */
    byte_span content;
    bool is_written;
} staged_file;

/* Turns a result of the platform layer into a status. */
static clr_status check(int64_t result, const char *path, const char *action, clr_error *error)
{
    return result >= 0 ? CLR_OK
                       : clr_fail(error, CLR_IO_ERROR, "%s: cannot %s: %s", path, action,
                                  strerror((int)-result));
}

static clr_status fail_too_large(clr_error *error, const char *path, size_t limit)
{
    return clr_fail(error, CLR_OVER_LIMIT, "%s: the file is larger than the limit of %zu bytes",
                    path, limit);
}

static void unmap(void *resource)
{
    const byte_span *mapping = resource;

    platform_file_unmap(*mapping);
}

static clr_status map_descriptor(arena *memory, int descriptor, const char *path, size_t size,
                                 byte_span *out, clr_error *error)
{
    byte_span *mapping = ARENA_NEW(memory, byte_span);

    TRY(allocated(mapping != NULL, error));
    TRY(check(platform_file_map(descriptor, size, mapping), path, "map the file", error));
    *out = *mapping;
    return allocated(arena_defer(memory, unmap, mapping), error);
}

static clr_status read_descriptor(arena *memory, int descriptor, const char *path, size_t limit,
                                  byte_span *out, clr_error *error)
{
    buffer content = buffer_create(memory);
    uint8_t chunk[PIPE_READ_SIZE];
    int64_t count = 0;

    while ((count = platform_file_read(descriptor, chunk, sizeof chunk, PLATFORM_NO_OFFSET)) != 0) {
        if (count == -EINTR) {
            continue;
        }
        TRY(check(count, path, "read the file", error));
        if ((size_t)count > limit - content.size) {
            return fail_too_large(error, path, limit);
        }
        buffer_put(&content, chunk, (size_t)count);
        TRY(buffer_status(&content, error));
    }
    *out = content.size == 0 ? span_of_text("") : buffer_span(&content);
    return CLR_OK;
}

static clr_status load_descriptor(arena *memory, int descriptor, const char *path, size_t limit,
                                  byte_span *out, clr_error *error)
{
    file_facts facts;

    TRY(check(platform_file_facts(descriptor, &facts), path, "read the file", error));
    if (facts.kind == FILE_KIND_REGULAR && (uint64_t)facts.size > limit) {
        return fail_too_large(error, path, limit);
    }
    if (facts.kind == FILE_KIND_REGULAR && facts.size >= SMALLEST_MAPPED_FILE) {
        return map_descriptor(memory, descriptor, path, (size_t)facts.size, out, error);
    }
    return read_descriptor(memory, descriptor, path, limit, out, error);
}

clr_status file_load(arena *memory, const char *path, size_t size_limit, byte_span *out,
                     clr_error *error)
{
    const int descriptor = platform_file_open(path, OPEN_READ, 0);

    TRY(check(descriptor, path, "open the file", error));

    const clr_status status = load_descriptor(memory, descriptor, path, size_limit, out, error);
    platform_file_close(descriptor);
    return status;
}

bool file_exists(const char *path)
{
    file_facts facts;

    return platform_path_facts(path, &facts) == 0 && facts.kind != FILE_KIND_FOLDER;
}

bool file_is_same(const char *first, const char *second)
{
    file_facts a;
    file_facts b;

    return platform_path_facts(first, &a) == 0 && a.kind == FILE_KIND_REGULAR &&
           platform_path_facts(second, &b) == 0 && file_facts_are_of_one_file(&a, &b);
}

clr_status file_make_folder(const char *path, clr_error *error)
{
    const int result = platform_make_folder(path, ALL_PERMISSIONS);

    return result == -EEXIST ? CLR_OK : check(result, path, "make the folder", error);
}

bool file_has_content(const char *path, byte_span content)
{
    file_facts facts;
    arena scratch = {0};
    byte_span existing = {0};
    const bool same = platform_path_facts(path, &facts) == 0 && facts.kind == FILE_KIND_REGULAR &&
                      (uint64_t)facts.size == content.size &&
                      file_load(&scratch, path, content.size, &existing, NULL) == CLR_OK &&
                      span_equal(existing, content);

    arena_destroy(&scratch);
    return same;
}

static clr_status write_all(int descriptor, const char *path, byte_span content, clr_error *error)
{
    for (size_t done = 0; done < content.size;) {
        const byte_span rest = span_of(content.bytes + done, content.size - done);
        const int64_t count = platform_file_write(descriptor, rest, PLATFORM_NO_OFFSET);

        if (count != -EINTR) {
            TRY(check(count, path, "write", error));
            done += (size_t)count;
        }
    }
    return CLR_OK;
}

static clr_status write_and_close(int descriptor, const staged_file *file, clr_error *error)
{
    const clr_status status = write_all(descriptor, file->path, file->content, error);

    /* Some file systems report a full disk only on close. */
    const int closed = platform_file_close(descriptor);
    return status == CLR_OK ? check(closed, file->path, "write", error) : status;
}

static void discard(void *resource)
{
    const staged_file *file = resource;

    if (file->temporary != NULL) {
        platform_remove_file(file->temporary);
    }
}

/* mkstemp would ignore the umask, and a name built on the target's could be too long. */
static clr_status create_temporary(arena *memory, staged_file *file, int *descriptor,
                                   clr_error *error)
{
    const char *slash = strrchr(file->target, '/');
    const int folder_length = slash == NULL ? 0 : (int)(slash - file->target) + 1;

    for (int attempt = 0; attempt < TEMPORARY_NAME_ATTEMPTS; attempt++) {
        const char *name = arena_format(memory, "%.*s.clrkit-%ld-%d.tmp", folder_length,
                                        file->target, (long)platform_process_id(), attempt);

        TRY(allocated(name != NULL, error));
        *descriptor =
            platform_file_open(name, OPEN_WRITE | OPEN_CREATE | OPEN_ONLY_NEW, FILE_PERMISSIONS);
        if (*descriptor >= 0) {
            file->temporary = name;
            return CLR_OK;
        }
        if (*descriptor != -EEXIST) {
            break;
        }
    }
    return check(*descriptor, file->path, "create the file", error);
}

static clr_status write_if_device(arena *memory, staged_file *file, clr_error *error)
{
    file_facts old;

    (void)memory;
    if (strcmp(file->path, "/dev/stdout") == 0) {
        /* It may lead to a regular file, such as a log, which must be added to and not replaced. */
        file->is_written = true;
        return write_all(DESCRIPTOR_OUTPUT, file->path, file->content, error);
    }
    if (platform_path_facts(file->path, &old) != 0 || old.kind == FILE_KIND_REGULAR) {
        return CLR_OK;
    }
    if (old.kind == FILE_KIND_FOLDER) {
        return clr_fail(error, CLR_IO_ERROR, "%s: cannot write: it is a folder", file->path);
    }

    const int descriptor = platform_file_open(file->path, OPEN_WRITE, 0);
    file->is_written = true;
    TRY(check(descriptor, file->path, "open the file", error));
    return write_and_close(descriptor, file, error);
}

static clr_status write_temporary(arena *memory, staged_file *file, clr_error *error)
{
    file_facts old;
    const bool exists = platform_path_facts(file->path, &old) == 0;
    int descriptor = -1;

    TRY(allocated(arena_defer(memory, discard, file), error));
    if (exists) {
        char target[PLATFORM_PATH_SIZE];

        TRY(check(platform_real_path(file->path, target), file->path, "follow the path", error));
        file->target = arena_copy_text(memory, target);
        TRY(allocated(file->target != NULL, error));
    }
    TRY(create_temporary(memory, file, &descriptor, error));
    if (exists) {
        /* A file system without permissions refuses this, and there is then nothing to keep. */
        (void)platform_file_set_permissions(descriptor, old.permissions & ALL_PERMISSIONS);
    }
    return write_and_close(descriptor, file, error);
}

static clr_status put_in_place(arena *memory, staged_file *file, clr_error *error)
{
    (void)memory;
    TRY(check(platform_rename(file->temporary, file->target), file->path, "replace the file",
              error));
    file->temporary = NULL;
    return CLR_OK;
}

typedef struct {
    arena memory;
    staged_file *files;
    size_t count;
    size_t current;
} output_batch;

static clr_status for_each_file(output_batch *batch,
                                clr_status (*step)(arena *, staged_file *, clr_error *),
                                clr_error *error)
{
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->files[i].path != NULL && !batch->files[i].is_written) {
            batch->current = i;
            TRY(step(&batch->memory, &batch->files[i], error));
        }
    }
    return CLR_OK;
}

static clr_status write_batch(output_batch *batch, const file_output *outputs, clr_error *error)
{
    batch->files = ARENA_ARRAY(&batch->memory, staged_file, batch->count);
    TRY(allocated(batch->files != NULL, error));
    for (size_t i = 0; i < batch->count; i++) {
        batch->files[i] = (staged_file){
            .path = outputs[i].path, .target = outputs[i].path, .content = outputs[i].content};
    }
    /* A pipe may wait without end for its reader, so that must stay open to an interrupt. */
    TRY(for_each_file(batch, write_if_device, error));
    TRY(allocated(platform_hold_signals(&batch->memory), error));
    TRY(for_each_file(batch, write_temporary, error));
    return for_each_file(batch, put_in_place, error);
}

clr_status file_replace_all(const file_output *outputs, size_t count, size_t *culprit,
                            clr_error *error)
{
    output_batch batch = {.count = count};
    const clr_status status = write_batch(&batch, outputs, error);

    arena_destroy(&batch.memory);
    if (culprit != NULL) {
        *culprit = batch.current;
    }
    return status;
}

clr_status file_write_stdout(byte_span content, clr_error *error)
{
    return write_all(DESCRIPTOR_OUTPUT, "standard output", content, error);
}
