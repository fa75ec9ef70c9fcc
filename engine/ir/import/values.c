/* The evaluation stack, and moving typed values between it and memory. */
#include "ir/import/importer.h"

#include "types/hierarchy.h"

ir_ref emit_load(importer *im, memory_type type, place from)
{
    return emit(im, memory_value_type(type),
                (ir_instruction){.operation = IR_LOAD,
                                 .memory = (uint8_t)type,
                                 .a = from.base,
                                 .b = from.index,
                                 .shift = from.shift,
                                 .offset = from.offset});
}

ir_ref emit_invariant_load(importer *im, ir_ref base, size_t offset)
{
    return emit(im, IR_POINTER,
                (ir_instruction){.operation = IR_LOAD,
                                 .memory = MEMORY_POINTER,
                                 .is_invariant = true,
                                 .a = base,
                                 .offset = (int32_t)offset});
}

void emit_store(importer *im, memory_type type, place to, ir_ref value)
{
    emit_effect(im, (ir_instruction){.operation = type == MEMORY_REF ? IR_STORE_REF : IR_STORE,
                                     .memory = (uint8_t)type,
                                     .a = to.base,
                                     .b = to.index,
                                     .c = value,
                                     .shift = to.shift,
                                     .offset = to.offset});
}

ir_ref emit_address(importer *im, place where)
{
    return emit(im, IR_BYREF,
                (ir_instruction){.operation = IR_ADDRESS,
                                 .a = where.base,
                                 .b = where.index,
                                 .shift = where.shift,
                                 .offset = where.offset});
}

const value_shape *shape_for(importer *im, cli_type *type)
{
    static const value_shape dummy = {.size = 1};
    const value_shape *shape = &dummy;

    succeeds(im, shape_of(type, &shape, &im->error));
    return shape;
}

uint32_t size_of(importer *im, cli_type *type)
{
    return type_is_struct(type) ? shape_for(im, type)->size
                                : memory_size(memory_for_storage(type->storage));
}

ir_type ir_type_for(const cli_type *type)
{
    return type->storage == ELEMENT_VOID ? IR_VOID
                                         : memory_value_type(memory_for_storage(type->storage));
}

ir_type ir_type_for_kind(stack_kind kind)
{
    switch (kind) {
    case STACK_INT32:
        return IR_I32;
    case STACK_INT64:
        return IR_I64;
    case STACK_FLOAT32:
        return IR_F32;
    case STACK_FLOAT64:
        return IR_F64;
    case STACK_OBJECT:
        return IR_REF;
    case STACK_BY_REF:
        return IR_BYREF;
    default:
        return IR_POINTER;
    }
}

ir_type machine_type_for_kind(stack_kind kind)
{
    return ir_machine_type(ir_type_for_kind(kind));
}

ir_ref new_temporary(importer *im, cli_type *type)
{
    return ir_new_slot(im->function, size_of(im, type));
}

cli_type *simple_type(importer *im, element_type element)
{
    return type_simple(im->types, element);
}

cli_type *core_type(importer *im, const char *name_space, const char *name)
{
    cli_type *type = NULL;

    return succeeds(im, type_find_core(im->types, name_space, name, &type, &im->error))
               ? type
               : simple_type(im, ELEMENT_OBJECT);
}

/* An array or a variant delegate is sealed, and yet may hold an object of another type. */
bool type_has_no_subtypes(const cli_type *type)
{
    if (type_is_array(type) || (type->flags & TYPE_ATTR_SEALED) == 0) {
        return false;
    }
    for (uint32_t i = 0; i < type->arguments.count; i++) {
        if ((type->definition->arguments.items[i]->flags & GENERIC_VARIANCE_MASK) != 0) {
            return false;
        }
    }
    return true;
}

static place place_plus(place base, uint32_t offset)
{
    base.offset += (int32_t)offset;
    return base;
}

static void copy_struct(importer *im, const value_shape *shape, place to, place from)
{
    ir_ref parts[SHAPE_PART_LIMIT] = {0};

    if (shape->part_count == 0) {
        const ir_ref target = emit_address(im, to);
        const ir_ref source = emit_address(im, from);

        emit_effect(im,
                    (ir_instruction){.operation = shape->has_references ? IR_COPY_REFS : IR_COPY,
                                     .a = target,
                                     .b = source,
                                     .c = native_integer(im, shape->size)});
        return;
    }
    for (uint32_t i = 0; i < shape->part_count; i++) {
        parts[i] = emit_load(im, shape->parts[i].type, place_plus(from, shape->parts[i].offset));
    }
    for (uint32_t i = 0; i < shape->part_count; i++) {
        emit_store(im, shape->parts[i].type, place_plus(to, shape->parts[i].offset), parts[i]);
    }
}

stack_entry load_value(importer *im, cli_type *type, place from)
{
    if (!type_is_struct(type)) {
        return entry_for(type, emit_load(im, memory_for_storage(type->storage), from));
    }

    const ir_ref copy = new_temporary(im, type);
    copy_struct(im, shape_for(im, type), place_at(copy, 0), from);
    return entry_for(type, copy);
}

void store_value(importer *im, cli_type *type, place to, stack_entry entry)
{
    if (type_is_struct(type)) {
        copy_struct(im, shape_for(im, type), to, place_at(coerce_to(im, entry, type), 0));
    } else {
        emit_store(im, memory_for_storage(type->storage), to, coerce(im, entry, ir_type_for(type)));
    }
}

