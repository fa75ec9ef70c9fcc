/* Reads the tables by which an image meets native code: imports, exports and vtable fixups.
 * Results borrow from the image. Messages do not name the file; callers add that. */
#ifndef PE_DIRECTORIES_H
#define PE_DIRECTORIES_H

#include "base/vector.h"
#include "pe/image.h"

enum {
    IMPORT_DESCRIPTOR_SIZE = 20,
    EXPORT_DIRECTORY_SIZE = 40,
    VTABLE_FIXUP_SIZE = 8,
};

/* ECMA-335 II.25.3.3.3, and the flag that .NET 2.0 added. */
enum {
    FIXUP_32BIT = 0x1,
    FIXUP_64BIT = 0x2,
    FIXUP_FROM_UNMANAGED = 0x4,
    FIXUP_KEEPING_DOMAIN = 0x8, /* From unmanaged code, in the thread's current domain. */
};

typedef struct {
    const char *dll;
    const char *name; /* NULL if it is imported by ordinal. */
    uint16_t ordinal;
    uint32_t slot_rva; /* Where the loader stores its address. */
} pe_dll_import;

typedef struct {
    const char *name; /* NULL if it has only an ordinal. */
    uint32_t ordinal;
    uint32_t rva;
} image_export;

/* One pointer-sized slot that holds a method's token until the runtime binds it. */
typedef struct {
    uint32_t slot_rva;
    uint32_t token;
    uint16_t flags;
} image_fixup;

typedef VECTOR(pe_dll_import) pe_dll_import_list;
typedef VECTOR(image_export) image_export_list;
typedef VECTOR(image_fixup) image_fixup_list;

/* Each appends to its list, in the order of the file. */
clr_status pe_read_imports(arena *memory, const pe_image *image, pe_dll_import_list *list,
                           clr_error *error);
clr_status pe_read_exports(arena *memory, const pe_image *image, image_export_list *list,
                           clr_error *error);
clr_status pe_read_fixups(arena *memory, const pe_image *image, const cli_header *cli,
                          image_fixup_list *list, clr_error *error);

#endif
