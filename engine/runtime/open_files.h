/* The files that a domain has open. Each one's state lies in a managed object that the engine can
 * read, so that unloading can write out its buffers and close it without running managed code. */
#ifndef RUNTIME_OPEN_FILES_H
#define RUNTIME_OPEN_FILES_H

#include "runtime/thread.h"

/* System.IO.PendingOutput: what a StreamWriter or BufferedStream has not yet given to its stream.
 */
typedef struct pending_output {
    clr_object header;
    struct open_file *file;
    struct pending_output *next;
    struct pending_output *previous;
    clr_array *items; /* Bytes if the code page is 0, and otherwise UTF-16. */
    int32_t count;
    int32_t code_page;
    uint8_t needs_mark; /* A byte order mark is to come first. */
} pending_output;

/* System.IO.OpenFile. */
typedef struct open_file {
    clr_object header;
    struct open_file *next; /* The domain's list, which its lock guards. */
    struct open_file *previous;
    clr_array *buffer;
    pending_output *first_pending;
    pending_output *last_pending;
    clr_array *doomed_path; /* Terminated UTF-8, if the file is to be deleted when it is closed. */
    int64_t offset;         /* Of the buffer in the file. */
    int64_t progress_at_fork; /* Tells whether a child has written to a file that it inherited. */
    int32_t descriptor;       /* Negative while the file is not on the list. */
    int32_t used;             /* The stream's position in the buffer. */
    uint8_t is_dirty;         /* The bytes before that position have not been written. */
    uint8_t is_seekable;
    uint8_t is_inherited; /* Through fork. Its lock and its deletion are the parent's affair. */
    uint8_t is_standard;  /* Standard output or error, which stays open. */
} open_file;

/* Makes the thread's domain the owner of descriptor. If there is no memory for that, an exception
 * is pending and the caller still owns it. */
bool open_file_adopt(clr_thread *thread, open_file *file, int descriptor);

/* Unlocks and closes the file, and writes nothing. Returns 0, or the negative of an error number.
 * Closing it again does nothing. */
int32_t open_file_close(clr_domain *domain, open_file *file);

/* Writes what is buffered and closes the file, for when nobody is left to hear of a failure. It
 * does not wait for the reader of a pipe. */
void open_file_abandon(clr_domain *domain, open_file *file);

/* Abandons every file of a domain in which no thread is left. */
void open_files_abandon_all(clr_domain *domain);

/* In the child of a fork, marks the domain's files as its parent's. Needs the domain's lock. */
void open_files_inherit(clr_domain *domain);

#endif
