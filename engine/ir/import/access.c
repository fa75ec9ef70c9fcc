/* Reading and writing memory: through pointers, in fields and in arrays. */
#include "ir/import/importer.h"

#include "runtime/statics.h"
#include "types/describe.h"
#include "types/hierarchy.h"
#include "types/layout.h"
#include "types/member.h"
#include "types/resolve.h"

enum {
    LARGEST_SCALE = 8,
};

typedef enum {
    MODE_LOAD,
    MODE_ADDRESS,
    MODE_STORE,
} access_mode;

/* The types in the names of ldind and ldelem, and of stelem. */
static const uint8_t loaded_elements[] = {ELEMENT_I1, ELEMENT_U1, ELEMENT_I2,    ELEMENT_U2,
                                          ELEMENT_I4, ELEMENT_U4, ELEMENT_I8,    ELEMENT_I,
                                          ELEMENT_R4, ELEMENT_R8, ELEMENT_OBJECT};
static const uint8_t stored_elements[] = {ELEMENT_I,  ELEMENT_I1, ELEMENT_I2, ELEMENT_I4,
                                          ELEMENT_I8, ELEMENT_R4, ELEMENT_R8, ELEMENT_OBJECT};

cli_type *token_type(importer *im)
{
    const import_frame *frame = im->frame;
    cli_type *type = NULL;

    if (succeeds(im, resolve_type(frame->module, frame->instruction.token, &frame->context, &type,
                                  &im->error))) {
        if (!type->is_open && type->storage != ELEMENT_VOID) {
            return type;
        }
        import_invalid(im, "the type is void, or lacks its generic arguments");
    }
    return simple_type(im, ELEMENT_OBJECT);
}

static void order_if_volatile(importer *im)
{
    if (im->frame->is_volatile) {
        emit_effect(im, (ir_instruction){.operation = IR_ORDER});
    }
}

static void access_place(importer *im, access_mode mode, cli_type *type, place where,
                         stack_entry value)
{
    if (mode == MODE_ADDRESS) {
        push_address(im, emit_address(im, where));
    } else if (mode == MODE_LOAD) {
        order_if_volatile(im);
        push_entry(im, load_value(im, type, where));
        order_if_volatile(im);
    } else {
        order_if_volatile(im);
        store_value(im, type, where, value);
    }
}

static stack_entry pop_if_storing(importer *im, access_mode mode)
{
    return mode == MODE_STORE ? pop_entry(im) : (stack_entry){0};
}

static void access_indirectly(importer *im, access_mode mode, cli_type *type)
{
    const stack_entry value = pop_if_storing(im, mode);

    access_place(im, mode, type, place_at(dereference(im, pop_entry(im)), 0), value);
}

/* Block 0 is never made, so a type whose thread statics have no place yet takes the slow way. */
static ir_ref emit_thread_block(importer *im, cli_type *type)
{
    const ir_ref state = symbol(im, SYMBOL_TYPE_STATE, type);
    const ir_ref block = ir_register(im->function, IR_BYREF);
    const ir_ref statics = emit_load(im, MEMORY_POINTER,
                                     place_at(im->function->thread, offsetof(clr_thread, statics)));
    ir_block *done = new_block(im);
    ir_block *slow = new_cold_block(im);
    ir_block *in_range = new_block(im);
    ir_block *has_statics = new_block(im);

    emit_branch(im, IF_NE, statics, native_integer(im, 0), has_statics, slow);
    im->block = has_statics;

    const ir_ref index =
        emit_load(im, MEMORY_I32, place_at(state, offsetof(type_state, thread_block)));
    emit_branch(im, IF_ULT, index,
                emit_load(im, MEMORY_I32, place_at(statics, offsetof(thread_statics, block_count))),
                in_range, slow);
    im->block = in_range;

    const ir_ref blocks =
        emit_load(im, MEMORY_POINTER, place_at(statics, offsetof(thread_statics, blocks)));
    emit_move(im, block,
              emit_load(im, MEMORY_BYREF,
                        (place){blocks, index, (uint8_t)__builtin_ctz(sizeof(void *)), 0}));
    emit_branch(im, IF_NE, block, native_integer(im, 0), done, slow);
    im->block = slow;
    emit_move(im, block, emit_helper(im, HELPER_THREAD_STATICS, state, 0, 0));
    emit_jump(im, done);
    im->block = done;
    return block;
}

