/* DisableRuntimeMarshalling has an assembly's calls to and from native code pass values as they lie
 * in memory. Without it, a bool takes four bytes, a char is converted, and strings, arrays and
 * references are allowed. Most signatures mean the same either way.
 *
 * The output does without the setting if it can, since MarshalAs on a parameter says the same of a
 * bool or a char. Nothing can say that of a struct's field, short of changing it for other users.
 */
#include "behaviour/behaviour.h"
#include "behaviour/bodies.h"
#include "merge/input_types.h"

#define SETTING COMPILER_SERVICES ".DisableRuntimeMarshallingAttribute"
#define INTEROP "System.Runtime.InteropServices"

enum {
    STRUCT_DEPTH_LIMIT = 64,
    NATIVE_U1 = 0x04,
    NATIVE_U2 = 0x06,
};

/* How much the setting matters to a type, in rising order. */
typedef enum {
    PASSING_UNSEEN,
    PASSING_SAME,
    PASSING_SAYABLE, /* A bool or a char. */
    PASSING_DIFFERENT,
    PASSING_MANAGED, /* It cannot be passed at all under the setting. */
} passing;

typedef struct {
    linker *link;
    hash_map structs;   /* From an input's number and a TypeDef to its passing. */
    hash_map delegates; /* The same keys, of the delegates that native code is known to be given. */
    bool converts_delegates; /* Some code asks Marshal to, so any delegate may be. */
    bool is_disabled;        /* For the input in hand. */
    input_row needs_setting;
    input_row needs_marshalling;
    VECTOR(input_row) sayable;
} marshalling_survey;

static map_entry *type_entry(linker *link, hash_map *map, input_row type)
{
    const uint32_t key[] = {type.input->number, type.token};

    return link_entry(link, map, span_of(key, sizeof key));
}

static passing judge_type(marshalling_survey *survey, link_input *input, const sig_type *type,
                          uint32_t depth);

static passing judge_fields(marshalling_survey *survey, input_row type, uint32_t depth)
{
    const metadata *md = type.input->md;
    const row_list fields = md_list(md, COL_TYPE_DEF_FieldList, type.token);
    const bool is_unicode = (md_value(md, COL_TYPE_DEF_Flags, type.token) &
                             TYPE_ATTR_STRING_FORMAT_MASK) == TYPE_ATTR_UNICODE;
    passing worst = PASSING_SAME;

    for (uint32_t i = 0; i < fields.count; i++) {
        const md_token field = md_list_at(md, fields, i);
        const uint32_t flags = md_value(md, COL_FIELD_Flags, field);
        signature decoded;

        if ((flags & FIELD_ATTR_STATIC) != 0 ||
            !link_worked(survey->link, signature_decode(survey->link->memory,
                                                        md_signature(md, field), &decoded, NULL)) ||
            (is_unicode && decoded.result.element == ELEMENT_CHAR &&
             (flags & FIELD_ATTR_HAS_MARSHAL) == 0)) {
            continue;
        }
        const passing own = judge_type(survey, type.input, &decoded.result, depth + 1);

        worst = MAX_OF(worst, own == PASSING_SAYABLE ? PASSING_DIFFERENT : own);
    }
    return worst;
}

/* Its fields cannot be seen. Nearly all of the framework's value types that reach native code are
 * enums or plain numbers; anyone else's may hold anything. */
static passing judge_outside_struct(const metadata *md, md_token type)
{
    static const char *const converted[] = {"DateTime", "DateTimeOffset", "Decimal",
                                            "Color",    "HandleRef",      "ArrayWithOffset"};

    while (md_enclosing_type(md, type) != 0) {
        type = md_enclosing_type(md, type);
    }
    const type_name name = md_type_name(md, type);

    for (size_t i = 0; i < COUNT_OF(converted); i++) {
        if (strcmp(name.name, converted[i]) == 0) {
            return PASSING_DIFFERENT;
        }
    }
    return text_starts_with(name.name_space, "System") ||
                   text_starts_with(name.name_space, "Microsoft.Win32")
               ? PASSING_SAME
               : PASSING_DIFFERENT;
}

