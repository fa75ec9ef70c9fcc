/* The hashes of a manifest's files: the hash attribute, and the <asmv2:hash> that mt.exe adds. */
#include <strings.h>

#include <nettle/base16.h>
#include <nettle/base64.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha2.h>

#include "base/file.h"
#include "base/path.h"
#include "manifest/input.h"

/* A file's digest in both of the forms that manifests use. */
typedef struct {
    char hex[BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE) + 1];
    char base64[BASE64_ENCODE_RAW_LENGTH(SHA256_DIGEST_SIZE) + 1];
} digest_text;

/* Takes a hashalg, or the URI of a DigestMethod, which ends in "#" and such a name. */
static const struct nettle_hash *find_algorithm(const char *name)
{
    const char *mark = name == NULL ? NULL : strrchr(name, '#');

    name = mark != NULL ? mark + 1 : name;
    if (name == NULL || strcasecmp(name, "SHA1") == 0 || strcasecmp(name, "SHA") == 0) {
        return &nettle_sha1;
    }
    return strcasecmp(name, "SHA256") == 0 ? &nettle_sha256 : NULL;
}

static bool compute(manifest *work, const xml_element *node, const char *name, byte_span content,
                    digest_text *out)
{
    const struct nettle_hash *algorithm = find_algorithm(name);
    uint8_t digest[SHA256_DIGEST_SIZE];

    if (algorithm == NULL) {
        report(work, SEVERITY_ERROR, NULL, node->where,
               "the hash algorithm '%s' is not supported\n  fix: use SHA1 or SHA256", name);
        return false;
    }

    void *state = arena_alloc(work->memory, algorithm->context_size);
    if (!have_memory(work, state != NULL)) {
        return false;
    }
    algorithm->init(state);
    algorithm->update(state, content.size, content.bytes);
    algorithm->digest(state, algorithm->digest_size, digest);
    *out = (digest_text){0};
    base16_encode_update(out->hex, algorithm->digest_size, digest);
    base64_encode_raw(out->base64, algorithm->digest_size, digest);
    return true;
}

static xml_element *digest_part(const xml_element *file, const char *name)
{
    const xml_element *hash = element_child(file, TAG_FILE_HASH);

    for (size_t i = 0; hash != NULL && i < hash->children.count; i++) {
        if (strcmp(hash->children.items[i]->name, name) == 0) {
            return hash->children.items[i];
        }
    }
    return NULL;
}

static const char *digest_method(const xml_element *file)
{
    return element_get(digest_part(file, "DigestMethod"), "Algorithm");
}

/* Takes away all that describes the file's content. */
static void remove_hashes(xml_element *file)
{
    size_t kept = 0;

    for (size_t i = 0; i < file->attributes.count; i++) {
        const attribute item = file->attributes.items[i];

        if (item.space[0] != '\0' ||
            (strcmp(item.name, "hash") != 0 && strcmp(item.name, "hashalg") != 0 &&
             strcmp(item.name, "size") != 0)) {
            file->attributes.items[kept++] = item;
        }
    }
    file->attributes.count = kept;
    kept = 0;
    for (size_t i = 0; i < file->children.count; i++) {
        if (file->children.items[i]->kind != TAG_FILE_HASH) {
            file->children.items[kept++] = file->children.items[i];
        }
    }
    file->children.count = kept;
}

static void update_file(manifest *work, xml_element *file, byte_span content, bool is_holder)
{
    if (is_holder) {
        report(work, SEVERITY_WARNING, NULL, file->where,
               "'%s' gets no hash, since writing this manifest into it would change that\n"
               "  fix: if it needs one, keep the manifest in a file of its own",
               element_get(file, "name"));
        remove_hashes(file);
        return;
    }

    const bool keeps_sha256 = find_algorithm(element_get(file, "hashalg")) == &nettle_sha256;
    const char *algorithm = keeps_sha256 ? "SHA256" : "SHA1";
    xml_element *value = digest_part(file, "DigestValue");
    digest_text digest;

    if (compute(work, file, algorithm, content, &digest)) {
        element_set(work, file, "hashalg", algorithm);
        element_set(work, file, "hash", make_text(work, "%s", digest.hex));
    }
    if (value != NULL && compute(work, value, digest_method(file), content, &digest)) {
        value->text = make_text(work, "%s", digest.base64);
    }
    if (element_get(file, "size") != NULL) {
        element_set(work, file, "size", make_text(work, "%zu", content.size));
    }
}

