/* Calls of every kind, constructors and function pointers. */
#include "ir/import/importer.h"

#include "runtime/class.h"
#include "runtime/statics.h"
#include "sandbox/sandbox.h"
#include "types/describe.h"
#include "types/dispatch.h"
#include "types/hierarchy.h"
#include "types/member.h"
#include "types/resolve.h"

void push_all(importer *im, const stack_entry *entries, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        push_entry(im, entries[i]);
    }
}

/* Pops a call's arguments, leaving room for "this" before them if it is still to be made. */
static stack_entry *pop_arguments(importer *im, uint32_t count, uint32_t first)
{
    stack_entry *arguments = IR_ARRAY(im->function, stack_entry, (size_t)count + 1);

    for (uint32_t i = count; arguments != NULL && i-- > first;) {
        arguments[i] = pop_lazily(im);
    }
    return im->has_failed ? NULL : arguments;
}

static bool is_usable(importer *im, cli_method *method)
{
    bool is_open = method->parent->is_open;

    for (uint32_t i = 0; i < method->arguments.count; i++) {
        is_open |= method->arguments.items[i]->is_open;
    }
    if (is_open) {
        import_invalid(im, "a method lacks its generic arguments");
    }
    return !im->has_failed && succeeds(im, method_load_signature(method, &im->error));
}

static cli_method *method_operand(importer *im)
{
    const import_frame *frame = im->frame;
    cli_method *method = NULL;

    return succeeds(im, resolve_method(frame->module, frame->instruction.token, &frame->context,
                                       &method, &im->error)) &&
                   is_usable(im, method)
               ? method
               : NULL;
}

static ir_argument as_call_argument(importer *im, stack_entry entry, cli_type *type)
{
    return (ir_argument){coerce_to(im, entry, type),
                         type_is_struct(type) ? shape_for(im, type) : NULL};
}

static ir_call *prepare_call(importer *im, ir_call_kind kind, const cli_signature *form,
                             const stack_entry *arguments)
{
    ir_call *call = new_call(im, kind, parameter_count(form));

    for (uint32_t i = 0; call != NULL && i < call->count; i++) {
        const uint32_t position = i - form->has_this;

        call->arguments[i] =
            position < form->fixed_count
                ? as_call_argument(im, arguments[i], form->parameters.items[position])
                : (ir_argument){.value = coerce(im, arguments[i], IR_POINTER)};
    }
    return call;
}

static bool is_tail_position(const importer *im, const cli_signature *form)
{
    return im->frame->is_tail && im->was_tail_called != 0 && im->monitor == 0 && im->record == 0 &&
           form->convention != CONVENTION_VARARG &&
           ir_machine_type(ir_type_for(form->result)) ==
               ir_machine_type(im->function->result_type) &&
           (!type_is_struct(form->result) || form->result == im->frame->method->signature->result);
}

/* callee is the runtime_method of an indirect call. */
static void finish_call(importer *im, ir_call *call, ir_ref callee, const cli_signature *form)
{
    cli_type *type = form->result;
    ir_instruction instruction = {.operation = IR_CALL, .a = callee, .call = call};

    if (call == NULL) {
        return;
    }
    call->result_type = ir_type_for(type);
    if (call->kind != CALL_INTERNAL && is_tail_position(im, form)) {
        emit_tail_call(im, callee != 0 ? callee : symbol(im, SYMBOL_CODE, call->method), call,
                       type);
    } else if (type_is_struct(type)) {
        call->result_shape = shape_for(im, type);
        instruction.c = new_temporary(im, type);
        emit_effect(im, instruction);

        /* The callee needs its result in memory, but a copy of it may live in registers. */
        const stack_entry result = entry_for(type, instruction.c);
        push_entry(im, call->result_shape->part_count != 0 ? duplicate(im, result) : result);
    } else if (type->storage == ELEMENT_VOID) {
        emit_effect(im, instruction);
    } else {
        stack_entry result = entry_for(type, emit(im, ir_type_for(type), instruction));

        if (call->kind == CALL_INTERNAL) {
            result.value =
                coerce_to(im, (stack_entry){.value = result.value, .kind = result.kind}, type);
        }
        push_entry(im, result);
    }
}

static void emit_direct_call(importer *im, ir_call_kind kind, runtime_method *callee,
                             const stack_entry *arguments)
{
    const cli_signature *form = callee->method->signature;
    ir_call *call = prepare_call(im, kind, form, arguments);

    if (call != NULL) {
        call->method = callee;
        finish_call(im, call, 0, form);
    }
}

