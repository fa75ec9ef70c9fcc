#include "interop/fixups.h"

#include "interop/callback.h"
#include "interop/dll_slots.h"
#include "loader/image.h"
#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/exception.h"
#include "types/member.h"
#include "types/resolve.h"

enum {
    POINTER_TAG = 1, /* Tells a bound_fixup from a runtime_method. */
};

typedef struct {
    const struct shared_image *image;
    md_token token;
    native_abi abi;
    native_signature plan; /* Only its interface outlives the domain that made it. */
} bound_fixup;

static cli_method *method_of(clr_thread *thread, const bound_fixup *fixup)
{
    cli_module *module = NULL;
    cli_method *method = NULL;
    clr_error error;

    domain_lock(thread->domain);

    clr_status status = loader_load_image(thread->domain, fixup->image, &module, &error);
    if (status == CLR_OK) {
        status = resolve_method(module, fixup->token, NULL, &method, &error);
    }
    return unlock_or_throw(thread, status, &error) ? method : NULL;
}

runtime_method *fixup_resolve_pointer(clr_thread *thread, void *pointer)
{
    if (((uintptr_t)pointer & POINTER_TAG) == 0) {
        return pointer;
    }

    cli_method *method = method_of(thread, (const bound_fixup *)((uint8_t *)pointer - POINTER_TAG));
    return method != NULL ? method_for(thread, method, ROLE_BODY) : NULL;
}

static void enter(ffi_cif *interface, void *result, void **arguments, void *context)
{
    const bound_fixup *fixup = context;
    clr_thread *thread = callback_thread(NULL);

    callback_clear_result(interface, result);
    if (thread == NULL || thread->deferred_exception != NULL) {
        return;
    }

    const bool is_outside = thread->domain == NULL;
    domain_scope scope;
    if (is_outside && !domain_enter_by_id(thread, loader_oldest_user(fixup->image), &scope)) {
        return;
    }

    const thread_parking parking = thread_unpark(thread);
    handler_record *outer = exception_barrier_enter(thread);
    cli_method *method = method_of(thread, fixup);
    void *function = method != NULL ? callback_for_method(thread, method, fixup->abi) : NULL;
    thread->deferred_exception = exception_barrier_leave(thread, outer);
    thread_repark(thread, parking);
    if (function != NULL) {
        callback_forward(function, thread->domain, result, arguments);
    }
    if (is_outside) {
        thread->deferred_exception = NULL;
        domain_leave(thread);
    }
}

static clr_status bind_fixup(arena *memory, cli_module *module, const image_fixup *slot, void **out,
                             clr_error *error)
{
    bound_fixup *fixup = ARENA_NEW(memory, bound_fixup);
    cli_method *method = NULL;

    TRY(allocated(fixup != NULL, error));
    *fixup = (bound_fixup){
        .image = loader_image_of(module), .token = slot->token, .abi = module_abi(module)};
    if ((slot->flags & (FIXUP_FROM_UNMANAGED | FIXUP_KEEPING_DOMAIN)) == 0) {
        *out = (uint8_t *)fixup + POINTER_TAG;
        return CLR_OK;
    }
    TRY(resolve_method(module, slot->token, NULL, &method, error));
    TRY(method_load_signature(method, error));
    if (!method_is_static(method)) {
        return clr_fail(error, CLR_BAD_IMAGE, "a vtable fixup names %s, which is not static",
                        method->name);
    }

    const signature_request request = {
        .form = method->signature, .method = method, .is_raw = true, .abi = fixup->abi};
    TRY(native_signature_make(memory, &request, &fixup->plan, error));
    return closure_make(memory, &fixup->plan.interface, enter, fixup, out, error);
}

static clr_status fill_slot(image_sections *sections, const module_file *file, uint32_t rva,
                            const void *value, clr_error *error)
{
    uint8_t *slot = NULL;

    TRY(sections_data(sections, file, (pe_range){rva, sizeof value}, &slot, error));
    memcpy(slot, &value, sizeof value);
    return CLR_OK;
}

clr_status fixups_bind(arena *memory, image_sections *sections, cli_module *module,
                       clr_error *error)
{
    const module_file *file = module->file;
    const uint16_t width = sizeof(void *) == 8 ? FIXUP_64BIT : FIXUP_32BIT;
    pe_dll_import_list imports = {0};
    image_fixup_list fixups = {0};
    void *value = NULL;

    TRY(pe_read_fixups(memory, &file->image, &file->cli, &fixups, error));
    if (module_abi(module) == ABI_MICROSOFT_X64) {
        TRY(pe_read_imports(memory, &file->image, &imports, error));
    }
    for (size_t i = 0; i < imports.count; i++) {
        TRY(dll_slot_bind(memory, module->system->owner, &imports.items[i], &value, error));
        TRY(fill_slot(sections, file, imports.items[i].slot_rva, value, error));
    }
    for (size_t i = 0; i < fixups.count; i++) {
        if ((fixups.items[i].flags & width) == 0) {
            return clr_fail(error, CLR_BAD_IMAGE,
                            "its vtable fixups are for pointers of another size");
        }
        TRY(bind_fixup(memory, module, &fixups.items[i], &value, error));
        TRY(fill_slot(sections, file, fixups.items[i].slot_rva, value, error));
    }
    return CLR_OK;
}
