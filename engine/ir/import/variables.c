/* Arguments and locals. A scalar whose address is never taken is a register, and the stack refers
 * to that register until something stores to it. What a filter uses lies after the handler_record,
 * where both the method and its filters can find it. */
#include "ir/import/importer.h"

#include "types/resolve.h"

enum {
    SHARED_ALIGNMENT = 8,
};

uint32_t parameter_count(const cli_signature *form)
{
    return form->has_this + form->fixed_count + (form->convention == CONVENTION_VARARG);
}

cli_type *parameter_type(importer *im, cli_method *method, uint32_t index)
{
    const cli_signature *form = method->signature;
    cli_type *type = method->parent;

    if (form->has_this && index == 0) {
        if (type->is_value) {
            succeeds(im, type_wrap(ELEMENT_BYREF, method->parent, &type, &im->error));
        }
        return type;
    }
    index -= form->has_this;
    return index < form->fixed_count ? form->parameters.items[index] : simple_type(im, ELEMENT_I);
}

static ir_ref place_after_record(importer *im, cli_type *type, uint32_t *record_size)
{
    const uint32_t offset = (uint32_t)align_up(*record_size, SHARED_ALIGNMENT);
    const ir_value record = *ir_value_at(im->function, im->record);

    *record_size = offset + size_of(im, type);
    if (*record_size > TYPE_SIZE_LIMIT) {
        import_invalid(im, "its filters use too much memory");
        *record_size = 0;
    }
    if (record.kind == IR_SLOT) {
        im->function->slots.items[record.number].size = *record_size;
    }
    return emit_address(im, place_at(im->record, offset));
}

static variable declare(importer *im, cli_type *type, variable_summary usage, uint32_t *record_size)
{
    variable made = {.type = type, .is_in_memory = true};

    if (type->storage == ELEMENT_VOID || type_is_parameter(type)) {
        import_invalid(im, "a variable has no type that can hold a value");
        made.type = simple_type(im, ELEMENT_I);
    }
    if (usage.is_used_by_filter) {
        made.home = place_after_record(im, made.type, record_size);
    } else if (usage.is_address_taken || type_is_struct(made.type)) {
        made.home = new_temporary(im, made.type);
    } else {
        made.home = ir_register(im->function, ir_type_for(made.type));
        made.is_in_memory = false;
    }
    return made;
}

/* Entries that still refer to the register take a copy before it changes. */
static void detach_stack(importer *im, ir_ref changing)
{
    ir_ref copy = 0;

    for (size_t i = im->frame->stack_base; i < im->stack.count; i++) {
        if (im->stack.items[i].value == changing) {
            if (copy == 0) {
                copy = ir_register(im->function, ir_type_of(im->function, changing));
                emit_move(im, copy, changing);
            }
            im->stack.items[i].value = copy;
        }
    }
}

/* .NET does not optimise a method that runs once, so what such a method has made lives until it
 * returns. Programs count on that: "var timer = new Timer(...)" in Main must go on ticking, and so
 * must a timer that such a local owns. type may be NULL. */
static bool needs_keeper(const importer *im, const cli_type *type)
{
    const import_frame *frame = im->frame;
    const cli_header *header = &frame->module->file->cli;
    const bool is_entry = (header->flags & CLI_NATIVE_ENTRY_POINT) == 0 &&
                          header->entry_point == frame->method->token;

    return frame->depth == 0 &&
           (is_entry || (type != NULL && type_is_core(type, "System.Threading", "Timer")));
}

/* Returns a slot that keeps an object of that type alive, or 0 if it needs none. */
static ir_ref new_keeper(importer *im, const cli_type *type)
{
    if (!needs_keeper(im, type)) {
        return 0;
    }

    const ir_ref slot = new_temporary(im, simple_type(im, ELEMENT_OBJECT));
    if (ir_is(im->function, slot, IR_SLOT)) {
        im->function->slots.items[ir_value_at(im->function, slot)->number].is_fixed = true;
    }
    return slot;
}

static void keep(importer *im, ir_ref keeper, stack_entry entry)
{
    if (keeper != 0) {
        store_value(im, simple_type(im, ELEMENT_OBJECT), place_at(keeper, 0), entry);
    }
}

/* Such an object should live only for as long as that place holds it. If the first node of a queue
 * were kept, every later node would be too. */
static bool is_stored_next(const import_frame *frame)
{
    const byte_span code = frame->summary->body.code;
    il_instruction next = frame->instruction;

    do {
        if (next.next >= code.size || il_decode(code, next.next, &next, NULL) != CLR_OK) {
            return false;
        }
    } while (next.opcode == IL_DUP);
    il_generalise(&next);
    return next.opcode == IL_STLOC || next.opcode == IL_STFLD || next.opcode == IL_STSFLD;
}

void keep_new_object(importer *im)
{
    if (im->block == NULL || im->stack.count == im->frame->stack_base) {
        return;
    }

    const stack_entry entry = im->stack.items[im->stack.count - 1];
    if (entry.kind == STACK_OBJECT && !entry.is_unmade_box && needs_keeper(im, entry.type) &&
        !is_stored_next(im->frame)) {
        keep(im, new_keeper(im, entry.type), entry);
    }
}

static void store_variable(importer *im, variable *target, stack_entry entry)
{
    if (target->is_in_memory) {
        store_value(im, target->type, place_at(target->home, 0), entry);
        return;
    }

    const ir_ref value = coerce_to(im, entry, target->type);
    detach_stack(im, target->home);
    emit_move(im, target->home, value);
    keep(im, target->keeper, (stack_entry){.value = value, .kind = STACK_OBJECT});
    if (target->is_stored_once && entry.is_exact) {
        target->known = entry;
    }
}