static void emit_indirect_call(importer *im, ir_ref callee, const cli_signature *form,
                               const stack_entry *arguments)
{
    finish_call(im, prepare_call(im, CALL_INDIRECT, form, arguments), callee, form);
}

static void call_delegate(importer *im, cli_method *method, stack_entry *arguments)
{
    if (strcmp(method->name, "Invoke") != 0) {
        import_fail(im, FAULT_PLATFORM_NOT_SUPPORTED, "%s is not supported; use a Task",
                    method_description(method));
        return;
    }

    const ir_ref delegate = dereference(im, arguments[0]);
    const ir_ref entry = emit_invariant_load(im, delegate, offsetof(delegate_object, entry));
    const ir_instruction load_target = {.operation = IR_LOAD,
                                        .memory = MEMORY_REF,
                                        .is_invariant = true,
                                        .a = delegate,
                                        .offset = offsetof(delegate_object, target)};
    arguments[0] = entry_for(simple_type(im, ELEMENT_OBJECT), emit(im, IR_REF, load_target));
    emit_indirect_call(im, entry, method->signature, arguments);
}

/* Expands a method that has no IL. */
static void call_bodiless(importer *im, runtime_method *callee, stack_entry *arguments)
{
    cli_method *method = callee->method;
    struct native_function *function = NULL;

    if (method->array_operation != ARRAY_METHOD_NONE) {
        for (uint32_t i = 0; i < parameter_count(method->signature); i++) {
            arguments[i] = materialise(im, arguments[i]);
        }
        import_array_method(im, method, arguments);
        return;
    }
    if (!is_admitted(im, method)) {
        return;
    }
    emit_initialise(im, module_initialised_type(method->parent->module));
    if (method_triggers_initialiser(method)) {
        emit_initialise(im, method->parent);
    }
    if ((method->impl_flags & METHOD_IMPL_INTERNAL_CALL) != 0) {
        const bool is_trusted =
            im->domain->options.is_for_image && method->parent->module != im->types->core;

        if (is_trusted || (succeeds(im, method_bind_internal_call(callee, &im->error)) &&
                           callee->internal_call != NULL)) {
            /* corlib's own internal calls use the barrier. */
            for (uint32_t i = 0; method->parent->module != im->types->core &&
                                 i < parameter_count(method->signature);
                 i++) {
                emit_exposure(im, parameter_type(im, method, i), arguments[i]);
            }
            if (!emit_invoked_call(im, callee, arguments)) {
                emit_direct_call(im, CALL_INTERNAL, callee, arguments);
            }
        } else {
            import_fail(im, FAULT_NOT_IMPLEMENTED, "%s is not implemented",
                        method_description(method));
        }
    } else if (method_is_native(method)) {
        if (succeeds(im, im->domain->driver->native_function_for_method(callee, &function,
                                                                        &im->error))) {
            emit_native_call(im, function, 0, method->signature, arguments);
        }
    } else if (succeeds(im, type_load_base(method->parent, &im->error)) &&
               type_is_delegate(method->parent) && !method_is_static(method)) {
        call_delegate(im, method, arguments);
    } else {
        import_fail(im, FAULT_MISSING_METHOD, "%s: %s has no body",
                    method->parent->module->file->path, method_description(method));
    }
}

static bool never_returns(cli_method *method)
{
    const method_summary *summary = NULL;

    return (method->impl_flags & METHOD_IMPL_NO_OPTIMIZATION) == 0 &&
           strncmp(method->name, "Throw", strlen("Throw")) == 0 &&
           method_summarise(method, &summary, NULL) == CLR_OK && !summary->can_return;
}

static void call_exactly(importer *im, cli_method *method, stack_entry *arguments)
{
    runtime_method *callee = NULL;

    if (method->parent->module == im->types->core && import_intrinsic(im, method, arguments)) {
        return;
    }
    if (!succeeds(im, method_in_role(method, ROLE_BODY, 0, &callee, &im->error))) {
        return;
    }
    if (!method_has_il(method)) {
        call_bodiless(im, callee, arguments);
    } else if (should_inline(im, method, arguments)) {
        import_body(im, method, arguments, true);
    } else {
        emit_direct_call(im, CALL_DIRECT, callee, arguments);
        if (im->block != NULL && never_returns(method)) {
            emit_unwind(im);
        }
    }
}

void import_plain_call(importer *im, cli_method *method, method_role role)
{
    stack_entry *arguments = pop_arguments(im, parameter_count(method->signature), 0);
    runtime_method *callee = NULL;

    if (arguments != NULL && succeeds(im, method_in_role(method, role, 0, &callee, &im->error))) {
        emit_direct_call(im, CALL_DIRECT, callee, arguments);
    }
}

