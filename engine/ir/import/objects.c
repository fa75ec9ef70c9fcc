/* Making objects, and boxes, casts, handles and typed references. */
#include "ir/import/importer.h"

#include "runtime/class.h"
#include "types/describe.h"
#include "types/hierarchy.h"
#include "types/member.h"
#include "types/resolve.h"

static stack_entry fresh_object(cli_type *type, ir_ref value)
{
    return (stack_entry){
        .value = value, .kind = STACK_OBJECT, .type = type, .is_exact = true, .is_non_null = true};
}

stack_entry emit_new_object(importer *im, cli_type *type)
{
    runtime_class *class = NULL;

    if (!succeeds(im, class_load(type, &class, &im->error))) {
        return fresh_object(type, native_integer(im, 0));
    }

    const ir_ref name = symbol(im, SYMBOL_CLASS, type);
    return fresh_object(type,
                        class->finalizer != NULL || class->size > HEAP_SMALL_LIMIT
                            ? emit_helper(im, HELPER_NEW_OBJECT, name, 0, 0)
                            : emit(im, IR_REF, (ir_instruction){.operation = IR_NEW, .a = name}));
}

static void import_new_vector(importer *im)
{
    cli_type *type = NULL;

    if (succeeds(im, type_wrap(ELEMENT_SZARRAY, token_type(im), &type, &im->error))) {
        const ir_ref length = coerce(im, pop_entry(im), IR_POINTER);

        push_entry(im, fresh_object(type, emit(im, IR_REF,
                                               (ir_instruction){.operation = IR_NEW_ARRAY,
                                                                .a = symbol(im, SYMBOL_CLASS, type),
                                                                .b = length})));
    }
}

/* Passes entry to one of Nullable's static methods. */
static stack_entry through_nullable(importer *im, cli_type *type, const char *name,
                                    stack_entry entry)
{
    cli_method *method = NULL;

    if (!succeeds(im, type_find_method(type, name, 1, &method, &im->error))) {
        return entry;
    }
    push_entry(im, entry);
    import_call(im, method, false);
    return pop_lazily(im);
}

stack_entry box_value(importer *im, cli_type *type, stack_entry entry)
{
    if (type_is_reference(type)) {
        return entry;
    }
    if (type_nullable_argument(type) != NULL) {
        return through_nullable(im, type, "Box", entry);
    }
    if (!type->is_value) {
        import_invalid(im, "a pointer cannot be boxed");
        return entry;
    }

    stack_entry box = fresh_object(type, coerce_to(im, entry, type));
    box.is_unmade_box = true;
    return box;
}

/* Ends the block with a test of an object that is not null. */
static void branch_on_type(importer *im, ir_ref object, cli_type *type, ir_block *yes, ir_block *no)
{
    const ir_ref class = emit_invariant_load(im, object, 0);

    succeeds(im, type_load_base(type, &im->error));

    const int32_t depth = type_display_depth(type);
    if (type_has_no_subtypes(type) && (type->flags & TYPE_ATTR_ABSTRACT) == 0) {
        emit_branch(im, IF_EQ, class, symbol(im, SYMBOL_CLASS, type), yes, no);
    } else if (depth >= 0) {
        const size_t offset = offsetof(runtime_class, display) + (size_t)depth * sizeof(void *);

        emit_branch(im, IF_EQ, emit_invariant_load(im, class, offset),
                    symbol(im, SYMBOL_TYPE, type), yes, no);
    } else {
        const ir_instruction question = {
            .operation = IR_LOOKUP, .a = class, .b = symbol(im, SYMBOL_TYPE_SELECTOR, type)};

        emit_branch(im, IF_NE, emit(im, IR_POINTER, question), native_integer(im, 0), yes, no);
    }
}

static void emit_cast_failure(importer *im, ir_block *block, ir_ref object, cli_type *type)
{
    im->block = block;
    emit_helper(im, HELPER_THROW_INVALID_CAST, object, symbol(im, SYMBOL_TYPE, type), 0);
    emit_unwind(im);
}

