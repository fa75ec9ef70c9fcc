/* The classify pass: decides the output's kind, name, image type and machine, and which inputs are
 * parts of one assembly. */
#include <strings.h>

#include "base/path.h"
#include "names/symbols.h"
#include "passes/load.h"
#include "passes/passes.h"
#include "resources/satellites.h"

static bool has_extension(const char *path, const char *extension)
{
    return path != NULL && strcasecmp(path_extension(path), extension) == 0;
}

static link_input *first_with_entry_point(const linker *link)
{
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        if (link->managed_inputs.items[i]->entry_point != 0) {
            return link->managed_inputs.items[i];
        }
    }
    return NULL;
}

/* Without /DLL, a library is still what comes of a library, or of a name that ends in .dll. A .NET
 * program is a .dll too, so an entry point among the inputs makes a program. */
static output_kind choose_kind(const linker *link)
{
    const link_options *options = &link->options;
    const link_input *first = link->managed_inputs.items[0];

    if (options->is_relocatable) {
        return OUTPUT_OBJECT;
    }
    if (options->is_module) {
        return OUTPUT_MODULE;
    }
    if (options->is_dll || options->has_no_entry || link->managed_resources.stand_alone) {
        return OUTPUT_LIBRARY;
    }
    if (options->entry != NULL || first_with_entry_point(link) != NULL ||
        has_extension(options->output, ".exe")) {
        return OUTPUT_PROGRAM;
    }
    return first->kind == INPUT_ASSEMBLY || has_extension(options->output, ".dll") ? OUTPUT_LIBRARY
                                                                                   : OUTPUT_PROGRAM;
}

static void choose_name(linker *link)
{
    static const char *const extensions[] = {[OUTPUT_PROGRAM] = ".exe",
                                             [OUTPUT_LIBRARY] = ".dll",
                                             [OUTPUT_MODULE] = ".netmodule",
                                             [OUTPUT_OBJECT] = ".obj"};

    if (link->options.output != NULL) {
        link->output_path = link_output_path(link, link->options.output);
    } else {
        const char *first = link->inputs.items[0]->name;

        link->output_path = link_sibling_path(link, path_name(first), extensions[link->kind]);
    }
    link->assembly_name = link_sibling_path(link, path_name(link->output_path), "");
    if (link->assembly_name[0] == '\0') {
        link_error(link, link->output_path, LNK_FILE_UNAVAILABLE,
                   "the output needs a name before its extension");
    }
}

/* Objects, modules and the primary assembly make up unit 0. */
static void assign_units(linker *link)
{
    link_input *with_entry = link->kind == OUTPUT_PROGRAM ? first_with_entry_point(link) : NULL;
    link_input *first = with_entry != NULL && with_entry->kind == INPUT_ASSEMBLY
                            ? with_entry
                            : link->managed_inputs.items[0];

    link->primary = first->kind == INPUT_ASSEMBLY ? first : NULL;
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        link_input *input = link->managed_inputs.items[i];

        input->unit = input->kind == INPUT_ASSEMBLY && input != link->primary ? input->number : 0;
        for (size_t j = 0; j < input->assembly_names.count; j++) {
            const char *name = input->assembly_names.items[j];
            map_entry *entry = link_entry_any_case(link, &link->merge.merged_assemblies, name);
            const link_input *other = entry->pointer;

            if (other != NULL && other != input && other->unit != input->unit) {
                link_error(link, input->name, LNK_DEFINED_TWICE,
                           "the assembly %s is already among the inputs, as %s\n"
                           "  fix: name only the one that the program runs with",
                           name, other->name);
                link->is_stopped = true; /* Each of its types would clash too. */
            }
            entry->pointer = input;
        }
    }
}

/* Lowers the image type to what origin allows, or reports that /CLRIMAGETYPE asks for more. */
static void lower_type(linker *link, image_type type, const char *origin, const char *reason)
{
    const type_request request = link->options.type;
    const image_type wanted = request == REQUEST_IJW    ? IMAGE_IJW
                              : request == REQUEST_PURE ? IMAGE_PURE
                                                        : IMAGE_SAFE;

    if (request != REQUEST_NONE && type < wanted) {
        link_error(link, origin, LNK_BELOW_IMAGE_TYPE,
                   "it is %s, so it cannot be linked with /CLRIMAGETYPE:%s: %s\n"
                   "  fix: ask for /CLRIMAGETYPE:%s, or leave the switch out",
                   image_type_name(type), image_type_name(wanted), reason, image_type_name(type));
    }
    if (type < link->type) {
        link->type = type;
        link->type_origin = origin;
        link->type_reason = reason;
    }
}

