/* Keeps outputs off inputs, and lists the inputs for Make. */
#include "icallgen/files.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/map.h"
#include "base/path.h"

/* Hard links and bind mounts give one file several canonical paths, so a file that exists is known
 * by its numbers. Devices and pipes hold nothing that could be lost, and get "". */
static const char *identify_file(arena *memory, const struct stat *file)
{
    return S_ISREG(file->st_mode) ? arena_format(memory, "\n%" PRIuMAX ":%" PRIuMAX,
                                                 (uintmax_t)file->st_dev, (uintmax_t)file->st_ino)
                                  : "";
}

static const char *identify_path(arena *memory, const char *path)
{
    struct stat file;

    return stat(path, &file) == 0 ? identify_file(memory, &file) : path_canonical(memory, path);
}

clr_status refuse_overwriting(arena *memory, const char *const *outputs, size_t output_count,
                              bool prints, text_vector inputs, clr_error *error)
{
    hash_map taken = {0};
    struct stat printed;

    if (prints && fstat(STDOUT_FILENO, &printed) == 0) {
        const char *key = identify_file(memory, &printed);

        TRY(allocated(key != NULL && map_insert(memory, &taken, span_of_text(key), NULL) != NULL,
                      error));
    }
    for (size_t i = 0; i < output_count + inputs.count; i++) {
        const bool is_output = i < output_count;
        const char *path = is_output ? outputs[i] : inputs.items[i - output_count];
        const char *key = path != NULL ? identify_path(memory, path) : "";

        TRY(allocated(key != NULL, error));
        if (key[0] != '\0' && map_find(&taken, span_of_text(key)) != NULL) {
            return clr_fail(error, CLR_BAD_ARGUMENT, "%s is named as an output and as %s", path,
                            is_output ? "another output" : "an input");
        }
        TRY(allocated(!is_output || map_insert(memory, &taken, span_of_text(key), NULL) != NULL,
                      error));
    }
    return CLR_OK;
}

/* Escapes as GCC does for -MD, which is what Make, Ninja and CMake read. */
static clr_status put_rule_path(buffer *output, const char *depfile, const char *path,
                                clr_error *error)
{
    size_t backslashes = 0;

    if (strpbrk(path, "\r\n") != NULL) {
        return clr_fail(error, CLR_BAD_INPUT, "%s: a Make rule cannot hold a path with a line end",
                        depfile);
    }
    for (; *path != '\0'; path++) {
        for (size_t i = 0; (*path == ' ' || *path == '\t') && i <= backslashes; i++) {
            buffer_put_char(output, '\\');
        }
        buffer_put_text(output, *path == '$' ? "$" : *path == '#' ? "\\" : "");
        buffer_put_char(output, *path);
        backslashes = *path == '\\' ? backslashes + 1 : 0;
    }
    return CLR_OK;
}

clr_status put_make_rule(buffer *output, const char *depfile, const char *target,
                         text_vector inputs, clr_error *error)
{
    TRY(put_rule_path(output, depfile, target, error));
    buffer_put_char(output, ':');
    for (size_t i = 0; i < inputs.count; i++) {
        buffer_put_text(output, " \\\n  ");
        TRY(put_rule_path(output, depfile, inputs.items[i], error));
    }
    buffer_put_char(output, '\n');
    return CLR_OK;
}
