#include "loader/image.h"

#include <stdlib.h>

#include "base/file.h"
#include "loader/sections.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "types/describe.h"
#include "types/layout.h"
#include "types/member.h"

typedef struct opened_image opened_image;

struct shared_image {
    arena memory;
    module_file file;
    platform_mutex lock; /* For the sections. It is taken after a domain's and before the list's. */
    image_sections sections;
    opened_image *users; /* The newest is first. */
    shared_image *next;
};

/* A domain's view of an image, under the name by which that domain found it. */
struct opened_image {
    module_file file;
    shared_image *image;
    clr_domain *domain;
    bool is_from_file;
    opened_image *next;
};

static platform_mutex images_lock = PLATFORM_MUTEX_INIT;
static shared_image *images;

static void destroy_image(shared_image *image)
{
    sections_release(&image->sections);
    arena_destroy(&image->memory);
    free(image);
}

static void release_image(void *subject)
{
    const opened_image *opened = subject;
    shared_image *image = opened->image;
    opened_image **user = &image->users;
    shared_image **link = &images;

    platform_mutex_lock(&images_lock);
    while (*user != opened) {
        user = &(*user)->next;
    }
    *user = opened->next;
    if (image->users == NULL) {
        while (*link != image) {
            link = &(*link)->next;
        }
        *link = image->next;
        destroy_image(image);
    }
    platform_mutex_unlock(&images_lock);
}

static clr_status check_runnable(const module_file *file, clr_error *error)
{
    const uint32_t bitness = file->cli.flags & (CLI_32BIT_REQUIRED | CLI_32BIT_PREFERRED);

    if (file->is_object) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "%s: it is an object file, so it cannot run\n  fix: link it with clrlink",
                        file->path);
    }
    if (cli_is_mixed(&file->cli) && (file->image.machine != MACHINE_X64 || !HOST_IS_X64)) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "%s: it holds machine code for %s, which cannot run in this process\n"
                        "  fix: link it with /CLRIMAGETYPE:PURE, or for x64 and an x86-64 host",
                        file->path, file->image.is_pe32_plus ? "a 64-bit processor" : "32-bit x86");
    }
    if (bitness == CLI_32BIT_REQUIRED && sizeof(void *) != 4) {
        return clr_fail(error, CLR_BAD_IMAGE,
                        "%s: it runs only in a 32-bit process, and this one is 64-bit\n"
                        "  fix: build it for AnyCPU or x64",
                        file->path);
    }
    return module_check(file, error);
}

/* A user's file is copied, so that it can be replaced while it is in use. The core library stays
 * mapped, and the image takes over the arena that maps it. */
static clr_status read_image(shared_image *image, const char *name, byte_span content,
                             arena *core_mapping, clr_error *error)
{
    if (core_mapping != NULL) {
        image->memory = *core_mapping;
        *core_mapping = (arena){0};
    } else {
        content.bytes = arena_copy(&image->memory, content.bytes, content.size);
    }
    name = arena_copy_text(&image->memory, name);
    TRY(allocated(content.bytes != NULL && name != NULL, error));
    TRY(module_read(&image->memory, name, content, &image->file, error));
    return core_mapping != NULL ? CLR_OK : check_runnable(&image->file, error);
}

/* Needs the images' lock. */
static clr_status find_or_read(const char *name, byte_span content, arena *core_mapping,
                               opened_image *opened, clr_error *error)
{
    shared_image *image = images;

    while (image != NULL && !span_equal(image->file.content, content)) {
        image = image->next;
    }
    if (image == NULL) {
        image = calloc(1, sizeof *image);
        TRY(allocated(image != NULL, error));

        const clr_status status = read_image(image, name, content, core_mapping, error);
        if (status != CLR_OK) {
            destroy_image(image);
            return status;
        }
        image->next = images;
        images = image;
    }
    opened->file = image->file;
    opened->image = image;
    opened->next = image->users;
    image->users = opened;
    return CLR_OK;
}

static clr_status open_content(type_system *types, const char *name, byte_span content,
                               arena *core_mapping, const module_file **out, clr_error *error)
{
    opened_image *opened = ARENA_NEW(&types->memory, opened_image);
    const char *path = arena_copy_text(&types->memory, name);

    TRY(allocated(opened != NULL && path != NULL, error));
    opened->domain = types->owner;
    platform_mutex_lock(&images_lock);

    const clr_status status = find_or_read(name, content, core_mapping, opened, error);
    platform_mutex_unlock(&images_lock);
    TRY(status);
    TRY(allocated(arena_defer(&types->memory, release_image, opened), error));
    opened->file.path = path;
    if (opened->domain->sandbox != NULL) {
        TRY(opened->domain->driver->admit_image(&opened->file, error));
    }
    opened->domain->reserved_size += core_mapping == NULL ? content.size : 0;
    *out = &opened->file;
    domain_trace(types->owner, TRACE_LOAD, "%s", path);
    return CLR_OK;
}

static clr_status open_path(type_system *types, const char *path, bool is_core,
                            const module_file **out, clr_error *error)
{
    arena mapping = {0};
    byte_span content = {0};
    clr_status status = file_load(&mapping, path, FILE_SIZE_LIMIT, &content, error);

    if (status == CLR_OK) {
        status = open_content(types, path, content, is_core ? &mapping : NULL, out, error);
    }
    if (status == CLR_OK) {
        ((opened_image *)*out)->is_from_file = true;
    }
    arena_destroy(&mapping);
    return status;
}

