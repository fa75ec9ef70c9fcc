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

/* Says whether path is a regular file that holds exactly content. */
bool file_has_content(const char *path, byte_span content);

/* An output that is complete under a temporary name, but not yet in place. */
typedef struct staged_file staged_file;

/* Writes content beside path. Destroying the arena removes it unless it was committed, so a tool
 * with several outputs stages them all and then commits them all. A file that is replaced keeps
 * its permissions, and a symbolic link its target; a device or pipe is written on commit, from
 * content, which must last until then. */
clr_status file_stage(arena *memory, const char *path, byte_span content, staged_file **out,
                      clr_error *error);
clr_status file_commit(staged_file *file, clr_error *error);

/* Stages and commits one output. */
clr_status file_replace(const char *path, byte_span content, clr_error *error);

/* Writes content to standard output, and fails if any of it is not accepted. */
clr_status file_write_stdout(byte_span content, clr_error *error);

#endif
