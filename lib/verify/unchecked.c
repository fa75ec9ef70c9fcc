/* Recognises the framework's unchecked members, and Roslyn's inline-array helpers. */
#include "verify/unchecked.h"

#include "il/body.h"
#include "il/opcode.h"
#include "verify/contract.h"

static const char interop_services[] = "System.Runtime.InteropServices";
static const char helper_prefix[] = "InlineArray";

static const inline_array_helper helpers[] = {
    {"AsSpan", "CreateSpan", BOUND_LENGTH, false},
    {"AsReadOnlySpan", "CreateReadOnlySpan", BOUND_LENGTH, true},
    {"ElementRef", "Add", BOUND_INDEX, false},
    {"ElementRefReadOnly", "Add", BOUND_INDEX, true},
    {"FirstElementRef", NULL, BOUND_NONE, false},
    {"FirstElementRefReadOnly", NULL, BOUND_NONE, true},
};

static bool is_unsafe_class(const cli_type *type)
{
    return type->name[0] == 'U' && type_is_framework(type, COMPILER_SERVICES, "Unsafe");
}

static bool is_memory_marshal(const cli_type *type)
{
    return type->name[0] == 'M' && type_is_framework(type, interop_services, "MemoryMarshal");
}

bool method_is_create_span(const cli_method *method)
{
    return is_memory_marshal(method->parent) && method_is_static(method) &&
           (strcmp(method->name, "CreateSpan") == 0 ||
            strcmp(method->name, "CreateReadOnlySpan") == 0) &&
           method->signature->parameters.count == 2;
}

bool method_is_unchecked(const cli_method *method)
{
    static const char *const harmless[] = {
        "AreSame", "ByteOffset", "IsAddressGreaterThan", "IsAddressLessThan", "IsNullRef",
        "SizeOf",  "SkipInit",   "ToEnumerable",         "TryGetArray",       "TryGetString"};

    if (!is_unsafe_class(method->parent) && !is_memory_marshal(method->parent)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        if (strcmp(method->name, harmless[i]) == 0) {
            return false;
        }
    }
    return true;
}

/* Reads a helper's body an instruction at a time. */
typedef struct {
    cli_method *method;
    byte_span code;
    il_instruction latest;
    const cli_type *top; /* The type of the latest by-ref or result. */
} body_reader;

static bool reads(body_reader *reader, il_opcode opcode)
{
    return il_decode(reader->code, reader->latest.next, &reader->latest, NULL) == CLR_OK &&
           reader->latest.opcode == opcode;
}

/* Reads a call of the core library's unchecked method of that name, on the by-ref so far and then
 * on an int if takes_int says so. Its last type argument is subject. */
static bool reads_call(body_reader *reader, const char *name, const cli_type *subject,
                       bool takes_int)
{
    const generic_context context = method_context(reader->method);
    cli_module *module = reader->method->parent->module;
    cli_method *callee = NULL;

    if (!reads(reader, IL_CALL) ||
        resolve_method(module, reader->latest.token, &context, &callee, NULL) != CLR_OK ||
        method_load_signature(callee, NULL) != CLR_OK) {
        return false;
    }

    const type_list parameters = callee->signature->parameters;
    const bool matches = callee->parent->module == module->system->core &&
                         method_is_unchecked(callee) && strcmp(callee->name, name) == 0 &&
                         callee->arguments.count != 0 &&
                         callee->arguments.items[callee->arguments.count - 1] == subject &&
                         parameters.count == 1U + takes_int && parameters.items[0] == reader->top &&
                         (!takes_int || parameters.items[1]->kind == ELEMENT_I4);
    reader->top = callee->signature->result;
    return matches;
}

static bool has_helper_signature(cli_method *method, const inline_array_helper *helper)
{
    const member_access access = method->flags & ACCESS_MASK;

    /* A public one could be reached by reflection, with any length. */
    if (!method_is_static(method) || method_is_virtual(method) || method->arguments.count != 2 ||
        access > ACCESS_ASSEMBLY || method_load_signature(method, NULL) != CLR_OK) {
        return false;
    }

    const type_list parameters = method->signature->parameters;
    return method->signature->convention == CONVENTION_DEFAULT &&
           parameters.count == 1U + (helper->bound != BOUND_NONE) &&
           parameters.items[0]->kind == ELEMENT_BYREF &&
           parameters.items[0]->element == method->arguments.items[0] &&
           (parameters.count == 1 || parameters.items[1]->kind == ELEMENT_I4);
}

static bool has_helper_body(cli_method *method, const inline_array_helper *helper, arena *scratch)
{
    const cli_type *buffer_type = method->arguments.items[0];
    const cli_type *element = method->arguments.items[1];
    il_body body;

    if (il_method_body(scratch, method->parent->module->file, method->token, &body, NULL) !=
            CLR_OK ||
        body.clause_count != 0 || body.locals != 0 ||
        body.max_stack < 1 + (helper->last_call != NULL)) {
        return false;
    }

    body_reader reader = {
        .method = method, .code = body.code, .top = method->signature->parameters.items[0]};
    return reads(&reader, IL_LDARG_0) &&
           (!helper->is_read_only || reads_call(&reader, "AsRef", buffer_type, false)) &&
           reads_call(&reader, "As", element, false) &&
           (helper->last_call == NULL || (reads(&reader, IL_LDARG_1) &&
                                          reads_call(&reader, helper->last_call, element, true))) &&
           reads(&reader, IL_RET) && reader.latest.next == body.code.size &&
           reader.top == method->signature->result;
}

const inline_array_helper *inline_array_helper_of(cli_method *method)
{
    const inline_array_helper *found = NULL;
    cli_method *definition = method->definition;
    arena scratch = {0};

    if (method->arguments.count != 2 || method->parent->arguments.count != 0 ||
        strncmp(method->name, helper_prefix, sizeof helper_prefix - 1) != 0) {
        return NULL;
    }
    for (size_t i = 0; i < COUNT_OF(helpers); i++) {
        if (strcmp(method->name + sizeof helper_prefix - 1, helpers[i].name) == 0 &&
            has_helper_signature(definition, &helpers[i]) &&
            has_helper_body(definition, &helpers[i], &scratch)) {
            found = &helpers[i];
        }
    }
    arena_destroy(&scratch);
    return found;
}

clr_status inline_array_length(verifier *checker, cli_type *type, const cli_type *element,
                               uint32_t *out)
{
    uint32_t field_count = 0;
    bool holds_element = false;

    *out = 0;
    if (type->storage != ELEMENT_VALUETYPE || type_is_by_ref_like(checker, type)) {
        return CLR_OK;
    }
    for (uint32_t i = 0; i < type_field_count(type); i++) {
        cli_field *field = NULL;

        TRY(type_field_at(type, i, &field, &checker->error));
        if (!field_is_static(field)) {
            TRY(field_load_type(field, &checker->error));
            holds_element = field->type == element;
            field_count++;
        }
    }

    const metadata *md = type->module->md;
    if (field_count == 1 && holds_element) {
        *out = md_attribute_number(
            md, md_find_attribute(md, type->token, COMPILER_SERVICES, "InlineArrayAttribute"));
    }
    return CLR_OK;
}
