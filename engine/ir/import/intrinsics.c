/* The corlib methods that the engine expands itself. docs/corlib-contract.md lists them. */
#include "ir/import/importer.h"

#include "types/describe.h"
#include "types/hierarchy.h"
#include "types/layout.h"
#include "types/member.h"

typedef struct {
    importer *im;
    cli_method *method;
    const stack_entry *arguments;
    uint32_t detail;
} expansion;

/* False, before anything is emitted, leaves the call to the method's own body. */
typedef bool (*expander)(const expansion *call);

typedef enum {
    TRAIT_SIZE,
    TRAIT_HAS_REFERENCES,
    TRAIT_IS_VALUE,
    TRAIT_IS_ENUM,
    TRAIT_IS_SMALL_AND_SIGNED,
    TRAIT_IS_ASSIGNABLE,
    TRAIT_HAS_CONSTRUCTOR,
} type_trait;

static cli_type *parameter(const expansion *call, uint32_t index)
{
    return parameter_type(call->im, call->method, index);
}

static ir_ref argument(const expansion *call, uint32_t index)
{
    return coerce_to(call->im, call->arguments[index], parameter(call, index));
}

static bool give(const expansion *call, ir_ref value)
{
    push_entry(call->im, entry_for(call->method->signature->result, value));
    return true;
}

static bool reinterpret(const expansion *call)
{
    stack_entry result = entry_for(call->method->signature->result, argument(call, 0));

    result.is_non_null = call->arguments[0].is_non_null;
    push_entry(call->im, result);
    return true;
}

/* The address at a fixed offset into an object, or, with no offset, a pointer taken on trust. */
static bool address_within(const expansion *call)
{
    importer *im = call->im;
    const ir_ref base = call->detail == 0 ? argument(call, 0) : dereference(im, call->arguments[0]);

    push_address(im, emit_address(im, place_at(base, call->detail)));
    return true;
}

static cli_method *default_constructor(cli_type *type)
{
    cli_method *constructor = NULL;

    return type_find_method(type, ".ctor", 0, &constructor, NULL) == CLR_OK &&
                   (constructor->flags & ACCESS_MASK) == ACCESS_PUBLIC &&
                   (type->flags & TYPE_ATTR_ABSTRACT) == 0
               ? constructor
               : NULL;
}

static bool test_type(const expansion *call)
{
    importer *im = call->im;
    cli_type *const *types = call->method->arguments.items;
    type_layout layout = {0};
    bool answer = false;

    switch ((type_trait)call->detail) {
    case TRAIT_SIZE:
        return give(call, integer(im, (int32_t)size_of(im, types[0])));
    case TRAIT_HAS_REFERENCES:
        succeeds(im, type_value_layout(types[0], &layout, &im->error));
        answer = layout.has_references;
        break;
    case TRAIT_IS_VALUE:
        answer = types[0]->is_value;
        break;
    case TRAIT_IS_ENUM:
        answer = types[0]->is_enum;
        break;
    case TRAIT_IS_SMALL_AND_SIGNED:
        answer = types[0]->storage == ELEMENT_I1 || types[0]->storage == ELEMENT_I2;
        break;
    case TRAIT_IS_ASSIGNABLE:
        succeeds(im, type_is_assignable(types[0], types[1], &answer, &im->error));
        break;
    case TRAIT_HAS_CONSTRUCTOR:
        answer = types[0]->is_value || default_constructor(types[0]) != NULL;
        break;
    }
    return give(call, integer(im, answer));
}

static bool construct(const expansion *call)
{
    importer *im = call->im;
    cli_type *type = call->method->arguments.items[0];
    cli_method *constructor = default_constructor(type);

    if (constructor != NULL) {
        import_new(im, constructor);
    } else if (type->is_value) {
        const place zero = place_at(new_temporary(im, type), 0);

        store_zero(im, type, zero);
        push_entry(im, load_value(im, type, zero));
    } else {
        import_fail(im, FAULT_MISSING_METHOD, "%s has no public constructor without parameters.",
                    type_description(type));
    }
    return true;
}

static bool class_pointer(const expansion *call)
{
    return give(call, emit_invariant_load(call->im, dereference(call->im, call->arguments[0]), 0));
}

static bool length(const expansion *call)
{
    return give(call, emit(call->im, IR_I32,
                           (ir_instruction){.operation = IR_LENGTH,
                                            .a = dereference(call->im, call->arguments[0])}));
}

