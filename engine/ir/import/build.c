/* Builds the function for a method in each of its roles. */
#include "ir/import/importer.h"

#include "types/describe.h"
#include "types/member.h"

enum {
    IMPORT_ATTEMPT_LIMIT = 16, /* See stack_widenings. */
};

static stack_entry add_parameter(importer *im, cli_type *type)
{
    ir_function *function = im->function;
    ir_argument parameter = {0};

    if (type->storage == ELEMENT_VOID) {
        import_invalid(im, "a parameter is void");
        type = simple_type(im, ELEMENT_I);
    }
    if (type_is_struct(type)) {
        parameter = (ir_argument){new_temporary(im, type), shape_for(im, type)};
    } else {
        parameter.value = ir_register(function, ir_type_for(type));
    }
    function->has_failed |= !VECTOR_PUSH(function->memory, &function->parameters, parameter);

    /* A struct arrives in memory, but a copy of it may live in registers. */
    const stack_entry entry = entry_for(type, parameter.value);
    return parameter.shape != NULL && parameter.shape->part_count != 0 ? duplicate(im, entry)
                                                                       : entry;
}

static void set_result(importer *im, cli_type *type)
{
    im->function->result_type = ir_type_for(type);
    im->function->result_shape = type_is_struct(type) ? shape_for(im, type) : NULL;
}

static stack_entry *add_method_parameters(importer *im, cli_method *method)
{
    const uint32_t count = parameter_count(method->signature);
    stack_entry *arguments = IR_ARRAY(im->function, stack_entry, count);

    for (uint32_t i = 0; arguments != NULL && i < count; i++) {
        arguments[i] = add_parameter(im, parameter_type(im, method, i));
    }
    set_result(im, method->signature->result);
    return arguments;
}

/* See runtime/tail_call.h. */
static void note_tail_caller(importer *im)
{
    const place expected = place_at(im->function->thread, offsetof(clr_thread, tail_callee));

    im->was_tail_called =
        emit(im, IR_I32,
             (ir_instruction){.operation = IR_COMPARE,
                              .condition = IF_EQ,
                              .a = emit_load(im, MEMORY_POINTER, expected),
                              .b = symbol(im, SYMBOL_CODE, im->function->method)});
    emit_store(im, MEMORY_POINTER, expected, native_integer(im, 0));
}

static void build_body(importer *im, cli_method *method, stack_entry *arguments)
{
    const uint32_t count = parameter_count(method->signature);
    const method_summary *summary = NULL;

    if (!method_has_il(method)) {
        push_all(im, arguments, count);
        import_call(im, method, false);
        emit_return(im, method->signature->result);
    } else if (succeeds(im, method_summarise(method, &summary, &im->error))) {
        if (method->signature->convention == CONVENTION_VARARG) {
            im->argument_list = arguments[count - 1].value;
        }
        if (summary->has_tail_call) {
            note_tail_caller(im);
        }
        import_body(im, method, arguments, false);
    }
}

/* Calls each delegate of the array that stands in for "this". The last gives the result. */
static void build_multicast(importer *im, cli_method *invoke, const stack_entry *arguments)
{
    const ir_ref list = arguments[0].value;
    const ir_ref index = ir_register(im->function, IR_I32);
    ir_block *done = new_block(im);
    ir_block *loop = new_block(im);

    emit_move(im, index, integer(im, 0));
    emit_jump(im, loop);
    im->block = loop;
    push_entry(im, load_value(im, invoke->parent,
                              (place){list, index, (uint8_t)__builtin_ctz(sizeof(void *)),
                                      offsetof(clr_array, data)}));
    for (uint32_t i = 1; i < parameter_count(invoke->signature); i++) {
        push_entry(im, duplicate(im, arguments[i]));
    }
    import_call(im, invoke, false);
    emit_move(im, index, emit_arithmetic(im, IR_ADD_I32, index, integer(im, 1)));
    emit_branch(im, IF_LT, index,
                emit(im, IR_I32, (ir_instruction){.operation = IR_LENGTH, .a = list}), loop, done);
    im->block = done;
    emit_return(im, invoke->signature->result);
}

/* role is that in which the method is to be invoked. */
static void build_invoker(importer *im, cli_method *method, method_role role)
{
    cli_type *pointer = simple_type(im, ELEMENT_I);
    const ir_ref addresses = add_parameter(im, pointer).value;
    const ir_ref result = add_parameter(im, pointer).value;
    cli_type *type = method->signature->result;

    for (uint32_t i = 0; i < parameter_count(method->signature); i++) {
        const size_t offset = (i + (role == ROLE_OPEN)) * sizeof(void *);
        const ir_ref address = emit_load(im, MEMORY_POINTER, place_at(addresses, offset));

        push_entry(im, load_value(im, parameter_type(im, method, i), place_at(address, 0)));
    }
    if (role == ROLE_OPEN && method_is_virtual(method) && !method_is_static(method)) {
        import_call(im, method, true);
    } else {
        import_plain_call(im, method, role == ROLE_OPEN ? ROLE_BODY : role);
    }
    if (type->storage != ELEMENT_VOID) {
        store_value(im, type, place_at(result, 0), pop_entry(im));
    }
    emit_return(im, simple_type(im, ELEMENT_VOID));
}

static void build_filter(importer *im, cli_method *method)
{
    stack_entry arguments[2];

    arguments[0] = add_parameter(im, simple_type(im, ELEMENT_I));
    arguments[1] = add_parameter(im, simple_type(im, ELEMENT_OBJECT));
    set_result(im, simple_type(im, ELEMENT_I4));
    import_body(im, method, arguments, false);
}

