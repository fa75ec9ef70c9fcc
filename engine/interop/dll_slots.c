#include "interop/dll_slots.h"

#include "interop/c_runtime.h"
#include "interop/signature.h"
#include "runtime/domain.h"
#include "runtime/exception.h"

typedef struct {
    ffi_cif incoming;
    ffi_cif outgoing;
    ffi_type *parameters[sizeof((c_runtime_function *)NULL)->shape];
    void *function;
    const pe_dll_import *import;
} bridge;

clr_status closure_make(arena *memory, ffi_cif *interface, closure_handler handler, void *context,
                        void **out, clr_error *error)
{
    ffi_closure *closure = ffi_closure_alloc(sizeof *closure, out);

    return allocated(closure != NULL && arena_defer(memory, ffi_closure_free, closure) &&
                         ffi_prep_closure_loc(closure, interface, handler, context, *out) == FFI_OK,
                     error);
}

static void forward(ffi_cif *interface, void *result, void **arguments, void *context)
{
    bridge *across = context;

    (void)interface;
    ffi_call(&across->outgoing, (void (*)(void))across->function, result, arguments);
}

static void refuse(ffi_cif *interface, void *result, void **arguments, void *context)
{
    const pe_dll_import *import = ((const bridge *)context)->import;
    clr_thread *thread = thread_attach();

    (void)interface;
    (void)arguments;
    *(void **)result = NULL;
    if (thread == NULL || thread->domain == NULL || thread->deferred_exception != NULL) {
        return;
    }

    const thread_parking parking = thread_unpark(thread);
    handler_record *outer = exception_barrier_enter(thread);
    if (import->name != NULL) {
        throw_message(thread, FAULT_ENTRY_POINT_NOT_FOUND,
                      "Native code called '%s' of '%s', which this host does not supply.",
                      import->name, import->dll);
    } else {
        throw_message(thread, FAULT_ENTRY_POINT_NOT_FOUND,
                      "Native code called ordinal %u of '%s', which this host does not supply.",
                      import->ordinal, import->dll);
    }
    thread->deferred_exception = exception_barrier_leave(thread, outer);
    thread_repark(thread, parking);
}

static ffi_type *type_for(char letter)
{
    switch (letter) {
    case 'v':
        return &ffi_type_void;
    case 'i':
        return &ffi_type_sint32;
    case 'f':
        return &ffi_type_float;
    case 'd':
        return &ffi_type_double;
    default:
        return &ffi_type_pointer;
    }
}

static void *find_in_process(const char *name)
{
    const char *reason = NULL;
    void *process = platform_library_open(NULL, &reason);

    return process != NULL ? platform_library_find(process, name) : NULL;
}

clr_status dll_slot_bind(arena *memory, const clr_domain *domain, const pe_dll_import *import,
                         void **out, clr_error *error)
{
    const domain_options *options = &domain->options;
    const bool is_runtime = import->name != NULL && c_runtime_is_library(import->dll);
    const c_runtime_function *same = is_runtime ? c_runtime_find(import->name) : NULL;

    *out =
        options->find_dll_function != NULL && import->name != NULL
            ? options->find_dll_function(options->dll_function_context, import->dll, import->name)
            : NULL;
    *out = *out == NULL && is_runtime ? c_runtime_find_formatter(import->name) : *out;
    if (*out != NULL) {
        return CLR_OK;
    }

    bridge *across = ARENA_NEW(memory, bridge);
    TRY(allocated(across != NULL, error));
    across->import = import;
    across->function =
        same != NULL && same->shape[0] != '\0' ? find_in_process(same->host_name) : NULL;

    const char *shape = across->function != NULL ? same->shape : "p";
    const uint32_t count = (uint32_t)strlen(shape) - 1;
    for (uint32_t i = 0; i < count; i++) {
        across->parameters[i] = type_for(shape[i + 1]);
    }
    if (ffi_prep_cif(&across->incoming, native_abi_for_ffi(ABI_MICROSOFT_X64), count,
                     type_for(shape[0]), across->parameters) != FFI_OK ||
        ffi_prep_cif(&across->outgoing, FFI_DEFAULT_ABI, count, type_for(shape[0]),
                     across->parameters) != FFI_OK) {
        return clr_fail(error, CLR_UNSUPPORTED, "its machine code is for another processor");
    }
    return closure_make(memory, &across->incoming, across->function != NULL ? forward : refuse,
                        across, out, error);
}
