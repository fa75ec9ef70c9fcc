/* Where P/Invokes look for their native libraries.
 *
 * DefaultDllImportSearchPaths may be put on a method, so an assembly's moves onto its P/Invokes. No
 * value means the same as having none, so the output does without it unless all who care agree. */
#include "behaviour/behaviour.h"
#include "behaviour/bodies.h"
#include "merge/input_types.h"
#include "merge/merge.h"
#include "metadata/describe.h"

#define INTEROP "System.Runtime.InteropServices"
#define SETTING_CLASS "DefaultDllImportSearchPathsAttribute"
#define SETTING INTEROP "." SETTING_CLASS

enum {
    PARAMETERS_WITH_ASSEMBLY = 3 /* NativeLibrary.Load(name, assembly, search path). */
};

/* A method that needs the assembly itself to have a value, or none. */
typedef struct {
    input_row method;
    const assembly_attribute *value;
} search_need;

static bool is_same_value(const assembly_attribute *a, const assembly_attribute *b)
{
    return a == NULL || b == NULL ? a == b : a->value == b->value;
}

/* Returns the P/Invoke of an ImplMap row, unless it has the attribute itself. */
static md_token plain_import(const link_input *input, uint32_t row)
{
    const md_token method = md_reference(input->md, COL_IMPL_MAP_MemberForwarded, row);

    return md_find_attribute(input->md, method, INTEROP, SETTING_CLASS) == 0 ? method : 0;
}

static bool is_null_search_path(linker *link, md_token type)
{
    arena scratch = {0};
    sig_type decoded;
    const bool is_match =
        link_worked(link, signature_decode_type(
                              &scratch,
                              builder_blob(&link->md, cell(link, COL_TYPE_SPEC_Signature, type)),
                              &decoded, NULL)) &&
        decoded.element == ELEMENT_GENERICINST && decoded.argument_count == 1 &&
        decoded.arguments[0].element == ELEMENT_VALUETYPE &&
        strcmp(cell_text(link, COL_TYPE_REF_Name, decoded.arguments[0].token),
               "DllImportSearchPath") == 0;

    arena_destroy(&scratch);
    return is_match;
}

/* Given null for the search path, NativeLibrary reads the attribute of the assembly. */
static bool loads_by_default(method_code *code)
{
    linker *link = code->link;
    bool makes_null = false;

    for (il_instruction instruction = {0}; next_instruction(code, &instruction);) {
        const md_token row = operand_row(code, &instruction);

        makes_null =
            makes_null || (instruction.opcode == IL_INITOBJ && is_null_search_path(link, row));
        if (makes_null && is_outside_member(link, row, INTEROP, "NativeLibrary", NULL) &&
            decode_signature(link, row).count >= PARAMETERS_WITH_ASSEMBLY) {
            return true;
        }
    }
    return false;
}

static bool sets_resolver(method_code *code)
{
    for (il_instruction instruction = {0}; next_instruction(code, &instruction);) {
        if (is_outside_member(code->link, operand_row(code, &instruction), INTEROP, "NativeLibrary",
                              "SetDllImportResolver")) {
            return true;
        }
    }
    return false;
}

static md_token find_method(linker *link, link_input *input, bool (*test)(method_code *code))
{
    method_code code = {.link = link, .input = input};

    while (next_method_code(&code)) {
        if (test(&code)) {
            end_method_code(&code);
            return code.method;
        }
    }
    return 0;
}

static search_need find_need(linker *link, link_input *input)
{
    search_need need = {{input, 0}, find_assembly_attribute(link, input->unit, SETTING)};

    for (uint32_t row = 1; need.value == NULL && need.method.token == 0 &&
                           row <= md_row_count(input->md, TABLE_IMPL_MAP);
         row++) {
        need.method.token = plain_import(input, row);
    }
    if (need.method.token == 0 && (input_refers_to(link, input, "NativeLibrary", "Load") ||
                                   input_refers_to(link, input, "NativeLibrary", "TryLoad"))) {
        need.method.token = find_method(link, input, loads_by_default);
    }
    return need;
}

static void move_onto_methods(linker *link, link_input *input, const assembly_attribute *value)
{
    for (uint32_t row = 1; row <= md_row_count(input->md, TABLE_IMPL_MAP); row++) {
        const md_token method = plain_import(input, row);

        if (method != 0 && is_origin(link, input, method)) {
            add_row(link, TABLE_CUSTOM_ATTRIBUTE, 0,
                    CELLS(merge_token(link, input, method), value->constructor, value->value));
        }
    }
}

static void settle_search_paths(linker *link)
{
    search_need chosen = {.value = find_assembly_attribute(link, 0, SETTING)};

    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const search_need need = find_need(link, link->managed_inputs.items[i]);

        if (need.method.token != 0 && chosen.method.token == 0) {
            chosen = need;
        } else if (need.method.token != 0 && !is_same_value(need.value, chosen.value)) {
            report_settings_clash(link, "DefaultDllImportSearchPaths",
                                  need.value != NULL ? need.method : chosen.method,
                                  need.value != NULL ? chosen.method : need.method);
            return;
        }
    }
    choose_assembly_attribute(link, SETTING, chosen.value);
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        link_input *input = link->managed_inputs.items[i];
        const assembly_attribute *own = find_assembly_attribute(link, input->unit, SETTING);

        if (own != NULL && !is_same_value(own, chosen.value)) {
            move_onto_methods(link, input, own);
        }
    }
}

/* An assembly has one resolver, and the runtime throws at an attempt to give it a second. */
static void check_resolvers(linker *link)
{
    input_row first = {0};

    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        link_input *input = link->managed_inputs.items[i];
        const md_token method =
            input_refers_to(link, input, "NativeLibrary", "SetDllImportResolver")
                ? find_method(link, input, sets_resolver)
                : 0;

        if (method != 0 && first.input == NULL) {
            first = (input_row){input, method};
        } else if (method != 0 && first.input->unit != input->unit) {
            link_error(
                link, input->name, LNK_SETTINGS_CLASH,
                "%s sets its assembly's DllImportResolver, as does %s in %s, and one assembly "
                "can have only one\n  fix: leave one of them out of the link, and ship it beside "
                "the output",
                token_description(link->memory, input->md, method),
                token_description(link->memory, first.input->md, first.token), first.input->name);
        }
    }
}

void settle_library_search(linker *link)
{
    settle_search_paths(link);
    check_resolvers(link);
}
