#include "interop/native.h"

#include <errno.h>

#include "interop/arguments.h"
#include "interop/libraries.h"
#include "interop/signature.h"
#include "ir/arithmetic.h"
#include "loader/image.h"
#include "runtime/domain.h"
#include "runtime/exception.h"
#include "types/describe.h"

struct native_function {
    runtime_method *origin; /* This and the next are NULL for a calli. */
    cli_method *method;
    cli_signature form;
    signature_request request;
    native_signature plan; /* Unless it is variadic. */
    void *address;
    _Atomic bool is_ready;
};

clr_status native_function_for_site(cli_module *module, const cli_signature *site,
                                    native_function **out, clr_error *error)
{
    native_function *function = ARENA_NEW(&module->system->memory, native_function);

    TRY(allocated(function != NULL, error));
    function->form = *site;
    function->request = (signature_request){.form = &function->form,
                                            .module = module,
                                            .leading_pointers = site->has_this,
                                            .is_outgoing = true,
                                            .is_raw = module_abi(module) != ABI_HOST,
                                            .abi = module_abi(module)};
    *out = function;
    return CLR_OK;
}

clr_status native_function_for_method(runtime_method *method, native_function **out,
                                      clr_error *error)
{
    cli_method *declared = method->method;

    if (method->native == NULL) {
        TRY(native_function_for_site(declared->parent->module, declared->signature, out, error));

        signature_request *request = &(*out)->request;
        (*out)->origin = method;
        (*out)->method = declared;
        request->method = declared;
        request->is_raw = method_is_machine_code(declared);
        if (method->role == ROLE_TO_NATIVE) {
            request->leading_pointers = 0;
            request->abi = (native_abi)method->variant.native_abi;
        } else if (!request->is_raw) {
            request->abi = ABI_HOST;
        }
        method->native = *out;
    }
    *out = method->native;
    return CLR_OK;
}

runtime_method *native_function_origin(const native_function *function)
{
    return function->origin;
}

static bool make_signature(clr_thread *thread, arena *memory, const native_function *function,
                           const argument_list *extra, native_signature *out)
{
    signature_request request = function->request;
    native_signature made;
    clr_error error;

    request.extra = extra;
    domain_lock(thread->domain);

    const clr_status status = native_signature_make(memory, &request, &made, &error);
    if (status != CLR_OK && function->method != NULL) {
        error_prefix(&error, "%s", method_description(function->method));
    } else if (status == CLR_OK && out->result == NULL) {
        *out = made;
    }
    return unlock_or_refuse(thread, status, &error) && status == CLR_OK;
}

static bool prepare(clr_thread *thread, native_function *function)
{
    cli_method *method = function->method;

    if (function->form.convention != CONVENTION_VARARG &&
        !make_signature(thread, &thread->domain->types.memory, function, NULL, &function->plan)) {
        return false;
    }
    if (method != NULL && method_is_native(method)) {
        void *address = method_is_machine_code(method) ? loader_native_code(thread, method)
                                                       : library_bind(thread, method);

        if (address == NULL) {
            return false;
        }
        function->address = address;
    }
    function->is_ready = true;
    return true;
}

#if defined(__x86_64__)
typedef struct {
    int64_t integer;
    double real;
} plain_result;

/* Integers and floats take their registers apart, so one prototype serves every plain signature,
 * at a tenth of libffi's cost. */
static void call_plainly(const native_signature *plan, void *address, void *const *arguments,
                         void *result)
{
    int64_t integers[6] = {0};
    double reals[8] = {0};
    uint32_t integer_count = 0;
    uint32_t real_count = 0;

    for (uint32_t i = 0; i < plan->count; i++) {
        const marshal_form *form = plan->parameters[i];
        const ir_cell *cell = arguments[i];
        const ir_cell value = {.I64 = form->size == sizeof *cell ? cell->I64 : cell->I32};

        if (form->classes.integers == 0) {
            reals[real_count++] = value.F64;
        } else {
            integers[integer_count++] = value.I64;
        }
    }

    const plain_result returned = ((plain_result(*)(int64_t, ...))address)(
        integers[0], integers[1], integers[2], integers[3], integers[4], integers[5], reals[0],
        reals[1], reals[2], reals[3], reals[4], reals[5], reals[6], reals[7]);
    if (result != NULL) {
        *(ir_cell *)result = plan->result->classes.integers == 0
                                 ? (ir_cell){.F64 = returned.real}
                                 : (ir_cell){.I64 = returned.integer};
    }
}
#endif