static void build_native_caller(importer *im, runtime_method *own, const stack_entry *arguments)
{
    cli_signature form = *own->method->signature;
    struct native_function *function = NULL;

    form.has_this = false;
    if (succeeds(im, im->domain->driver->native_function_for_method(own, &function, &im->error))) {
        emit_native_call(im, function,
                         emit_invariant_load(im, arguments[0].value, sizeof(clr_object)), &form,
                         arguments + 1);
        emit_return(im, form.result);
    }
}

/* The test is that of heap_is_running, with a slot's address for the frame's. */
static void build_host_entry(importer *im, cli_method *method, const stack_entry *arguments)
{
    const ir_ref thread = im->function->thread;
    const ir_ref lowest =
        emit_load(im, MEMORY_POINTER, place_at(thread, offsetof(clr_thread, mutator.stack_lowest)));
    const ir_ref size =
        emit_load(im, MEMORY_POINTER, place_at(thread, offsetof(clr_thread, mutator.running_size)));
    const ir_ref here = ir_register(im->function, IR_POINTER);
    ir_block *parked = new_block(im);
    ir_block *running = new_block(im);

    emit_move(im, here, ir_new_slot(im->function, sizeof(void *)));
    emit_branch(im, IF_ULT, emit_arithmetic(im, ir_form(FAMILY_SUB, IR_POINTER), here, lowest),
                size, running, parked);
    im->block = parked;
    emit_helper(im, HELPER_RESUME_THREAD, native_integer(im, 0), 0, 0);
    emit_jump(im, running);
    im->block = running;
    push_all(im, arguments, parameter_count(method->signature));
    import_plain_call(im, method, ROLE_BODY);
    if (method->signature->result->storage != ELEMENT_VOID) {
        const stack_entry result = pop_entry(im);

        emit_exposure(im, method->signature->result, result);
        push_entry(im, result);
    }
    emit_return(im, method->signature->result);
}

static void build_role(importer *im, runtime_method *own, stack_entry *arguments)
{
    cli_method *method = own->method;

    switch (own->role) {
    case ROLE_BODY:
        build_body(im, method, arguments);
        break;
    case ROLE_UNBOXER:
        push_address(
            im, emit_address(im, place_at(dereference(im, (stack_entry){.value = arguments[0].value,
                                                                        .kind = STACK_OBJECT}),
                                          sizeof(clr_object))));
        push_all(im, arguments + 1, parameter_count(method->signature) - 1);
        import_call(im, method, false);
        emit_return(im, method->signature->result);
        break;
    case ROLE_OPEN:
        push_all(im, arguments, parameter_count(method->signature));
        import_call(im, method,
                    method_is_virtual(method) && !method_is_static(method) &&
                        !method->parent->is_value);
        emit_return(im, method->signature->result);
        break;
    case ROLE_MULTICAST:
        build_multicast(im, method, arguments);
        break;
    case ROLE_INVOKER:
        build_invoker(im, method, own->variant.invoked_role);
        break;
    case ROLE_TO_NATIVE:
        build_native_caller(im, own, arguments);
        break;
    case ROLE_FROM_HOST:
        build_host_entry(im, method, arguments);
        break;
    case ROLE_FILTER:
        build_filter(im, method);
        break;
    }
}

static clr_status import_function(importer *im, runtime_method *own, clr_error *error)
{
    stack_entry *arguments = NULL;

    if (own->role == ROLE_OPEN) {
        add_parameter(im, simple_type(im, ELEMENT_OBJECT));
    }
    if (own->role != ROLE_INVOKER && own->role != ROLE_FILTER) {
        arguments = add_method_parameters(im, own->method);
        TRY(allocated(arguments != NULL, error));
    }
    if (im->has_failed) {
        return clr_fail(error, CLR_BAD_IMAGE, "%s", im->message);
    }
    build_role(im, own, arguments);
    if (im->has_failed) {
        emit_failure(im, im->function->entry, 0);
    }
    return CLR_OK;
}

static clr_status attempt_import(arena *memory, runtime_method *method, bool is_draft,
                                 stack_widenings *widenings, ir_function *function,
                                 clr_error *error)
{
    cli_type *parent = method->method->parent;
    import_frame outermost = {
        .method = method->method, .module = parent->module, .origin = {IL_OFFSET_NONE, 1}};
    importer im = {.function = function,
                   .widenings = widenings,
                   .domain = domain_of(parent),
                   .types = parent->system,
                   .frame = &outermost};

    widenings->has_grown = false;
    TRY(allocated(ir_function_init(function, memory, method), error));
    function->is_draft = is_draft;
    im.block = function->entry;
    return import_function(&im, method, error);
}

clr_status ir_import(arena *memory, runtime_method *method, bool is_draft, ir_function *function,
                     clr_error *error)
{
    stack_widenings widenings = {.has_grown = true};

    assert(domain_is_locked());
    TRY(method_load_signature(method->method, error));
    for (uint32_t attempt = 0; widenings.has_grown; attempt++) {
        if (attempt == IMPORT_ATTEMPT_LIMIT) {
            return clr_fail(error, CLR_BAD_INPUT,
                            "%s: the types on its stack keep widening round its loops",
                            method_description(method->method));
        }
        TRY(attempt_import(memory, method, is_draft, &widenings, function, error));
    }
    return allocated(!function->has_failed, error);
}