/* Only the import table can bind an address, and only a mixed image may use that table. */
static void consider_imports(linker *link)
{
    hash_map libraries = {0};

    for (size_t i = 0; i < link->imports.count; i++) {
        const link_import *import = link->imports.items[i];
        const global_name *slot = find_global(link, import->slot->name);
        const bool needs_table = slot->is_needed && link->type != IMAGE_IJW;

        if (needs_table ||
            link_entry(link, &libraries, span_of_text(import->library))->number++ == 0) {
            lower_type(link, needs_table ? IMAGE_IJW : IMAGE_PURE, import->library,
                       link_format(link, "%s is imported from %s",
                                   needs_table ? slot->name : import->entry.symbol,
                                   import->entry.dll));
        }
    }
}

static void choose_type(linker *link)
{
    link->type = IMAGE_SAFE;
    for (size_t i = 0; i < link->inputs.count; i++) {
        const link_input *input = link->inputs.items[i];

        link_explain(link, "Input %s is %s%s%s", input->name, image_type_name(input->type),
                     input->type_reason != NULL ? ": " : "",
                     input->type_reason != NULL ? input->type_reason : "");
        lower_type(link, input->type, input->name, input->type_reason);
    }
    consider_imports(link);
    if (link->is_repeat) {
        lower_type(link, IMAGE_PURE, link->refuted_origin, link->refuted_reason);
    }
    if (link->exports.count != 0) {
        const link_export *first = &link->exports.items[0];

        lower_type(link, IMAGE_IJW, first->origin != NULL ? first->origin : "/EXPORT",
                   link_format(link, "it exports %s to native code", first->name));
    }
    if (link->options.type == REQUEST_IJW || link->options.type == REQUEST_PURE) {
        lower_type(link, link->options.type == REQUEST_IJW ? IMAGE_IJW : IMAGE_PURE,
                   "/CLRIMAGETYPE", "/CLRIMAGETYPE asked for it");
    }
    if (link->type == IMAGE_SAFE) {
        link_explain(link, "Image type SAFE: every input is SAFE");
    } else {
        link_explain(link, "Image type %s, set by %s: %s", image_type_name(link->type),
                     link->type_origin, link->type_reason);
    }
}

/* A P/Invoke names its function, so an import library binds only a mixed image to its machine. */
static void settle_machine(linker *link)
{
    const char *checked = NULL;

    for (size_t i = 0; i < link->imports.count; i++) {
        const link_import *import = link->imports.items[i];

        if ((link->type == IMAGE_IJW || link->machine != MACHINE_UNKNOWN) &&
            import->library != checked) {
            require_machine(link, (pe_machine)import->entry.machine, import->library);
            checked = import->library;
        }
    }
    if (link->type == IMAGE_IJW && link->machine == MACHINE_UNKNOWN) {
        link_warning(link, NULL, LNK_MACHINE_ASSUMED,
                     "no input and no /MACHINE gives the machine, so it is x64");
        link->machine = MACHINE_X64;
    }
    if (link->type == IMAGE_IJW && link->machine != MACHINE_X86 && link->machine != MACHINE_X64) {
        link_error(link, link->type_origin, LNK_MACHINE_CLASH,
                   "an IJW image can be for x86 or x64, but %s makes the link %s",
                   link->machine_origin, machine_name(link->machine));
    }
    if (link->options.type == REQUEST_SAFE_32BIT_PREFERRED &&
        (link_pointer_size(link) != 4 || link->kind != OUTPUT_PROGRAM)) {
        link_error(link, NULL, LNK_MACHINE_CLASH,
                   "/CLRIMAGETYPE:SAFE32BITPREFERRED is for programs that can run on x86");
    }
}

void classify_output(linker *link)
{
    link->kind = choose_kind(link);
    choose_name(link);
    assign_units(link);
    choose_type(link);
    settle_machine(link);
    settle_satellite_identity(link, link->managed_resources.stand_alone);
}