static passing judge_struct(marshalling_survey *survey, link_input *input, md_token token,
                            uint32_t depth)
{
    linker *link = survey->link;
    const input_row type = input_resolve_type(link, input, token);

    if (type.input == NULL) {
        return judge_outside_struct(input->md, token);
    }
    if (type_entry(link, &survey->structs, type)->number == PASSING_UNSEEN) {
        type_entry(link, &survey->structs, type)->number = PASSING_DIFFERENT;
        const passing result =
            depth < STRUCT_DEPTH_LIMIT ? judge_fields(survey, type, depth) : PASSING_DIFFERENT;

        type_entry(link, &survey->structs, type)->number = result;
    }
    return (passing)type_entry(link, &survey->structs, type)->number;
}

static passing judge_type(marshalling_survey *survey, link_input *input, const sig_type *type,
                          uint32_t depth)
{
    passing worst = PASSING_SAME;

    type = sig_unmodified(type);
    switch (type->element) {
    case ELEMENT_BOOLEAN:
    case ELEMENT_CHAR:
        return PASSING_SAYABLE;
    case ELEMENT_VALUETYPE:
        return judge_struct(survey, input, type->token, depth);
    case ELEMENT_GENERICINST:
        for (uint32_t i = 0; i <= type->argument_count; i++) {
            const passing own =
                judge_type(survey, input, i == 0 ? type->inner : &type->arguments[i - 1], depth);

            worst = MAX_OF(worst, own == PASSING_SAYABLE ? PASSING_DIFFERENT : own);
        }
        return worst;
    case ELEMENT_STRING:
    case ELEMENT_CLASS:
    case ELEMENT_OBJECT:
    case ELEMENT_BYREF:
    case ELEMENT_ARRAY:
    case ELEMENT_SZARRAY:
    case ELEMENT_TYPEDBYREF:
        return PASSING_MANAGED;
    default:
        return PASSING_SAME;
    }
}

/* Place 0 is the result. */
static const sig_type *type_at(const signature *method, uint32_t place)
{
    return sig_unmodified(place == 0 ? &method->result : &method->items[place - 1]);
}

/* row is a MethodDef, or the StandAloneSig of a call through a pointer. */
static passing judge_signature(marshalling_survey *survey, link_input *input, md_token row)
{
    const metadata *md = input->md;
    passing worst = PASSING_SAME;
    signature method;

    if (!link_worked(survey->link, signature_decode_method(survey->link->memory,
                                                           md_signature(md, row), &method, NULL))) {
        return PASSING_SAME;
    }
    for (uint32_t place = 0; place <= method.count; place++) {
        const md_token parameter =
            token_table(row) == TABLE_METHOD_DEF ? md_parameter(md, row, place) : 0;
        const bool is_described =
            (md_value(md, COL_PARAM_Flags, parameter) & PARAM_ATTR_HAS_MARSHAL) != 0;
        const passing own = judge_type(survey, input, type_at(&method, place), 0);

        /* The setting has the runtime ignore a MarshalAs that is already there. */
        worst = MAX_OF(worst, own == PASSING_SAYABLE && is_described ? PASSING_DIFFERENT : own);
    }
    return method.convention == CONVENTION_VARARG ? PASSING_MANAGED : worst;
}

static void note_need(marshalling_survey *survey, input_row method, passing kind)
{
    input_row *need = survey->is_disabled ? &survey->needs_setting : &survey->needs_marshalling;

    if (survey->is_disabled && kind == PASSING_SAYABLE) {
        LINK_PUSH(survey->link, &survey->sayable, method);
    } else if (kind != PASSING_SAME && need->input == NULL) {
        *need = method;
    }
}