static void report_mismatch(manifest *work, const xml_element *file, const char *actual,
                            const char *listed)
{
    report(work, SEVERITY_ERROR, "SXS14028", file->where,
           "the hash of '%s' is %s, but the manifest has %s\n"
           "  fix: restore the file, or run clrmt -hashupdate",
           element_get(file, "name"), actual, listed);
}

static void check_file(manifest *work, xml_element *file, byte_span content, bool is_holder)
{
    const xml_element *value = digest_part(file, "DigestValue");
    const char *hash = element_get(file, "hash");
    digest_text digest;

    if (value == NULL && hash == NULL && !is_holder) {
        report(work, SEVERITY_ERROR, NULL, file->where,
               "'%s' has no hash to check\n  fix: run clrmt -hashupdate",
               element_get(file, "name"));
    }
    if (value != NULL && compute(work, value, digest_method(file), content, &digest) &&
        strcmp(digest.base64, value->text) != 0) {
        report_mismatch(work, file, digest.base64, value->text);
    }
    /* In Microsoft's manifests, an image's hash attribute is not that of the whole file. */
    if (hash != NULL && !(value != NULL && pe_is_image(content)) &&
        compute(work, file, element_get(file, "hashalg"), content, &digest) &&
        strcasecmp(digest.hex, hash) != 0) {
        report_mismatch(work, file, digest.hex, hash);
    }
}

typedef void file_visitor(manifest *work, xml_element *file, byte_span content, bool is_holder);

static bool is_among(manifest *work, const char *path, text_vector paths)
{
    const char *real = path_canonical(work->memory, path);

    for (size_t i = 0; have_memory(work, real != NULL) && i < paths.count; i++) {
        const char *other = path_canonical(work->memory, paths.items[i]);

        if (have_memory(work, other != NULL) && strcmp(real, other) == 0) {
            return true;
        }
    }
    return false;
}

static void visit_file(manifest *work, xml_element *file, const char *folder, text_vector holders,
                       file_visitor *visit)
{
    const char *name = element_get(file, "name");
    const char *path = input_find(work, folder, name);
    arena scratch = {0};
    byte_span content = {0};
    clr_error error;

    if (path == NULL) {
        report(work, SEVERITY_ERROR, NULL, file->where,
               "cannot hash '%s': it is not in the folder '%s'\n"
               "  fix: put it there, or give its folder after the option's colon",
               name, folder);
    } else if (file_load(&scratch, path, FILE_SIZE_LIMIT, &content, &error) != CLR_OK) {
        diagnose_error(work->sink, path, NULL, &error);
    } else {
        visit(work, file, content, is_among(work, path, holders));
    }
    arena_destroy(&scratch);
}

static clr_status visit_files(manifest *work, const char *folder, text_vector holders,
                              file_visitor *visit)
{
    const uint32_t start = step_start(work);

    for (size_t i = 0; i < work->root->children.count; i++) {
        xml_element *child = work->root->children.items[i];

        if (child->kind == TAG_FILE && element_get(child, "name") != NULL) {
            visit_file(work, child, folder, holders, visit);
        }
    }
    return step_status(work, start);
}

clr_status manifest_update_hashes(manifest *target, const char *folder, text_vector holders)
{
    return visit_files(target, folder, holders, update_file);
}

clr_status manifest_check_hashes(manifest *source, const char *folder, text_vector holders)
{
    return visit_files(source, folder, holders, check_file);
}
