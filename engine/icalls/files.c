/* System.IO.NativeFile. A negative result is an error number. */
#include <errno.h>

#include "base/platform/files.h"
#include "base/platform/paths.h"
#include "corlib_icalls.h"
#include "runtime/allocation.h"
#include "runtime/descriptors.h"
#include "runtime/domain.h"
#include "runtime/open_files.h"

/* If there is no memory, an exception is pending, and the empty path makes the call fail. */
static const char *path_of(clr_thread *thread, const clr_string *path)
{
    const char *text = thread->exception == NULL ? string_to_utf8(thread, path, NULL) : NULL;

    return text != NULL ? text : "";
}

/* A lock is advisory, so FileShare.None is an exclusive one, and any other is a shared one. */
static file_lock lock_for(const System_IO_OpenRequest *request)
{
    if (request->Share == System_IO_FileShare_None) {
        return FILE_LOCK_EXCLUSIVE;
    }
    return request->Access == System_IO_FileAccess_Read ? FILE_LOCK_READER : FILE_LOCK_WRITER;
}

/* Opens and locks a file, and only then empties it, so that a refusal loses nothing. */
static int32_t open_locked(const char *path, const System_IO_OpenRequest *request,
                           file_facts *found)
{
    static const uint32_t mode_flags[] = {
        [System_IO_FileMode_CreateNew] = OPEN_CREATE | OPEN_ONLY_NEW,
        [System_IO_FileMode_Create] = OPEN_CREATE,
        [System_IO_FileMode_OpenOrCreate] = OPEN_CREATE,
        [System_IO_FileMode_Append] = OPEN_CREATE,
    };
    static const uint32_t access_flags[] = {
        [System_IO_FileAccess_Read] = OPEN_READ,
        [System_IO_FileAccess_Write] = OPEN_WRITE,
        [System_IO_FileAccess_ReadWrite] = OPEN_READ | OPEN_WRITE,
    };
    const bool empties =
        request->Mode == System_IO_FileMode_Create || request->Mode == System_IO_FileMode_Truncate;
    const uint32_t flags =
        mode_flags[request->Mode] | access_flags[request->Access] |
        ((request->Share & System_IO_FileShare_Inheritable) != 0 ? OPEN_INHERITABLE : 0);
    const int descriptor = platform_file_open(path, flags, (uint32_t)request->Permissions);

    if (descriptor < 0) {
        return descriptor;
    }

    int32_t result = platform_file_lock(descriptor, lock_for(request))
                         ? platform_file_facts(descriptor, found)
                         : -EWOULDBLOCK;
    if (result == 0 && found->kind == FILE_KIND_FOLDER) {
        result = -EISDIR;
    } else if (result == 0 && empties && found->kind == FILE_KIND_REGULAR && found->size != 0) {
        result = platform_file_resize(descriptor, 0);
    } else if (result == 0 && empties && found->kind == FILE_KIND_REGULAR) {
        /* There is nothing to cut, or it is one of the kernel's files, but the time must move. */
        platform_file_touch(descriptor);
    }
    if (result < 0) {
        platform_file_close(descriptor);
    }
    return result < 0 ? result : descriptor;
}

/* The last holder of a lock file may delete it between our opening and our locking it. */
static bool is_stale_lock_file(const char *path, const System_IO_OpenRequest *request,
                               const file_facts *held)
{
    file_facts named;

    if (!request->DeletesOnClose || request->Share != System_IO_FileShare_None ||
        request->Mode != System_IO_FileMode_OpenOrCreate) {
        return false;
    }

    const int result = platform_path_facts(path, &named);
    return result != 0 ? result == -ENOENT : !file_facts_are_of_one_file(&named, held);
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
    file_facts found = {0};

    if (request->DeletesOnClose && thread->exception == NULL) {
        opened->doomed_path = copy_path(thread, text);
    }

    int32_t descriptor = thread->exception == NULL ? open_locked(text, request, &found) : -ENOMEM;
    while (descriptor >= 0 && is_stale_lock_file(text, request, &found)) {
        platform_file_close(descriptor);
        descriptor = open_locked(text, request, &found);
    }
    if (descriptor < 0) {
        return descriptor;
    }
    if (!open_file_adopt(thread, opened, descriptor)) {
        platform_file_close(descriptor);
        return -ENOMEM;
    }
    opened->is_seekable = found.kind == FILE_KIND_REGULAR;
    opened->offset = request->Mode == System_IO_FileMode_Append ? found.size : 0;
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
    int64_t done = 0;

    if (offset < 0) {
        return descriptor_read(thread, file, bytes, (size_t)count);
    }
    do {
        done = platform_file_read(file, bytes, (size_t)count, offset);
    } while (done == -EINTR);
    return done;
}