static place static_place(importer *im, cli_field *field)
{
    const static_storage *storage = NULL;

    if (field->parent->module != im->frame->module) {
        emit_initialise(im, module_initialised_type(field->parent->module));
    }
    emit_initialise(im, field->parent);
    if (!field_is_thread_static(field) ||
        !succeeds(im, static_storage_of(field, &storage, &im->error))) {
        return place_at(symbol(im, SYMBOL_STATIC, field), 0);
    }
    return place_at(emit_thread_block(im, field->parent), storage->thread_offset);
}

static place instance_place(importer *im, cli_field *field, stack_entry holder)
{
    cli_type *parent = field->parent;

    succeeds(im, type_load_layout(parent, &im->error));
    if (holder.kind == STACK_STRUCT) {
        return place_at(coerce_to(im, holder, parent), field->offset);
    }
    return place_at(dereference(im, holder),
                    field->offset + (parent->is_value ? 0 : sizeof(clr_object)));
}

static void access_field(importer *im, access_mode mode, bool has_holder)
{
    const import_frame *frame = im->frame;
    const stack_entry value = pop_if_storing(im, mode);
    const stack_entry holder = has_holder ? pop_entry(im) : (stack_entry){0};
    cli_field *field = NULL;

    if (!succeeds(im, resolve_field(frame->module, frame->instruction.token, &frame->context,
                                    &field, &im->error)) ||
        !succeeds(im, field_load_type(field, &im->error))) {
        return;
    }
    if (field->parent->is_open || (!has_holder && !field_is_static(field))) {
        import_invalid(im, "the field is not static, or its type lacks its generic arguments");
    } else if (field_is_static(field)) {
        access_place(im, mode, field->type, static_place(im, field), value);
    } else if (mode == MODE_LOAD && field->parent->is_value && !type_is_struct(field->parent) &&
               holder.kind == entry_for(field->parent, 0).kind) {
        /* The one field of a primitive or an enum is the value itself. */
        push_entry(im, entry_for(field->type, coerce_to(im, holder, field->type)));
    } else {
        const place where = instance_place(im, field, holder);
        cli_type *type = field->type;

        /* corlib declares a by-ref field as a pointer, since mcs cannot declare one. */
        if (field->storage == ELEMENT_BYREF && type->storage != ELEMENT_BYREF) {
            succeeds(im, type_wrap(ELEMENT_BYREF, simple_type(im, ELEMENT_U1), &type, &im->error));
        }
        access_place(im, mode, type, where, value);
    }
}

static ir_ref index_of(importer *im, stack_entry index)
{
    if (machine_type_for_kind(index.kind) == IR_I64) {
        emit_check(im, IF_ULE, coerce(im, index, IR_I64),
                   ir_integer(im->function, IR_I64, INT32_MAX), FAULT_INDEX_OUT_OF_RANGE);
    }
    return coerce(im, index, IR_I32);
}

static place element_place(importer *im, ir_ref array, ir_ref index, cli_type *type, size_t start)
{
    const uint32_t size = size_of(im, type);
    const uint32_t scale = MIN_OF(size & (0U - size), LARGEST_SCALE);
    place where = place_at(array, start);

    where.index = index;
    where.shift = (uint8_t)__builtin_ctz(scale);
    if (size != scale) {
        const ir_ref wide =
            IR_POINTER == IR_I64 ? emit_arithmetic(im, IR_U32_TO_I64, index, 0) : index;

        where.index = emit_arithmetic(im, ir_form(FAMILY_MUL, IR_POINTER), wide,
                                      native_integer(im, size / scale));
    }
    return where;
}

static cli_type *known_element(stack_entry array)
{
    return array.kind == STACK_OBJECT && array.type != NULL && type_is_array(array.type) &&
                   type_is_reference(array.type->element)
               ? array.type->element
               : NULL;
}

static bool store_is_safe(importer *im, stack_entry array, stack_entry value)
{
    cli_type *element = known_element(array);

    if (ir_equals(im->function, value.value, 0)) {
        return true;
    }
    if (element == NULL) {
        return false;
    }
    return (array.is_exact && element->kind == ELEMENT_OBJECT) ||
           (value.type == element && (array.is_exact || type_has_no_subtypes(element)));
}

