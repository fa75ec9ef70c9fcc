#include "base/platform/paths.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/platform/linux/system.h"

static_assert(PLATFORM_PATH_SIZE >= PATH_MAX, "realpath would overrun its buffer");

int platform_make_folder(const char *path, uint32_t permissions)
{
    return outcome(mkdir(path, (mode_t)permissions));
}

int platform_remove_file(const char *path)
{
    return outcome(unlink(path));
}

int platform_remove_folder(const char *path)
{
    return outcome(rmdir(path));
}

int platform_rename(const char *from, const char *to)
{
    return outcome(rename(from, to));
}

int platform_make_link(const char *path, const char *target)
{
    return outcome(symlink(target, path));
}

int platform_make_hard_link(const char *path, const char *target)
{
    return outcome(link(target, path));
}

int platform_read_link(const char *path, char target[PLATFORM_PATH_SIZE])
{
    return outcome((int)readlink(path, target, PLATFORM_PATH_SIZE));
}

int platform_set_permissions(const char *path, uint32_t permissions)
{
    return outcome(chmod(path, (mode_t)permissions));
}

/* The nanoseconds may not be negative, even before 1970. */
static struct timespec time_of(int64_t ticks)
{
    const int64_t fraction = (ticks % TICKS_PER_SECOND + TICKS_PER_SECOND) % TICKS_PER_SECOND;

    return (struct timespec){.tv_sec = (time_t)((ticks - fraction) / TICKS_PER_SECOND),
                             .tv_nsec = (long)fraction * NANOSECONDS_PER_TICK};
}

int platform_set_times(const char *path, int64_t accessed, int64_t written)
{
    const struct timespec times[] = {time_of(accessed), time_of(written)};

    return outcome(utimensat(AT_FDCWD, path, times, 0));
}

int platform_list_folder(const char *path, void (*visit)(void *context, const char *name),
                         void *context)
{
    DIR *folder = opendir(path);

    if (folder == NULL) {
        return -errno;
    }
    for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            visit(context, entry->d_name);
        }
    }
    closedir(folder);
    return 0;
}

int platform_real_path(const char *path, char out[PLATFORM_PATH_SIZE])
{
    return realpath(path, out) != NULL ? 0 : -errno;
}

int platform_program_path(char out[PLATFORM_PATH_SIZE])
{
    return platform_real_path("/proc/self/exe", out);
}

int platform_current_folder(char out[PLATFORM_PATH_SIZE])
{
    return getcwd(out, PLATFORM_PATH_SIZE) != NULL ? 0 : -errno;
}

int platform_set_current_folder(const char *path)
{
    return outcome(chdir(path));
}

int platform_make_temporary_folder(const char *prefix, char out[PLATFORM_PATH_SIZE])
{
    const char *parent = getenv("TMPDIR");

    if (snprintf(out, PLATFORM_PATH_SIZE, "%s/%s-XXXXXX",
                 parent != NULL && parent[0] == '/' ? parent : "/tmp",
                 prefix) >= PLATFORM_PATH_SIZE) {
        return -ENAMETOOLONG;
    }
    return mkdtemp(out) != NULL ? 0 : -errno;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status;
    (void)kind;
    (void)position;
    return remove(path);
}

int platform_remove_tree(const char *path)
{
    const int open_folder_limit = 2;

    return outcome(nftw(path, remove_entry, open_folder_limit, FTW_DEPTH | FTW_PHYS));
}
