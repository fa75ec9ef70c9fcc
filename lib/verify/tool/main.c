/* clrverify: verifies assemblies. */

#include "base/diagnostic.h"
#include "base/file.h"
#include "base/options/long_options.h"
#include "base/platform/files.h"
#include "verify/verify.h"

static const char help[] =
    "Usage: clrverify [OPTION]... ASSEMBLY...\n"
    "Proves that each ASSEMBLY is type-safe, or says which methods are not, and why.\n"
    "\n"
    "  -r, --reference FILE  an assembly that ASSEMBLY refers to\n"
    "  -L, --search DIR      look for such assemblies in DIR\n"
    "  -h, --help            show this text\n"
    "      --version         show the version\n"
    "\n"
    "References come from -r, then -L, then ASSEMBLY's folder, then clrkit's corlib.dll.\n"
    "They are trusted, not verified. -r and -L may be repeated.\n"
    "Exit status: 0 verifiable, 1 not verifiable, 2 the call is wrong.\n"
    "\n"
    "Examples:\n"
    "  clrverify Game.exe\n"
    "  clrverify -L /usr/lib/mono/4.5 -r libs/Physics.dll Game.exe\n";

enum {
    OPTION_VERSION = 0x100,
};

static const struct option long_options[] = {
    {"help", no_argument, NULL, 'h'},
    {"reference", required_argument, NULL, 'r'},
    {"search", required_argument, NULL, 'L'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {NULL, 0, NULL, 0},
};

typedef struct {
    arena memory;
    diagnostic_sink sink;
    clr_error error;
    text_vector inputs;
    text_vector references;
    text_vector folders;
    const char *answer; /* The help or the version, if either is asked for. */
} job;

static clr_status parse_options(job *run, int argc, char **argv)
{
    const option_syntax syntax = {"clrverify", "-:r:L:h", long_options};

    for (int id = 0; id != OPTIONS_END;) {
        TRY(option_next(&syntax, argc, argv, &id, &run->error));
        if (id == 'h' || id == OPTION_VERSION) {
            run->answer = id == 'h' ? help : "clrverify " CLRKIT_VERSION "\n";
        } else if (id != OPTIONS_END) {
            text_vector *list = id == 'r'   ? &run->references
                                : id == 'L' ? &run->folders
                                            : &run->inputs;

            TRY(allocated(VECTOR_PUSH(&run->memory, list, optarg), &run->error));
        }
    }
    for (int i = optind; i < argc; i++) {
        TRY(allocated(VECTOR_PUSH(&run->memory, &run->inputs, argv[i]), &run->error));
    }
    if (run->answer == NULL && run->inputs.count == 0) {
        return clr_fail(&run->error, CLR_BAD_ARGUMENT,
                        "no assembly is given\n  fix: see clrverify --help");
    }
    return CLR_OK;
}

static void report(void *context, const verify_finding *finding)
{
    job *run = context;
    const diagnostic about = {
        .level = SEVERITY_ERROR, .file = finding->module->file->path, .code = finding->code};

    diagnose(&run->sink, about, "%s", finding->text);
}

/* Reports what stopped a file from being read. */
static clr_status blame(job *run, const char *path, clr_status status)
{
    if (status != CLR_OK) {
        diagnose_error(&run->sink, path, status == CLR_UNRESOLVED ? "VER1001" : "VER1002",
                       &run->error);
    }
    return status;
}

static clr_status verify_one(job *run, verifier *checker, cli_module *module)
{
    const uint32_t reported = run->sink.error_count;
    const clr_status status = verify_module(checker, module, &run->error);

    return run->sink.error_count == reported || status == CLR_NO_MEMORY
               ? blame(run, module->file->path, status)
               : status;
}

/* An assembly's other modules are part of it. */
static clr_status verify_assembly(job *run, verifier *checker, cli_module *assembly)
{
    const metadata *md = assembly->md;
    clr_status worst = verify_one(run, checker, assembly);

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_FILE); row++) {
        cli_module *module = NULL;

        if ((md_value(md, COL_FILE_Flags, row) & FILE_ATTR_NO_METADATA) == 0) {
            TRY(blame(run, assembly->file->path,
                      type_system_find_module(assembly, md_string(md, COL_FILE_Name, row), &module,
                                              &run->error)));

            const clr_status status = verify_one(run, checker, module);
            worst = status != CLR_OK ? status : worst;
        }
    }
    return worst;
}

static clr_status verify_input(job *run, type_system *system, const char *path)
{
    cli_module *assembly = NULL;
    verifier *checker = NULL;

    system->folders = run->folders;
    system->searches_folders_first = true;
    system->missing_assembly_fix = "name it with -r FILE, or its folder with -L DIR";
    TRY(blame(run, path, type_system_load(system, path, &assembly, &run->error)));
    for (size_t i = 0; i < run->references.count; i++) {
        const char *reference = run->references.items[i];
        cli_module *loaded = NULL;

        TRY(blame(run, reference, type_system_load(system, reference, &loaded, &run->error)));
    }
    TRY(blame(run, path, verify_load_core(assembly, &run->error)));
    TRY(blame(run, path,
              verifier_create(system, (verify_options){.report = report, .context = run}, &checker,
                              &run->error)));
    TRY(verify_assembly(run, checker, assembly));

    buffer verdict = buffer_create(&system->memory);
    buffer_format(&verdict, "%s: verifiable\n", path);
    TRY(blame(run, path, buffer_status(&verdict, &run->error)));

    const clr_status status = file_write_stdout(buffer_span(&verdict), &run->error);
    if (status != CLR_OK) {
        diagnose_error(&run->sink, NULL, NULL, &run->error);
    }
    return status;
}

/* A mistyped folder would otherwise change, unseen, which library the input is judged against. */
static bool has_folders(job *run)
{
    for (size_t i = 0; i < run->folders.count; i++) {
        const char *folder = run->folders.items[i];
        file_facts found;

        if (platform_path_facts(folder, &found) != 0 || found.kind != FILE_KIND_FOLDER) {
            blame(run, folder, clr_fail(&run->error, CLR_UNRESOLVED, "-L names no folder"));
            return false;
        }
    }
    return true;
}

static exit_status run_job(job *run, int argc, char **argv)
{
    clr_status status = parse_options(run, argc, argv);

    if (status == CLR_OK && run->answer != NULL) {
        status = file_write_stdout(span_of_text(run->answer), &run->error);
    }
    if (status != CLR_OK) {
        diagnose_error(&run->sink, NULL, NULL, &run->error);
        return exit_status_for(status);
    }

    const size_t count = run->answer == NULL && has_folders(run) ? run->inputs.count : 0;
    for (size_t i = 0; i < count; i++) {
        type_system system;

        type_system_init(&system, target_abi_of_host());
        verify_input(run, &system, run->inputs.items[i]);
        type_system_destroy(&system);
    }
    return run->sink.error_count == 0 ? EXIT_DONE : EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    job run = {.sink = diagnostic_printer("clrverify")};
    const exit_status status = run_job(&run, argc, argv);

    arena_destroy(&run.memory);
    return (int)status;
}
