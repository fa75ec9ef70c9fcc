#include "base/platform/files.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/platform/linux/system.h"

static_assert(PLATFORM_PIPE_ROOM <= PIPE_BUF, "a write of that size could block");

int platform_file_open(const char *path, uint32_t flags, uint32_t permissions)
{
    int mode = (flags & OPEN_WRITE) == 0 ? O_RDONLY : (flags & OPEN_READ) == 0 ? O_WRONLY : O_RDWR;

    mode |= (flags & OPEN_CREATE) != 0 ? O_CREAT : 0;
    mode |= (flags & OPEN_ONLY_NEW) != 0 ? O_EXCL : 0;
    mode |= (flags & OPEN_INHERITABLE) != 0 ? 0 : O_CLOEXEC;
    return outcome(open(path, mode, (mode_t)permissions));
}

int platform_file_close(int descriptor)
{
    /* Linux has released the descriptor even when a signal interrupts the call. */
    return close(descriptor) == 0 || errno == EINTR ? 0 : -errno;
}

int64_t platform_file_read(int descriptor, void *bytes, size_t size, int64_t offset)
{
    const ssize_t done =
        offset < 0 ? read(descriptor, bytes, size) : pread(descriptor, bytes, size, offset);

    return done >= 0 ? done : -errno;
}

int64_t platform_file_write(int descriptor, byte_span bytes, int64_t offset)
{
    const ssize_t done = offset < 0 ? write(descriptor, bytes.bytes, bytes.size)
                                    : pwrite(descriptor, bytes.bytes, bytes.size, offset);

    return done >= 0 ? done : -errno;
}

static int describe(int result, const struct stat *found, file_facts *out)
{
    if (result != 0) {
        return -errno;
    }
    *out = (file_facts){.kind = S_ISREG(found->st_mode)   ? FILE_KIND_REGULAR
                                : S_ISDIR(found->st_mode) ? FILE_KIND_FOLDER
                                : S_ISLNK(found->st_mode) ? FILE_KIND_LINK
                                                          : FILE_KIND_OTHER,
                        .permissions = found->st_mode & ~(uint32_t)S_IFMT,
                        .size = found->st_size,
                        .written = ticks_of(found->st_mtim),
                        .changed = ticks_of(found->st_ctim),
                        .accessed = ticks_of(found->st_atim),
                        .device = found->st_dev,
                        .number = found->st_ino};
    return 0;
}

int platform_file_facts(int descriptor, file_facts *out)
{
    struct stat found;

    return describe(fstat(descriptor, &found), &found, out);
}

int platform_path_facts(const char *path, file_facts *out)
{
    struct stat found;

    return describe(stat(path, &found), &found, out);
}

int platform_link_facts(const char *path, file_facts *out)
{
    struct stat found;

    return describe(lstat(path, &found), &found, out);
}

int platform_file_resize(int descriptor, int64_t size)
{
    return outcome(ftruncate(descriptor, size));
}

int platform_file_synchronise(int descriptor)
{
    return outcome(fsync(descriptor));
}

int platform_file_set_permissions(int descriptor, uint32_t permissions)
{
    return outcome(fchmod(descriptor, (mode_t)permissions));
}

int platform_file_touch(int descriptor)
{
    return outcome(futimens(descriptor, NULL));
}

int platform_file_map(int descriptor, size_t size, byte_span *out)
{
    void *address = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);

    if (address == MAP_FAILED) {
        return -errno;
    }
    *out = span_of(address, size);
    return 0;
}

void platform_file_unmap(byte_span mapping)
{
    munmap((void *)mapping.bytes, mapping.size);
}

bool platform_is_terminal(int descriptor)
{
    return isatty(descriptor) == 1;
}
