/* A key is in CryptoAPI's form, whose numbers are little-endian:
 *
 *   Key       = type, version, 0, 0, algorithm, ("RSA1" | "RSA2"), bits, exponent, modulus, Private
 *   Private   = p, q, d mod (p - 1), d mod (q - 1), 1 / q mod p, d          (only after "RSA2")
 *   PublicKey = signature algorithm, hash algorithm, size, Key              (ECMA-335 II.6.2.1.3)
 */
#include "output/strong_name.h"

#include <nettle/rsa.h>

#include "merge/rows.h"

enum {
    KEY_HEADER_SIZE = 20,
    PUBLIC_KEY_HEADER_SIZE = 12,
    KEY_TYPE_PUBLIC = 6,
    KEY_TYPE_PRIVATE = 7,
    ALGORITHM_RSA_SIGN = 0x2400,
    MODULUS_BITS_LIMIT = 16384,
    ECMA_KEY_SIZE = 16, /* A placeholder that stands for the platform's own key. */
    ECMA_SIGNATURE_SIZE = 128,
};

struct strong_name_key {
    struct rsa_public_key public_part;
    struct rsa_private_key private_part;
};

uint32_t strong_name_signature_size(byte_span public_key)
{
    return public_key.size > PUBLIC_KEY_HEADER_SIZE + KEY_HEADER_SIZE
               ? (uint32_t)public_key.size - PUBLIC_KEY_HEADER_SIZE - KEY_HEADER_SIZE
               : ECMA_SIGNATURE_SIZE;
}

static void release_key(void *resource)
{
    strong_name_key *key = resource;

    rsa_public_key_clear(&key->public_part);
    rsa_private_key_clear(&key->private_part);
}

static const uint8_t *import_number(mpz_t number, const uint8_t *bytes, size_t size)
{
    mpz_import(number, size, -1, 1, 0, 0, bytes);
    return bytes + size;
}

static bool read_private_key(linker *link, const uint8_t *blob, size_t modulus_size)
{
    strong_name_key *key = LINK_NEW(link, strong_name_key);
    struct rsa_private_key *secret = &key->private_part;
    const uint8_t *next = blob + KEY_HEADER_SIZE - 4;
    mpz_t product;

    rsa_public_key_init(&key->public_part);
    rsa_private_key_init(secret);
    link_checked(link, arena_defer(link->memory, release_key, key) ? key : NULL);
    next = import_number(key->public_part.e, next, 4);
    next = import_number(key->public_part.n, next, modulus_size);
    next = import_number(secret->p, next, modulus_size / 2);
    next = import_number(secret->q, next, modulus_size / 2);
    next = import_number(secret->a, next, modulus_size / 2);
    next = import_number(secret->b, next, modulus_size / 2);
    import_number(secret->c, next, modulus_size / 2);
    mpz_init(product);
    mpz_mul(product, secret->p, secret->q);

    const bool is_whole = mpz_cmp(product, key->public_part.n) == 0 && mpz_sgn(secret->a) != 0 &&
                          mpz_sgn(secret->b) != 0 && mpz_sgn(secret->c) != 0;
    mpz_clear(product);
    link->assembly.key = key;
    return is_whole && rsa_public_key_prepare(&key->public_part) != 0 &&
           rsa_private_key_prepare(secret) != 0;
}

static byte_span make_public_key(linker *link, const uint8_t *blob, size_t modulus_size)
{
    buffer key = buffer_create(link->memory);

    buffer_put_u32(&key, ALGORITHM_RSA_SIGN);
    buffer_put_u32(&key, HASH_ALGORITHM_SHA1);
    buffer_put_u32(&key, (uint32_t)(KEY_HEADER_SIZE + modulus_size));
    buffer_put_u32(&key, KEY_TYPE_PUBLIC | 2 << 8);
    buffer_put_u32(&key, ALGORITHM_RSA_SIGN);
    buffer_put_text(&key, "RSA1");
    buffer_put(&key, blob + KEY_HEADER_SIZE - 8, 8 + modulus_size);
    return link_bytes(link, &key);
}

/* Returns the size of the modulus, or 0 if blob is no key of that type. */
static size_t modulus_size_of(byte_span blob, uint8_t type)
{
    if (blob.size < KEY_HEADER_SIZE || blob.bytes[0] != type ||
        memcmp(blob.bytes + 8, type == KEY_TYPE_PRIVATE ? "RSA2" : "RSA1", 4) != 0) {
        return 0;
    }

    const size_t bits = load_u32(blob.bytes + 12);
    const size_t needed = type == KEY_TYPE_PRIVATE ? bits / 16 * 9 : bits / 8;
    return bits % 16 == 0 && bits <= MODULUS_BITS_LIMIT && blob.size - KEY_HEADER_SIZE >= needed
               ? bits / 8
               : 0;
}

byte_span load_strong_name_key(linker *link, const char *path, bool is_delayed)
{
    byte_span file = {0};
    byte_span inner = {0};
    byte_span key = {0};

    if (!link_load_file(link, path, &file)) {
        return key;
    }

    const size_t private_size = modulus_size_of(file, KEY_TYPE_PRIVATE);
    const size_t public_size = modulus_size_of(file, KEY_TYPE_PUBLIC);
    if (private_size != 0 && (is_delayed || read_private_key(link, file.bytes, private_size))) {
        key = make_public_key(link, file.bytes, private_size);
    } else if (public_size != 0) {
        key = make_public_key(link, file.bytes, public_size);
    } else if ((file.size == ECMA_KEY_SIZE && load_u64(file.bytes) == 0) ||
               (span_slice(file, PUBLIC_KEY_HEADER_SIZE, file.size - PUBLIC_KEY_HEADER_SIZE,
                           &inner) &&
                modulus_size_of(inner, KEY_TYPE_PUBLIC) != 0)) {
        key = file;
    }
    if (key.size == 0) {
        link_error(link, path, LNK_BAD_ASSEMBLY_SETTING,
                   "not a strong-name key\n  fix: make one with sn -k");
    } else if (private_size == 0 && !is_delayed) {
        link_error(link, path, LNK_BAD_ASSEMBLY_SETTING,
                   "it holds only a public key, which cannot sign\n"
                   "  fix: name the key pair, or add /DELAYSIGN");
    }
    link->assembly.signature_size = strong_name_signature_size(key);
    return key;
}

/* The hash leaves out the padding after the headers, and the signature itself. */
void sign_image(linker *link, uint8_t *file, size_t size)
{
    const size_t first_section = link->layout.headers.sections[0].raw_offset;
    const size_t start = link_file_offset(link, link->layout.signature->rva);
    const size_t end = start + link->assembly.signature_size;
    struct sha1_ctx hash;
    mpz_t number;

    sha1_init(&hash);
    sha1_update(&hash, pe_headers_size(&link->layout.headers), file);
    sha1_update(&hash, start - first_section, file + first_section);
    sha1_update(&hash, size - end, file + end);
    mpz_init(number);
    if (rsa_sha1_sign(&link->assembly.key->private_part, &hash, number) != 0) {
        mpz_export(file + start, NULL, -1, 1, 0, 0, number);
    } else {
        link_error(link, link->options.key_file, LNK_BAD_ASSEMBLY_SETTING,
                   "the key is too short to sign with");
    }
    mpz_clear(number);
}
