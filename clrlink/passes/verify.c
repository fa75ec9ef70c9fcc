/* The verify pass: checks the claim of a SAFE assembly, on the very bytes that will be written.
 *
 * Only a broken rule lowers the image type. What cannot be found, and what is called in an assembly
 * that is not SAFE, get warnings: the output itself may be sound. */
#include "verify/verify.h"

#include "base/path.h"
#include "merge/rows.h"
#include "passes/passes.h"
#include "types/describe.h"

enum {
    WARNINGS_SHOWN = 10 /* Of each kind; but every missing assembly is named. */
};

typedef struct {
    linker *link;
    type_system system;
    cli_module *output;
    hash_map callees; /* From another module to the first of its methods that is called. */
    const char **origins[TABLE_COUNT]; /* By row of the output, once a finding needs them. */
    uint32_t failure_count;
    uint32_t unresolved_count;
} verification;

static bool demands_safe(const linker *link)
{
    return link->options.type != REQUEST_NONE;
}

static const char **list_origins(linker *link, table_id table)
{
    const char **origins =
        LINK_ARRAY(link, const char *, builder_row_count(&link->arranged, table) + 1U);

    for (uint32_t row = 1; row <= builder_row_count(&link->md, table); row++) {
        const md_token merged = make_token(table, row);

        if (row_info(link, merged)->stand_in == 0) {
            origins[token_row(token_map_get(&link->tokens, merged))] = row_origin(link, merged);
        }
    }
    return origins;
}

/* Returns the input that the TypeDef or MethodDef at fault comes from. */
static const char *origin_of(verification *state, const verify_finding *finding)
{
    const table_id table = token_table(finding->token);

    if (finding->module != state->output) {
        return state->link->output_path;
    }
    if (state->origins[table] == NULL) {
        state->origins[table] = list_origins(state->link, table);
    }

    const char *origin = state->origins[table][token_row(finding->token)];
    return origin != NULL ? origin : state->link->output_path;
}

static void warn_of_unresolved(linker *link, const char *origin, const char *text)
{
    link_warning(link, origin, LNK_REFERENCE_NOT_FOUND, "not all could be verified: %s%s", text,
                 strstr(text, "fix:") != NULL ? ""
                                              : "\n  fix: name the assemblies that it was compiled "
                                                "against, with /REFERENCE or /LIBPATH");
}

static const char *stand_in_note(const verification *state)
{
    return state->system.core_is_framework
               ? "\n  note: clrkit's corlib stood for the framework; /LIBPATH can name another"
               : "";
}

static void fall_to_pure(verification *state, const char *origin, const char *text)
{
    linker *link = state->link;
    const bool is_first = link->refuted_reason == NULL;

    link_warning(link, origin, LNK_NOT_VERIFIABLE,
                 "the image is PURE, since this is not verifiable: %s%s%s", text,
                 is_first ? stand_in_note(state) : "",
                 is_first ? "\n  fix: if that is meant, say /CLRIMAGETYPE:PURE" : "");
    if (is_first) {
        link->refuted_origin = origin;
        link->refuted_reason = link_format(link, "%s", text);
        link_explain(link, "Image type PURE, set by %s: %s", origin, text);
    }
}

/* Where corlib stands for the framework, all that it lacks has one cause and one fix. */
static uint32_t unresolved_shown(const verification *state)
{
    return state->system.core_is_framework ? 1 : WARNINGS_SHOWN;
}

static void report_finding(void *context, const verify_finding *finding)
{
    verification *state = context;

    if (finding->rule == RULE_UNRESOLVED) {
        if (state->system.missing == MISSING_ASSEMBLY ||
            state->unresolved_count++ < unresolved_shown(state)) {
            warn_of_unresolved(state->link, origin_of(state, finding), finding->text);
        }
    } else if (demands_safe(state->link)) {
        link_error(state->link, origin_of(state, finding), LNK_BELOW_IMAGE_TYPE,
                   "it is not verifiable, so it cannot be linked with /CLRIMAGETYPE:SAFE: %s%s\n"
                   "  fix: ask for /CLRIMAGETYPE:PURE, or leave the switch out",
                   finding->text, stand_in_note(state));
    } else if (state->failure_count++ < WARNINGS_SHOWN) {
        fall_to_pure(state, origin_of(state, finding), finding->text);
    }
}

static bool note_call(void *context, cli_method *method)
{
    verification *state = context;
    const cli_module *module = method->parent->module;
    const cli_module *assembly = module == NULL ? NULL : module->assembly;

    if (assembly != NULL && module != state->output && assembly != state->system.core &&
        !assembly_name_is_framework(assembly->name)) {
        map_entry *entry =
            link_entry(state->link, &state->callees, span_of(&module, sizeof module));

        entry->pointer = entry->pointer != NULL ? entry->pointer : method;
    }
    return true;
}

