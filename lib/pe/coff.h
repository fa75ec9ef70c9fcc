/* Reads and writes COFF objects, in the ordinary and the "bigobj" form.
 *
 * The reader checks every size and index, so its result can be walked without further checks.
 * Messages do not name the file; callers add that. */
#ifndef PE_COFF_H
#define PE_COFF_H

#include "base/buffer.h"
#include "pe/format.h"

/* The section in which a managed object keeps its metadata. */
#define COFF_METADATA_SECTION ".cormeta"

/* Section numbers that name no section. Real ones count from 1. */
enum {
    COFF_UNDEFINED = 0,
    COFF_ABSOLUTE = -1,
    COFF_DEBUG = -2,
};

/* Storage classes. */
enum {
    COFF_CLASS_EXTERNAL = 2,
    COFF_CLASS_STATIC = 3,
    COFF_CLASS_LABEL = 6,
    COFF_CLASS_FILE = 103,
    COFF_CLASS_SECTION = 104,
    COFF_CLASS_WEAK_EXTERNAL = 105,
    COFF_CLASS_TOKEN = 107, /* Named by a metadata token in eight hex digits. */
};

enum {
    COFF_TYPE_FUNCTION = 0x20,
    COFF_AUXILIARY_SIZE = 18,
};

/* How the linker chooses among copies of a COMDAT section. */
typedef enum {
    COMDAT_NONE = 0,
    COMDAT_NO_DUPLICATES = 1,
    COMDAT_ANY = 2,
    COMDAT_SAME_SIZE = 3,
    COMDAT_EXACT_MATCH = 4,
    COMDAT_ASSOCIATIVE = 5,
    COMDAT_LARGEST = 6,
    COMDAT_NEWEST = 7,
    /* Not in the PE specification: MSVC's initialiser slot for a per-appdomain variable. */
    COMDAT_WITH_SYMBOL = 8,
} comdat_selection;

typedef struct {
    uint32_t offset; /* Not checked against the section, since the width depends on type. */
    uint32_t symbol; /* The index of a symbol, never of an auxiliary record. */
    uint16_t type;
} coff_relocation;

typedef struct {
    const char *name;
    byte_span data; /* Empty if the section is uninitialised. */
    uint32_t size;
    uint32_t characteristics;
    const coff_relocation *relocations;
    uint32_t relocation_count;
} coff_section;

typedef struct {
    const char *name;         /* NULL in a slot that an auxiliary record takes. */
    const uint8_t *auxiliary; /* The first auxiliary record, or NULL. */
    uint32_t value;
    int32_t section;
    uint16_t type;
    uint8_t storage_class;
    uint8_t auxiliary_count;
} coff_symbol;

typedef struct {
    uint16_t machine;
    bool is_big;
    const coff_section *sections; /* Section number n is sections[n - 1]. */
    uint32_t section_count;
    const coff_symbol *symbols; /* Indexed as in the file, auxiliary records included. */
    uint32_t symbol_count;
} coff_object;

/* The COMDAT part of the auxiliary record that follows a section's symbol. */
typedef struct {
    uint8_t selection; /* A comdat_selection, unchecked. */
    uint32_t number; /* A section number, or a symbol index under COMDAT_WITH_SYMBOL. Unchecked. */
} coff_comdat;

/* Says whether file starts as an object does. COFF has no magic number, so this judges by the
 * machine and the shape of the header. Objects that coff_read refuses by name (/GL) count. */
bool coff_is_object(byte_span file);

/* Decodes the object in file, which is borrowed. */
clr_status coff_read(arena *memory, byte_span file, coff_object *object, clr_error *error);

/* Returns the first section with this name, or NULL. */
const coff_section *coff_find_section(const coff_object *object, const char *name);

/* Decodes the auxiliary record of symbol, which must have one. */
coff_comdat coff_symbol_comdat(const coff_object *object, const coff_symbol *symbol);

/* Fills in the auxiliary record for the symbol of section. */
void coff_encode_section_record(const coff_section *section, coff_comdat comdat,
                                uint8_t record[COFF_AUXILIARY_SIZE]);

/* Returns the alignment that a section's characteristics ask for, and the reverse. */
uint32_t coff_alignment(uint32_t characteristics);
uint32_t coff_alignment_flags(uint32_t alignment);

/* Appends object to output, which is empty, with a zero time stamp. The bigobj form is used when
 * object asks for it or has too many sections for the other. A symbol has at most one auxiliary
 * record. */
clr_status coff_write(const coff_object *object, buffer *output, clr_error *error);

#endif
