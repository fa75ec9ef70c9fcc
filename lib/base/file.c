/* Whole-file input and atomic output on POSIX. */
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"

enum {
    /* Mapping costs more than reading below this size, and a link may have more inputs than a
     * process may have mappings. */
    SMALLEST_MAPPED_FILE = 64 * 1024,
    PIPE_READ_SIZE = 64 * 1024,
    TEMPORARY_NAME_ATTEMPTS = 1000,
};

typedef struct {
    const char *path;      /* As the caller gave it, for messages. */
    const char *target;    /* With symbolic links followed. */
    const char *temporary; /* NULL for a device, and once it is in place. */
    byte_span content;
    bool is_written;
} staged_file;

static clr_status fail_with_errno(clr_error *error, const char *path, const char *action)
{
    return clr_fail(error, CLR_IO_ERROR, "%s: cannot %s: %s", path, action, strerror(errno));
}

static clr_status fail_too_large(clr_error *error, const char *path, size_t limit)
{
    return clr_fail(error, CLR_OVER_LIMIT, "%s: the file is larger than the limit of %zu bytes",
                    path, limit);
}

static void unmap(void *resource)
{
    const byte_span *mapping = resource;

    munmap((void *)mapping->bytes, mapping->size);
}

static clr_status map_descriptor(arena *memory, int descriptor, const char *path, size_t size,
                                 byte_span *out, clr_error *error)
{
    byte_span *mapping = ARENA_NEW(memory, byte_span);

    TRY(allocated(mapping != NULL, error));

    void *address = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (address == MAP_FAILED) {
        return fail_with_errno(error, path, "map the file");
    }
    *mapping = span_of(address, size);
    *out = *mapping;
    return allocated(arena_defer(memory, unmap, mapping), error);
}

static clr_status read_descriptor(arena *memory, int descriptor, const char *path, size_t limit,
                                  byte_span *out, clr_error *error)
{
    buffer content = buffer_create(memory);
    uint8_t chunk[PIPE_READ_SIZE];
    ssize_t count = 0;

    while ((count = TEMP_FAILURE_RETRY(read(descriptor, chunk, sizeof chunk))) > 0) {
        if ((size_t)count > limit - content.size) {
            return fail_too_large(error, path, limit);
        }
        buffer_put(&content, chunk, (size_t)count);
        TRY(buffer_status(&content, error));
    }
    if (count < 0) {
        return fail_with_errno(error, path, "read the file");
    }
    *out = content.size == 0 ? span_of_text("") : buffer_span(&content);
    return CLR_OK;
}

clr_status file_load(arena *memory, const char *path, size_t size_limit, byte_span *out,
                     clr_error *error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat facts;
    clr_status status = CLR_OK;

    if (descriptor < 0) {
        return fail_with_errno(error, path, "open the file");
    }
    if (fstat(descriptor, &facts) != 0) {
        status = fail_with_errno(error, path, "read the file");
    } else if (S_ISREG(facts.st_mode) && (uint64_t)facts.st_size > size_limit) {
        status = fail_too_large(error, path, size_limit);
    } else if (S_ISREG(facts.st_mode) && facts.st_size >= SMALLEST_MAPPED_FILE) {
        status = map_descriptor(memory, descriptor, path, (size_t)facts.st_size, out, error);
    } else {
        status = read_descriptor(memory, descriptor, path, size_limit, out, error);
    }
    close(descriptor);
    return status;
}

bool file_exists(const char *path)
{
    struct stat facts;

    return stat(path, &facts) == 0 && !S_ISDIR(facts.st_mode);
}

bool file_is_same(const char *first, const char *second)
{
    struct stat a;
    struct stat b;

    return stat(first, &a) == 0 && S_ISREG(a.st_mode) && stat(second, &b) == 0 &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

clr_status file_make_folder(const char *path, clr_error *error)
{
    return mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST
               ? CLR_OK
               : fail_with_errno(error, path, "make the folder");
}

bool file_has_content(const char *path, byte_span content)
{
    struct stat facts;
    arena scratch = {0};
    byte_span existing = {0};
    const bool same = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) &&
                      (uint64_t)facts.st_size == content.size &&
                      file_load(&scratch, path, content.size, &existing, NULL) == CLR_OK &&
                      span_equal(existing, content);

    arena_destroy(&scratch);
    return same;
}

