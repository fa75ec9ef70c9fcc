#include "interop/signature.h"

#include "metadata/attribute.h"
#include "types/describe.h"
#include "types/hierarchy.h"

enum {
    LARGEST_IN_REGISTERS = 16,
    LARGEST_CLASSIFIED = 64, /* No convention looks inside a larger struct. */
    INTEGER_REGISTERS = 6,
    FLOAT_REGISTERS = 8,
    CHAR_SET_UNICODE = 3, /* System.Runtime.InteropServices.CharSet. */
};

ffi_abi native_abi_for_ffi(native_abi abi)
{
#if defined(__x86_64__)
    return abi == ABI_MICROSOFT_X64 ? FFI_WIN64 : FFI_DEFAULT_ABI;
#else
    return abi == ABI_MICROSOFT_X64 ? FFI_FIRST_ABI : FFI_DEFAULT_ABI;
#endif
}

static ffi_type *integer_type(uint32_t size, bool is_signed)
{
    static ffi_type *const types[][2] = {{&ffi_type_uint8, &ffi_type_sint8},
                                         {&ffi_type_uint16, &ffi_type_sint16},
                                         {&ffi_type_uint32, &ffi_type_sint32},
                                         {&ffi_type_uint64, &ffi_type_sint64}};

    return types[__builtin_ctz(size)][is_signed];
}

static bool holds_floats(const marshal_form *form, uint32_t offset, uint32_t size)
{
    const uint64_t bytes = ((UINT64_C(1) << size) - 1) << offset;

    return offset % size == 0 && (form->float_bytes & bytes) != 0 &&
           (form->integer_bytes & bytes) == 0;
}

/* libffi has no unions, so a struct is described as units of its alignment. In a packed one, a
 * float spans several. */
static clr_status describe_struct(arena *memory, const marshal_form *form, ffi_type **out,
                                  clr_error *error)
{
    const uint32_t unit = MIN_OF(form->alignment, 8U);
    const uint32_t count = form->size > LARGEST_CLASSIFIED ? 1 : (form->size + unit - 1) / unit;
    ffi_type *type = ARENA_NEW(memory, ffi_type);
    ffi_type **units = ARENA_ARRAY(memory, ffi_type *, count + 1);

    TRY(allocated(type != NULL && units != NULL, error));
    if (form->has_unaligned_field && form->size <= LARGEST_IN_REGISTERS) {
        return clr_fail(error, CLR_UNSUPPORTED,
                        "%s has an unaligned field, so pass it by reference",
                        type_description(form->type));
    }
    for (uint32_t i = 0, offset = 0; offset < count * unit; offset += (uint32_t)units[i++]->size) {
        units[i] = !holds_floats(form, offset, MAX_OF(unit, 4U)) ? integer_type(unit, false)
                   : unit == 8                                   ? &ffi_type_double
                                                                 : &ffi_type_float;
    }
    *type = (ffi_type){form->size, (uint16_t)form->alignment, FFI_TYPE_STRUCT, units};
    *out = type;
    return CLR_OK;
}

static clr_status describe_form(arena *memory, const marshal_form *form, ffi_type **out,
                                clr_error *error)
{
    const element_type storage = form->type->storage;

    if (storage == ELEMENT_VALUETYPE && form->kind != FORM_HANDLE_REF) {
        return describe_struct(memory, form, out, error);
    }
    *out = storage == ELEMENT_VOID ? &ffi_type_void
           : storage == ELEMENT_R4 ? &ffi_type_float
           : storage == ELEMENT_R8
               ? &ffi_type_double
               : integer_type(form->size, storage == ELEMENT_I1 || storage == ELEMENT_I2 ||
                                              storage == ELEMENT_I4);
    return CLR_OK;
}

static bool is_named(const attribute_named_value *named, const char *name)
{
    return span_equal(named->name, span_of_text(name)) && !named->value.type.is_array &&
           named->value.type.kind <= VALUE_ENUM;
}

/* A P/Invoke has flags, and a delegate type may have an attribute. */
static clr_status read_options(arena *memory, const cli_method *method, form_request *shared,
                               native_signature *out, clr_error *error)
{
    const cli_module *module = method->parent->module;
    const md_token import = md_find(module->md, COL_IMPL_MAP_MemberForwarded, method->token);
    const uint32_t flags = md_value(module->md, COL_IMPL_MAP_MappingFlags, import);
    const md_token attribute =
        md_find_attribute(module->md, method->parent->token, "System.Runtime.InteropServices",
                          "UnmanagedFunctionPointerAttribute");
    attribute_arguments arguments = {0};

    shared->is_wide = (flags & PINVOKE_CHAR_SET_MASK) == PINVOKE_CHAR_SET_UNICODE;
    out->saves_last_error = (flags & PINVOKE_LAST_ERROR) != 0;
    shared->is_raw |= md_find_attribute(module->assembly->md, make_token(TABLE_ASSEMBLY, 1),
                                        "System.Runtime.CompilerServices",
                                        "DisableRuntimeMarshallingAttribute") != 0;
    if (attribute != 0) {
        TRY(attribute_decode(memory, module->md, attribute, NULL, &arguments, error));
    }
    for (uint32_t i = 0; i < arguments.named_count; i++) {
        const attribute_named_value *named = &arguments.named[i];

        shared->is_wide |= is_named(named, "CharSet") && named->value.bits == CHAR_SET_UNICODE;
        out->saves_last_error |= is_named(named, "SetLastError") && named->value.bits != 0;
    }
    return CLR_OK;
}