static stack_entry cast_at_run_time(importer *im, stack_entry source, cli_type *type,
                                    bool should_throw)
{
    const ir_ref object = coerce(im, source, IR_REF);
    const ir_ref result = should_throw ? object : ir_register(im->function, IR_REF);
    ir_block *done = new_block(im);
    ir_block *failed = should_throw ? new_cold_block(im) : new_block(im);
    ir_block *passed = should_throw ? done : new_block(im);

    if (!source.is_non_null) {
        ir_block *not_null = new_block(im);

        emit_branch(im, IF_EQ, object, native_integer(im, 0), should_throw ? done : failed,
                    not_null);
        im->block = not_null;
    }
    branch_on_type(im, object, type, passed, failed);
    if (should_throw) {
        emit_cast_failure(im, failed, object, type);
    } else {
        im->block = passed;
        emit_move(im, result, object);
        emit_jump(im, done);
        im->block = failed;
        emit_move(im, result, native_integer(im, 0));
        emit_jump(im, done);
    }
    im->block = done;
    return (stack_entry){.value = result,
                         .kind = STACK_OBJECT,
                         .type = type,
                         .is_non_null = should_throw && source.is_non_null};
}

static stack_entry cast(importer *im, stack_entry source, cli_type *type, bool should_throw)
{
    bool is_assignable = false;

    if (type_nullable_argument(type) != NULL) {
        type = type_nullable_argument(type);
    }
    if (source.kind == STACK_OBJECT && type->kind == ELEMENT_OBJECT) {
        return source;
    }
    if (source.is_exact &&
        succeeds(im, type_is_assignable(source.type, type, &is_assignable, &im->error))) {
        if (is_assignable) {
            return source;
        }
        if (!should_throw) {
            return (stack_entry){.value = native_integer(im, 0), .kind = STACK_OBJECT};
        }
    }
    return cast_at_run_time(im, source, type, should_throw);
}

/* Gives the address of the value in a box, which may be of an enum for its underlying type. */
static place open_box(importer *im, stack_entry box, cli_type *type)
{
    const ir_ref object = dereference(im, box);
    cli_type *unboxed = type->is_enum ? simple_type(im, type->storage) : type;
    ir_block *done = new_block(im);
    ir_block *failed = new_cold_block(im);

    emit_branch(im, IF_NE,
                emit_invariant_load(im, emit_invariant_load(im, object, 0),
                                    offsetof(runtime_class, unboxed)),
                symbol(im, SYMBOL_TYPE, unboxed), failed, done);
    emit_cast_failure(im, failed, object, type);
    im->block = done;
    return place_at(object, sizeof(clr_object));
}

static stack_entry unbox_any(importer *im, stack_entry source, cli_type *type)
{
    if (type_is_reference(type)) {
        return cast(im, source, type, true);
    }
    if (source.is_unmade_box &&
        (source.type == type || (!type_is_struct(type) && source.type->storage == type->storage))) {
        return entry_for(type, source.value);
    }
    if (type_nullable_argument(type) != NULL) {
        return through_nullable(im, type, "Unbox", source);
    }
    return load_value(im, type, open_box(im, materialise(im, source), type));
}

static void import_unbox(importer *im)
{
    cli_type *type = token_type(im);

    if (type_nullable_argument(type) != NULL) {
        push_address(im, unbox_any(im, pop_entry(im), type).value);
    } else {
        push_address(im, emit_address(im, open_box(im, pop_entry(im), type)));
    }
}

/* Pushes a corlib struct that is one pointer. */
static void push_handle(importer *im, const char *name, ir_ref pointer)
{
    cli_type *type = core_type(im, "System", name);
    const ir_ref slot = ir_new_slot(im->function, sizeof(void *));

    emit_store(im, MEMORY_POINTER, place_at(slot, 0), pointer);
    push_entry(im, entry_for(type, slot));
}

static void import_token(importer *im, md_token token)
{
    const import_frame *frame = im->frame;
    const table_id table = token_table(token);
    cli_type *type = NULL;
    cli_field *field = NULL;
    cli_method *method = NULL;

    if (table == TABLE_TYPE_DEF || table == TABLE_TYPE_REF || table == TABLE_TYPE_SPEC) {
        succeeds(im, resolve_type(frame->module, token, &frame->context, &type, &im->error));
        push_handle(im, "RuntimeTypeHandle", symbol(im, SYMBOL_TYPE, type));
    } else if (token_is_field(frame->module->md, token)) {
        succeeds(im, resolve_field(frame->module, token, &frame->context, &field, &im->error));
        push_handle(im, "RuntimeFieldHandle", symbol(im, SYMBOL_FIELD, field));
    } else {
        succeeds(im, resolve_method(frame->module, token, &frame->context, &method, &im->error));
        push_handle(im, "RuntimeMethodHandle", symbol(im, SYMBOL_METHOD, method));
    }
}

