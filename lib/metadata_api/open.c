/* Opens files for the public API, and answers what holds for any token. */
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "metadata/describe.h"
#include "metadata_api/handle.h"
#include "pe/coff.h"

#define TABLE(id, number, name, key) \
    _Static_assert(CLR_TABLE_##id == (number), "the public header numbers " #name " wrongly");
#include "metadata/tables.def"
#undef TABLE

static clr_status fill_info(clr_metadata *md, clr_error *error)
{
    const module_file *file = &md->file;
    const md_token module = make_token(TABLE_MODULE, 1);
    const md_token assembly = make_token(TABLE_ASSEMBLY, 1);
    const uint8_t *version_id = md_guid(&file->md, COL_MODULE_Mvid, module);
    coff_object object;

    md->info = (clr_module_info){
        .path = file->path,
        .name = md_name(&file->md, module),
        .runtime_version = file->md.version,
        .module = module,
        .assembly = md_has_row(&file->md, assembly) ? assembly : 0,
        .entry_point = (file->cli.flags & CLI_NATIVE_ENTRY_POINT) == 0 ? file->cli.entry_point : 0,
        .cli_flags = file->cli.flags,
        .machine = file->image.machine,
        .is_pe32_plus = file->image.is_pe32_plus,
        .is_object = file->is_object};
    if (version_id != NULL) {
        memcpy(md->info.version_id, version_id, GUID_SIZE);
    }
    if (file->is_object) {
        TRY(module_blame(file, coff_read(&md->memory, file->content, &object, error), error));
        md->info.machine = object.machine;
    }
    return CLR_OK;
}

/* Loads the file called name, unless its content is given. */
static clr_status read_file(clr_metadata *md, const char *name, const byte_span *content,
                            clr_error *error)
{
    const char *path = arena_copy_text(&md->memory, name);

    TRY(allocated(path != NULL, error));
    TRY(content != NULL ? module_read(&md->memory, path, *content, &md->file, error)
                        : module_open(&md->memory, path, &md->file, error));
    TRY(module_check(&md->file, error));
    return fill_info(md, error);
}

static clr_status open_file(const char *name, const byte_span *content, clr_metadata **out,
                            clr_error *error)
{
    clr_metadata *md = calloc(1, sizeof *md);
    const clr_status status =
        md == NULL ? clr_no_memory(error) : read_file(md, name, content, error);

    if (status != CLR_OK) {
        clr_metadata_close(md);
        md = NULL;
    }
    *out = md;
    return status;
}

clr_status clr_metadata_open(const char *path, clr_metadata **out, clr_error *error)
{
    return open_file(path, NULL, out, error);
}

clr_status clr_metadata_open_memory(const char *name, const void *content, size_t size,
                                    clr_metadata **out, clr_error *error)
{
    const byte_span bytes = span_of(content, size);

    return open_file(name, &bytes, out, error);
}

void clr_metadata_close(clr_metadata *md)
{
    if (md != NULL) {
        arena_destroy(&md->memory);
        free(md);
    }
}

const clr_module_info *clr_metadata_module(const clr_metadata *md)
{
    return &md->info;
}

clr_status expect_token(const clr_metadata *md, clr_token token, uint64_t tables, const char *what,
                        clr_error *error)
{
    if (!md_has_row(&md->file.md, token) || (tables >> token_table(token) & 1) == 0) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "%s: token 0x%08x names no %s", md->file.path,
                        token, what);
    }
    return CLR_OK;
}

int clr_metadata_is_valid(const clr_metadata *md, clr_token token)
{
    byte_span text;

    if (token_table(token) == TABLE_USER_STRING) {
        return token_row(token) != 0 && md_user_string(&md->file.md, token, &text, NULL) == CLR_OK;
    }
    return md_has_row(&md->file.md, token);
}

int clr_metadata_is_global(const clr_metadata *md, clr_token token)
{
    return token == GLOBAL_TYPE_TOKEN || md_parent(&md->file.md, token) == GLOBAL_TYPE_TOKEN;
}

const char *clr_metadata_name(const clr_metadata *md, clr_token token)
{
    return md_name(&md->file.md, token);
}

clr_bytes clr_metadata_signature(const clr_metadata *md, clr_token token)
{
    return public_bytes(md_signature(&md->file.md, token));
}

size_t clr_metadata_describe(const clr_metadata *md, clr_token token, char *text, size_t capacity)
{
    arena scratch = {0};
    const int length =
        snprintf(text, capacity, "%s", token_description(&scratch, &md->file.md, token));

    arena_destroy(&scratch);
    return length < 0 ? 0 : (size_t)length;
}