/* Gives the runtime_method that overrides declared for an object that is not null. */
static ir_ref emit_lookup(importer *im, ir_ref object, cli_method *declared)
{
    const ir_ref class = emit_invariant_load(im, object, 0);
    uint32_t slot = 0;

    if (im->domain->options.is_for_image) {
        im->function->has_failed |=
            !VECTOR_PUSH(im->function->memory, &im->function->virtual_calls, declared);
    }
    if (type_is_interface(declared->parent) || declared->arguments.count != 0) {
        return emit(im, IR_POINTER,
                    (ir_instruction){.operation = IR_LOOKUP,
                                     .a = class,
                                     .b = symbol(im, SYMBOL_METHOD_SELECTOR, declared)});
    }
    succeeds(im, method_slot(declared, &slot, &im->error));
    return emit_invariant_load(im, class, offsetof(runtime_class, slots) + slot * sizeof(void *));
}

static bool can_be_overridden(const cli_method *method)
{
    return method_is_virtual(method) && (method->flags & METHOD_ATTR_FINAL) == 0 &&
           (method->parent->flags & TYPE_ATTR_SEALED) == 0;
}

/* Returns the override if the receiver's type settles it. */
static cli_method *known_override(cli_method *declared, stack_entry receiver)
{
    cli_type *type = receiver.type;
    runtime_method *found = NULL;
    bool is_related = false;

    if (receiver.kind != STACK_OBJECT || type == NULL ||
        !(receiver.is_exact || type_has_no_subtypes(type)) ||
        type_is_assignable(type, declared->parent, &is_related, NULL) != CLR_OK || !is_related ||
        type_find_override(type, declared, &found, NULL) != CLR_OK ||
        method_load_signature(found->method, NULL) != CLR_OK) {
        return NULL;
    }
    return found->method;
}

static stack_entry address_in_box(importer *im, stack_entry box)
{
    place where = place_at(box.value, sizeof(clr_object));

    if (box.is_unmade_box) {
        where = place_at(new_temporary(im, box.type), 0);
        store_value(im, box.type, where, entry_for(box.type, box.value));
    }
    return (stack_entry){
        .value = emit_address(im, where), .kind = STACK_BY_REF, .is_non_null = true};
}

static void call_virtually(importer *im, cli_method *declared, stack_entry *arguments)
{
    cli_method *method =
        can_be_overridden(declared) ? known_override(declared, arguments[0]) : declared;

    if (!arguments[0].is_non_null) {
        arguments[0].value = dereference(im, arguments[0]);
        arguments[0].is_non_null = true;
    }
    if (method == NULL) {
        arguments[0] = materialise(im, arguments[0]);
        emit_indirect_call(im, emit_lookup(im, arguments[0].value, declared), declared->signature,
                           arguments);
        return;
    }
    if (method->parent->is_value && arguments[0].kind == STACK_OBJECT) {
        arguments[0] = address_in_box(im, arguments[0]);
    }
    call_exactly(im, method, arguments);
}

/* III.2.1: the receiver is the address of a value of the constraining type. */
static void call_constrained(importer *im, cli_type *type, cli_method *declared,
                             stack_entry *arguments)
{
    cli_method *method = NULL;

    if (type->is_value) {
        if (!succeeds(im, method_dispatch(type, declared, &method, &im->error)) ||
            !is_usable(im, method)) {
            return;
        }
        if (method->parent == type) {
            call_exactly(im, method, arguments);
            return;
        }
    }
    arguments[0] =
        box_value(im, type, load_value(im, type, place_at(dereference(im, arguments[0]), 0)));
    call_virtually(im, declared, arguments);
}

/* Returns what a static virtual method means for the constraining type. */
static cli_method *apply_static_constraint(importer *im, cli_method *method)
{
    cli_type *type = im->frame->constraint;

    if (type == NULL || method == NULL || !method_is_static(method)) {
        return method;
    }
    im->frame->constraint = NULL;
    return succeeds(im, method_dispatch(type, method, &method, &im->error)) && is_usable(im, method)
               ? method
               : NULL;
}