void store_zero(importer *im, cli_type *type, place to)
{
    if (!type_is_struct(type)) {
        emit_store(im, memory_for_storage(type->storage), to,
                   ir_integer(im->function, ir_type_for(type), 0));
        return;
    }

    const value_shape *shape = shape_for(im, type);
    for (uint32_t i = 0; i < shape->part_count; i++) {
        emit_store(im, shape->parts[i].type, place_plus(to, shape->parts[i].offset),
                   ir_integer(im->function, memory_value_type(shape->parts[i].type), 0));
    }
    if (shape->part_count == 0) {
        emit_effect(im,
                    (ir_instruction){.operation = shape->has_references ? IR_CLEAR_REFS : IR_FILL,
                                     .a = emit_address(im, to),
                                     .b = shape->has_references ? 0 : integer(im, 0),
                                     .c = native_integer(im, shape->size)});
    }
}

static stack_kind kind_for(const cli_type *type)
{
    switch (type->storage) {
    case ELEMENT_I8:
    case ELEMENT_U8:
        return STACK_INT64;
    case ELEMENT_R4:
        return STACK_FLOAT32;
    case ELEMENT_R8:
        return STACK_FLOAT64;
    case ELEMENT_BYREF:
        return STACK_BY_REF;
    case ELEMENT_CLASS:
        return STACK_OBJECT;
    case ELEMENT_VALUETYPE:
        return STACK_STRUCT;
    default:
        return type->storage >= ELEMENT_BOOLEAN && type->storage <= ELEMENT_U4 ? STACK_INT32
                                                                               : STACK_NATIVE;
    }
}

stack_entry entry_for(cli_type *type, ir_ref value)
{
    return (stack_entry){.value = value, .kind = kind_for(type), .type = type};
}

void push_entry(importer *im, stack_entry entry)
{
    im->function->has_failed |= !VECTOR_PUSH(im->function->memory, &im->stack, entry);
}

void push_scalar(importer *im, stack_kind kind, ir_ref value)
{
    push_entry(im, (stack_entry){.value = value, .kind = kind});
}

void push_address(importer *im, ir_ref address)
{
    push_entry(im, (stack_entry){.value = address, .kind = STACK_BY_REF, .is_non_null = true});
}

stack_entry pop_lazily(importer *im)
{
    if (im->stack.count == im->frame->stack_base) {
        if (im->block != NULL) {
            import_invalid(im, "the stack is empty");
        }
        return (stack_entry){.value = native_integer(im, 0), .kind = STACK_NATIVE};
    }
    return im->stack.items[--im->stack.count];
}

stack_entry pop_entry(importer *im)
{
    return materialise(im, pop_lazily(im));
}

stack_entry materialise(importer *im, stack_entry entry)
{
    if (!entry.is_unmade_box) {
        return entry;
    }

    const stack_entry box = emit_new_object(im, entry.type);
    store_value(im, entry.type, place_at(box.value, sizeof(clr_object)),
                entry_for(entry.type, entry.value));
    return box;
}

stack_entry duplicate(importer *im, stack_entry entry)
{
    return entry.kind == STACK_STRUCT ? load_value(im, entry.type, place_at(entry.value, 0))
                                      : entry;
}

ir_ref coerce(importer *im, stack_entry entry, ir_type type)
{
    const ir_type from = machine_type_for_kind(entry.kind);

    if (entry.kind == STACK_STRUCT || type == IR_VOID ||
        ir_type_is_float(from) != ir_type_is_float(type)) {
        if (im->block != NULL) {
            import_invalid(im, "a value on the stack has the wrong type");
        }
        return ir_integer(im->function, type == IR_VOID ? IR_I32 : type, 0);
    }

    ir_ref value = materialise(im, entry).value;
    if (from != ir_machine_type(type)) {
        const bool widens = ir_types[from].size < ir_types[type].size;

        value = emit_arithmetic(im, ir_form(widens ? FAMILY_WIDEN : FAMILY_NARROW, from), value, 0);
    }
    if (ir_can_stand_for(im->function, value, type)) {
        return value;
    }

    const ir_ref traced = ir_register(im->function, type);
    emit_move(im, traced, value);
    return traced;
}

static bool is_in_range(stack_entry entry, memory_type wanted)
{
    if (entry.kind != STACK_INT32 || entry.type == NULL) {
        return false;
    }

    const memory_type known = memory_for_storage(entry.type->storage);
    return known == wanted || (known == MEMORY_U8 && wanted != MEMORY_I8);
}

ir_ref coerce_to(importer *im, stack_entry entry, cli_type *type)
{
    if (type_is_struct(type)) {
        if (entry.kind == STACK_STRUCT && size_of(im, entry.type) == size_of(im, type)) {
            return entry.value;
        }
        if (im->block != NULL) {
            import_invalid(im, "a value on the stack is not of the struct that is needed");
        }
        return new_temporary(im, type);
    }

    const memory_type memory = memory_for_storage(type->storage);
    if (type->storage == ELEMENT_U && entry.kind == STACK_INT32 && IR_POINTER == IR_I64) {
        return emit_arithmetic(im, IR_U32_TO_I64, entry.value, 0);
    }

    const ir_ref value = coerce(im, entry, ir_type_for(type));
    return !memory_is_narrow(memory) || is_in_range(entry, memory)
               ? value
               : emit_arithmetic(im, memory_extension(memory), value, 0);
}

ir_ref dereference(importer *im, stack_entry entry)
{
    const ir_ref value = coerce(im, entry, IR_POINTER);

    if (!entry.is_non_null) {
        emit_check(im, IF_NE, value, native_integer(im, 0), FAULT_NULL_REFERENCE);
    }
    return value;
}
