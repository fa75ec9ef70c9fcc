/* Calls whose arguments go through memory: native, tail and vararg calls. */
#include "ir/import/importer.h"

#include "runtime/tail_call.h"

enum {
    ARGUMENT_ALIGNMENT = 8,
};

static ir_ref spill(importer *im, cli_type *type, stack_entry entry)
{
    if (type_is_struct(type)) {
        return coerce_to(im, entry, type);
    }

    const ir_ref slot = ir_new_slot(im->function, sizeof(ir_cell));
    emit_store(im, memory_for_value(ir_type_for(type)), place_at(slot, 0),
               coerce_to(im, entry, type));
    return slot;
}

/* The helper gets its subject, a list and the result's address. The list holds the function's
 * address, if it is not bound by name, and then the address of each argument. */
static void emit_listed_call(importer *im, helper_id helper, ir_ref subject, ir_ref address,
                             const cli_signature *form, const stack_entry *arguments)
{
    const uint32_t count = parameter_count(form);
    const ir_ref list = ir_new_slot(im->function, (count + 1) * sizeof(void *));
    const bool has_result = form->result->storage != ELEMENT_VOID;
    const ir_ref result = has_result ? new_temporary(im, form->result) : native_integer(im, 0);

    emit_store(im, MEMORY_POINTER, place_at(list, 0),
               address != 0 ? address : native_integer(im, 0));
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t position = i - form->has_this;
        cli_type *type = position < form->fixed_count ? form->parameters.items[position]
                                                      : simple_type(im, ELEMENT_I);

        emit_store(im, MEMORY_POINTER, place_at(list, (i + 1) * sizeof(void *)),
                   spill(im, type, arguments[i]));
    }
    emit_helper(im, helper, subject, list, result);
    if (has_result) {
        push_entry(im, load_value(im, form->result, place_at(result, 0)));
    }
}

void emit_native_call(importer *im, struct native_function *function, ir_ref address,
                      const cli_signature *form, const stack_entry *arguments)
{
    emit_listed_call(im, HELPER_CALL_NATIVE, symbol(im, SYMBOL_NATIVE_CALL, function), address,
                     form, arguments);
}

/* Exposes what the by-refs in a struct such as a span point into. */
static void expose_parts(importer *im, const value_shape *shape, ir_ref address)
{
    for (uint32_t i = 0; i < shape->part_count; i++) {
        if (shape->parts[i].type == MEMORY_BYREF) {
            emit_helper(im, HELPER_EXPOSE,
                        emit_load(im, MEMORY_BYREF, place_at(address, shape->parts[i].offset)), 0,
                        0);
        }
    }
}

void emit_exposure(importer *im, cli_type *type, stack_entry value)
{
    if (type_is_struct(type)) {
        expose_parts(im, shape_for(im, type), coerce_to(im, value, type));
    } else if (type->kind == ELEMENT_BYREF &&
               (type_is_struct(type->element) ? shape_for(im, type->element)->has_references
                                              : type_is_reference(type->element))) {
        emit_helper(im, HELPER_EXPOSE, coerce_to(im, value, type), 0, 0);
    }
}

static bool has_stated_layout(importer *im, cli_type *type)
{
    const value_shape *shape = type_is_struct(type) ? shape_for(im, type) : NULL;

    return shape != NULL && shape->has_stated_layout && shape->size <= CLASSIFIED_SIZE;
}

/* The registers of a small struct with stated offsets depend on how icallgen padded it, which only
 * the C compiler has seen. Such a call goes through the invoker that it compiled. */
bool emit_invoked_call(importer *im, runtime_method *callee, const stack_entry *arguments)
{
    const cli_signature *form = callee->method->signature;
    bool needs_invoker = has_stated_layout(im, form->result);

    for (uint32_t i = 0; i < form->fixed_count; i++) {
        needs_invoker |= has_stated_layout(im, form->parameters.items[i]);
    }
    if (needs_invoker) {
        emit_listed_call(im, HELPER_CALL_INTERNAL, symbol(im, SYMBOL_CODE, callee), 0, form,
                         arguments);
    }
    return needs_invoker;
}

static uint32_t argument_room(const ir_argument *argument)
{
    return (uint32_t)align_up(argument->shape != NULL ? argument->shape->size : sizeof(ir_cell),
                              ARGUMENT_ALIGNMENT);
}

void emit_tail_call(importer *im, ir_ref callee, const ir_call *call, cli_type *result)
{
    const uint32_t start =
        (uint32_t)align_up(sizeof(tail_call) + call->count * sizeof(void *), ARGUMENT_ALIGNMENT);
    const bool has_result = result->storage != ELEMENT_VOID;
    const ir_ref returned = has_result ? new_temporary(im, result) : native_integer(im, 0);
    uint64_t size = start;

    for (uint32_t i = 0; i < call->count; i++) {
        size += argument_room(&call->arguments[i]);
    }
    if (size > TYPE_SIZE_LIMIT) {
        import_invalid(im, "the arguments of a tail call are too large");
        return;
    }

    const ir_ref request = ir_new_slot(im->function, (uint32_t)size);
    emit_store(im, MEMORY_POINTER, place_at(request, offsetof(tail_call, callee)), callee);
    emit_store(im, MEMORY_I32, place_at(request, offsetof(tail_call, size)),
               integer(im, (int32_t)size));
    emit_store(im, MEMORY_I32, place_at(request, offsetof(tail_call, count)),
               integer(im, (int32_t)call->count));
    emit_store(im, MEMORY_I32, place_at(request, offsetof(tail_call, is_from_trampoline)),
               im->was_tail_called);
    for (uint32_t i = 0, offset = start; i < call->count; i++) {
        const ir_argument *argument = &call->arguments[i];
        const place where = place_at(request, offset);

        if (argument->shape != NULL) {
            cli_type *type = argument->shape->type;

            store_value(im, type, where, entry_for(type, argument->value));
        } else {
            emit_store(im, memory_for_value(ir_type_of(im->function, argument->value)), where,
                       argument->value);
        }
        emit_store(im, MEMORY_POINTER,
                   place_at(request, offsetof(tail_call, arguments) + i * sizeof(void *)),
                   emit_address(im, where));
        offset += argument_room(argument);
    }
    emit_helper(im, HELPER_TAIL_CALL, request, returned, 0);
    if (has_result) {
        push_entry(im, load_value(im, result, place_at(returned, 0)));
    }
}

stack_entry pack_variable_arguments(importer *im, const cli_signature *site)
{
    const uint32_t count = site->parameters.count - site->fixed_count;
    const ir_ref list = ir_new_slot(
        im->function, (uint32_t)(sizeof(argument_list) + count * sizeof(typed_reference)));

    emit_store(im, MEMORY_POINTER, place_at(list, offsetof(argument_list, count)),
               native_integer(im, count));
    for (uint32_t i = count; i-- > 0;) {
        cli_type *type = site->parameters.items[site->fixed_count + i];
        const size_t item = offsetof(argument_list, items) + i * sizeof(typed_reference);

        emit_store(im, MEMORY_POINTER, place_at(list, item + offsetof(typed_reference, value)),
                   spill(im, type, pop_entry(im)));
        emit_store(im, MEMORY_POINTER, place_at(list, item + offsetof(typed_reference, type)),
                   symbol(im, SYMBOL_TYPE, type));
    }
    return (stack_entry){.value = list, .kind = STACK_NATIVE};
}
