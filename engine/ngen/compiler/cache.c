#include "ngen/compiler/cache.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/path.h"

typedef struct {
    const char *path;
    image_trailer trailer;
} cached_image;

typedef VECTOR(cached_image) image_list;

static clr_status read_cache(arena *memory, image_list *out, clr_error *error)
{
    const char *folder = image_cache_folder(memory);
    struct dirent **entries = NULL;
    const int count = folder != NULL ? scandir(folder, &entries, NULL, alphasort) : 0;
    bool has_memory = true;

    for (int i = 0; i < count; i++) {
        cached_image image = {.path = path_join(memory, folder, entries[i]->d_name)};

        if (image.path != NULL && strcmp(path_extension(image.path), ".so") == 0 &&
            image_read_trailer(image.path, &image.trailer, NULL) == CLR_OK) {
            has_memory &= VECTOR_PUSH(memory, out, image);
        }
        free(entries[i]);
    }
    free(entries);
    return allocated(has_memory, error);
}

/* Only the folder is resolved, since the file itself may be gone. */
static void name_source(arena *memory, const char *assembly, image_trailer *out)
{
    const char *folder = path_folder(memory, assembly);
    char *resolved = folder != NULL ? realpath(folder, NULL) : NULL;

    if (resolved != NULL) {
        snprintf(out->source, sizeof out->source, "%s/%s", resolved, path_name(assembly));
    } else {
        snprintf(out->source, sizeof out->source, "%s", assembly);
    }
    free(resolved);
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
        if (remove(image->path) != 0 && errno != ENOENT) {
            return clr_fail(error, CLR_IO_ERROR, "%s: %s", image->path, strerror(errno));
        }
        ++*count;
    }
    return CLR_OK;
}

static clr_status make_folders(char *path, clr_error *error)
{
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST) {
            return clr_fail(error, CLR_IO_ERROR, "%s: %s", path, strerror(errno));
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
