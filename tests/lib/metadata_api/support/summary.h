/* Reads all of a file through the public API, and folds it into a hash for each part.
 * Summary.cs does the same with System.Reflection.Metadata. */
#ifndef TESTS_IMPORT_SUMMARY_H
#define TESTS_IMPORT_SUMMARY_H

#include <clrkit/metadata_decode.h>

typedef enum {
    PART_MODULE,
    PART_TYPES,
    PART_MEMBERS,
    PART_REFERENCES,
    PART_SIGNATURES,
    PART_BODIES,
    PART_ATTRIBUTES,
    PART_STRINGS,
    PART_COUNT
} summary_part;

typedef struct {
    uint64_t hashes[PART_COUNT];
    uint32_t failure_count;
    clr_error error; /* The latest failure. */
} summary;

/* resolver may be NULL. */
void summarise(const clr_metadata *md, clr_resolver *resolver, summary *out);

#endif
