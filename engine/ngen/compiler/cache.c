#include "ngen/compiler/cache.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "base/platform/paths.h"

typedef struct {
    const char *path;
    image_trailer trailer;
} cached_image;

typedef VECTOR(cached_image) image_list;

enum {
    OWNER_ONLY = 0700,
};

typedef struct {
    arena *memory;
    const char *folder;
    image_list *images;
    bool has_memory;
} cache_reader;

static void read_entry(void *context, const char *name)
{
    cache_reader *reader = context;
    cached_image image = {.path = path_join(reader->memory, reader->folder, name)};

    if (image.path != NULL && strcmp(path_extension(image.path), ".so") == 0 &&
        image_read_trailer(image.path, &image.trailer, NULL) == CLR_OK) {
        reader->has_memory &= VECTOR_PUSH(reader->memory, reader->images, image);
    }
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const cached_image *)a)->path, ((const cached_image *)b)->path);
}

static clr_status read_cache(arena *memory, image_list *out, clr_error *error)
{
    cache_reader reader = {memory, image_cache_folder(memory), out, true};

    if (reader.folder != NULL) {
        platform_list_folder(reader.folder, read_entry, &reader);
    }
    if (out->count != 0) {
        qsort(out->items, out->count, sizeof *out->items, compare_paths);
    }
    return allocated(reader.has_memory, error);
}

/* Only the folder is resolved, since the file itself may be gone. */
static void name_source(arena *memory, const char *assembly, image_trailer *out)
{
    const char *folder = path_folder(memory, assembly);
    char resolved[PLATFORM_PATH_SIZE];
    const bool is_resolved = folder != NULL && platform_real_path(folder, resolved) == 0;
    const char *path =
        is_resolved ? arena_format(memory, "%s/%s", resolved, path_name(assembly)) : NULL;

    snprintf(out->source, sizeof out->source, "%s", path != NULL ? path : assembly);
}

static clr_status remove_images(arena *memory, const char *source, const char *kept, size_t *count,
                                clr_error *error)
{
    image_list images = {0};

    TRY(read_cache(memory, &images, error));
    for (size_t i = 0; i < images.count; i++) {
        const cached_image *image = &images.items[i];

        if (strcmp(image->trailer.source, source) != 0 || strcmp(image->path, kept) == 0) {
            continue;
        }

        const int result = platform_remove_file(image->path);
        if (result != 0 && result != -ENOENT) {
            return clr_fail(error, CLR_IO_ERROR, "%s: %s", image->path, strerror(-result));
        }
        ++*count;
    }
    return CLR_OK;
}

static clr_status make_folders(char *path, clr_error *error)
{
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';

        const int result = platform_make_folder(path, OWNER_ONLY);
        if (result != 0 && result != -EEXIST) {
            return clr_fail(error, CLR_IO_ERROR, "%s: %s", path, strerror(-result));
        }
        *slash = '/';
    }
    return CLR_OK;
}

clr_status cache_store(arena *memory, const cli_module *module, byte_span object, const char *path,
                       clr_error *error)
{
    image_trailer trailer = {.file_size = object.size + sizeof trailer, .magic = IMAGE_MAGIC};
    buffer content = buffer_create(memory);
    const bool is_cached = path == NULL;
    size_t removed = 0;

    snprintf(trailer.engine_build, sizeof trailer.engine_build, "%s", engine_build());
    if (is_cached) {
        path = image_cache_path(memory, module);
        if (path == NULL) {
            return clr_fail(error, CLR_IO_ERROR,
                            "there is no cache\n  fix: set XDG_CACHE_HOME or HOME, or use -o");
        }
        name_source(memory, module->file->path, &trailer);
        TRY(make_folders((char *)path, error));
    }
    buffer_put_span(&content, object);
    buffer_put(&content, &trailer, sizeof trailer);
    TRY(buffer_status(&content, error));
    TRY(file_replace(path, buffer_span(&content), error));
    return is_cached ? remove_images(memory, trailer.source, path, &removed, error) : CLR_OK;
}

clr_status cache_remove(arena *memory, const char *assembly, clr_error *error)
{
    image_trailer sought = {0};
    size_t count = 0;

    name_source(memory, assembly, &sought);
    TRY(remove_images(memory, sought.source, "", &count, error));
    return count != 0
               ? CLR_OK
               : clr_fail(error, CLR_NOT_FOUND,
                          "%s: it has no installed image\n  fix: see clrngen list", assembly);
}

clr_status cache_list(buffer *output, clr_error *error)
{
    image_list images = {0};

    TRY(read_cache(output->memory, &images, error));
    for (size_t i = 0; i < images.count; i++) {
        buffer_format(output, "%s\t%s\n", images.items[i].trailer.source, images.items[i].path);
    }
    return buffer_status(output, error);
}