void import_call(importer *im, cli_method *method, bool is_virtual)
{
    cli_type *constraint = im->frame->constraint;

    im->frame->constraint = NULL;
    if (!is_usable(im, method)) {
        return;
    }

    stack_entry *arguments = pop_arguments(im, parameter_count(method->signature), 0);
    if (arguments == NULL) {
        return;
    }
    if (!is_virtual) {
        /* Verifiable code may pass null as this, which corlib's internal calls do not expect. */
        const bool needs_check =
            method_is_static(method)
                ? sandbox_checks_first_argument(method)
                : method->parent->module == im->types->core && im->frame->module != im->types->core;

        if (needs_check && !arguments[0].is_non_null) {
            arguments[0].value = dereference(im, arguments[0]);
            arguments[0].is_non_null = true;
        }
        call_exactly(im, method, arguments);
    } else if (method_is_static(method)) {
        import_invalid(im, "callvirt names a static method");
    } else if (constraint != NULL) {
        call_constrained(im, constraint, method, arguments);
    } else {
        call_virtually(im, method, arguments);
    }
}

static void new_array(importer *im, cli_type *type, const stack_entry *arguments, uint32_t count)
{
    const ir_ref numbers = ir_new_slot(im->function, count * sizeof(int32_t));

    for (uint32_t i = 0; i < count; i++) {
        emit_store(im, MEMORY_I32, place_at(numbers, i * sizeof(int32_t)),
                   coerce(im, arguments[i], IR_I32));
    }

    stack_entry array =
        entry_for(type, emit_helper(im, HELPER_NEW_ARRAY, symbol(im, SYMBOL_CLASS, type), numbers,
                                    native_integer(im, count)));
    array.is_non_null = true;
    push_entry(im, array);
}

static void new_delegate(importer *im, cli_type *type, stack_entry target, stack_entry function)
{
    const ir_ref receiver = coerce(im, target, IR_REF);
    const ir_ref pointer = dereference(im, function);
    const ir_value known = *ir_value_at(im->function, pointer);
    cli_method *invoke = NULL;
    runtime_method *entry = NULL;

    if (known.kind != IR_SYMBOL || known.symbol != SYMBOL_CODE) {
        push_entry(im,
                   entry_for(type, emit_helper(im, HELPER_NEW_DELEGATE,
                                               symbol(im, SYMBOL_CLASS, type), receiver, pointer)));
        return;
    }

    runtime_method *callee = known.subject;
    if (!succeeds(im, type_find_method(type, "Invoke", -1, &invoke, &im->error)) ||
        !succeeds(im, delegate_entry(invoke, callee, &entry, &im->error))) {
        return;
    }
    if (entry->role != ROLE_OPEN && !method_is_static(callee->method) && !target.is_non_null) {
        emit_check(im, IF_NE, receiver, native_integer(im, 0), FAULT_ARGUMENT);
    }

    const stack_entry made = emit_new_object(im, type);
    emit_store(im, MEMORY_REF, place_at(made.value, offsetof(delegate_object, target)), receiver);
    emit_store(im, MEMORY_POINTER, place_at(made.value, offsetof(delegate_object, entry)),
               symbol(im, SYMBOL_CODE, entry));
    emit_store(im, MEMORY_POINTER, place_at(made.value, offsetof(delegate_object, method)),
               symbol(im, SYMBOL_METHOD, callee->method));
    push_entry(im, made);
}

static void new_value(importer *im, cli_method *constructor, stack_entry *arguments)
{
    cli_type *type = constructor->parent;
    const ir_ref slot = new_temporary(im, type);

    store_zero(im, type, place_at(slot, 0));
    arguments[0] = (stack_entry){.value = slot, .kind = STACK_BY_REF, .is_non_null = true};
    call_exactly(im, constructor, arguments);
    push_entry(im, type_is_struct(type) ? entry_for(type, slot)
                                        : load_value(im, type, place_at(slot, 0)));
}

void import_new(importer *im, cli_method *constructor)
{
    cli_type *type = constructor->parent;
    const uint32_t count = parameter_count(constructor->signature);
    stack_entry *arguments = pop_arguments(im, count, 1);

    if (arguments == NULL || !succeeds(im, type_load_base(type, &im->error))) {
        return;
    }
    if (constructor->signature->result->storage != ELEMENT_VOID || method_is_static(constructor) ||
        (type->flags & TYPE_ATTR_ABSTRACT) != 0) {
        import_invalid(im, "newobj needs the constructor of a type that is not abstract");
    } else if (type_is_array(type)) {
        new_array(im, type, arguments + 1, count - 1);
    } else if (type->kind == ELEMENT_STRING) {
        cli_method *maker = intrinsic_substitute(im, constructor);

        if (maker != NULL) {
            call_exactly(im, maker, arguments + 1);
        }
    } else if (type_is_delegate(type) && count == 3 && !method_has_il(constructor)) {
        new_delegate(im, type, materialise(im, arguments[1]), arguments[2]);
    } else if (type->is_value) {
        new_value(im, constructor, arguments);
    } else {
        const stack_entry made = emit_new_object(im, type);

        arguments[0] = made;
        call_exactly(im, constructor, arguments);
        push_entry(im, made);
    }
}

