/* The checksum in an image's optional header, which Windows checks in drivers and system DLLs. */
#ifndef PE_CHECKSUM_H
#define PE_CHECKSUM_H

#include "base/bytes.h"

/* The checksum's offset within the optional header, in PE32 and PE32+ alike. */
enum {
    PE_CHECKSUM_FIELD = 64
};

/* Computes the checksum of a whole, finished image and stores it there. */
void pe_store_checksum(uint8_t *file, size_t size, size_t optional_header_offset);

#endif
