/* Recognises the members of an import library: Microsoft's short records, which llvm-dlltool also
 * writes, and the small objects that MinGW's dlltool writes. */
#ifndef PE_IMPORT_LIBRARY_H
#define PE_IMPORT_LIBRARY_H

#include "pe/archive.h"

/* How a short record's exported name follows from its symbol. */
typedef enum {
    NAME_ORDINAL = 0,
    NAME_AS_SYMBOL = 1,
    NAME_WITHOUT_PREFIX = 2,
    NAME_UNDECORATED = 3,
    NAME_GIVEN = 4,
} import_name_form;

/* One thing that a DLL exports. */
typedef struct {
    const char *dll;
    const char *name;   /* As exported, or NULL if it is imported by ordinal. */
    const char *symbol; /* As objects spell it, without "__imp_". */
    uint16_t ordinal;   /* With a name, only a hint. */
    uint16_t machine;
    bool is_data; /* Only the "__imp_" symbol is defined. */
} dll_import;

/* Decodes a member of library. CLR_NOT_FOUND, with no message, means that it is something other
 * than an import. The result borrows from the library and from memory. */
clr_status import_library_read(arena *memory, const archive *library, byte_span member,
                               dll_import *out, clr_error *error);

#endif