static bool resolve_site(importer *im, cli_signature *site)
{
    const import_frame *frame = im->frame;

    return succeeds(im, resolve_signature(&im->types->memory, frame->module,
                                          md_signature(frame->module->md, frame->instruction.token),
                                          &frame->context, site, &im->error));
}

/* Replaces a vararg call's extra arguments with the one list that the callee takes. */
static void gather_extra_arguments(importer *im, const cli_method *method)
{
    cli_signature site;

    if (method->signature->convention == CONVENTION_VARARG && resolve_site(im, &site)) {
        push_entry(im, pack_variable_arguments(im, &site));
    }
}

static void import_indirect_call(importer *im)
{
    const ir_ref callee = dereference(im, pop_entry(im));
    struct native_function *function = NULL;
    cli_signature site;

    if (!resolve_site(im, &site)) {
        return;
    }
    if (!convention_is_method(site.convention)) {
        import_invalid(im, "calli needs a method's signature");
        return;
    }

    const bool is_managed =
        site.convention == CONVENTION_DEFAULT || site.convention == CONVENTION_VARARG;
    if (site.convention == CONVENTION_VARARG) {
        push_entry(im, pack_variable_arguments(im, &site));
    } else {
        site.fixed_count = site.parameters.count;
    }

    const stack_entry *arguments = pop_arguments(im, parameter_count(&site), 0);
    if (arguments != NULL && is_managed) {
        const bool has_fixups = im->frame->module->file->cli.vtable_fixups.size != 0;

        emit_indirect_call(
            im, has_fixups ? emit_helper(im, HELPER_RESOLVE_POINTER, callee, 0, 0) : callee, &site,
            arguments);
    } else if (arguments != NULL &&
               succeeds(im, im->domain->driver->native_function_for_site(im->frame->module, &site,
                                                                         &function, &im->error))) {
        emit_native_call(im, function, callee, &site, arguments);
    }
}

static void import_function_pointer(importer *im, cli_method *method, bool is_virtual)
{
    const ir_ref receiver = is_virtual ? dereference(im, pop_entry(im)) : 0;
    ir_ref pointer = 0;

    if (is_virtual && can_be_overridden(method)) {
        pointer = emit_lookup(im, receiver, method);
    } else if (method_is_for_native_callers(method)) {
        /* The verifier takes the result for a managed method, fit for a delegate or a calli. */
        if (im->domain->sandbox != NULL) {
            import_fail(im, FAULT_SECURITY, "untrusted code may not take the native address of %s",
                        method_description(method));
        }
        pointer = emit_helper(im, HELPER_NATIVE_ENTRY, code_symbol(im, method, ROLE_BODY), 0, 0);
    } else {
        pointer = code_symbol(im, method,
                              is_virtual && method->parent->is_value ? ROLE_UNBOXER : ROLE_BODY);
    }
    push_entry(im, (stack_entry){.value = pointer, .kind = STACK_NATIVE, .is_non_null = true});
}

static void import_jump(importer *im, cli_method *method)
{
    import_frame *frame = im->frame;

    for (uint32_t i = 0; i < frame->argument_count; i++) {
        push_entry(im, load_variable(im, &frame->arguments[i]));
    }
    if (im->argument_list != 0) {
        push_scalar(im, STACK_NATIVE, im->argument_list);
    }
    frame->is_tail = true;
    import_call(im, method, false);
    emit_return(im, frame->method->signature->result);
}

bool import_invocation(importer *im, const il_instruction *instruction)
{
    const il_opcode opcode = instruction->opcode;

    if (opcode == IL_CALLI) {
        import_indirect_call(im);
        return true;
    }
    if (il_opcodes[opcode].operand != OPERAND_METHOD) {
        return false;
    }

    cli_method *method = apply_static_constraint(im, method_operand(im));
    if (method == NULL) {
        return true;
    }
    if (opcode == IL_LDFTN || opcode == IL_LDVIRTFTN) {
        import_function_pointer(im, method, opcode == IL_LDVIRTFTN);
    } else if (opcode == IL_JMP) {
        import_jump(im, method);
    } else if (opcode == IL_NEWOBJ) {
        im->frame->is_tail = false;
        gather_extra_arguments(im, method);
        import_new(im, method);
        keep_new_object(im);
    } else {
        gather_extra_arguments(im, method);
        import_call(im, method, opcode == IL_CALLVIRT);
    }
    return true;
}