/* III.4.26: an array of references may be of a more derived type than the code knows. */
static void check_store(importer *im, stack_entry array, stack_entry value)
{
    if (store_is_safe(im, array, value)) {
        return;
    }

    const ir_ref object = coerce(im, value, IR_REF);
    ir_block *done = new_block(im);
    ir_block *slow = new_cold_block(im);
    ir_block *not_same = new_block(im);
    ir_block *not_null = new_block(im);
    emit_branch(im, IF_EQ, object, native_integer(im, 0), done, not_null);

    im->block = not_null;
    const ir_ref element = emit_invariant_load(im, emit_invariant_load(im, array.value, 0),
                                               offsetof(runtime_class, element));
    emit_branch(im, IF_EQ, element, emit_invariant_load(im, object, 0), done, not_same);
    im->block = not_same;
    emit_branch(im, IF_NE, element, symbol(im, SYMBOL_CLASS, simple_type(im, ELEMENT_OBJECT)), slow,
                done);
    im->block = slow;
    emit_helper(im, HELPER_CHECK_ELEMENT, array.value, object, 0);
    emit_jump(im, done);
    im->block = done;
}

static void access_element(importer *im, access_mode mode, cli_type *type, stack_entry array,
                           place where, stack_entry value)
{
    if (type_is_reference(type) && mode == MODE_STORE) {
        check_store(im, array, value);
    } else if (type_is_reference(type) && mode == MODE_LOAD && known_element(array) != NULL) {
        type = known_element(array);
    } else if (type_is_reference(type) && mode == MODE_ADDRESS && !im->frame->is_read_only &&
               !(known_element(array) == type && type_has_no_subtypes(type))) {
        const ir_ref element = emit_invariant_load(im, emit_invariant_load(im, array.value, 0),
                                                   offsetof(runtime_class, element));

        emit_check(im, IF_EQ, element, symbol(im, SYMBOL_CLASS, type), FAULT_ARRAY_TYPE_MISMATCH);
    }
    access_place(im, mode, type, where, value);
}

static void access_vector(importer *im, access_mode mode, cli_type *type)
{
    const stack_entry value = pop_if_storing(im, mode);
    const stack_entry given_index = pop_entry(im);
    stack_entry array = pop_entry(im);

    array.value = dereference(im, array);

    const ir_ref index = index_of(im, given_index);
    emit_effect(im, (ir_instruction){.operation = IR_BOUNDS, .a = array.value, .b = index});
    access_element(im, mode, type, array,
                   element_place(im, array.value, index, type, offsetof(clr_array, data)), value);
}

static ir_ref load_bound(importer *im, ir_ref array, uint32_t dimension, size_t member)
{
    return emit(im, IR_I32,
                (ir_instruction){.operation = IR_LOAD,
                                 .memory = MEMORY_I32,
                                 .is_invariant = true,
                                 .a = array,
                                 .offset = (int32_t)(offsetof(clr_array, data) + member +
                                                     dimension * sizeof(array_bound))});
}

static place shaped_place(importer *im, cli_type *type, ir_ref array, const stack_entry *indexes)
{
    ir_ref flat = 0;

    for (uint32_t i = 0; i < type->number; i++) {
        const ir_ref lower = load_bound(im, array, i, offsetof(array_bound, lower_bound));
        const ir_ref length = load_bound(im, array, i, offsetof(array_bound, length));
        const ir_ref index = emit_arithmetic(im, IR_SUB_I32, coerce(im, indexes[i], IR_I32), lower);

        emit_check(im, IF_ULT, index, length, FAULT_INDEX_OUT_OF_RANGE);
        flat = i == 0 ? index
                      : emit_arithmetic(im, IR_ADD_I32,
                                        emit_arithmetic(im, IR_MUL_I32, flat, length), index);
    }
    return element_place(im, array, flat, type->element,
                         offsetof(clr_array, data) + type->number * sizeof(array_bound));
}

void import_array_method(importer *im, cli_method *method, const stack_entry *arguments)
{
    cli_type *type = method->parent;
    const access_mode mode = method->array_operation == ARRAY_METHOD_GET   ? MODE_LOAD
                             : method->array_operation == ARRAY_METHOD_SET ? MODE_STORE
                                                                           : MODE_ADDRESS;
    stack_entry array = arguments[0];

    if (method->array_operation == ARRAY_METHOD_CONSTRUCTOR) {
        import_invalid(im, "an array's constructor can only be used by newobj");
    } else if (type->kind == ELEMENT_SZARRAY) {
        push_all(im, arguments, parameter_count(method->signature));
        access_vector(im, mode, type->element);
    } else {
        array.value = dereference(im, array);
        if (type->number == 1) {
            /* A vector may be held as an array of rank 1, but has no bounds before its elements. */
            emit_check(im, IF_NE,
                       emit_load(im, MEMORY_I32,
                                 place_at(emit_invariant_load(im, array.value, 0),
                                          offsetof(runtime_class, size))),
                       integer(im, offsetof(clr_array, data)), FAULT_ARRAY_TYPE_MISMATCH);
        }
        access_element(im, mode, type->element, array,
                       shaped_place(im, type, array.value, arguments + 1),
                       mode == MODE_STORE ? arguments[type->number + 1] : (stack_entry){0});
    }
}