/* Returns why another module is not SAFE, or NULL. */
static const char *find_flaw(verification *state, cli_module *module)
{
    linker *link = state->link;
    link_input *input = NULL;
    verifier *checker = NULL;

    if (image_is_mixed(module->file)) {
        return "it holds native code";
    }
    if (input_read(link->memory, module->file->path, module->file->content, &input, &link->error) !=
        CLR_OK) {
        return link->error.message;
    }
    if (input->type != IMAGE_SAFE) {
        return input->type_reason;
    }
    return verifier_create(&state->system, (verify_options){0}, &checker, &link->error) == CLR_OK &&
                   verify_module(checker, module, &link->error) == CLR_BAD_INPUT
               ? link->error.message
               : NULL;
}

static void check_callees(verification *state)
{
    for (size_t i = 0; i < state->callees.entries.count; i++) {
        cli_method *method = state->callees.entries.items[i].pointer;
        cli_module *module = method->parent->module;
        const char *flaw = find_flaw(state, module);

        if (flaw != NULL) {
            link_warning(state->link, state->link->output_path, LNK_CALLS_UNSAFE_ASSEMBLY,
                         "it is SAFE, but calls %s in %s, which is not: %s",
                         method_description(method), module->file->path, flaw);
        }
    }
}

static void load_references(verification *state)
{
    linker *link = state->link;
    const sourced_list *folders = &link->options.library_folders;
    hash_map seen = {0};

    for (size_t i = 0; i < folders->count; i++) {
        const char *found = link_find_folder(link, link_output_path(link, folders->items[i].text));

        if (found != NULL) {
            LINK_PUSH(link, &state->system.folders, found);
        }
    }
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const link_input *input = link->managed_inputs.items[i];
        const char *folder = link_checked(link, path_folder(link->memory, input->name));

        if (link_entry(link, &seen, span_of_text(folder))->number++ == 0) {
            LINK_PUSH(link, &state->system.folders, folder);
        }
    }
    for (size_t i = 0; i < link->references.count; i++) {
        const char *path = link->references.items[i];
        cli_module *module = NULL;

        link_succeeded(link, type_system_load(&state->system, path, &module, &link->error), path,
                       LNK_BAD_INPUT);
    }
}

static clr_status verify_image(verification *state)
{
    linker *link = state->link;
    const verify_options options = {
        .report = report_finding, .may_call = note_call, .context = state};
    module_file *file = LINK_NEW(link, module_file);
    verifier *checker = NULL;

    TRY(module_read(link->memory, link->output_path, link->output, file, &link->error));
    TRY(module_check(file, &link->error));
    TRY(type_system_add(&state->system, file, &state->output, &link->error));
    load_references(state);
    if (link_has_failed(link)) {
        return CLR_OK;
    }

    const clr_status core_status = verify_load_core(state->output, &link->error);
    if (core_status != CLR_OK) {
        warn_of_unresolved(link, NULL, link->error.message);
        return core_status == CLR_NO_MEMORY ? core_status : CLR_OK;
    }
    TRY(verifier_create(&state->system, options, &checker, &link->error));

    const clr_status status = verify_module(checker, state->output, &link->error);
    return status == CLR_BAD_INPUT || status == CLR_UNRESOLVED ? CLR_OK : status;
}

static void report_rest(linker *link, uint32_t code, uint32_t count, uint32_t shown,
                        const char *what)
{
    if (count > shown) {
        link_warning(link, link->output_path, code, "%u more %s; clrverify lists them all",
                     count - shown, what);
    }
}

void verify_output(linker *link)
{
    if (link->type != IMAGE_SAFE || !link_is_assembly(link) ||
        link->managed_resources.stand_alone) {
        return;
    }

    verification state = {.link = link};
    type_system_init(&state.system, target_abi_of_host());
    state.system.missing_assembly_fix = "name it with /REFERENCE, or its folder with /LIBPATH";
    link_succeeded(link, verify_image(&state), link->output_path, LNK_BAD_INPUT);
    if (!link_has_failed(link) && state.failure_count == 0) {
        check_callees(&state);
    }
    report_rest(link, LNK_REFERENCE_NOT_FOUND, state.unresolved_count, unresolved_shown(&state),
                "types or members cannot be found");
    report_rest(link, LNK_NOT_VERIFIABLE, state.failure_count, WARNINGS_SHOWN,
                "methods or types are not verifiable");
    type_system_destroy(&state.system);
}