int64_t internalCall_System_IO_NativeFile_Write_taking_Int32_and_Void_ptr_and_Int32_and_Int64(
    clr_thread *thread, int32_t file, void *bytes, int32_t count, int64_t offset)
{
    if (offset < 0) {
        return descriptor_write(thread, file, span_of(bytes, (size_t)count));
    }
    for (int64_t total = 0; total < count;) {
        const byte_span rest = span_of((uint8_t *)bytes + total, (size_t)(count - total));
        const int64_t done = platform_file_write(file, rest, offset + total);

        if (done < 0 && done != -EINTR) {
            return done;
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
    return platform_file_resize(file, length);
}

int32_t internalCall_System_IO_NativeFile_Synchronise_taking_Int32(clr_thread *thread, int32_t file)
{
    (void)thread;
    return platform_file_synchronise(file);
}

/* Describes the open file if path is NULL. A link whose target is missing describes itself. */
int32_t
internalCall_System_IO_NativeFile_Status_taking_String_and_Int32_and_System_IO_FileStatus_ref(
    clr_thread *thread, clr_string *path, int32_t file, System_IO_FileStatus *status)
{
    const char *text = path != NULL ? path_of(thread, path) : NULL;
    file_facts found;
    file_facts target;
    const int result =
        text != NULL ? platform_link_facts(text, &found) : platform_file_facts(file, &found);

    *status = (System_IO_FileStatus){0};
    if (result != 0) {
        return result;
    }
    status->IsLink = found.kind == FILE_KIND_LINK;
    if (status->IsLink && text != NULL && platform_path_facts(text, &target) == 0) {
        found = target;
    }
    status->Kind = found.kind == FILE_KIND_REGULAR  ? System_IO_FileKind_Regular
                   : found.kind == FILE_KIND_FOLDER ? System_IO_FileKind_Directory
                                                    : System_IO_FileKind_Other;
    status->Length = found.size;
    status->Written = found.written;
    status->Changed = found.changed;
    status->Accessed = found.accessed;
    status->Mode = (System_IO_UnixFileMode)found.permissions;
    return 0;
}

int32_t internalCall_System_IO_NativeFile_SetTimes_taking_String_and_Int64_and_Int64(
    clr_thread *thread, clr_string *path, int64_t accessed, int64_t written)
{
    return platform_set_times(path_of(thread, path), accessed, written);
}

int32_t internalCall_System_IO_NativeFile_SetMode_taking_String_and_System_IO_UnixFileMode(
    clr_thread *thread, clr_string *path, System_IO_UnixFileMode permissions)
{
    return platform_set_permissions(path_of(thread, path), (uint32_t)permissions);
}

int32_t internalCall_System_IO_NativeFile_Delete_taking_String_and_Boolean(clr_thread *thread,
                                                                           clr_string *path,
                                                                           uint8_t isDirectory)
{
    return isDirectory ? platform_remove_folder(path_of(thread, path))
                       : platform_remove_file(path_of(thread, path));
}

int32_t internalCall_System_IO_NativeFile_Rename_taking_String_and_String(clr_thread *thread,
                                                                          clr_string *from,
                                                                          clr_string *to)
{
    return platform_rename(path_of(thread, from), path_of(thread, to));
}

int32_t internalCall_System_IO_NativeFile_MakeDirectory_taking_String_and_System_IO_UnixFileMode(
    clr_thread *thread, clr_string *path, System_IO_UnixFileMode permissions)
{
    return platform_make_folder(path_of(thread, path), (uint32_t)permissions);
}

int32_t internalCall_System_IO_NativeFile_MakeLink_taking_String_and_String(clr_thread *thread,
                                                                            clr_string *path,
                                                                            clr_string *target)
{
    return platform_make_link(path_of(thread, path), path_of(thread, target));
}

int32_t internalCall_System_IO_NativeFile_MakeHardLink_taking_String_and_String(clr_thread *thread,
                                                                                clr_string *path,
                                                                                clr_string *target)
{
    return platform_make_hard_link(path_of(thread, path), path_of(thread, target));
}

clr_string *internalCall_System_IO_NativeFile_ReadLink_taking_String(clr_thread *thread,
                                                                     clr_string *path)
{
    char target[PLATFORM_PATH_SIZE];
    const int size = platform_read_link(path_of(thread, path), target);

    return size >= 0 ? string_from_utf8(thread, span_of(target, (size_t)size)) : NULL;
}

int32_t internalCall_System_IO_NativeFile_SetDirectory_taking_String(clr_thread *thread,
                                                                     clr_string *path)
{
    return platform_set_current_folder(path_of(thread, path));
}

clr_string *internalCall_System_IO_NativeFile_GetDirectory(clr_thread *thread)
{
    char path[PLATFORM_PATH_SIZE];

    return platform_current_folder(path) == 0 ? string_from_text(thread, path) : NULL;
}

static void append_name(void *text, const char *name)
{
    buffer_format(text, "%s/", name);
}

int32_t internalCall_System_IO_NativeFile_List_taking_String_and_String_ref(clr_thread *thread,
                                                                            clr_string *path,
                                                                            clr_string **names)
{
    arena memory = {0};
    buffer text = buffer_create(&memory);
    const int result = platform_list_folder(path_of(thread, path), append_name, &text);

    if (result != 0) {
        return result;
    }
    store_reference(thread, names, string_from_utf8(thread, buffer_span(&text)));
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
