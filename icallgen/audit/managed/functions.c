/* The shapes of the functions that managed code expects: internal calls, imports and callbacks. */
#include "icallgen/audit/managed/shapes.h"
#include "icallgen/model/declaration.h"
#include "metadata/attribute.h"
#include "metadata/describe.h"
#include "types/describe.h"
#include "types/member.h"
#include "types/resolve.h"

enum {
    CHAR_SET_UNICODE = 3, /* System.Runtime.InteropServices.CharSet. */
    CHAR_SET_AUTO = 4,
};

static managed_view view_for_imports_of(const cli_module *module)
{
    const metadata *md = module->assembly->md;

    return md_find_attribute(md, make_token(TABLE_ASSEMBLY, 1), COMPILER_SERVICES,
                             "DisableRuntimeMarshallingAttribute") != 0
               ? AS_STORED
               : AS_MARSHALLED;
}

/* number is one of System.Runtime.InteropServices.CallingConvention; the default is Winapi. */
static call_style style_of(const audit *run, uint32_t number)
{
    const call_style style = number == PINVOKE_CDECL >> 8      ? CALL_CDECL
                             : number == PINVOKE_THISCALL >> 8 ? CALL_THISCALL
                             : number == PINVOKE_FASTCALL >> 8 ? CALL_FASTCALL
                                                               : CALL_STDCALL;

    return run->abi == ABI_WIN32 ? style : CALL_CDECL;
}

/* Fills in function from a method whose signature is loaded. */
static void add_signature(audit *run, const cli_method *method, marshalling rules, shape *function)
{
    const metadata *md = method->parent->module->md;
    const cli_signature *declared = method->signature;

    for (uint32_t i = 0; i < declared->parameters.count; i++) {
        const md_token row = md_parameter(md, method->token, i + 1);

        rules.how = marshal_as_read(md, row);
        const shape *type = managed_shape(run, declared->parameters.items[i], rules);
        AUDIT_PUSH(run, &function->members, (shape_member){.name = md_name(md, row), .type = type});
    }
    rules.how = marshal_as_read(md, md_parameter(md, method->token, 0));
    function->target = managed_shape(run, declared->result, rules);
    function->is_variadic = declared->convention == CONVENTION_VARARG;
}

/* Reads UnmanagedFunctionPointer. */
static void read_callback_attribute(audit *run, const cli_type *type, marshalling *rules,
                                    shape *function)
{
    const metadata *md = type->module->md;
    const md_token row = md_find_attribute(md, type->token, "System.Runtime.InteropServices",
                                           "UnmanagedFunctionPointerAttribute");
    attribute_arguments arguments = {0};

    function->style = style_of(run, row != 0 ? md_attribute_number(md, row) : 0);
    if (row == 0 || attribute_decode(&run->memory, md, row, NULL, &arguments, NULL) != CLR_OK) {
        return;
    }
    for (uint32_t i = 0; i < arguments.named_count; i++) {
        const uint64_t value = arguments.named[i].value.bits;

        if (span_equal(arguments.named[i].name, span_of_text("CharSet"))) {
            rules->is_unicode =
                value == CHAR_SET_UNICODE || (value == CHAR_SET_AUTO && abi_is_windows(run->abi));
        }
    }
}

static void add_pointer_signature(audit *run, const cli_signature *target, shape *function)
{
    const marshalling rules = {.view = view_for_imports_of(run->module)};

    /* The numbers of a signature's conventions are one less than those of CallingConvention. */
    function->style = style_of(run, (uint32_t)target->convention + 1);
    function->has_unknown_style = target->convention == CONVENTION_UNMANAGED;
    function->target = managed_shape(run, target->result, rules);
    for (uint32_t i = 0; i < target->parameters.count; i++) {
        const shape *type = managed_shape(run, target->parameters.items[i], rules);

        AUDIT_PUSH(run, &function->members, (shape_member){.name = "", .type = type});
    }
}

