/* The ID of a module, which is a hash of the output. */
#include "base/hash.h"
#include "output/output.h"

/* It has the form of a random UUID (RFC 4122, section 4.4). */
void stamp_module_id(byte_span file, uint8_t *guid)
{
    uint64_t lanes[] = {1, 2, 3, 4}; /* A processor works on these side by side. */
    size_t done = 0;

    for (; file.size - done >= sizeof lanes; done += sizeof lanes) {
        for (size_t i = 0; i < COUNT_OF(lanes); i++) {
            lanes[i] = hash_mix(lanes[i], load_u64(file.bytes + done + i * sizeof *lanes));
        }
    }
    const uint64_t rest = hash_bytes(file.size, span_of(file.bytes + done, file.size - done));
    const uint64_t first =
        hash_mix(hash_mix(hash_mix(rest, lanes[0]), lanes[1]), hash_mix(lanes[2], lanes[3]));

    store_u64(guid, first);
    store_u64(guid + 8, hash_mix(hash_mix(hash_mix(first, lanes[3]), lanes[1]),
                                 hash_mix(lanes[0], lanes[2])));
    guid[7] = (uint8_t)((guid[7] & 0x0F) | 0x40);
    guid[8] = (uint8_t)((guid[8] & 0x3F) | 0x80);
}