/* A caller's type says more than the parameter's, unless it is only an interface. */
static stack_entry as_argument(importer *im, stack_entry given, cli_type *type)
{
    stack_entry entry = entry_for(type, coerce_to(im, given, type));

    if (entry.kind == given.kind && (entry.kind == STACK_OBJECT || entry.kind == STACK_BY_REF)) {
        entry.is_non_null = given.is_non_null;
        if (given.type != NULL && (given.is_exact || type_has_no_subtypes(given.type))) {
            entry.type = given.type;
            entry.is_exact = given.is_exact;
        }
    }
    return entry;
}

static void declare_argument(importer *im, uint32_t index, const stack_entry *given,
                             uint32_t *record_size)
{
    import_frame *frame = im->frame;
    const variable_summary usage = summary_of_variable(&frame->summary->arguments, index);
    cli_type *type = parameter_type(im, frame->method, index);
    variable *made = &frame->arguments[index];

    const bool may_stay = given != NULL && !usage.is_used_by_filter;
    if (may_stay && type_is_struct(type)) {
        *made = (variable){.type = type, .home = coerce_to(im, *given, type), .is_in_memory = true};
        return;
    }
    if (may_stay && usage.store_count == 0 && !usage.is_address_taken) {
        *made = (variable){.type = type, .is_alias = true, .known = as_argument(im, *given, type)};
        return;
    }
    *made = declare(im, type, usage, record_size);
    if (given != NULL) {
        store_variable(im, made, *given);
    }
}

static bool is_pinned(const sig_type *type)
{
    while (type->element == ELEMENT_CMOD_OPT || type->element == ELEMENT_CMOD_REQD) {
        type = type->inner;
    }
    return type->element == ELEMENT_PINNED;
}

static void declare_local(importer *im, uint32_t index, const sig_type *declared, bool should_clear,
                          uint32_t *record_size)
{
    import_frame *frame = im->frame;
    variable_summary usage = summary_of_variable(&frame->summary->locals, index);
    variable *made = &frame->locals[index];
    cli_type *type = NULL;

    if (!succeeds(im,
                  resolve_sig_type(frame->module, declared, &frame->context, &type, &im->error))) {
        return;
    }
    /* Nothing moves, so to pin is only to keep the reference where the collector will see it. */
    usage.is_address_taken |= is_pinned(declared);
    *made = declare(im, type, usage, record_size);
    made->is_stored_once = usage.store_count == 1;
    if (!made->is_in_memory && type_is_reference(made->type)) {
        made->keeper = new_keeper(im, made->type);
    }
    if (is_pinned(declared) && ir_is(im->function, made->home, IR_SLOT)) {
        im->function->slots.items[ir_value_at(im->function, made->home)->number].is_fixed = true;
    }
    if (!made->is_in_memory) {
        emit_move(im, made->home, ir_integer(im->function, ir_type_for(made->type), 0));
    } else if (should_clear && (frame->summary->body.init_locals || !type_is_struct(made->type) ||
                                shape_for(im, made->type)->part_count != 0)) {
        store_zero(im, made->type, place_at(made->home, 0));
    }
}

/* arguments is NULL in a filter, whose variables already have their values. */
bool create_variables(importer *im, const stack_entry *arguments)
{
    import_frame *frame = im->frame;
    const md_token token = frame->summary->body.locals;
    uint32_t record_size = sizeof(handler_record);
    signature locals = {0};

    if (token != 0 && !succeeds(im, signature_decode_as(im->function->memory,
                                                        md_signature(frame->module->md, token),
                                                        CONVENTION_LOCALS, &locals, &im->error))) {
        return false;
    }
    frame->argument_count =
        frame->method->signature->has_this + frame->method->signature->fixed_count;
    frame->local_count = locals.count;
    frame->arguments = IR_ARRAY(im->function, variable, frame->argument_count + locals.count);
    if (frame->arguments == NULL) {
        return false;
    }
    frame->locals = frame->arguments + frame->argument_count;
    for (uint32_t i = 0; i < frame->argument_count; i++) {
        declare_argument(im, i, arguments != NULL ? &arguments[i] : NULL, &record_size);
    }
    for (uint32_t i = 0; i < locals.count; i++) {
        declare_local(im, i, &locals.items[i], arguments != NULL, &record_size);
    }
    return !im->has_failed;
}

stack_entry load_variable(importer *im, const variable *source)
{
    if (source->is_alias) {
        return source->known;
    }
    if (source->is_in_memory) {
        return load_value(im, source->type, place_at(source->home, 0));
    }

    stack_entry entry = entry_for(source->type, source->home);
    if (source->known.is_exact) {
        entry.type = source->known.type;
        entry.is_exact = true;
    }
    return entry;
}

void import_variable(importer *im, const il_instruction *instruction)
{
    import_frame *frame = im->frame;
    const il_opcode opcode = instruction->opcode;
    const bool is_local = opcode >= IL_LDLOC;

    if (instruction->integer >= (is_local ? frame->local_count : frame->argument_count)) {
        import_invalid(im, is_local ? "there is no such local" : "there is no such argument");
        return;
    }

    variable *subject = &(is_local ? frame->locals : frame->arguments)[instruction->integer];
    if (opcode == IL_LDLOC || opcode == IL_LDARG) {
        push_entry(im, load_variable(im, subject));
    } else if (opcode == IL_LDLOCA || opcode == IL_LDARGA) {
        push_address(im, subject->home);
    } else {
        store_variable(im, subject, pop_entry(im));
    }
}