static bool character(const expansion *call)
{
    importer *im = call->im;
    const place where = {.base = dereference(im, call->arguments[0]),
                         .index = argument(call, 1),
                         .shift = 1,
                         .offset = offsetof(clr_string, chars)};

    emit_effect(im, (ir_instruction){.operation = IR_BOUNDS, .a = where.base, .b = where.index});
    return give(call, emit_load(im, MEMORY_U16, where));
}

/* One instruction whose operands are the arguments. */
static bool instruction(const expansion *call)
{
    const uint32_t count = parameter_count(call->method->signature);
    const ir_type type = ir_type_for(call->method->signature->result);
    ir_instruction made = {.operation = (uint8_t)call->detail,
                           .memory = type != IR_VOID ? (uint8_t)memory_for_value(type) : 0};

    for (uint32_t i = 0; i < count && i < 3; i++) {
        *ir_operand(&made, i) = argument(call, i);
    }

    const ir_ref result = emit(call->im, type, made);
    return type == IR_VOID || give(call, result);
}

/* Its arguments are an address and a size. */
static bool clear_references(const expansion *call)
{
    ir_instruction clear = {.operation = IR_CLEAR_REFS, .a = argument(call, 0)};

    clear.c = argument(call, 1);
    emit_effect(call->im, clear);
    return true;
}

static bool atomic(const expansion *call)
{
    cli_type *type = call->method->signature->result;
    const memory_type memory = memory_for_storage(type->storage);

    if (type_is_struct(type) ||
        (memory != MEMORY_I32 && memory != MEMORY_I64 && memory != MEMORY_REF)) {
        if (method_has_il(call->method)) {
            return false;
        }
        import_fail(call->im, FAULT_NOT_SUPPORTED,
                    "%s needs a reference, or a 32- or 64-bit integer",
                    method_description(call->method));
        return true;
    }
    dereference(call->im, call->arguments[0]);
    return instruction(call);
}

static bool volatile_access(const expansion *call)
{
    importer *im = call->im;
    const place where = place_at(dereference(im, call->arguments[0]), 0);

    emit_effect(im, (ir_instruction){.operation = IR_ORDER});
    if (parameter_count(call->method->signature) == 2) {
        store_value(im, parameter(call, 1), where, call->arguments[1]);
    } else {
        push_entry(im, load_value(im, call->method->signature->result, where));
        emit_effect(im, (ir_instruction){.operation = IR_ORDER});
    }
    return true;
}

/* An operation of the family in detail; the first parameter picks the width. */
static bool arithmetic(const expansion *call)
{
    const uint32_t count = parameter_count(call->method->signature);
    const ir_operation operation =
        ir_form((ir_family)call->detail, ir_type_for(parameter(call, 0)));

    if (type_is_struct(parameter(call, 0)) || operation == IR_NOTHING) {
        return false;
    }
    return give(call, emit_arithmetic(call->im, operation, argument(call, 0),
                                      count > 1 ? argument(call, 1) : 0));
}

static bool give_type_object(const expansion *call, cli_type *type)
{
    importer *im = call->im;

    push_entry(im, (stack_entry){.value = symbol(im, SYMBOL_TYPE_OBJECT, type),
                                 .kind = STACK_OBJECT,
                                 .type = core_type(im, "System", "RuntimeType"),
                                 .is_exact = true,
                                 .is_non_null = true});
    return true;
}

/* Sees through the handle that ldtoken has just stored. */
static bool type_from_handle(const expansion *call)
{
    const importer *im = call->im;

    if (im->block == NULL || im->block->code.count == 0) {
        return false;
    }

    const ir_instruction *last = ir_last(im->block);
    const ir_value *stored = ir_value_at(im->function, last->c);
    return last->operation == IR_STORE && last->a == call->arguments[0].value &&
           stored->kind == IR_SYMBOL && stored->symbol == SYMBOL_TYPE &&
           give_type_object(call, stored->subject);
}

static bool type_of_object(const expansion *call)
{
    const stack_entry object = call->arguments[0];

    return object.is_exact && object.is_non_null && give_type_object(call, object.type);
}

static bool is_value_type(const expansion *call)
{
    const ir_value *type = ir_value_at(call->im->function, call->arguments[0].value);

    return type->kind == IR_SYMBOL && type->symbol == SYMBOL_TYPE_OBJECT &&
           give(call, integer(call->im, ((const cli_type *)type->subject)->is_value));
}

