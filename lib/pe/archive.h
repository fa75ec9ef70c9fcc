/* Reads "ar" archives (static and import libraries) in Microsoft's and GNU's dialects. The members
 * may be of any format. Messages do not name the file; callers add that. */
#ifndef PE_ARCHIVE_H
#define PE_ARCHIVE_H

#include "base/error.h"
#include "base/map.h"

typedef struct {
    const char *name;
    const char *path; /* In a thin archive, this and data await archive_load_members. */
    byte_span data;
    size_t header_offset;
} archive_member;

typedef struct {
    VECTOR(archive_member) members; /* In order, without the index and the name table. */
    hash_map symbols;               /* Name to the number of the first member that defines it. */
    bool has_index;
    bool is_thin; /* Its members are files, named relative to the archive's folder. */
} archive;

/* Says whether file starts as an archive does. */
bool archive_is_archive(byte_span file);

/* Lists the members and the symbol index of file, which is borrowed. */
clr_status archive_read(arena *memory, byte_span file, archive *library, clr_error *error);

/* Gives the members of a thin archive, which lies at path, their data. */
clr_status archive_load_members(arena *memory, const char *path, archive *library,
                                clr_error *error);

/* Returns the member that the index gives for symbol, or NULL. */
const archive_member *archive_find(const archive *library, const char *symbol);

#endif