static clr_status write_all(int descriptor, const char *path, byte_span content, clr_error *error)
{
    for (size_t done = 0; done < content.size;) {
        const ssize_t count =
            TEMP_FAILURE_RETRY(write(descriptor, content.bytes + done, content.size - done));

        if (count < 0) {
            return fail_with_errno(error, path, "write");
        }
        done += (size_t)count;
    }
    return CLR_OK;
}

static clr_status write_and_close(int descriptor, const staged_file *file, clr_error *error)
{
    const clr_status status = write_all(descriptor, file->path, file->content, error);

    /* Some file systems report a full disk only on close. */
    if (close(descriptor) != 0 && status == CLR_OK) {
        return fail_with_errno(error, file->path, "write");
    }
    return status;
}

static void discard(void *resource)
{
    const staged_file *file = resource;

    if (file->temporary != NULL) {
        unlink(file->temporary);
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
                                        file->target, (long)getpid(), attempt);

        TRY(allocated(name != NULL, error));
        *descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (*descriptor >= 0) {
            file->temporary = name;
            return CLR_OK;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return fail_with_errno(error, file->path, "create the file");
}

static clr_status write_if_device(arena *memory, staged_file *file, clr_error *error)
{
    struct stat old;

    (void)memory;
    if (strcmp(file->path, "/dev/stdout") == 0) {
        /* It may lead to a regular file, such as a log, which must be added to and not replaced. */
        file->is_written = true;
        return write_all(STDOUT_FILENO, file->path, file->content, error);
    }
    if (stat(file->path, &old) != 0 || S_ISREG(old.st_mode)) {
        return CLR_OK;
    }
    if (S_ISDIR(old.st_mode)) {
        return clr_fail(error, CLR_IO_ERROR, "%s: cannot write: it is a folder", file->path);
    }

    const int descriptor = open(file->path, O_WRONLY | O_CLOEXEC);
    file->is_written = true;
    return descriptor < 0 ? fail_with_errno(error, file->path, "open the file")
                          : write_and_close(descriptor, file, error);
}

static clr_status write_temporary(arena *memory, staged_file *file, clr_error *error)
{
    struct stat old;
    const bool exists = stat(file->path, &old) == 0;
    int descriptor = -1;

    TRY(allocated(arena_defer(memory, discard, file), error));
    if (exists) {
        char *target = realpath(file->path, NULL);

        if (target == NULL) {
            return fail_with_errno(error, file->path, "follow the path");
        }
        TRY(allocated(arena_defer(memory, free, target), error));
        file->target = target;
    }
    TRY(create_temporary(memory, file, &descriptor, error));
    if (exists) {
        /* A file system without permissions refuses this, and there is then nothing to keep. */
        (void)fchmod(descriptor, old.st_mode & ACCESSPERMS);
    }
    return write_and_close(descriptor, file, error);
}

static clr_status put_in_place(arena *memory, staged_file *file, clr_error *error)
{
    (void)memory;
    if (rename(file->temporary, file->target) != 0) {
        return fail_with_errno(error, file->path, "replace the file");
    }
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

/* A write past the limit on file size fails, which is reported, and also raises SIGXFSZ. */
static void release_signals(void *resource)
{
    sigset_t too_large;

    sigemptyset(&too_large);
    sigaddset(&too_large, SIGXFSZ);
    sigtimedwait(&too_large, NULL, &(struct timespec){0});
    sigprocmask(SIG_SETMASK, resource, NULL);
}

/* Holds them until the arena is destroyed, and so until its temporary files are gone. */
static clr_status hold_signals(arena *memory, clr_error *error)
{
    sigset_t *before = ARENA_NEW(memory, sigset_t);
    sigset_t all;

    TRY(allocated(before != NULL, error));
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, before);
    return allocated(arena_defer(memory, release_signals, before), error);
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
    TRY(hold_signals(&batch->memory, error));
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
    return write_all(STDOUT_FILENO, "standard output", content, error);
}
