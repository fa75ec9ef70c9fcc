#include "base/platform/sharing.h"

#include <errno.h>
#include <linux/magic.h>
#include <poll.h>
#include <stdio_ext.h>
#include <sys/file.h>
#include <sys/vfs.h>

descriptor_state platform_poll(int descriptor, bool is_writing, int32_t milliseconds)
{
    struct pollfd watched = {.fd = descriptor, .events = is_writing ? POLLOUT : POLLIN};

    if (poll(&watched, 1, milliseconds) <= 0) {
        return DESCRIPTOR_WAITING;
    }
    return is_writing && (watched.revents & (POLLERR | POLLHUP)) != 0 ? DESCRIPTOR_BROKEN
                                                                      : DESCRIPTOR_READY;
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

bool platform_file_lock(int descriptor, file_lock kind)
{
    if (kind == FILE_LOCK_WRITER && is_on_network(descriptor)) {
        return true;
    }
    return flock(descriptor, (kind == FILE_LOCK_EXCLUSIVE ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0 ||
           errno != EWOULDBLOCK;
}

void platform_file_unlock(int descriptor)
{
    flock(descriptor, LOCK_UN);
}

bool platform_has_buffered_output(void)
{
    return __fpending(stdout) != 0;
}
