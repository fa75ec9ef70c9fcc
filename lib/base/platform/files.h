/* Open files. Here and in paths.h, a negative result is an error number from <errno.h>, negated. */
#ifndef BASE_PLATFORM_FILES_H
#define BASE_PLATFORM_FILES_H

#include "base/bytes.h"

enum {
    DESCRIPTOR_INPUT = 0,
    DESCRIPTOR_OUTPUT = 1,
    DESCRIPTOR_ERROR = 2,
    PLATFORM_PIPE_ROOM = 4096, /* A pipe that has room takes this many bytes without blocking. */
    PLATFORM_NO_OFFSET = -1,   /* Use the descriptor's own position, as a pipe needs. */
};

typedef enum {
    OPEN_READ = 1 << 0,
    OPEN_WRITE = 1 << 1,
    OPEN_CREATE = 1 << 2,
    OPEN_ONLY_NEW = 1 << 3,    /* With OPEN_CREATE: fail if the name is taken, even by a link. */
    OPEN_INHERITABLE = 1 << 4, /* Programs that this one starts get the descriptor too. */
} open_flag;

typedef enum {
    FILE_KIND_REGULAR,
    FILE_KIND_FOLDER,
    FILE_KIND_LINK,
    FILE_KIND_OTHER,
} file_kind;

/* Times count 100 ns from 1970. */
typedef struct {
    file_kind kind;
    uint32_t permissions; /* As in POSIX: 0644. */
    int64_t size;
    int64_t written;
    int64_t changed;
    int64_t accessed;
    uint64_t device; /* These two tell one file from every other. */
    uint64_t number;
} file_facts;

static inline bool file_facts_are_of_one_file(const file_facts *a, const file_facts *b)
{
    return a->device == b->device && a->number == b->number;
}

/* Returns a descriptor. flags is a set of open_flag; permissions are for a file that it creates. */
int platform_file_open(const char *path, uint32_t flags, uint32_t permissions);
int platform_file_close(int descriptor);

/* Each returns how many bytes it moved, which may be fewer than asked. After a signal the result is
 * -EINTR, so that the caller can look for a reason to stop before it tries again. */
int64_t platform_file_read(int descriptor, void *bytes, size_t size, int64_t offset);
int64_t platform_file_write(int descriptor, byte_span bytes, int64_t offset);

/* Describe an open file, what a path leads to, and a link itself and not its target. */
int platform_file_facts(int descriptor, file_facts *out);
int platform_path_facts(const char *path, file_facts *out);
int platform_link_facts(const char *path, file_facts *out);

int platform_file_resize(int descriptor, int64_t size);
int platform_file_synchronise(int descriptor);
int platform_file_set_permissions(int descriptor, uint32_t permissions);

/* Sets the file's times to the present. */
int platform_file_touch(int descriptor);

/* Maps the first size bytes, read-only. The mapping outlasts the descriptor. */
int platform_file_map(int descriptor, size_t size, byte_span *out);
void platform_file_unmap(byte_span mapping);

bool platform_is_terminal(int descriptor);

#endif
