/* The managed functions that C++/CLI code calls to destroy native objects while an exception
 * passes, and to construct and destroy arrays of them.
 *
 * Each has overloads for 32 and 64 bits and for each calling convention of its function pointers,
 * so the bodies follow the signature that the object declares. */
#include "crt/crt.h"

typedef enum {
    HELPER_NONE,
    HELPER_CALL, /* (function, arguments...) */
    HELPER_CONSTRUCT_ARRAY,
    HELPER_DESTROY_ARRAY,
} helper_kind;

/* The parameters of the array helpers. One that constructs has the destructor after the last. */
enum {
    ARRAY_START,
    ARRAY_ITEM_SIZE,
    ARRAY_COUNT,
    ARRAY_FUNCTION,
    CALL_ARGUMENT_LIMIT = 4, /* Those of an array's destruction. */
};

static helper_kind kind_of(const char *link_name)
{
    static const struct {
        const char *prefix;
        helper_kind kind;
    } known[] = {
        {"?___CxxCallUnwindDtor@@", HELPER_CALL},       {"?___CxxCallUnwindDelDtor@@", HELPER_CALL},
        {"?___CxxCallUnwindStdDelDtor@@", HELPER_CALL}, {"?___CxxCallUnwindVecDtor@@", HELPER_CALL},
        {"?__ehvec_ctor@@", HELPER_CONSTRUCT_ARRAY},    {"??_L@$$F", HELPER_CONSTRUCT_ARRAY},
        {"?__ehvec_dtor@@", HELPER_DESTROY_ARRAY},      {"??_M@$$F", HELPER_DESTROY_ARRAY},
    };

    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (text_starts_with(link_name, known[i].prefix)) {
            return known[i].kind;
        }
    }
    return HELPER_NONE;
}

/* Returns how a pointer or an integer is passed, or ELEMENT_VOID for any other type. */
static element_type passed_as(const sig_type *type)
{
    const element_type element = sig_unmodified(type)->element;

    if (element == ELEMENT_PTR || element == ELEMENT_FNPTR) {
        return ELEMENT_I;
    }
    return (element >= ELEMENT_I4 && element <= ELEMENT_U8) || element == ELEMENT_I ||
                   element == ELEMENT_U
               ? element
               : ELEMENT_VOID;
}

static bool is_simple_procedure(const signature *method, uint32_t count)
{
    bool is_simple = method->count == count && !method->has_this &&
                     sig_unmodified(&method->result)->element == ELEMENT_VOID;

    for (uint32_t i = 0; is_simple && i < count; i++) {
        is_simple = passed_as(&method->items[i]) != ELEMENT_VOID;
    }
    return is_simple;
}

static bool points_to_procedure(const sig_type *type, uint32_t count)
{
    type = sig_unmodified(type);
    return type->element == ELEMENT_FNPTR && is_simple_procedure(type->method, count);
}

bool can_supply_unwinder(linker *link, const char *link_name, md_token declaration)
{
    const helper_kind kind = kind_of(link_name);

    if (kind == HELPER_NONE || member_is_field(link, declaration)) {
        return false;
    }

    const signature method = decode_signature(link, declaration);
    if (kind == HELPER_CALL) {
        return method.count >= 2 && method.count - 1 <= CALL_ARGUMENT_LIMIT &&
               is_simple_procedure(&method, method.count) &&
               points_to_procedure(&method.items[0], method.count - 1);
    }
    return is_simple_procedure(&method,
                               ARRAY_FUNCTION + (kind == HELPER_CONSTRUCT_ARRAY ? 2U : 1U)) &&
           points_to_procedure(&method.items[ARRAY_FUNCTION], 1) &&
           points_to_procedure(&method.items[method.count - 1], 1);
}

/* Calls the function that a parameter points to, with the arguments on the stack. */
static void emit_call_through(il_writer *writer, uint32_t parameter)
{
    linker *link = writer->link;
    const signature own = decode_signature(link, writer->method);
    const signature *called = sig_unmodified(&own.items[parameter])->method;
    buffer blob = buffer_create(link->memory);

    buffer_put_u8(&blob, (uint8_t)called->convention);
    buffer_put_u8(&blob, (uint8_t)called->count);
    buffer_put_u8(&blob, ELEMENT_VOID);
    for (uint32_t i = 0; i < called->count; i++) {
        buffer_put_u8(&blob, (uint8_t)passed_as(&called->items[i]));
    }

    const uint32_t index = builder_add_blob(&link->md, link_bytes(link, &blob));
    emit_with(writer, IL_LDARG, parameter);
    emit_with(writer, IL_CALLI, shared_row(link, TABLE_STAND_ALONE_SIG, CELLS(index)));
}