/* For a signature that has no Param rows that the runtime reads. */
static passing without_parameters(passing kind)
{
    return kind == PASSING_SAYABLE ? PASSING_DIFFERENT : kind;
}

static void note_delegate(void *context, link_input *input, md_token token)
{
    marshalling_survey *survey = context;
    const input_row type = input_resolve_type(survey->link, input, token);

    if (type.input != NULL) {
        type_entry(survey->link, &survey->delegates, type)->number = 1;
    }
}

static void find_passed_delegates(marshalling_survey *survey, link_input *input)
{
    survey->converts_delegates =
        survey->converts_delegates ||
        input_refers_to(survey->link, input, "Marshal", "GetFunctionPointerForDelegate") ||
        input_refers_to(survey->link, input, "Marshal", "GetDelegateForFunctionPointer");
    for (uint32_t row = 1; row <= md_row_count(input->md, TABLE_IMPL_MAP); row++) {
        input_visit_types(input, md_reference(input->md, COL_IMPL_MAP_MemberForwarded, row),
                          note_delegate, survey);
    }
}

static void survey_delegate(marshalling_survey *survey, input_row invoke)
{
    const metadata *md = invoke.input->md;
    const md_token type = md_parent(md, invoke.token);

    if (!md_type_is(md, md_reference(md, COL_TYPE_DEF_Extends, type), "System",
                    "MulticastDelegate") ||
        md_generic_parameter_count(md, type) != 0) {
        return;
    }
    const bool is_passed =
        type_entry(survey->link, &survey->delegates, (input_row){invoke.input, type})->number !=
            0 ||
        md_find_attribute(md, type, INTEROP, "UnmanagedFunctionPointerAttribute") != 0;
    const passing kind = is_passed || survey->converts_delegates
                             ? judge_signature(survey, invoke.input, invoke.token)
                             : PASSING_SAME;

    /* One that could not be marshalled, as things stood, is an ordinary delegate. */
    if (!(survey->is_disabled && kind == PASSING_MANAGED)) {
        note_need(survey, invoke, kind);
    }
}

static void survey_pointer_calls(marshalling_survey *survey, link_input *input)
{
    for (uint32_t row = 1; row <= md_row_count(input->md, TABLE_STAND_ALONE_SIG); row++) {
        const md_token site = make_token(TABLE_STAND_ALONE_SIG, row);
        const byte_span blob = md_signature(input->md, site);
        const uint32_t convention =
            blob.size == 0 ? CONVENTION_DEFAULT : blob.bytes[0] & SIGNATURE_CONVENTION_MASK;
        const bool is_native = (convention >= CONVENTION_C && convention <= CONVENTION_FASTCALL) ||
                               convention == CONVENTION_UNMANAGED;

        if (is_native && input->merged[TABLE_STAND_ALONE_SIG][row] != 0) {
            note_need(survey, (input_row){input, site},
                      without_parameters(judge_signature(survey, input, site)));
        }
    }
}

static void survey_input(marshalling_survey *survey, link_input *input)
{
    const metadata *md = input->md;

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_IMPL_MAP); row++) {
        const md_token method = md_reference(md, COL_IMPL_MAP_MemberForwarded, row);
        const bool does_more =
            (md_value(md, COL_IMPL_MAP_MappingFlags, row) & PINVOKE_LAST_ERROR) != 0 ||
            (md_value(md, COL_METHOD_DEF_ImplFlags, method) & METHOD_IMPL_PRESERVE_SIG) == 0 ||
            md_find_attribute(md, method, INTEROP, "LCIDConversionAttribute") != 0;

        note_need(survey, (input_row){input, method},
                  does_more ? PASSING_MANAGED : judge_signature(survey, input, method));
    }
    for (uint32_t row = 1; row <= md_row_count(md, TABLE_METHOD_DEF); row++) {
        const input_row method = {input, make_token(TABLE_METHOD_DEF, row)};

        if (input_row_has(input, method.token, ROLE_UNMANAGED_CALLERS_ONLY)) {
            note_need(survey, method,
                      without_parameters(judge_signature(survey, input, method.token)));
        } else if (strcmp(md_name(md, method.token), "Invoke") == 0) {
            survey_delegate(survey, method);
        } else if (method_is_forward_reference(md, method.token)) {
            note_need(survey, method,
                      PASSING_MANAGED); /* The linker's P/Invokes keep the last error. */
        }
    }
    survey_pointer_calls(survey, input);
}

