/* The ones' complement sum of a file's 16-bit words, plus its size. */
#include "pe/checksum.h"

void pe_store_checksum(uint8_t *file, size_t size, size_t optional_header_offset)
{
    uint8_t *field = file + optional_header_offset + PE_CHECKSUM_FIELD;
    uint64_t sum = 0;

    store_u32(field, 0);
    for (size_t i = 0; i + 1 < size; i += sizeof(uint16_t)) {
        sum += load_u16(file + i);
    }
    if (size % 2 != 0) {
        sum += file[size - 1];
    }
    while (sum > UINT16_MAX) {
        sum = (sum & UINT16_MAX) + (sum >> 16);
    }
    store_u32(field, (uint32_t)(sum + size));
}