/* Enum.HasFlag needs no boxes when both operands are known to be of one enum. */
static bool has_flag(const expansion *call)
{
    const stack_entry *boxes = call->arguments;
    cli_type *type = boxes[0].type;
    cli_method *method = NULL;

    if (!boxes[0].is_unmade_box || !boxes[1].is_unmade_box || boxes[1].type != type ||
        !type->is_enum ||
        type_find_method(call->method->parent, "Includes", 2, &method, NULL) != CLR_OK ||
        method_instantiate(method, (type_list){&type, 1}, &method, NULL) != CLR_OK) {
        return false;
    }
    push_entry(call->im, entry_for(type, boxes[0].value));
    push_entry(call->im, entry_for(type, boxes[1].value));
    import_call(call->im, method, false);
    return true;
}

static bool has_parameters(const cli_signature *form, type_list wanted, uint32_t extra)
{
    return form->parameters.count == wanted.count + extra &&
           (wanted.count == 0 ||
            memcmp(form->parameters.items, wanted.items, wanted.count * sizeof *wanted.items) == 0);
}

/* Finds the static method that takes model's type arguments, its parameters and extra more. */
static cli_method *find_counterpart(cli_type *holder, const char *name, const cli_method *model,
                                    uint32_t extra)
{
    const uint32_t count = type_method_count(holder);

    for (uint32_t i = type_next_method_named(holder, name, 0); i < count;
         i = type_next_method_named(holder, name, i + 1)) {
        cli_method *method = NULL;

        if (type_method_at(holder, i, &method, NULL) == CLR_OK && method_is_static(method) &&
            method_instantiate(method, model->arguments, &method, NULL) == CLR_OK &&
            method_load_signature(method, NULL) == CLR_OK &&
            has_parameters(method->signature, model->signature->parameters, extra)) {
            return method;
        }
    }
    return NULL;
}

cli_method *intrinsic_substitute(importer *im, cli_method *method)
{
    cli_method *found =
        method->parent->kind == ELEMENT_STRING
            ? find_counterpart(method->parent, "Construct", method, 0)
            : find_counterpart(core_type(im, "System", "Constrained"), method->name, method, 0);

    if (found == NULL) {
        import_fail(im, FAULT_MISSING_METHOD, "corlib has nothing to stand for %s",
                    method_description(method));
    }
    return found;
}

static bool substitute(const expansion *call)
{
    cli_method *method = intrinsic_substitute(call->im, call->method);

    if (method != NULL) {
        push_all(call->im, call->arguments, parameter_count(method->signature));
        import_call(call->im, method, false);
    }
    return true;
}

/* Tells the method who calls it. With detail 1 it wants to know who calls that. Where inlining
 * shows this, the call becomes GetExecutingAssembly on behalf of that caller. */
static bool pass_caller(const expansion *call)
{
    importer *im = call->im;
    const bool sees_outer =
        call->detail == 1 && im->frame->depth != 0 && im->frame->caller->summary != NULL;
    const import_frame *caller = sees_outer ? im->frame->caller : im->frame;
    const char *name = sees_outer ? "GetExecutingAssemblyFor"
                                  : arena_format(im->function->memory, "%sFor", call->method->name);
    cli_method *method = name != NULL && method_is_static(call->method)
                             ? find_counterpart(call->method->parent, name, call->method, 1)
                             : NULL;

    if (method == NULL) {
        return false;
    }

    const uint32_t count = parameter_count(call->method->signature);
    const ir_ref handle = ir_new_slot(im->function, sizeof(void *));
    im->function->seeks_caller |= call->detail == 1 && !sees_outer;
    emit_store(im, MEMORY_POINTER, place_at(handle, 0), symbol(im, SYMBOL_METHOD, caller->method));
    push_all(im, call->arguments, count);
    push_entry(im, entry_for(method->signature->parameters.items[count], handle));
    import_call(im, method, false);
    return true;
}

