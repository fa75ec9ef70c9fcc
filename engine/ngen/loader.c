#include "ngen/loader.h"

#include <stdlib.h>

#include "loader/image.h"
#include "ngen/binding.h"
#include "runtime/domain.h"
#include "types/describe.h"

_Static_assert(NATIVE_IMAGE_LIMIT == COUNT_OF(((clr_domain *)NULL)->image_tables),
               "one table a slot");

struct native_images {
    VECTOR(bound_image *) images;
    size_t seen_module_count;
};

/* An image stays loaded, and keeps its slot, for the life of the process. */
static clr_status link_image(const clr_domain *domain, const clr_native_image *image,
                             clr_error *error)
{
    static platform_mutex lock = PLATFORM_MUTEX_INIT;
    static uint32_t slot_count;

    platform_mutex_lock(&lock);
    if (image->links->helpers == NULL && slot_count < NATIVE_IMAGE_LIMIT) {
        *image->links = (image_links){domain->driver->helpers, slot_count++};
    }

    const bool is_linked = image->links->helpers != NULL;
    platform_mutex_unlock(&lock);
    return is_linked
               ? CLR_OK
               : clr_fail(error, CLR_OVER_LIMIT, "a process can use %d images", NATIVE_IMAGE_LIMIT);
}

static clr_status images_of(clr_domain *domain, struct native_images **out, clr_error *error)
{
    if (domain->native_images == NULL) {
        domain->native_images = ARENA_NEW(&domain->types.memory, struct native_images);
    }
    *out = domain->native_images;
    return allocated(*out != NULL, error);
}

static clr_status add_image(clr_domain *domain, const clr_native_image *image, const char *name,
                            clr_error *error)
{
    arena *memory = &domain->types.memory;
    bound_image *bound = ARENA_NEW(memory, bound_image);
    struct native_images *known = NULL;

    TRY(images_of(domain, &known, error));
    name = arena_copy_text(memory, name);
    TRY(allocated(bound != NULL && name != NULL && VECTOR_PUSH(memory, &known->images, bound),
                  error));
    *bound = (bound_image){.image = image, .name = name, .domain = domain};
    return CLR_OK;
}

clr_status native_images_offer(clr_domain *domain, const clr_native_image *image, clr_error *error)
{
    if (strcmp(image->engine_build, engine_build()) != 0) {
        return clr_fail(
            error, CLR_BAD_INPUT,
            "the native image is for engine %s, and this is %s\n  fix: generate it again",
            image->engine_build, engine_build());
    }
    return add_image(domain, image, "the host's image", error);
}

static bool is_input(const image_input *input, const cli_module *module)
{
    const image_input actual = image_input_for(module);

    return actual.content_hash == input->content_hash &&
           memcmp(actual.version_id, input->version_id, GUID_SIZE) == 0;
}

static clr_status find_inputs(bound_image *bound, cli_module *own, clr_error *error)
{
    type_system *types = own->system;

    for (uint32_t i = 0; i < bound->image->input_count; i++) {
        const image_input *input = &bound->image->inputs[i];
        cli_module *module = i == 0 ? types->core : own;

        if (i > 1) {
            TRY(type_system_find_assembly(types, own, input->assembly, &module, error));
        }
        if (input->module[0] != '\0') {
            TRY(type_system_find_module(module, input->module, &module, error));
        }
        if (!is_input(input, module)) {
            return clr_fail(error, CLR_BAD_INPUT, "%s has changed", module->file->path);
        }
        bound->inputs[i] = module;
    }
    return CLR_OK;
}

