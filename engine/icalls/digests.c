/* Cryptographic hashes. nettle is loaded on first use, so that other programs start without it. */
#include <nettle/nettle-meta.h>
#include <stdatomic.h>

#include "corlib_icalls.h"
#include "icalls/handles.h"

static const struct nettle_hash *find_hash(clr_thread *thread,
                                           System_Security_Cryptography_DigestKind kind)
{
    static const char *const names[] = {"nettle_md5", "nettle_sha1", "nettle_sha256",
                                        "nettle_sha384", "nettle_sha512"};
    static _Atomic(const struct nettle_hash *) hashes[COUNT_OF(names)];
    const char *reason = "it lacks the algorithm";

    if (hashes[kind] == NULL) {
        void *library = platform_library_open("libnettle.so.8", &reason);

        hashes[kind] = library != NULL ? platform_library_find(library, names[kind]) : NULL;
    }
    if (hashes[kind] == NULL) {
        throw_message(thread, FAULT_PLATFORM_NOT_SUPPORTED, "Hashing needs nettle: %s", reason);
    }
    return hashes[kind];
}

static clr_array *new_bytes(clr_thread *thread, unsigned size)
{
    return array_new_of(thread, type_simple(&thread->domain->types, ELEMENT_U1), (intptr_t)size);
}

clr_array *
internalCall_System_Security_Cryptography_Digest_Start_taking_System_Security_Cryptography_DigestKind(
    clr_thread *thread, System_Security_Cryptography_DigestKind kind)
{
    const struct nettle_hash *hash = find_hash(thread, kind);
    clr_array *state = hash != NULL ? new_bytes(thread, hash->context_size) : NULL;

    if (state != NULL) {
        hash->init(state->data);
    }
    return state;
}

void internalCall_System_Security_Cryptography_Digest_Update_taking_System_Security_Cryptography_DigestKind_and_Byte_array_and_Void_ptr_and_Int32(
    clr_thread *thread, System_Security_Cryptography_DigestKind kind, clr_array *state, void *bytes,
    int32_t count)
{
    if (count > 0) {
        find_hash(thread, kind)->update(state->data, (size_t)count, bytes);
    }
}

clr_array *
internalCall_System_Security_Cryptography_Digest_Finish_taking_System_Security_Cryptography_DigestKind_and_Byte_array(
    clr_thread *thread, System_Security_Cryptography_DigestKind kind, clr_array *state)
{
    const struct nettle_hash *hash = find_hash(thread, kind);
    clr_array *digest = new_bytes(thread, hash->digest_size);

    if (digest != NULL) {
        hash->digest(state->data, hash->digest_size, digest->data);
    }
    return digest;
}