static void emit_size_argument(il_writer *writer, uint32_t parameter)
{
    emit_with(writer, IL_LDARG, parameter);
    emit(writer, IL_CONV_U);
}

/* The one local is the number of items that are alive. This calls a function for the next one. */
static void emit_item_call(il_writer *writer, uint32_t function)
{
    emit_with(writer, IL_LDARG, ARRAY_START);
    emit(writer, IL_LDLOC_0);
    emit_size_argument(writer, ARRAY_ITEM_SIZE);
    emit(writer, IL_MUL);
    emit(writer, IL_ADD);
    emit_call_through(writer, function);
}

static void emit_step(il_writer *writer, il_opcode direction)
{
    emit(writer, IL_LDLOC_0);
    emit(writer, IL_LDC_I4_1);
    emit(writer, direction);
    emit(writer, IL_STLOC_0);
}

static void emit_construction(il_writer *writer)
{
    const size_t loop = writer->body.size;

    emit(writer, IL_LDLOC_0);
    emit_size_argument(writer, ARRAY_COUNT);

    const size_t finished = emit_branch(writer, IL_BEQ);
    emit_item_call(writer, ARRAY_FUNCTION);
    emit_step(writer, IL_ADD);
    emit_branch_back(writer, IL_BR, loop);
    emit_land(writer, finished);
}

static void emit_destruction(il_writer *writer, uint32_t destructor)
{
    const size_t loop = writer->body.size;

    emit(writer, IL_LDLOC_0);

    const size_t finished = emit_branch(writer, IL_BRFALSE);
    emit_step(writer, IL_SUB);
    emit_item_call(writer, destructor);
    emit_branch_back(writer, IL_BR, loop);
    emit_land(writer, finished);
}

/* Whichever loop an exception ends, the items that are still alive are destroyed, last first. */
static void emit_array_helper(linker *link, helper_kind kind, md_token method)
{
    const uint32_t destructor = ARRAY_FUNCTION + (kind == HELPER_CONSTRUCT_ARRAY ? 1U : 0U);
    il_writer writer = emit_begin(link, method, make_signature(link, "lu"), 3);

    if (kind == HELPER_CONSTRUCT_ARRAY) {
        emit_construction(&writer);
    } else {
        emit_size_argument(&writer, ARRAY_COUNT);
        emit(&writer, IL_STLOC_0);
        emit_destruction(&writer, destructor);
    }

    const size_t finished = emit_branch(&writer, IL_LEAVE);
    const size_t handler = writer.body.size;
    emit_destruction(&writer, destructor);
    emit(&writer, IL_ENDFINALLY);
    emit_land(&writer, finished);
    emit_end_after_fault(&writer, handler);
}

bool supply_unwinder(linker *link, const char *link_name, md_token method)
{
    const helper_kind kind = kind_of(link_name);

    if (kind == HELPER_CALL) {
        const uint32_t count = decode_signature(link, method).count;
        il_writer writer = emit_begin(link, method, 0, count);

        for (uint32_t i = 1; i < count; i++) {
            emit_with(&writer, IL_LDARG, i);
        }
        emit_call_through(&writer, 0);
        emit_end(&writer);
    } else if (kind != HELPER_NONE) {
        emit_array_helper(link, kind, method);
    }
    return kind != HELPER_NONE;
}

const char *wrapped_runtime_function(const char *link_name)
{
    static const char *const names[] = {
        "__CxxExceptionFilter",    "__CxxRegisterExceptionObject", "__CxxUnregisterExceptionObject",
        "__CxxQueryExceptionSize", "__CxxDetectRethrow",
    };

    for (size_t i = 0; text_starts_with(link_name, "?_") && i < COUNT_OF(names); i++) {
        if (text_starts_with(link_name + 2, names[i]) &&
            text_starts_with(link_name + 2 + strlen(names[i]), "@@")) {
            return names[i];
        }
    }
    return NULL;
}
