/* System.IO.NativeFile. A negative result is an error number. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "corlib_icalls.h"
#include "runtime/thread.h"

enum {
    TICKS_PER_SECOND = 10000000,
    NANOSECONDS_PER_TICK = 100,
};

/* If there is no memory, an exception is pending, and the empty path makes the call fail. */
static const char *path_of(clr_thread *thread, const clr_string *path)
{
    const char *text = thread->exception == NULL ? string_to_utf8(thread, path, NULL) : NULL;

    return text != NULL ? text : "";
}

static int32_t outcome(int result)
{
    return result >= 0 ? result : -errno;
}

int32_t
internalCall_System_IO_NativeFile_Open_taking_String_and_System_IO_FileMode_and_System_IO_FileAccess_and_System_IO_UnixFileMode(
    clr_thread *thread, clr_string *path, System_IO_FileMode mode, System_IO_FileAccess access,
    System_IO_UnixFileMode permissions)
{
    static const int mode_flags[] = {
        [System_IO_FileMode_CreateNew] = O_CREAT | O_EXCL,
        [System_IO_FileMode_Create] = O_CREAT | O_TRUNC,
        [System_IO_FileMode_OpenOrCreate] = O_CREAT,
        [System_IO_FileMode_Truncate] = O_TRUNC,
        [System_IO_FileMode_Append] = O_CREAT,
    };
    static const int access_flags[] = {
        [System_IO_FileAccess_Read] = O_RDONLY,
        [System_IO_FileAccess_Write] = O_WRONLY,
        [System_IO_FileAccess_ReadWrite] = O_RDWR,
    };
    return outcome(open(path_of(thread, path), mode_flags[mode] | access_flags[access] | O_CLOEXEC,
                        (mode_t)permissions));
}

int32_t internalCall_System_IO_NativeFile_Close_taking_Int32(clr_thread *thread, int32_t file)
{
    (void)thread;
    return outcome(close(file));
}

/* A negative offset is for a file that cannot seek. */
int64_t internalCall_System_IO_NativeFile_Read_taking_Int32_and_Void_ptr_and_Int32_and_Int64(
    clr_thread *thread, int32_t file, void *bytes, int32_t count, int64_t offset)
{
    ssize_t done = 0;

    (void)thread;
    do {
        done = offset < 0 ? read(file, bytes, (size_t)count)
                          : pread(file, bytes, (size_t)count, offset);
    } while (done < 0 && errno == EINTR);
    return outcome((int)done);
}

int64_t internalCall_System_IO_NativeFile_Write_taking_Int32_and_Void_ptr_and_Int32_and_Int64(
    clr_thread *thread, int32_t file, void *bytes, int32_t count, int64_t offset)
{
    (void)thread;
    for (ssize_t total = 0; total < count;) {
        const uint8_t *rest = (uint8_t *)bytes + total;
        const size_t size = (size_t)(count - total);
        const ssize_t done =
            offset < 0 ? write(file, rest, size) : pwrite(file, rest, size, offset + total);

        if (done < 0 && errno != EINTR) {
            return -errno;
        }
        total += MAX_OF(done, 0);
    }
    return count;
}

int32_t internalCall_System_IO_NativeFile_Resize_taking_Int32_and_Int64(clr_thread *thread,
                                                                        int32_t file,
                                                                        int64_t length)
{
    (void)thread;
    return outcome(ftruncate(file, length));
}

int32_t internalCall_System_IO_NativeFile_Synchronise_taking_Int32(clr_thread *thread, int32_t file)
{
    (void)thread;
    return outcome(fsync(file));
}

static int64_t ticks_of(struct timespec time)
{
    return (int64_t)time.tv_sec * TICKS_PER_SECOND + time.tv_nsec / NANOSECONDS_PER_TICK;
}

static struct timespec time_of(int64_t ticks)
{
    const int64_t fraction = (ticks % TICKS_PER_SECOND + TICKS_PER_SECOND) % TICKS_PER_SECOND;

    return (struct timespec){(time_t)((ticks - fraction) / TICKS_PER_SECOND),
                             (long)fraction * NANOSECONDS_PER_TICK};
}

/* Describes the open file if path is NULL. A link whose target is missing describes itself. */
int32_t
internalCall_System_IO_NativeFile_Status_taking_String_and_Int32_and_System_IO_FileStatus_ref(
    clr_thread *thread, clr_string *path, int32_t file, System_IO_FileStatus *status)
{
    const char *text = path != NULL ? path_of(thread, path) : NULL;
    struct stat found;
    struct stat target;

    *status = (System_IO_FileStatus){0};
    if ((text != NULL ? lstat(text, &found) : fstat(file, &found)) != 0) {
        return -errno;
    }
    status->IsLink = S_ISLNK(found.st_mode);
    if (status->IsLink && text != NULL && stat(text, &target) == 0) {
        found = target;
    }
    status->Kind = S_ISREG(found.st_mode) ? System_IO_FileKind_Regular : System_IO_FileKind_Other;
    if (S_ISDIR(found.st_mode)) {
        status->Kind = System_IO_FileKind_Directory;
    }
    status->Length = found.st_size;
    status->Written = ticks_of(found.st_mtim);
    status->Accessed = ticks_of(found.st_atim);
    status->Mode = (System_IO_UnixFileMode)(found.st_mode & ALLPERMS);
    return 0;
}