/* A message names the method that makes a call through a pointer, and not the call's signature. */
static input_row method_behind(linker *link, input_row row)
{
    const md_token merged = row.input->merged[token_table(row.token)][token_row(row.token)];
    method_code code = {.link = link, .input = row.input};

    while (token_table(row.token) == TABLE_STAND_ALONE_SIG && next_method_code(&code)) {
        for (uint32_t i = 0; i < code.piece->relocation_count; i++) {
            const relocation *fix = &code.piece->relocations[i];

            row.token = fix->is_token && fix->token == merged ? code.method : row.token;
        }
    }
    end_method_code(&code);
    return row;
}

static void say_on_parameters(linker *link, input_row method)
{
    const metadata *md = method.input->md;
    const md_token merged = method.input->merged[TABLE_METHOD_DEF][token_row(method.token)];
    const signature decoded = decode_signature(link, merged);

    for (uint32_t place = 0;
         place <= decoded.count && row_info(link, merged)->input == method.input; place++) {
        const element_type element = type_at(&decoded, place)->element;
        const uint8_t native_type = element == ELEMENT_BOOLEAN ? NATIVE_U1 : NATIVE_U2;
        md_token parameter =
            method.input->merged[TABLE_PARAM][token_row(md_parameter(md, method.token, place))];

        if (element != ELEMENT_BOOLEAN && element != ELEMENT_CHAR) {
            continue;
        }
        parameter =
            parameter != 0 ? parameter : add_row(link, TABLE_PARAM, merged, CELLS(0, place));
        builder_set(&link->md, COL_PARAM_Flags, parameter,
                    cell(link, COL_PARAM_Flags, parameter) | PARAM_ATTR_HAS_MARSHAL);
        add_row(link, TABLE_FIELD_MARSHAL, 0,
                CELLS(parameter, builder_add_blob(&link->md, span_of(&native_type, 1))));
    }
}

void settle_marshalling(linker *link)
{
    marshalling_survey survey = {.link = link};
    const assembly_attribute *any = NULL;
    bool is_on_all = true;

    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const assembly_attribute *own =
            find_assembly_attribute(link, link->managed_inputs.items[i]->unit, SETTING);

        any = any != NULL ? any : own;
        is_on_all = is_on_all && own != NULL;
    }
    if (any == NULL || is_on_all) {
        return;
    }
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        find_passed_delegates(&survey, link->managed_inputs.items[i]);
    }
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        link_input *input = link->managed_inputs.items[i];

        survey.is_disabled = find_assembly_attribute(link, input->unit, SETTING) != NULL;
        survey_input(&survey, input);
    }
    if (survey.needs_setting.input != NULL && survey.needs_marshalling.input != NULL) {
        report_settings_clash(link, "DisableRuntimeMarshalling",
                              method_behind(link, survey.needs_setting),
                              method_behind(link, survey.needs_marshalling));
        return;
    }
    const bool is_kept =
        survey.needs_setting.input != NULL || (survey.needs_marshalling.input == NULL &&
                                               find_assembly_attribute(link, 0, SETTING) != NULL);

    choose_assembly_attribute(link, SETTING, is_kept ? any : NULL);
    for (size_t i = 0; i < survey.sayable.count && !is_kept; i++) {
        say_on_parameters(link, survey.sayable.items[i]);
    }
}
