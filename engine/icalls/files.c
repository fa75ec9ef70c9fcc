/* System.IO.NativeFile. A negative result is an error number. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "corlib_icalls.h"
#include "runtime/descriptors.h"
#include "runtime/domain.h"
#include "runtime/open_files.h"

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

/* On these, a shared lock would stop its own holder from writing, or could not be had. */
static bool is_on_network(int descriptor)
{
    struct statfs system;

    if (fstatfs(descriptor, &system) != 0) {
        return true;
    }

    const uint32_t kind = (uint32_t)system.f_type;
    return kind == NFS_SUPER_MAGIC || kind == SMB_SUPER_MAGIC || kind == SMB2_SUPER_MAGIC ||
           kind == CIFS_SUPER_MAGIC;
}

/* Takes the advisory lock that a FileShare stands for on Linux: an exclusive one for None, and a
 * shared one for any other. False means that somebody holds one that conflicts. A file system that
 * has no locks refuses nobody. */
static bool lock(int descriptor, const System_IO_OpenRequest *request)
{
    const bool is_exclusive = request->Share == System_IO_FileShare_None;

    if (!is_exclusive && request->Access != System_IO_FileAccess_Read &&
        is_on_network(descriptor)) {
        return true;
    }
    return flock(descriptor, (is_exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0 ||
           errno != EWOULDBLOCK;
}

/* Opens and locks a file, and only then empties it, so that a refusal loses nothing. */
static int32_t open_locked(const char *path, const System_IO_OpenRequest *request,
                           struct stat *found)
{
    static const int mode_flags[] = {
        [System_IO_FileMode_CreateNew] = O_CREAT | O_EXCL,
        [System_IO_FileMode_Create] = O_CREAT,
        [System_IO_FileMode_OpenOrCreate] = O_CREAT,
        [System_IO_FileMode_Append] = O_CREAT,
    };
    static const int access_flags[] = {
        [System_IO_FileAccess_Read] = O_RDONLY,
        [System_IO_FileAccess_Write] = O_WRONLY,
        [System_IO_FileAccess_ReadWrite] = O_RDWR,
    };
    const bool empties =
        request->Mode == System_IO_FileMode_Create || request->Mode == System_IO_FileMode_Truncate;
    const int descriptor =
        open(path,
             mode_flags[request->Mode] | access_flags[request->Access] |
                 ((request->Share & System_IO_FileShare_Inheritable) != 0 ? 0 : O_CLOEXEC),
             (mode_t)request->Permissions);

    if (descriptor < 0) {
        return -errno;
    }

    int32_t result = lock(descriptor, request) ? outcome(fstat(descriptor, found)) : -EWOULDBLOCK;
    if (result == 0 && S_ISDIR(found->st_mode)) {
        result = -EISDIR;
    } else if (result == 0 && empties && S_ISREG(found->st_mode) && found->st_size != 0) {
        result = outcome(ftruncate(descriptor, 0));
    } else if (result == 0 && empties && S_ISREG(found->st_mode)) {
        /* There is nothing to cut, or it is one of the kernel's files, but the time must move. */
        futimens(descriptor, NULL);
    }
    if (result < 0) {
        close(descriptor);
    }
    return result < 0 ? result : descriptor;
}

/* The last holder of a lock file may delete it between our opening and our locking it. */
static bool is_stale_lock_file(const char *path, const System_IO_OpenRequest *request,
                               const struct stat *held)
{
    struct stat named;

    if (!request->DeletesOnClose || request->Share != System_IO_FileShare_None ||
        request->Mode != System_IO_FileMode_OpenOrCreate) {
        return false;
    }
    return stat(path, &named) != 0 ? errno == ENOENT
                                   : named.st_dev != held->st_dev || named.st_ino != held->st_ino;
}

static clr_array *copy_path(clr_thread *thread, const char *path)
{
    const size_t size = strlen(path) + 1;
    clr_array *copy =
        array_new_of(thread, type_simple(&thread->domain->types, ELEMENT_U1), (intptr_t)size);

    if (copy != NULL) {
        memcpy(copy->data, path, size);
    }
    return copy;
}

int32_t
internalCall_System_IO_NativeFile_Open_taking_Object_and_String_and_System_IO_OpenRequest_ref(
    clr_thread *thread, clr_object *file, clr_string *path, System_IO_OpenRequest *request)
{
    open_file *opened = (open_file *)file;
    const char *text = path_of(thread, path);
    struct stat found = {0};

    if (request->DeletesOnClose && thread->exception == NULL) {
        opened->doomed_path = copy_path(thread, text);
    }

    int32_t descriptor = thread->exception == NULL ? open_locked(text, request, &found) : -ENOMEM;
    while (descriptor >= 0 && is_stale_lock_file(text, request, &found)) {
        close(descriptor);
        descriptor = open_locked(text, request, &found);
    }
    if (descriptor < 0) {
        return descriptor;
    }
    if (!open_file_adopt(thread, opened, descriptor)) {
        close(descriptor);
        return -ENOMEM;
    }
    opened->is_seekable = S_ISREG(found.st_mode);
    opened->offset = request->Mode == System_IO_FileMode_Append ? found.st_size : 0;
    return 0;
}

int32_t internalCall_System_IO_NativeFile_Close_taking_Object(clr_thread *thread, clr_object *file)
{
    return open_file_close(thread->domain, (open_file *)file);
}

void internalCall_System_IO_NativeFile_Abandon_taking_Object(clr_thread *thread, clr_object *file)
{
    open_file_abandon(thread->domain, (open_file *)file);
}

/* A negative offset is for a file that cannot seek. */
int64_t internalCall_System_IO_NativeFile_Read_taking_Int32_and_Void_ptr_and_Int32_and_Int64(
    clr_thread *thread, int32_t file, void *bytes, int32_t count, int64_t offset)
{
    ssize_t done = 0;

    if (offset < 0) {
        return descriptor_read(thread, file, bytes, (size_t)count);
    }
    do {
        done = pread(file, bytes, (size_t)count, offset);
    } while (done < 0 && errno == EINTR);
    return outcome((int)done);
}

int64_t internalCall_System_IO_NativeFile_Write_taking_Int32_and_Void_ptr_and_Int32_and_Int64(
    clr_thread *thread, int32_t file, void *bytes, int32_t count, int64_t offset)
{
    if (offset < 0) {
        return descriptor_write(thread, file, span_of(bytes, (size_t)count));
    }
    for (ssize_t total = 0; total < count;) {
        const uint8_t *rest = (uint8_t *)bytes + total;
        const size_t size = (size_t)(count - total);
        const ssize_t done = pwrite(file, rest, size, offset + total);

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
    status->Changed = ticks_of(found.st_ctim);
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

int32_t internalCall_System_IO_NativeFile_MakeHardLink_taking_String_and_String(clr_thread *thread,
                                                                                clr_string *path,
                                                                                clr_string *target)
{
    return outcome(link(path_of(thread, target), path_of(thread, path)));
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
    case EWOULDBLOCK:
        return System_IO_FileFault_Locked;
    case EXDEV:
        return System_IO_FileFault_OtherDevice;
    default:
        return System_IO_FileFault_Other;
    }
}

clr_string *internalCall_System_IO_NativeFile_Describe_taking_Int32(clr_thread *thread,
                                                                    int32_t error)
{
    return string_from_text(thread, strerror(error));
}