int32_t internalCall_System_IO_NativeFile_SetTimes_taking_String_and_Int64_and_Int64(
    clr_thread *thread, clr_string *path, int64_t accessed, int64_t written)
{
    const struct timespec times[] = {time_of(accessed), time_of(written)};

    return outcome(utimensat(AT_FDCWD, path_of(thread, path), times, 0));
}

int32_t internalCall_System_IO_NativeFile_SetMode_taking_String_and_System_IO_UnixFileMode(
    clr_thread *thread, clr_string *path, System_IO_UnixFileMode permissions)
{
    return outcome(chmod(path_of(thread, path), (mode_t)permissions));
}

int32_t internalCall_System_IO_NativeFile_Delete_taking_String_and_Boolean(clr_thread *thread,
                                                                           clr_string *path,
                                                                           uint8_t isDirectory)
{
    return outcome(unlinkat(AT_FDCWD, path_of(thread, path), isDirectory ? AT_REMOVEDIR : 0));
}

int32_t internalCall_System_IO_NativeFile_Rename_taking_String_and_String(clr_thread *thread,
                                                                          clr_string *from,
                                                                          clr_string *to)
{
    return outcome(rename(path_of(thread, from), path_of(thread, to)));
}

int32_t internalCall_System_IO_NativeFile_MakeDirectory_taking_String_and_System_IO_UnixFileMode(
    clr_thread *thread, clr_string *path, System_IO_UnixFileMode permissions)
{
    return outcome(mkdir(path_of(thread, path), (mode_t)permissions));
}

int32_t internalCall_System_IO_NativeFile_MakeLink_taking_String_and_String(clr_thread *thread,
                                                                            clr_string *path,
                                                                            clr_string *target)
{
    return outcome(symlink(path_of(thread, target), path_of(thread, path)));
}

clr_string *internalCall_System_IO_NativeFile_ReadLink_taking_String(clr_thread *thread,
                                                                     clr_string *path)
{
    char target[PATH_MAX];
    const ssize_t size = readlink(path_of(thread, path), target, sizeof target);

    return size >= 0 ? string_from_utf8(thread, span_of(target, (size_t)size)) : NULL;
}

int32_t internalCall_System_IO_NativeFile_SetDirectory_taking_String(clr_thread *thread,
                                                                     clr_string *path)
{
    return outcome(chdir(path_of(thread, path)));
}

clr_string *internalCall_System_IO_NativeFile_GetDirectory(clr_thread *thread)
{
    char path[PATH_MAX];

    return getcwd(path, sizeof path) != NULL ? string_from_text(thread, path) : NULL;
}

int32_t internalCall_System_IO_NativeFile_List_taking_String_and_String_ref(clr_thread *thread,
                                                                            clr_string *path,
                                                                            clr_string **names)
{
    DIR *directory = opendir(path_of(thread, path));
    arena memory = {0};
    buffer text = buffer_create(&memory);

    if (directory == NULL) {
        return -errno;
    }
    for (const struct dirent *entry = readdir(directory); entry != NULL;
         entry = readdir(directory)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            buffer_format(&text, "%s/", entry->d_name);
        }
    }
    closedir(directory);
    *names = string_from_utf8(thread, buffer_span(&text));
    arena_destroy(&memory);
    return text.failed ? -ENOMEM : 0;
}

System_IO_FileFault internalCall_System_IO_NativeFile_Classify_taking_Int32(clr_thread *thread,
                                                                            int32_t error)
{
    (void)thread;
    switch (error) {
    case ENOENT:
        return System_IO_FileFault_NotFound;
    case ENOTDIR:
        return System_IO_FileFault_NotDirectory;
    case EACCES:
    case EPERM:
    case EISDIR:
        return System_IO_FileFault_Denied;
    case EEXIST:
        return System_IO_FileFault_Exists;
    case ENAMETOOLONG:
        return System_IO_FileFault_TooLong;
    default:
        return System_IO_FileFault_Other;
    }
}

clr_string *internalCall_System_IO_NativeFile_Describe_taking_Int32(clr_thread *thread,
                                                                    int32_t error)
{
    return string_from_text(thread, strerror(error));
}