static clr_status admit(bound_image *bound, cli_module *own, clr_error *error)
{
    const clr_native_image *image = bound->image;
    clr_domain *domain = bound->domain;
    arena *memory = &domain->types.memory;

    if (domain->sandbox != NULL) {
        return clr_fail(error, CLR_UNSUPPORTED,
                        "untrusted code runs only from IL that has been verified");
    }
    if (domain->options.is_interruptible && image->has_polls == 0) {
        return clr_fail(error, CLR_UNSUPPORTED,
                        "its loops cannot be interrupted; see clrngen --interruptible");
    }
    bound->inputs = ARENA_ARRAY(memory, cli_module *, image->input_count);
    TRY(allocated(bound->inputs != NULL, error));
    TRY(find_inputs(bound, own, error));
    TRY(link_image(domain, image, error));
    if (domain->image_tables[image->links->slot] != NULL) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "it is already in use");
    }
    bound->entities = ARENA_ARRAY(memory, void *, image->word_count);
    bound->table = ARENA_ARRAY(memory, uintptr_t, image->table_size);
    TRY(allocated(bound->entities != NULL && bound->table != NULL, error));
    TRY(image_bind_symbols(bound, image->host_calls, error));
    domain->image_tables[image->links->slot] = bound->table;
    return CLR_OK;
}

static bool try_image(bound_image *bound, cli_module *module)
{
    clr_error error;

    if (admit(bound, module, &error) != CLR_OK) {
        bound->standing = IMAGE_PASSED_OVER;
        domain_trace(bound->domain, TRACE_NGEN, "passing over %s: %s", bound->name, error.message);
        return false;
    }
    bound->standing = IMAGE_USED;
    domain_trace(bound->domain, TRACE_NGEN, "using %s for %s", bound->name, module->file->path);
    return true;
}

static clr_status open_image(clr_domain *domain, const char *path, clr_error *error)
{
    const char *reason = "it holds no image";
    image_trailer trailer;

    TRY(image_read_trailer(path, &trailer, error));
    if (strcmp(trailer.engine_build, engine_build()) != 0) {
        return clr_fail(error, CLR_BAD_INPUT, "it is for engine %s", trailer.engine_build);
    }

    void *library = platform_library_open(path, &reason);
    const clr_native_image *image =
        library != NULL ? platform_library_find(library, IMAGE_SYMBOL) : NULL;
    if (image == NULL || strcmp(image->engine_build, engine_build()) != 0) {
        return clr_fail(error, CLR_BAD_IMAGE, "%s", reason);
    }
    return add_image(domain, image, path, error);
}

static bool try_file(cli_module *module, const char *path)
{
    clr_domain *domain = module->system->owner;
    clr_error error;
    const clr_status status = path != NULL ? open_image(domain, path, &error) : CLR_NOT_FOUND;

    if (status != CLR_OK && status != CLR_NOT_FOUND) {
        domain_trace(domain, TRACE_NGEN, "passing over %s: %s", path, error.message);
    }
    return status == CLR_OK &&
           try_image(domain->native_images->images.items[domain->native_images->images.count - 1],
                     module);
}

static void find_image_for(clr_domain *domain, const struct native_images *known,
                           cli_module *module)
{
    const char *path = module->file->path;
    arena scratch = {0};

    for (size_t i = 0; i < known->images.count; i++) {
        bound_image *bound = known->images.items[i];

        if (bound->standing == IMAGE_WAITING &&
            strcmp(bound->image->inputs[1].assembly, module->name) == 0 &&
            try_image(bound, module)) {
            return;
        }
    }
    if (domain->options.ignores_native_images) {
        return;
    }
    /* Code beside an untrusted assembly is not opened at all, since opening it would run it. */
    if (domain->sandbox != NULL) {
        domain_trace(domain, TRACE_NGEN,
                     "no image is sought for %s: it is untrusted, and runs from verified IL", path);
    } else if (!(loader_is_from_file(module) &&
                 try_file(module, arena_format(&scratch, "%s%s.ni.so", path[0] == '/' ? "" : "./",
                                               path))) &&
               !try_file(module, image_cache_path(&scratch, module))) {
        domain_trace(domain, TRACE_NGEN, "no image for %s", path);
    }
    arena_destroy(&scratch);
}

