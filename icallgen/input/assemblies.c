/* Opens the input and the assemblies that its structs may come from. */
#include "base/file.h"
#include "base/path.h"
#include "icallgen/input/corlib.h"
#include "icallgen/job.h"
#include "icallgen/model/c_text.h"

/* Follows CMake's MAKE_C_IDENTIFIER, so that both choose one name. */
static const char *default_name(job *run)
{
    const bool is_assembly = md_row_count(run->module->md, TABLE_ASSEMBLY) != 0;
    const char *name = run->module->name;
    const char *end = is_assembly ? name + strlen(name) : path_extension(name);
    buffer text = buffer_create(&run->memory);

    buffer_put_text(&text, name[0] >= '0' && name[0] <= '9' ? "_" : "");
    for (; name < end; name++) {
        buffer_put(&text, c_is_identifier_byte((uint8_t)*name) ? name : "_", 1);
    }
    return job_keep(run, &text);
}

static bool folder_has(job *run, const char *folder, const char *name)
{
    return file_exists(job_check(run, path_join(&run->memory, folder, name)));
}

/* Returns the engine's core library: one beside the input or in a -L folder, or else our own. */
static const char *find_corlib(job *run)
{
    const text_vector folders = run->options.folders;

    for (size_t i = 0; i <= folders.count; i++) {
        const char *folder = i == 0 ? job_check(run, path_folder(&run->memory, run->options.input))
                                    : folders.items[i - 1];

        if (folder_has(run, folder, "corlib.dll")) {
            return job_check(run, path_join(&run->memory, folder, "corlib.dll"));
        }
    }

    const char *installed = job_check(run, installed_corlib_path(&run->memory));
    return file_exists(installed) ? installed : NULL;
}

/* Such an assembly, as Mono's System.dll, is for the core library that lies beside it. */
static bool is_of_another_framework(job *run)
{
    const char *folder = job_check(run, path_folder(&run->memory, run->options.input));

    return assembly_name_is_framework(run->module->name) && folder_has(run, folder, "mscorlib.dll");
}

/* The engine binds every name of the framework to its own core library, so a struct that another
 * runtime's framework lays out would be refused when the assembly is loaded. */
static clr_status use_corlib_as_framework(job *run)
{
    const text_vector folders = run->options.folders;
    const char *path =
        run->system.core == NULL && job_needs_types(run) && !is_of_another_framework(run)
            ? find_corlib(run)
            : NULL;
    cli_module *corlib = NULL;

    if (path != NULL && !run->is_out_of_memory) {
        TRY(type_system_load(&run->system, path, &corlib, &run->error));
    }
    run->system.core_is_framework =
        run->system.core != NULL && strcmp(run->system.core->name, "corlib") == 0;
    if (!run->system.core_is_framework) {
        return CLR_OK;
    }
    run->system.folders = (text_vector){0};
    for (size_t i = 0; i < folders.count; i++) {
        const bool is_framework = folder_has(run, folders.items[i], "mscorlib.dll");

        TRY(allocated(is_framework ||
                          VECTOR_PUSH(&run->memory, &run->system.folders, folders.items[i]),
                      &run->error));
    }
    return CLR_OK;
}

/* Whether Mono corrupts a struct depends on the classes of its fields, and so on their bases. */
static clr_status add_mono_framework(job *run)
{
    run->system.folders = (text_vector){0};
    for (size_t i = 0; i < run->options.folders.count; i++) {
        TRY(allocated(
            VECTOR_PUSH(&run->memory, &run->system.folders, run->options.folders.items[i]),
            &run->error));
    }
    return allocated(VECTOR_PUSH(&run->memory, &run->system.folders, MONO_FRAMEWORK) &&
                         VECTOR_PUSH(&run->memory, &run->system.folders, MONO_FRAMEWORK "/Facades"),
                     &run->error);
}

static clr_status load_input(job *run)
{
    module_file *file = ARENA_NEW(&run->memory, module_file);
    search_memo *memo = ARENA_NEW(&run->memory, search_memo);

    TRY(allocated(file != NULL && memo != NULL, &run->error));
    TRY(module_open(&run->memory, run->options.input, file, &run->error));
    TRY(module_check(file, &run->error));
    memo->enclosing =
        ARENA_ARRAY(&run->memory, uint32_t, (size_t)md_row_count(&file->md, TABLE_TYPE_DEF) + 1);
    TRY(allocated(memo->enclosing != NULL, &run->error));
    file->md.memo = memo;
    return type_system_add(&run->system, file, &run->module, &run->error);
}

clr_status load_assemblies(job *run)
{
    const icallgen_options *options = &run->options;
    cli_module *reference = NULL;

    type_system_init(&run->system, abi_layout(options->abi));
    run->system.folders = options->folders;
    run->system.missing_assembly_fix = "name it with -r FILE, or its folder with -L DIR";
    TRY(load_input(run));
    for (size_t i = 0; i < options->references.count; i++) {
        TRY(type_system_load(&run->system, options->references.items[i], &reference, &run->error));
    }
    run->name = options->name != NULL ? options->name : default_name(run);
    return job_is_for_mono(run) ? add_mono_framework(run) : use_corlib_as_framework(run);
}