const shape *managed_callback(audit *run, cli_type *type)
{
    map_entry *entry = audit_entry(run, &run->managed_shapes, span_of(&type, sizeof type));
    cli_method *invoke = NULL;

    if (entry->pointer != NULL) {
        return entry->pointer;
    }

    shape *function =
        audit_shape(run, (shape){.kind = SHAPE_FUNCTION, .name = type_description(type)});
    entry->pointer = function;
    if (type->kind == ELEMENT_FNPTR) {
        add_pointer_signature(run, type->target, function);
    } else if (type_find_method(type, "Invoke", -1, &invoke, &run->error) != CLR_OK ||
               method_load_signature(invoke, &run->error) != CLR_OK) {
        *function = *managed_unloadable(run, function->name);
    } else {
        marshalling rules = {.view = view_for_imports_of(type->module)};

        read_callback_attribute(run, type, &rules, function);
        add_signature(run, invoke, rules, function);
    }
    return function;
}

/* The import within a LibraryImport takes only numbers and pointers. The method around it tells
 * which of those are text, single variables, bools and callbacks. */
static const shape *refine(audit *run, const shape *passed, cli_type *declared)
{
    shape *refined = audit_shape(run, *passed);
    const bool points = passed->kind == SHAPE_POINTER && passed->target != NULL;

    if (passed->kind == SHAPE_RECORD || passed->kind == SHAPE_UNKNOWN) {
        return passed;
    }
    refined->name = type_description(declared);
    if (declared->kind == ELEMENT_BOOLEAN || declared->kind == ELEMENT_CHAR) {
        refined->use = declared->kind == ELEMENT_BOOLEAN ? USE_BOOL : USE_CHARACTER;
    } else if (declared->kind == ELEMENT_STRING && points &&
               passed->target->kind == SHAPE_INTEGER) {
        refined->use = USE_STRING;
    } else if ((declared->kind == ELEMENT_BYREF || type_is_array(declared)) && points &&
               passed->target->kind != SHAPE_VOID) {
        refined->use = declared->kind == ELEMENT_BYREF ? USE_SINGLE : USE_PLAIN;
        refined->target = refine(run, passed->target, declared->element);
    } else if (declared->kind == ELEMENT_CLASS && passed->use == USE_ADDRESS) {
        const shape *marshalled =
            managed_shape(run, declared, (marshalling){.view = AS_MARSHALLED});

        return marshalled->kind == SHAPE_POINTER && marshalled->target->kind == SHAPE_FUNCTION
                   ? marshalled
                   : refined;
    }
    return refined;
}

static void refine_function(audit *run, const cli_method *declared, shape *function)
{
    const type_list parameters = declared->signature->parameters;

    for (uint32_t i = 0; parameters.count == function->members.count && i < parameters.count; i++) {
        shape_member *parameter = &function->members.items[i];

        parameter->type = refine(run, parameter->type, parameters.items[i]);
        parameter->name =
            md_name(run->module->md, md_parameter(run->module->md, declared->token, i + 1));
    }
    function->target = refine(run, function->target, declared->signature->result);
}

static void add_import(audit *run, const cli_method *method, shape *function)
{
    const metadata *md = run->module->md;
    const uint32_t flags = md_value(md, COL_IMPL_MAP_MappingFlags,
                                    md_find(md, COL_IMPL_MAP_MemberForwarded, method->token));
    const uint32_t char_set = flags & PINVOKE_CHAR_SET_MASK;
    const marshalling rules = {.view = view_for_imports_of(run->module),
                               .is_unicode =
                                   char_set == PINVOKE_CHAR_SET_UNICODE ||
                                   (char_set == PINVOKE_CHAR_SET_AUTO && abi_is_windows(run->abi))};

    function->style = style_of(run, (flags & PINVOKE_CONVENTION_MASK) >> 8);
    function->has_unknown_style =
        md_find_attribute(md, method->token, "System.Runtime.InteropServices",
                          "UnmanagedCallConvAttribute") != 0;
    add_signature(run, method, rules, function);

    /* Without PreserveSig, the function returns an HRESULT, and its result through a pointer. */
    if ((method->impl_flags & METHOD_IMPL_PRESERVE_SIG) == 0) {
        if (function->target->kind != SHAPE_VOID) {
            const shape *out =
                managed_pointer(run, audit_format(run, "out %s", function->target->name),
                                USE_SINGLE, function->target);

            AUDIT_PUSH(run, &function->members, (shape_member){.name = "the result", .type = out});
        }
        function->target = managed_integer(run, "HRESULT", USE_PLAIN, sizeof(int32_t));
    }
}

