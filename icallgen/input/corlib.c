/* Programs are in PREFIX/bin, and corlib is in PREFIX/share/clrkit. */
#include "icallgen/input/corlib.h"

#include <limits.h>
#include <unistd.h>

#include "base/path.h"

const char *installed_corlib_path(arena *memory)
{
    char program[PATH_MAX] = "";

    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) {
        return "";
    }

    const char *folder = path_folder(memory, program);
    const char *prefix = folder != NULL ? path_folder(memory, folder) : NULL;

    return prefix != NULL ? path_join(memory, prefix, "share/clrkit/corlib.dll") : NULL;
}
