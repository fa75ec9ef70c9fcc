/* Reading whole files, and replacing files so that a failure never leaves half of one. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/arena.h"
#include "base/error.h"

/* The largest file that any tool reads: PE and COFF offsets beyond this are not portable. */
#define FILE_SIZE_LIMIT ((size_t)INT32_MAX)

/* Gives the content of path, read-only, until the arena is destroyed. A large file is mapped; a
 * small one or a pipe is read. One larger than size_limit is refused. */
clr_status file_load(arena *memory, const char *path, size_t size_limit, byte_span *out,
                     clr_error *error);

/* Says whether path names something other than a folder. */
bool file_exists(const char *path);

/* Says whether both paths lead to one regular file, through any links. */
bool file_is_same(const char *first, const char *second);

/* Says whether path is a regular file that holds exactly content. */
bool file_has_content(const char *path, byte_span content);

/* Makes a folder, unless it is there already. The one that holds it must exist. */
clr_status file_make_folder(const char *path, clr_error *error);

typedef struct {
    const char *path; /* NULL if there is nothing to write. */
    byte_span content;
} file_output;

/* Writes a tool's outputs together. Devices and pipes come first. Each file is then written under a
 * temporary name, and none is renamed until all are whole; signals that end a program wait until
 * that is over. A file that is replaced keeps its permissions, and a symbolic link its target.
 * After a failure, *culprit, if it is given, is the index of the output that the message names. */
clr_status file_replace_all(const file_output *outputs, size_t count, size_t *culprit,
                            clr_error *error);

static inline clr_status file_replace(const char *path, byte_span content, clr_error *error)
{
    return file_replace_all(&(file_output){path, content}, 1, NULL, error);
}

/* Writes content to standard output, and fails if any of it is not accepted. */
clr_status file_write_stdout(byte_span content, clr_error *error);

#endif