/* A class or an array is an object whatever its assembly is, so that need not be at hand. */
static const shape *stored_shape(audit *run, const cli_method *method, const sig_type *declared)
{
    const generic_context context = method_context(method);
    const sig_type *type = sig_unmodified(declared);
    const sig_type *held = type->element == ELEMENT_BYREF ? sig_unmodified(type->inner) : type;
    const element_type element =
        held->element == ELEMENT_GENERICINST ? held->inner->element : held->element;
    buffer name = buffer_create(&run->memory);
    cli_type *resolved = NULL;

    if (resolve_sig_type(run->module, type, &context, &resolved, &run->error) == CLR_OK) {
        return managed_shape(run, resolved, (marshalling){.view = AS_STORED});
    }
    describe_sig_type(&name, run->module->md, type, method->token);
    if (element != ELEMENT_CLASS && element != ELEMENT_SZARRAY && element != ELEMENT_ARRAY) {
        return managed_unloadable(run, buffer_text(&name));
    }

    const shape *object =
        managed_pointer(run, buffer_text(&name),
                        element == ELEMENT_CLASS ? USE_ANY_OBJECT : USE_ARRAY_OBJECT, NULL);
    return held == type ? object : managed_pointer(run, object->name, USE_SINGLE, object);
}

static void add_internal_call(audit *run, const cli_method *method, const signature *decoded,
                              shape *function)
{
    const metadata *md = run->module->md;

    if (decoded->has_this) {
        const shape *self = managed_shape(run, method->parent, (marshalling){.view = AS_STORED});

        self = method->parent->is_value
                   ? managed_pointer(run, audit_format(run, "ref %s", self->name), USE_SINGLE, self)
                   : self;
        AUDIT_PUSH(run, &function->members, (shape_member){.name = "this", .type = self});
    }
    for (uint32_t i = 0; i < decoded->count; i++) {
        const shape *type = stored_shape(run, method, &decoded->items[i]);

        AUDIT_PUSH(run, &function->members,
                   (shape_member){.name = md_name(md, md_parameter(md, method->token, i + 1)),
                                  .type = type});
    }
    function->target = stored_shape(run, method, &decoded->result);
}

static const char *declaration_of(audit *run, md_token method)
{
    buffer text = buffer_create(&run->memory);
    signature decoded;

    if (signature_decode_method(&run->memory, md_signature(run->module->md, method), &decoded,
                                NULL) == CLR_OK) {
        put_method_declaration(&text, run->module->md, method, &decoded);
    }
    return buffer_text(&text);
}

const shape *managed_function(audit *run, const managed_method *method, const char **declaration)
{
    shape *function = audit_shape(run, (shape){.kind = SHAPE_FUNCTION, .name = method->name});
    cli_method *resolved = NULL;
    cli_method *declared = NULL;
    signature decoded;

    *declaration = declaration_of(run, method->declared);
    if (resolve_method(run->module, method->token, NULL, &resolved, &run->error) != CLR_OK ||
        signature_decode_method(&run->memory, md_signature(run->module->md, method->token),
                                &decoded, &run->error) != CLR_OK) {
        return managed_unloadable(run, method->name);
    }
    if (method->key != NULL) {
        add_internal_call(run, resolved, &decoded, function);
        return function;
    }
    if (method_load_signature(resolved, &run->error) != CLR_OK) {
        return managed_unloadable(run, method->name);
    }
    add_import(run, resolved, function);
    if (method->declared != method->token &&
        resolve_method(run->module, method->declared, NULL, &declared, NULL) == CLR_OK &&
        method_load_signature(declared, NULL) == CLR_OK) {
        refine_function(run, declared, function);
    }
    return function;
}