static clr_status open_file(type_system *types, const char *path, const module_file **out,
                            clr_error *error)
{
    return open_path(types, path, false, out, error);
}

void loader_attach(clr_domain *domain)
{
    domain->types.open_file = open_file;
}

clr_status loader_load_core(clr_domain *domain, const char *path, clr_error *error)
{
    const module_file *file = NULL;
    cli_module *module = NULL;

    TRY(open_path(&domain->types, path, true, &file, error));
    TRY(type_system_add(&domain->types, file, &module, error));
    if (domain->types.core != module) {
        return clr_fail(error, CLR_BAD_INPUT, "%s: it does not define System.Object", path);
    }
    return CLR_OK;
}

static shared_image *image_of(const module_file *file)
{
    return ((const opened_image *)file)->image;
}

static clr_status add_once(clr_domain *domain, const module_file *file, cli_module **out,
                           clr_error *error)
{
    for (size_t i = 0; i < domain->types.modules.count; i++) {
        *out = domain->types.modules.items[i];
        if (image_of((*out)->file) == image_of(file)) {
            return domain_check_internal_calls(domain, *out, error);
        }
    }
    TRY(type_system_add(&domain->types, file, out, error));
    return domain_check_internal_calls(domain, *out, error);
}

clr_status loader_load_file(clr_domain *domain, const char *path, cli_module **out,
                            clr_error *error)
{
    const module_file *file = NULL;

    TRY(open_file(&domain->types, path, &file, error));
    return add_once(domain, file, out, error);
}

clr_status loader_load_bytes(clr_domain *domain, const char *name, byte_span content,
                             cli_module **out, clr_error *error)
{
    const module_file *file = NULL;

    TRY(open_content(&domain->types, name, content, NULL, &file, error));
    return add_once(domain, file, out, error);
}

bool loader_is_from_file(const cli_module *module)
{
    return ((const opened_image *)module->file)->is_from_file;
}

const shared_image *loader_image_of(const cli_module *module)
{
    return image_of(module->file);
}

clr_status loader_load_image(clr_domain *domain, const shared_image *image, cli_module **out,
                             clr_error *error)
{
    for (size_t i = 0; i < domain->types.modules.count; i++) {
        *out = domain->types.modules.items[i];
        if (loader_image_of(*out) == image) {
            return CLR_OK;
        }
    }
    return loader_load_bytes(domain, image->file.path, image->file.content, out, error);
}

uint64_t loader_oldest_user(const shared_image *image)
{
    uint64_t id = 0;

    platform_mutex_lock(&images_lock);
    for (const opened_image *user = image->users; user != NULL; user = user->next) {
        id = user->domain->id;
    }
    platform_mutex_unlock(&images_lock);
    return id;
}

static clr_status start_image(shared_image *image, cli_module *module, clr_error *error)
{
    const clr_domain *domain = module->system->owner;

    TRY(sections_load_all(&image->sections, &image->file, error));
    TRY(domain->driver->bind_fixups(&image->memory, &image->sections, module, error));
    return cli_is_mixed(&image->file.cli) ? sections_protect(&image->sections, &image->file, error)
                                          : CLR_OK;
}

static clr_status image_data(cli_module *module, pe_range range, uint8_t **out, clr_error *error)
{
    shared_image *image = image_of(module->file);
    const module_file *file = &image->file;
    const bool has_pointers =
        cli_is_mixed(&file->cli) || file->cli.vtable_fixups.size != 0 ||
        (file->image.is_pe32_plus && (file->cli.flags & CLI_IL_LIBRARY) == 0 &&
         file->image.directories[DIRECTORY_BASE_RELOCATION].size != 0);
    clr_status status = CLR_OK;

    platform_mutex_lock(&image->lock);
    if (has_pointers && image->sections.base == NULL) {
        status = start_image(image, module, error);
    }
    if (status != CLR_OK) {
        sections_release(&image->sections);
    } else {
        status = sections_data(&image->sections, file, range, out, error);
    }
    platform_mutex_unlock(&image->lock);
    return module_blame(module->file, status, error);
}

void *loader_native_code(clr_thread *thread, const cli_method *method)
{
    cli_module *module = method->parent->module;
    const pe_range range = {md_value(module->md, COL_METHOD_DEF_RVA, method->token), 1};
    uint8_t *code = NULL;
    clr_error error;

    domain_lock(thread->domain);

    const clr_status status =
        cli_is_mixed(&module->file->cli)
            ? image_data(module, range, &code, &error)
            : clr_fail(&error, CLR_BAD_IMAGE,
                       "%s: %s is machine code, but the image is marked as IL only",
                       module->file->path, method->name);
    return unlock_or_throw(thread, status, &error) ? code : NULL;
}

clr_status loader_field_data(cli_field *field, uint8_t **out, clr_error *error)
{
    cli_module *module = field->parent->module;
    const md_token row = md_find(module->md, COL_FIELD_RVA_Field, field->token);
    type_layout layout = {0};

    TRY(field_load_type(field, error));
    TRY(type_value_layout(field->type, &layout, error));
    if (row == 0 || layout.has_references) {
        return clr_fail(error, CLR_BAD_IMAGE, "%s: %s::%s has no data, or holds references",
                        module->file->path, type_description(field->parent), field->name);
    }
    return image_data(module, (pe_range){md_value(module->md, COL_FIELD_RVA_RVA, row), layout.size},
                      out, error);
}