typedef struct {
    native_signature *plan;
    void *address;
    void **arguments;
    void *result;
    int32_t *last_error;
} native_request;

/* The call may come back on another system thread, so errno is found anew. */
__attribute__((noinline)) static int32_t read_errno(void)
{
    return errno;
}

static void call_parked(void *context)
{
    const native_request *request = context;
    native_signature *plan = request->plan;

    if (plan->saves_last_error) {
        errno = 0;
    }
#if defined(__x86_64__)
    if (plan->is_plain) {
        call_plainly(plan, request->address, request->arguments, request->result);
    } else
#endif
    {
        ffi_call(&plan->interface, (void (*)(void))request->address, request->result,
                 request->arguments);
    }
    if (plan->saves_last_error) {
        *request->last_error = read_errno();
    }
}

/* An exception that a callback could not pass through native frames is raised here. */
static void call(clr_thread *thread, native_signature *plan, void *address, void **arguments,
                 void *result)
{
    const bool was_in_native_call = thread->is_in_native_call;

    thread->is_in_native_call = true;
    heap_call_parked(&thread->mutator, call_parked,
                     &(native_request){plan, address, arguments, result, &thread->last_error});
    thread->is_in_native_call = was_in_native_call;
    if (thread->has_refused_callback) {
        thread->has_refused_callback = false;
        thread->deferred_exception = NULL;
        throw_message(thread, FAULT_INVALID_OPERATION, "A callback was refused. " WRONG_STACK_TEXT);
    }
    if (thread->deferred_exception != NULL) {
        clr_object *exception = thread->deferred_exception;

        thread->deferred_exception = NULL;
        exception_rethrow(thread, exception);
    }
}

static void call_converting(clr_thread *thread, arena *memory, native_signature *plan,
                            void *address, void *const *arguments, void *result)
{
    void **values = ARENA_ARRAY(memory, void *, plan->count + 1);
    void **passed = ARENA_ARRAY(memory, void *, 2 * plan->count + 1);
    void *returned = arena_alloc(memory, plan->result->size + sizeof(ir_cell));
    ffi_sarg status = 0;
    uint32_t count = 0;

    if (values == NULL || passed == NULL || returned == NULL) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    for (; thread->exception == NULL && count < plan->count; count++) {
        values[count] = argument_send(thread, memory, plan->parameters[count], arguments[count]);
    }
    if (thread->exception == NULL) {
        values[count] = &returned;
        native_signature_spread(plan, values, passed);
        call(thread, plan, address, passed, plan->returns_status ? &status : returned);
    }
    if ((int32_t)status < 0) {
        form_call(thread, "ThrowStatus", (void *)status, NULL);
    }
    if (thread->exception == NULL) {
        result_receive(thread, plan->result, returned, result);
    }
    for (uint32_t i = 0; i < count; i++) {
        argument_finish(thread, plan->parameters[i], arguments[i], values[i],
                        argument_length(plan, plan->parameters[i], values));
    }
}

static void call_variadic(clr_thread *thread, arena *memory, const native_function *function,
                          void *address, void **arguments, void *result)
{
    const uint32_t fixed_count = function->request.leading_pointers + function->form.fixed_count;
    const argument_list *extra = *(const argument_list **)arguments[fixed_count];
    native_signature plan = {0};
    void *all[NATIVE_PARAMETER_LIMIT];

    if (!make_signature(thread, memory, function, extra, &plan)) {
        return;
    }
    for (uint32_t i = 0; i < plan.count; i++) {
        const typed_reference *item = i >= fixed_count ? &extra->items[i - fixed_count] : NULL;

        all[i] = item != NULL ? item->value : arguments[i];
        if (item != NULL && item->type->storage == ELEMENT_R4) {
            ((ir_cell *)all[i])->F64 = ((ir_cell *)all[i])->F32;
        }
    }
    call_converting(thread, memory, &plan, address, all, result);
}

void native_call(clr_thread *thread, native_function *function, void **list, void *result)
{
    if (!function->is_ready && !prepare(thread, function)) {
        return;
    }

    void *address = list[0] != NULL ? list[0] : function->address;
    if (function->plan.is_plain) {
        call(thread, &function->plan, address, list + 1, result);
        return;
    }

    arena memory = {0};
    if (function->form.convention == CONVENTION_VARARG) {
        call_variadic(thread, &memory, function, address, list + 1, result);
    } else {
        call_converting(thread, &memory, &function->plan, address, list + 1, result);
    }
    arena_destroy(&memory);
}
