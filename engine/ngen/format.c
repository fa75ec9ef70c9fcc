/* Naming and finding native images, for the compiler and the loader alike. */
#include "ngen/format.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/platform/platform.h"
#include "engine_build.h"

enum {
    LONGEST_NAME = 100,
};

const char *engine_build(void)
{
    return sizeof(void *) == 8 ? CLRKIT_VERSION "-" ENGINE_SOURCE_HASH "-64"
                               : CLRKIT_VERSION "-" ENGINE_SOURCE_HASH "-32";
}

static uint64_t hash_types(uint64_t hash, type_list types);

static uint64_t hash_type(uint64_t hash, const cli_type *type)
{
    hash = hash_mix(hash, (uint64_t)type->token << 8 | type->kind);
    if (type->element != NULL) {
        return hash_type(hash, type->element);
    }
    if (type->module != NULL && type->module != type->system->core) {
        hash = hash_bytes(hash, span_of_text(type->module->name));
    }
    return type->definition != type ? hash_types(hash, type->arguments) : hash;
}

static uint64_t hash_types(uint64_t hash, type_list types)
{
    for (uint32_t i = 0; i < types.count; i++) {
        hash = hash_type(hash, types.items[i]);
    }
    return hash;
}

uint64_t image_key(const runtime_method *method)
{
    const uint64_t seed = (uint64_t)method->variant.number << 40 | (uint64_t)method->role << 32 |
                          method->method->token;

    return hash_types(hash_type(hash_mix(1, seed), method->method->parent),
                      method->method->arguments);
}

static const uint8_t *version_id(const cli_module *module)
{
    static const uint8_t none[GUID_SIZE];
    const uint8_t *id = md_guid(module->md, COL_MODULE_Mvid, 1);

    return id != NULL ? id : none;
}

image_input image_input_for(const cli_module *module)
{
    const bool is_assembly = module->assembly == module;
    image_input input = {.content_hash = hash_bytes(0, module->file->content),
                         .assembly = module->assembly->name,
                         .module =
                             is_assembly ? "" : md_name(module->md, make_token(TABLE_MODULE, 1))};

    memcpy(input.version_id, version_id(module), sizeof input.version_id);
    return input;
}

const char *image_cache_folder(arena *memory)
{
    const char *cache = secure_getenv("XDG_CACHE_HOME");
    const bool is_given = cache != NULL && cache[0] == '/';
    const char *base = is_given ? cache : secure_getenv("HOME");

    return base != NULL ? arena_format(memory, "%s%s/clrkit/%s-%s", base, is_given ? "" : "/.cache",
                                       engine_build(), ENGINE_PROCESSOR)
                        : NULL;
}

const char *image_cache_path(arena *memory, const cli_module *module)
{
    const char *folder = image_cache_folder(memory);
    buffer path = buffer_create(memory);

    if (folder == NULL) {
        return NULL;
    }
    buffer_format(&path, "%s/", folder);
    for (size_t i = 0; module->name[i] != '\0' && i < LONGEST_NAME; i++) {
        const uint8_t letter = (uint8_t)module->name[i];

        buffer_put_u8(&path, letter < 0x80 && isalnum(letter) ? letter : '_');
    }
    buffer_format(&path, "-%016llx.so",
                  (unsigned long long)hash_bytes(0, span_of(version_id(module), GUID_SIZE)));
    return path.failed ? NULL : buffer_text(&path);
}

clr_status image_read_trailer(const char *path, image_trailer *out, clr_error *error)
{
    FILE *file = fopen(path, "rbe");

    if (file == NULL) {
        return clr_fail(error, CLR_NOT_FOUND, "it cannot be opened");
    }

    const bool is_whole = fseek(file, -(long)sizeof *out, SEEK_END) == 0 &&
                          fread(out, sizeof *out, 1, file) == 1 &&
                          memcmp(out->magic, IMAGE_MAGIC, sizeof IMAGE_MAGIC) == 0 &&
                          out->file_size == (uint64_t)ftell(file);
    fclose(file);
    if (!is_whole) {
        return clr_fail(error, CLR_BAD_IMAGE, "it is cut short, or is not a native image");
    }
    out->source[sizeof out->source - 1] = '\0';
    out->engine_build[sizeof out->engine_build - 1] = '\0';
    return CLR_OK;
}
