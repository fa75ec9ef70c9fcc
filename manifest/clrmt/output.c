/* Writes the manifest file, and embeds the manifest in an image. */
#include "manifest/clrmt/output.h"

#include <sys/stat.h>

#include "base/file.h"
#include "manifest/manifest.h"
#include "pe/resource_update.h"

#define CODE_RESOURCE_WRITE "c101008d"

typedef struct {
    const char *path; /* NULL if it is not wanted. */
    const char *code;
    byte_span content;
    bool changed;
} output;

/* Puts text in every language that the resource already has, and says whether any differed. */
static bool replace_in_list(resource_list *list, uint16_t id, byte_span text)
{
    bool changed = false;

    for (size_t i = 0; i < list->count; i++) {
        if (resource_is(&list->items[i], RESOURCE_TYPE_MANIFEST, id)) {
            changed = changed || !span_equal(list->items[i].data, text);
            list->items[i].data = text;
        }
    }
    return changed;
}

/* An image that already holds text comes back as it is, so its signatures stand. */
static clr_status embed(arena *memory, resource_place place, byte_span text,
                        resource_update *update, clr_error *error)
{
    resource_list list = {0};
    pe_image image;

    TRY(file_load(memory, place.path, FILE_SIZE_LIMIT, &update->file, error));
    TRY(pe_read(update->file, &image, error));
    TRY(resources_read_image(memory, &image, place.path, &list, error));
    if (resources_find(&list, RESOURCE_TYPE_MANIFEST, place.id) == NULL) {
        TRY(allocated(VECTOR_PUSH(memory, &list, manifest_resource(text, place.id, "the manifest")),
                      error));
    } else if (!replace_in_list(&list, place.id, text)) {
        return CLR_OK;
    }
    return pe_replace_resources(memory, &image, &list, update, error);
}

static void report_side_effects(diagnostic_sink *sink, const char *path,
                                const resource_update *update)
{
    const diagnostic about = {.level = SEVERITY_WARNING, .file = path};

    if (update->removed_certificate) {
        diagnose(sink, about,
                 "the new manifest voids the Authenticode signature, which was removed\n"
                 "  fix: sign the file again");
    }
    if (update->voided_strong_name) {
        diagnose(sink, about,
                 "the new manifest voids the strong-name signature\n"
                 "  fix: sign the assembly again, with sn -R");
    }
    if (update->moved_trailing_data) {
        diagnose(
            sink, about,
            "the data after the last section is kept, but now starts at a later offset\n"
            "  fix: if the program finds it by offset, embed the manifest before appending it");
    }
}

/* "-out:app.exe" is an easy slip for "-outputresource:app.exe", and would destroy the program. */
static clr_status check_not_image(arena *memory, const char *path, clr_error *error)
{
    struct stat facts;
    byte_span old = {0};
    pe_image image;

    if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode) &&
        file_load(memory, path, FILE_SIZE_LIMIT, &old, NULL) == CLR_OK &&
        pe_read(old, &image, NULL) == CLR_OK) {
        return clr_fail(error, CLR_BAD_INPUT,
                        "-out would replace this program or DLL with XML\n"
                        "  fix: to embed the manifest, use -outputresource");
    }
    return CLR_OK;
}

/* -notify_update leaves an unchanged file's time alone, so that nothing is rebuilt for it. */
static file_output find_change(const mt_options *options, output *item)
{
    item->changed = item->path != NULL && !file_has_content(item->path, item->content);
    return (file_output){item->changed || !options->notify_update ? item->path : NULL,
                         item->content};
}

static clr_status fail(diagnostic_sink *sink, const output *item, const clr_error *error)
{
    diagnose_error(sink, item->path, item->code, error);
    return error->status;
}

clr_status write_outputs(arena *memory, const mt_options *options, byte_span text,
                         diagnostic_sink *sink, bool *changed)
{
    output file = {.path = options->output, .content = text};
    output image = {.path = options->output_resource.path, .code = CODE_RESOURCE_WRITE};
    output *const outputs[] = {&file, &image};
    resource_update update = {0};
    size_t culprit = 0;
    clr_error error;

    if (file.path != NULL && check_not_image(memory, file.path, &error) != CLR_OK) {
        return fail(sink, &file, &error);
    }
    if (image.path != NULL &&
        embed(memory, options->output_resource, text, &update, &error) != CLR_OK) {
        return fail(sink, &image, &error);
    }
    image.content = update.file;
    if (options->prints && file_write_stdout(text, &error) != CLR_OK) {
        return fail(sink, &file, &error);
    }

    const file_output changes[] = {find_change(options, &file), find_change(options, &image)};
    if (file_replace_all(changes, COUNT_OF(changes), &culprit, &error) != CLR_OK) {
        return fail(sink, outputs[culprit], &error);
    }
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const output *item = outputs[i];

        if (item->path != NULL && options->verbose) {
            diagnose(sink, (diagnostic){.level = SEVERITY_NOTE, .file = item->path}, "%s",
                     item->changed ? "wrote the manifest" : "already holds this manifest");
        }
    }
    report_side_effects(sink, image.path, &update);
    *changed = file.changed || image.changed;
    return CLR_OK;
}
