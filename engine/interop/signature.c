#include "interop/signature.h"

#include "interop/struct_passing.h"

#include "base/platform/platform.h"
#include "metadata/attribute.h"
#include "types/describe.h"
#include "types/hierarchy.h"

enum {
    WORD_SIZE = 8,
    LARGEST_IN_REGISTERS = 2 * WORD_SIZE,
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

/* These structs stand for C's scalars. Some conventions, such as MIPS's, return a struct in memory
 * however small it is. */
static bool stands_for_scalar(const cli_type *type)
{
    static const char interop[] = "System.Runtime.InteropServices";

    return type_is_core(type, interop, "CLong") || type_is_core(type, interop, "CULong") ||
           type_is_core(type, interop, "NFloat");
}

static bool is_struct_by_value(const marshal_form *form)
{
    return form->type->storage == ELEMENT_VALUETYPE && form->kind != FORM_CONVERTED &&
           form->kind != FORM_OWNED_VALUE && !stands_for_scalar(form->type);
}

/* Returns how many registers a value would take on x86-64, or 0 if it always goes in memory. */
static uint32_t word_count(const marshal_form *form)
{
    return form->size > LARGEST_IN_REGISTERS || system_v_is_unaligned(&form->classes)
               ? 0
               : (form->size + WORD_SIZE - 1) / WORD_SIZE;
}

static ffi_type *word_type(const marshal_form *form, uint32_t word)
{
    return system_v_word_is_float(&form->classes, word) ? &ffi_type_double : &ffi_type_uint64;
}

/* libffi has no unions or packing. So a struct states its own size and alignment, and its elements
 * are whatever makes libffi classify it as the C compiler does. */
static clr_status describe_struct(arena *memory, const marshal_form *form, ffi_type **out,
                                  clr_error *error)
{
    static ffi_type *bytes[] = {&ffi_type_uint8, NULL};
    static ffi_type in_memory = {(size_t)2 * CLASSIFIED_SIZE, 1, FFI_TYPE_STRUCT, bytes};
    const uint32_t float_size = HOST_IS_X64 ? 0 : aapcs_float_size(&form->classes, form->size);
    const uint32_t count = HOST_IS_X64       ? word_count(form)
                           : float_size != 0 ? form->size / float_size
                                             : 0;
    ffi_type *type = ARENA_NEW(memory, ffi_type);
    ffi_type **elements = ARENA_ARRAY(memory, ffi_type *, count + 2);

    TRY(allocated(type != NULL && elements != NULL, error));
    elements[0] = HOST_IS_X64 ? &in_memory : &ffi_type_uint8;
    for (uint32_t i = 0; i < count; i++) {
        elements[i] = HOST_IS_X64                   ? word_type(form, i)
                      : float_size == sizeof(float) ? &ffi_type_float
                                                    : &ffi_type_double;
    }
    *type = (ffi_type){form->size, (uint16_t)form->alignment, FFI_TYPE_STRUCT, elements};
    *out = type;
    return CLR_OK;
}

static clr_status describe_form(arena *memory, const marshal_form *form, ffi_type **out,
                                clr_error *error)
{
    const element_type storage = form->type->storage;

    if (is_struct_by_value(form)) {
        return describe_struct(memory, form, out, error);
    }
    *out = storage == ELEMENT_VOID      ? &ffi_type_void
           : form->classes.singles != 0 ? &ffi_type_float
           : form->classes.doubles != 0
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
    const md_token impl_map = md_find(module->md, COL_IMPL_MAP_MemberForwarded, method->token);
    const uint32_t flags = md_value(module->md, COL_IMPL_MAP_MappingFlags, impl_map);
    const md_token attribute =
        md_find_attribute(module->md, method->parent->token, "System.Runtime.InteropServices",
                          "UnmanagedFunctionPointerAttribute");
    attribute_arguments arguments = {0};

    shared->is_wide = (flags & PINVOKE_CHAR_SET_MASK) == PINVOKE_CHAR_SET_UNICODE;
    out->saves_last_error = (flags & PINVOKE_LAST_ERROR) != 0;
    out->returns_status = impl_map != 0 && (method->impl_flags & METHOD_IMPL_PRESERVE_SIG) == 0;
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
            request.site = (marshal_site){method->parent->module,
                                          md_find(md, COL_FIELD_MARSHAL_Parent, parameter)};
        }
    }
    request.is_result = sequence == 0;

    const clr_status status = form_choose(memory, &request, out, error);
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
                           .is_outgoing = request->is_outgoing,
                           .abi = request->abi};

    if (request->method != NULL) {
        TRY(read_options(memory, request->method, &shared, out, error));
        out->returns_status &= request->is_outgoing && !request->is_raw && request->extra == NULL;
    }
    shared.is_raw |= request->module != NULL &&
                     md_find_attribute(request->module->assembly->md, make_token(TABLE_ASSEMBLY, 1),
                                       "System.Runtime.CompilerServices",
                                       "DisableRuntimeMarshallingAttribute") != 0;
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
        floats += system_v_word_is_float(&plan->parameters[i]->classes, 0);
    }
    return request->abi == ABI_HOST && request->extra == NULL && !plan->returns_status &&
           is_plain_form(plan->result) && floats <= FLOAT_REGISTERS &&
           plan->count - floats <= INTEGER_REGISTERS;
}

