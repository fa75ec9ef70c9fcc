/* Finds the metadata and the managed resources inside a file. */
#include "metadata/module.h"

#include "base/cursor.h"
#include "base/file.h"
#include "pe/coff.h"

static clr_status find_image_metadata(module_file *module, byte_span *root, clr_error *error)
{
    TRY(pe_read(module->content, &module->image, error));
    TRY(pe_read_cli_header(&module->image, &module->cli, error));
    return pe_data(&module->image, module->cli.metadata, "the metadata", root, error);
}

static clr_status find_object_metadata(arena *memory, module_file *module, byte_span *root,
                                       clr_error *error)
{
    coff_object object;

    TRY(coff_read(memory, module->content, &object, error));

    const coff_section *section = coff_find_section(&object, COFF_METADATA_SECTION);
    if (section == NULL) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "a native object: it has no " COFF_METADATA_SECTION
                        " section, so it holds no managed code");
    }
    *root = section->data;
    return CLR_OK;
}

static clr_status read_headers(arena *memory, module_file *module, clr_error *error)
{
    byte_span root = {0};

    module->is_object = coff_is_object(module->content);
    TRY(module->is_object ? find_object_metadata(memory, module, &root, error)
                          : find_image_metadata(module, &root, error));
    return metadata_read(memory, root, &module->md, error);
}

clr_status module_read(arena *memory, const char *path, byte_span content, module_file *module,
                       clr_error *error)
{
    *module = (module_file){.path = path, .content = content};
    return module_blame(module, read_headers(memory, module, error), error);
}

clr_status module_open(arena *memory, const char *path, module_file *module, clr_error *error)
{
    byte_span content = {0};

    TRY(file_load(memory, path, FILE_SIZE_LIMIT, &content, error));
    return module_read(memory, path, content, module, error);
}

clr_status module_check(const module_file *module, clr_error *error)
{
    return module_blame(module, metadata_check(&module->md, error), error);
}

/* II.25.3.3: each resource is a four-byte length and then that many bytes. */
clr_status managed_resource_read(const metadata *md, byte_span all, md_token resource,
                                 byte_span *out, clr_error *error)
{
    cursor input = cursor_create(all, error);
    uint32_t size = 0;

    TRY(cursor_seek(&input, md_value(md, COL_MANIFEST_RESOURCE_Offset, resource),
                    "a managed resource"));
    TRY(cursor_u32(&input, "a managed resource's size", &size));
    return cursor_span(&input, size, "a managed resource", out);
}

clr_status module_resource(const module_file *module, md_token resource, byte_span *out,
                           clr_error *error)
{
    byte_span all = {0};

    TRY(module_blame(
        module,
        pe_data(&module->image, module->cli.resources, "the managed resources", &all, error),
        error));
    return module_blame(module, managed_resource_read(&module->md, all, resource, out, error),
                        error);
}