static void import_typed_reference(importer *im, il_opcode opcode)
{
    cli_type *type = simple_type(im, ELEMENT_TYPEDBYREF);
    const bool is_new = opcode == IL_MKREFANY;
    const ir_ref slot = is_new ? new_temporary(im, type) : coerce_to(im, pop_entry(im), type);
    const place value = place_at(slot, offsetof(typed_reference, value));
    const place tag = place_at(slot, offsetof(typed_reference, type));

    if (is_new) {
        emit_store(im, MEMORY_BYREF, value, coerce(im, pop_entry(im), IR_BYREF));
        emit_store(im, MEMORY_POINTER, tag, symbol(im, SYMBOL_TYPE, token_type(im)));
        push_entry(im, entry_for(type, slot));
    } else if (opcode == IL_REFANYTYPE) {
        push_handle(im, "RuntimeTypeHandle", emit_load(im, MEMORY_POINTER, tag));
    } else {
        emit_check(im, IF_EQ, emit_load(im, MEMORY_POINTER, tag),
                   symbol(im, SYMBOL_TYPE, token_type(im)), FAULT_INVALID_CAST);
        push_scalar(im, STACK_BY_REF, emit_load(im, MEMORY_BYREF, value));
    }
}

static void import_stack_allocation(importer *im)
{
    const ir_ref size = coerce_to(im, pop_entry(im), simple_type(im, ELEMENT_U));
    const ir_ref memory =
        emit(im, IR_POINTER, (ir_instruction){.operation = IR_STACK_ALLOCATE, .a = size});

    if (im->stack.count != im->frame->stack_base) {
        import_invalid(im, "localloc finds more than its size on the stack");
    }
    if (im->frame->summary->body.init_locals) {
        emit_effect(im, (ir_instruction){
                            .operation = IR_FILL, .a = memory, .b = integer(im, 0), .c = size});
    }

    /* As in .NET, no bytes give null. */
    const ir_ref is_empty = emit(
        im, IR_I32,
        (ir_instruction){
            .operation = IR_COMPARE, .condition = IF_EQ, .a = size, .b = native_integer(im, 0)});
    const ir_ref mask = coerce(
        im, (stack_entry){.value = emit_arithmetic(im, IR_SUB_I32, is_empty, integer(im, 1))},
        IR_POINTER);
    push_scalar(im, STACK_NATIVE,
                emit_arithmetic(im, ir_form(FAMILY_AND, IR_POINTER), memory, mask));
}

bool import_object(importer *im, const il_instruction *instruction)
{
    switch (instruction->opcode) {
    case IL_LDNULL:
        push_scalar(im, STACK_OBJECT, native_integer(im, 0));
        break;
    case IL_LDSTR:
        push_entry(
            im, fresh_object(simple_type(im, ELEMENT_STRING),
                             checked_symbol(im, ir_symbol(im->function, SYMBOL_STRING,
                                                          im->frame->module, instruction->token))));
        break;
    case IL_NEWARR:
        import_new_vector(im);
        break;
    case IL_BOX:
        push_entry(im, box_value(im, token_type(im), pop_lazily(im)));
        break;
    case IL_UNBOX:
        import_unbox(im);
        break;
    case IL_UNBOX_ANY:
        push_entry(im, unbox_any(im, pop_lazily(im), token_type(im)));
        break;
    case IL_CASTCLASS:
    case IL_ISINST:
        push_entry(im,
                   cast(im, pop_lazily(im), token_type(im), instruction->opcode == IL_CASTCLASS));
        break;
    case IL_LDTOKEN:
        import_token(im, instruction->token);
        break;
    case IL_SIZEOF:
        push_scalar(im, STACK_INT32, integer(im, (int32_t)size_of(im, token_type(im))));
        break;
    case IL_MKREFANY:
    case IL_REFANYTYPE:
    case IL_REFANYVAL:
        import_typed_reference(im, instruction->opcode);
        break;
    case IL_ARGLIST:
        if (im->argument_list == 0) {
            import_invalid(im, "arglist is outside a vararg method");
        }
        push_handle(im, "RuntimeArgumentHandle", im->argument_list);
        break;
    case IL_LOCALLOC:
        import_stack_allocation(im);
        break;
    default:
        return false;
    }
    return true;
}