/* The x86-64 registers that the arguments so far have taken. */
typedef struct {
    uint32_t integers;
    uint32_t floats;
} register_use;

static register_use first_registers(const native_signature *plan)
{
    return (register_use){.integers = !plan->returns_status && is_struct_by_value(plan->result) &&
                                      word_count(plan->result) == 0};
}

/* Takes the registers for the next argument, and says whether it is passed as its two words. */
static bool is_split(const native_signature *plan, uint32_t index, register_use *used)
{
    const marshal_form *form = plan->parameters[index];
    register_use after = *used;

    for (uint32_t i = 0; i < word_count(form); i++) {
        ++*(system_v_word_is_float(&form->classes, i) ? &after.floats : &after.integers);
    }
    if (!plan->splits_structs || after.integers > INTEGER_REGISTERS ||
        after.floats > FLOAT_REGISTERS) {
        return false;
    }
    *used = after;
    return word_count(form) == 2;
}

void native_signature_spread(const native_signature *plan, void *const *values, void **out)
{
    register_use used = first_registers(plan);

    for (uint32_t i = 0; i < plan->count; i++) {
        *out++ = values[i];
        if (is_split(plan, i, &used)) {
            *out++ = (uint8_t *)values[i] + WORD_SIZE;
        }
    }
    if (plan->returns_status) {
        *out = values[plan->count];
    }
}

static clr_status describe_call(arena *memory, const signature_request *request,
                                native_signature *plan, clr_error *error)
{
    const ffi_abi abi = native_abi_for_ffi(request->abi);
    ffi_type **types = ARENA_ARRAY(memory, ffi_type *, 2 * (size_t)plan->count + 1);
    ffi_type *result = &ffi_type_sint32;
    register_use used = first_registers(plan);
    uint32_t count = 0;
    uint32_t fixed_count = 0;

    TRY(allocated(types != NULL, error));
    for (uint32_t i = 0; i < plan->count; i++) {
        if (is_split(plan, i, &used)) {
            types[count++] = word_type(plan->parameters[i], 0);
            types[count++] = word_type(plan->parameters[i], 1);
        } else {
            TRY(describe_form(memory, plan->parameters[i], &types[count++], error));
        }
        fixed_count =
            i < request->leading_pointers + request->form->fixed_count ? count : fixed_count;
    }
    if (!plan->returns_status) {
        TRY(describe_form(memory, plan->result, &result, error));
    } else if (plan->result->kind != FORM_VOID) {
        types[count++] = &ffi_type_pointer;
    }
    if ((request->extra != NULL
             ? ffi_prep_cif_var(&plan->interface, abi, fixed_count, count, result, types)
             : ffi_prep_cif(&plan->interface, abi, count, result, types)) != FFI_OK) {
        return clr_fail(error, CLR_UNSUPPORTED, "this processor has no such calling convention");
    }
    return CLR_OK;
}

clr_status native_signature_make(arena *memory, const signature_request *request,
                                 native_signature *out, clr_error *error)
{
    const uint32_t fixed_count = request->leading_pointers + request->form->fixed_count;
    const uint64_t count =
        fixed_count + (request->extra != NULL ? (uint64_t)request->extra->count : 0);
    if (count > NATIVE_PARAMETER_LIMIT) {
        return clr_fail(error, CLR_UNSUPPORTED, "a native call takes at most %d arguments",
                        NATIVE_PARAMETER_LIMIT);
    }

    *out = (native_signature){
        .count = (uint32_t)count,
        .splits_structs = HOST_IS_X64 && request->is_outgoing && request->abi == ABI_HOST,
        .parameters = ARENA_ARRAY(memory, const marshal_form *, (size_t)count)};
    TRY(allocated(out->parameters != NULL, error));
    TRY(choose_forms(memory, request, out, error));
    out->is_plain = is_plain(request, out);
    return describe_call(memory, request, out, error);
}
