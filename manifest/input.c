/* Brings manifests in from files, bytes and images. */
#include "manifest/input.h"

#include <errno.h>

#include "base/file.h"
#include "base/path.h"
#include "manifest/merge.h"
#include "manifest/repeats.h"
#include "manifest/xml.h"

xml_element *input_read_file(manifest *work, const char *path)
{
    byte_span xml = {0};
    clr_error error;

    if (file_load(work->memory, path, MANIFEST_SIZE_LIMIT, &xml, &error) != CLR_OK) {
        diagnose_error(work->sink, path, CODE_UNREADABLE, &error);
        return NULL;
    }
    return xml_read(work, xml, path);
}

static clr_status load_resources(arena *memory, const char *path, resource_list *list,
                                 clr_error *error)
{
    byte_span file = {0};
    pe_image image;

    TRY(file_load(memory, path, FILE_SIZE_LIMIT, &file, error));
    TRY(pe_read(file, &image, error));
    return resources_read_image(memory, &image, path, list, error);
}

static const char *describe_manifest_ids(manifest *work, const resource_list *list)
{
    buffer text = buffer_create(work->memory);

    for (size_t i = 0; i < list->count; i++) {
        const uint32_t id = list->items[i].name.number;

        if (resource_is(&list->items[i], RESOURCE_TYPE_MANIFEST, id)) {
            buffer_format(&text, "%s#%u", text.size == 0 ? "it has " : ", ", id);
        }
    }
    return text.size == 0 ? "it has none at all" : buffer_text(&text);
}

xml_element *input_read_resource(manifest *work, const char *path, uint16_t id, const char **absent)
{
    resource_list list = {0};
    clr_error error;

    *absent = NULL;
    if (load_resources(work->memory, path, &list, &error) != CLR_OK) {
        diagnose_error(work->sink, path, CODE_RESOURCE_READ, &error);
        return NULL;
    }

    const win32_resource *found = resources_find(&list, RESOURCE_TYPE_MANIFEST, id);
    if (found == NULL) {
        *absent = describe_manifest_ids(work, &list);
        return NULL;
    }
    return xml_read(work, found->data, make_text(work, "%s;#%u", path, id));
}

const char *input_find(manifest *work, const char *folder, const char *name)
{
    char *relative = arena_copy_text(work->memory, name);

    if (!have_memory(work, relative != NULL)) {
        return NULL;
    }
    for (char *next = strchr(relative, '\\'); next != NULL; next = strchr(next, '\\')) {
        *next = '/';
    }
    errno = 0;

    const char *path = path_find_any_case(work->memory, folder, relative + strspn(relative, "/"));
    have_memory(work, errno != ENOMEM);
    return path;
}

void manifest_check_inputs(manifest *target, input_check check)
{
    target->check = check;
}

clr_status input_merge(manifest *target, xml_element *root, uint32_t start)
{
    if (root != NULL && target->check != INPUT_CHECK_NONE) {
        check_siblings(target, root, target->check);
    }
    if (step_status(target, start) == CLR_OK) {
        merge_tree(target, root);
    }
    return step_status(target, start);
}

clr_status manifest_merge_file(manifest *target, const char *path)
{
    const uint32_t start = step_start(target);

    return input_merge(target, input_read_file(target, path), start);
}

clr_status manifest_merge_bytes(manifest *target, byte_span xml, const char *origin)
{
    const uint32_t start = step_start(target);

    return input_merge(target, xml_read(target, xml, origin), start);
}

clr_status manifest_merge_resource(manifest *target, const char *path, uint16_t id)
{
    const uint32_t start = step_start(target);
    const char *absent = NULL;
    xml_element *root = input_read_resource(target, path, id, &absent);

    if (absent != NULL) {
        report(target, SEVERITY_ERROR, CODE_RESOURCE_READ, (location){.origin = path},
               "the image has no manifest resource #%u; %s\n"
               "  fix: name another as FILE;#ID, or add one with -outputresource",
               id, absent);
    }
    return input_merge(target, root, start);
}
