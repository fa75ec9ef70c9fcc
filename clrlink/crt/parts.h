/* The native code and data that clrlink supplies, described as tables. Private to crt/. */
#ifndef CLRLINK_PARTS_H
#define CLRLINK_PARTS_H

#include "names/symbols.h"

enum {
    PART_REFERENCE_LIMIT = 4
};

/* A relocation to another part, to an input's symbol of that name, or to the import slot of a
 * function that is written "<kernel32>Name". */
typedef struct {
    uint32_t offset;
    fix_kind kind;
    const char *name;
} part_reference;

typedef struct {
    const char *name;
    const char *section;
    uint32_t characteristics;
    uint32_t size;
    const char *bytes;     /* NULL for zeros. */
    const char *companion; /* A part that is in the output whenever this one is, or NULL. */
    const char *frame;     /* The part that is its unwind data, or NULL for a leaf and on x86. */
    part_reference references[PART_REFERENCE_LIMIT];
} runtime_part;

#define ROUTINE(code) \
    .section = ".text", .characteristics = CHUNK_CODE, .bytes = (code), .size = sizeof(code) - 1

extern const runtime_part x86_routines[];
extern const size_t x86_routine_count;
extern const runtime_part x64_routines[];
extern const size_t x64_routine_count;

/* Makes the part of that name, with those that it refers to. NULL if there is no such part. */
link_symbol *supply_part(linker *link, const char *name);

/* Returns an input's definition of a part's name if there is one, and else the part. */
link_symbol *find_or_supply(linker *link, const char *name);

/* Says whether the output can hold parts: it is a mixed image, for x86 or x64. */
bool has_parts(const linker *link);

#endif