static const struct {
    char type[sizeof "RuntimeHelpers"];
    char method[sizeof "IsReferenceOrContainsReferences"]; /* Empty for all of them. */
    uint8_t detail;
    expander expand;
} intrinsics[] = {
    {"Array", "get_Length", 0, length},
    {"Assembly", "GetCallingAssembly", 1, pass_caller},
    {"Assembly", "GetExecutingAssembly", 0, pass_caller},
    {"BitConverter", "DoubleToInt64Bits", FAMILY_TO_BITS, arithmetic},
    {"BitConverter", "Int32BitsToSingle", FAMILY_FROM_BITS, arithmetic},
    {"BitConverter", "Int64BitsToDouble", FAMILY_FROM_BITS, arithmetic},
    {"BitConverter", "SingleToInt32Bits", FAMILY_TO_BITS, arithmetic},
    {"BitOperations", "LeadingZeroCount", FAMILY_LEADING_ZEROS, arithmetic},
    {"BitOperations", "PopCount", FAMILY_ONES, arithmetic},
    {"BitOperations", "RotateLeft", FAMILY_ROTATE, arithmetic},
    {"BitOperations", "TrailingZeroCount", FAMILY_TRAILING_ZEROS, arithmetic},
    {"Buffer", "ClearReferences", 0, clear_references},
    {"Buffer", "Fill", IR_FILL, instruction},
    {"Buffer", "Move", IR_COPY, instruction},
    {"Buffer", "MoveReferences", IR_COPY_REFS, instruction},
    {"Enum", "HasFlag", 0, has_flag},
    {"GC", "KeepAlive", IR_KEEP_ALIVE, instruction},
    {"Interlocked", "CompareExchange", IR_COMPARE_EXCHANGE, atomic},
    {"Interlocked", "Exchange", IR_EXCHANGE, atomic},
    {"Interlocked", "FetchAdd", IR_FETCH_ADD, atomic},
    {"Interlocked", "MemoryBarrier", IR_FENCE, instruction},
    {"Math", "Abs", FAMILY_ABS, arithmetic},
    {"Math", "Ceiling", FAMILY_CEILING, arithmetic},
    {"Math", "Floor", FAMILY_FLOOR, arithmetic},
    {"Math", "MultiplyHigh", FAMILY_MULTIPLY_HIGH, arithmetic},
    {"Math", "Sqrt", FAMILY_SQRT, arithmetic},
    {"Math", "Truncate", FAMILY_TRUNCATE, arithmetic},
    {"MathF", "Abs", FAMILY_ABS, arithmetic},
    {"MathF", "Ceiling", FAMILY_CEILING, arithmetic},
    {"MathF", "Floor", FAMILY_FLOOR, arithmetic},
    {"MathF", "Sqrt", FAMILY_SQRT, arithmetic},
    {"MathF", "Truncate", FAMILY_TRUNCATE, arithmetic},
    {"MemoryMarshal", "GetArrayDataReference", offsetof(clr_array, data), address_within},
    {"MethodBase", "GetCurrentMethod", 0, pass_caller},
    {"Object", "GetType", 0, type_of_object},
    {"RuntimeHelpers", "ClassOf", 0, class_pointer},
    {"RuntimeHelpers", "Construct", 0, construct},
    {"RuntimeHelpers", "DataOf", sizeof(clr_object), address_within},
    {"RuntimeHelpers", "HasDefaultConstructor", TRAIT_HAS_CONSTRUCTOR, test_type},
    {"RuntimeHelpers", "IsAssignable", TRAIT_IS_ASSIGNABLE, test_type},
    {"RuntimeHelpers", "IsEnum", TRAIT_IS_ENUM, test_type},
    {"RuntimeHelpers", "IsReferenceOrContainsReferences", TRAIT_HAS_REFERENCES, test_type},
    {"RuntimeHelpers", "IsSmallAndSigned", TRAIT_IS_SMALL_AND_SIGNED, test_type},
    {"RuntimeHelpers", "IsValueType", TRAIT_IS_VALUE, test_type},
    {"String", "get_Chars", 0, character},
    {"String", "get_Length", 0, length},
    {"Type", "GetType", 0, pass_caller},
    {"Type", "GetTypeFromHandle", 0, type_from_handle},
    {"Type", "get_IsValueType", 0, is_value_type},
    {"Unconstrained", "", 0, substitute},
    {"Unsafe", "As", 0, reinterpret},
    {"Unsafe", "AsPointer", 0, reinterpret},
    {"Unsafe", "AsRef", 0, address_within},
    {"Unsafe", "SizeOf", TRAIT_SIZE, test_type},
    {"Volatile", "Read", 0, volatile_access},
    {"Volatile", "Write", 0, volatile_access},
};

/* An overload that has its own body keeps it, except with the expanders that can decline. */
static bool may_replace_body(expander expand)
{
    return expand == pass_caller || expand == type_of_object || expand == type_from_handle ||
           expand == is_value_type || expand == has_flag || expand == atomic;
}

bool import_intrinsic(importer *im, cli_method *method, const stack_entry *arguments)
{
    const char *type = method->parent->name;

    for (size_t i = 0; i < COUNT_OF(intrinsics) && intrinsics[i].type[0] <= type[0]; i++) {
        if (intrinsics[i].type[0] == type[0] && strcmp(intrinsics[i].type, type) == 0 &&
            (intrinsics[i].method[0] == '\0' || strcmp(intrinsics[i].method, method->name) == 0)) {
            const expansion call = {im, method, arguments, intrinsics[i].detail};

            return (may_replace_body(intrinsics[i].expand) || !method_has_il(method)) &&
                   intrinsics[i].expand(&call);
        }
    }
    return false;
}