/* sequence counts parameters from 1; 0 is the result. */
static clr_status declared_form(arena *memory, const cli_method *method, uint32_t sequence,
                                form_request request, const marshal_form **out, clr_error *error)
{
    if (method != NULL) {
        const metadata *md = method->parent->module->md;
        const md_token parameter = md_parameter(md, method->token, sequence);

        request.flags = (uint16_t)md_value(md, COL_PARAM_Flags, parameter);
        if (parameter != 0) {
            request.descriptor = md_blob(md, COL_FIELD_MARSHAL_NativeType,
                                         md_find(md, COL_FIELD_MARSHAL_Parent, parameter));
        }
    }

    const clr_status status = form_for_parameter(memory, &request, out, error);
    if (status != CLR_OK) {
        error_prefix(error, sequence == 0 ? "the result" : "parameter %u", sequence);
    }
    return status;
}

/* C promotes the extra arguments of a variadic call. */
static cli_type *promoted(cli_type *type)
{
    if (type->storage == ELEMENT_R4) {
        return type_simple(type->system, ELEMENT_R8);
    }
    return type->storage >= ELEMENT_BOOLEAN && type->storage <= ELEMENT_U2
               ? type_simple(type->system, ELEMENT_I4)
               : type;
}

static clr_status choose_forms(arena *memory, const signature_request *request,
                               native_signature *out, clr_error *error)
{
    const cli_signature *form = request->form;
    form_request shared = {.type = form->result,
                           .is_raw = request->is_raw,
                           .is_managed = request->is_managed,
                           .abi = request->abi};

    if (request->method != NULL) {
        TRY(read_options(memory, request->method, &shared, out, error));
    }
    TRY(declared_form(memory, request->method, 0, shared, &out->result, error));
    if (out->result->kind > FORM_OBJECT ||
        (out->result->kind == FORM_BY_REF && out->result->element->kind != FORM_SAME)) {
        return clr_fail(error, CLR_UNSUPPORTED, "%s cannot be returned",
                        type_description(form->result));
    }
    for (uint32_t i = 0; i < out->count; i++) {
        const uint32_t position = i - request->leading_pointers;
        const bool is_declared = position < form->fixed_count;

        shared.type = type_simple(form->result->system, ELEMENT_I);
        if (is_declared) {
            shared.type = form->parameters.items[position];
        } else if (i >= request->leading_pointers && request->extra != NULL) {
            shared.type = promoted(request->extra->items[position - form->fixed_count].type);
        }
        TRY(declared_form(memory, is_declared ? request->method : NULL, position + 1, shared,
                          &out->parameters[i], error));
    }
    return CLR_OK;
}

static bool is_plain_form(const marshal_form *form)
{
    return form->type->storage != ELEMENT_VALUETYPE &&
           (form->kind <= FORM_SAME ||
            (form->kind == FORM_BY_REF && form->element->kind == FORM_SAME));
}

static bool is_plain(const signature_request *request, const native_signature *plan)
{
    uint32_t floats = 0;

    for (uint32_t i = 0; i < plan->count; i++) {
        if (!is_plain_form(plan->parameters[i])) {
            return false;
        }
        floats += plan->parameters[i]->float_bytes != 0;
    }
    return request->abi == ABI_HOST && request->extra == NULL && is_plain_form(plan->result) &&
           floats <= FLOAT_REGISTERS && plan->count - floats <= INTEGER_REGISTERS;
}

clr_status native_signature_make(arena *memory, const signature_request *request,
                                 native_signature *out, clr_error *error)
{
    const uint32_t fixed_count = request->leading_pointers + request->form->fixed_count;
    const uint64_t count =
        fixed_count + (request->extra != NULL ? (uint64_t)request->extra->count : 0);
    const ffi_abi abi = native_abi_for_ffi(request->abi);
    ffi_type *result = NULL;

    if (count > NATIVE_PARAMETER_LIMIT) {
        return clr_fail(error, CLR_UNSUPPORTED, "a native call takes at most %d arguments",
                        NATIVE_PARAMETER_LIMIT);
    }

    ffi_type **types = ARENA_ARRAY(memory, ffi_type *, (size_t)count);
    *out =
        (native_signature){.count = (uint32_t)count,
                           .parameters = ARENA_ARRAY(memory, const marshal_form *, (size_t)count)};
    TRY(allocated(types != NULL && out->parameters != NULL, error));
    TRY(choose_forms(memory, request, out, error));
    TRY(describe_form(memory, out->result, &result, error));
    for (uint32_t i = 0; i < out->count; i++) {
        TRY(describe_form(memory, out->parameters[i], &types[i], error));
    }
    out->is_plain = is_plain(request, out);
    if ((request->extra != NULL
             ? ffi_prep_cif_var(&out->interface, abi, fixed_count, out->count, result, types)
             : ffi_prep_cif(&out->interface, abi, out->count, result, types)) != FFI_OK) {
        return clr_fail(error, CLR_UNSUPPORTED, "this processor has no such calling convention");
    }
    return CLR_OK;
}