static int compare_keys(const void *key, const void *function)
{
    const uint64_t sought = *(const uint64_t *)key;
    const uint64_t found = ((const image_function *)function)->key;

    return (sought > found) - (sought < found);
}

static bool supply_from(bound_image *bound, runtime_method *method)
{
    const clr_native_image *image = bound->image;
    const uint64_t key = image_key(method);
    const image_function *function =
        bsearch(&key, image->functions, image->function_count, sizeof *function, compare_keys);
    void *named = NULL;

    if (function == NULL || image_resolve(bound, function->entity, &named, NULL) != CLR_OK ||
        named != method) {
        return false;
    }
    method->image_invoker = image->invokers[function->invoker];
    method->code = function->code;
    return true;
}

static bool supply(clr_domain *domain, runtime_method *method)
{
    struct native_images *known = NULL;

    if (images_of(domain, &known, NULL) != CLR_OK) {
        return false;
    }
    while (known->seen_module_count < domain->types.modules.count) {
        cli_module *module = domain->types.modules.items[known->seen_module_count++];

        if (module != domain->types.core && module->assembly == module) {
            find_image_for(domain, known, module);
        }
    }

    bool has_image = false;
    for (size_t i = 0; i < known->images.count; i++) {
        has_image |= known->images.items[i]->standing == IMAGE_USED;
        if (known->images.items[i]->standing == IMAGE_USED &&
            supply_from(known->images.items[i], method)) {
            return true;
        }
    }
    if (has_image && domain_traces(domain, TRACE_NGEN)) {
        domain_trace(domain, TRACE_NGEN, "no image has %s", method_description(method->method));
    }
    return false;
}

static const runtime_method *method_in_image(bound_image *bound, machine_code code)
{
    hash_map *index = &bound->entities_by_code;
    void *method = NULL;

    for (size_t i = index->entries.count == 0 ? bound->image->function_count : 0; i-- > 0;) {
        const image_function *function = &bound->image->functions[i];
        map_entry *entry = map_insert(&bound->domain->types.memory, index,
                                      span_of(&function->code, sizeof code), NULL);

        if (entry != NULL) {
            entry->number = function->entity;
        }
    }

    const map_entry *found = map_find(index, span_of(&code, sizeof code));
    return found != NULL && image_resolve(bound, (uint32_t)found->number, &method, NULL) == CLR_OK
               ? method
               : NULL;
}

static const runtime_method *method_at(clr_domain *domain, const machine_frame *frame)
{
    const struct native_images *known = domain->native_images;
    const runtime_method *method = NULL;

    for (size_t i = 0; known != NULL && method == NULL && i < known->images.count; i++) {
        if (known->images.items[i]->standing == IMAGE_USED) {
            method = method_in_image(known->images.items[i], (machine_code)frame->function);
        }
    }
    return method;
}

static bound_image *image_in_slot(const clr_domain *domain, uint32_t slot)
{
    bound_image **bound = domain->native_images->images.items;

    while ((*bound)->table != domain->image_tables[slot]) {
        bound++;
    }
    return *bound;
}

void native_images_bind(clr_thread *thread, uint32_t slot, uint32_t list)
{
    clr_error error;

    if (!thread_has_stack(thread, 0)) {
        thread_poll(thread);
        return;
    }
    domain_lock(thread->domain);
    unlock_or_throw(thread, image_bind_symbols(image_in_slot(thread->domain, slot), list, &error),
                    &error);
}

void native_images_note_frame(clr_thread *thread, uint32_t slot, uint32_t entity)
{
    void *method = NULL;

    domain_lock(thread->domain);

    const clr_status status =
        image_resolve(image_in_slot(thread->domain, slot), entity, &method, NULL);
    domain_unlock(thread->domain);
    if (status == CLR_OK) {
        exception_note_frame(thread, method);
    }
}

const back_end images_back_end = {.name = "images", .supply = supply, .method_at = method_at};