static void import_length(importer *im, const il_instruction *instruction)
{
    const byte_span code = im->frame->summary->body.code;
    const ir_ref length = emit(
        im, IR_I32, (ir_instruction){.operation = IR_LENGTH, .a = dereference(im, pop_entry(im))});

    if (IR_POINTER == IR_I32 ||
        (instruction->next < code.size && code.bytes[instruction->next] == IL_CONV_I4)) {
        push_scalar(im, STACK_INT32, length);
    } else {
        push_scalar(im, STACK_NATIVE, emit_arithmetic(im, IR_U32_TO_I64, length, 0));
    }
}

static void import_block_operation(importer *im, ir_operation operation)
{
    const ir_ref size = coerce_to(im, pop_entry(im), simple_type(im, ELEMENT_U));
    const stack_entry source = pop_entry(im);
    const stack_entry target = pop_entry(im);
    ir_block *done = new_block(im);
    ir_block *work = new_block(im);

    /* With nothing to move, either address may be null. */
    emit_branch(im, IF_EQ, size, native_integer(im, 0), done, work);
    im->block = work;

    ir_instruction move = {
        .operation = (uint8_t)operation, .a = dereference(im, target), .c = size};
    move.b = operation == IR_COPY ? dereference(im, source) : coerce(im, source, IR_I32);
    emit_effect(im, move);
    emit_jump(im, done);
    im->block = done;
}

static bool import_named_access(importer *im, const il_instruction *instruction)
{
    cli_type *type = NULL;

    switch (instruction->opcode) {
    case IL_STIND_REF:
    case IL_STIND_I:
        access_indirectly(
            im, MODE_STORE,
            simple_type(im, instruction->opcode == IL_STIND_I ? ELEMENT_I : ELEMENT_OBJECT));
        return true;
    case IL_LDOBJ:
    case IL_STOBJ:
        access_indirectly(im, instruction->opcode == IL_LDOBJ ? MODE_LOAD : MODE_STORE,
                          token_type(im));
        return true;
    case IL_CPOBJ:
        type = token_type(im);
        access_indirectly(im, MODE_LOAD, type);
        access_indirectly(im, MODE_STORE, type);
        return true;
    case IL_INITOBJ:
        type = token_type(im);
        store_zero(im, type, place_at(dereference(im, pop_entry(im)), 0));
        return true;
    case IL_LDELEM:
        access_vector(im, MODE_LOAD, token_type(im));
        return true;
    case IL_LDELEMA:
        access_vector(im, MODE_ADDRESS, token_type(im));
        return true;
    case IL_STELEM:
        access_vector(im, MODE_STORE, token_type(im));
        return true;
    case IL_LDLEN:
        import_length(im, instruction);
        return true;
    case IL_CPBLK:
    case IL_INITBLK:
        import_block_operation(im, instruction->opcode == IL_CPBLK ? IR_COPY : IR_FILL);
        return true;
    default:
        return false;
    }
}

bool import_access(importer *im, const il_instruction *instruction)
{
    const il_opcode opcode = instruction->opcode;

    if (opcode >= IL_LDFLD && opcode <= IL_STFLD) {
        access_field(im, (access_mode)(opcode - IL_LDFLD), true);
    } else if (opcode >= IL_LDSFLD && opcode <= IL_STSFLD) {
        access_field(im, (access_mode)(opcode - IL_LDSFLD), false);
    } else if (opcode >= IL_LDIND_I1 && opcode <= IL_LDIND_REF) {
        access_indirectly(im, MODE_LOAD, simple_type(im, loaded_elements[opcode - IL_LDIND_I1]));
    } else if (opcode >= IL_STIND_I1 && opcode <= IL_STIND_R8) {
        access_indirectly(im, MODE_STORE, simple_type(im, stored_elements[opcode - IL_STIND_REF]));
    } else if (opcode >= IL_LDELEM_I1 && opcode <= IL_LDELEM_REF) {
        access_vector(im, MODE_LOAD, simple_type(im, loaded_elements[opcode - IL_LDELEM_I1]));
    } else if (opcode >= IL_STELEM_I && opcode <= IL_STELEM_REF) {
        access_vector(im, MODE_STORE, simple_type(im, stored_elements[opcode - IL_STELEM_I]));
    } else {
        return import_named_access(im, instruction);
    }
    return true;
}
