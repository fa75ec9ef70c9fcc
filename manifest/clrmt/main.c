/* clrmt: merges, checks and embeds side-by-side manifests, in place of mt.exe. */
#include "base/file.h"
#include "base/switches.h"
#include "manifest/clrmt/output.h"
#include "manifest/manifest.h"

/* mt.exe's own status does not fit a POSIX one; CMake takes this in its place. */
enum {
    EXIT_UPDATED = 0xBB
};

typedef struct {
    arena memory;
    diagnostic_sink sink;
    mt_options options;
    manifest *result;
    bool changed;
} job;

static void trace(job *run, const char *file, const char *action)
{
    if (run->options.verbose) {
        diagnose(&run->sink, (diagnostic){.level = SEVERITY_NOTE, .file = file}, "%s", action);
    }
}

/* Reads every input, even after a failure, so that one run reports them all. */
static void read_inputs(job *run)
{
    const mt_options *options = &run->options;

    if (options->check_duplicates) {
        manifest_check_inputs(run->result, INPUT_CHECK_NO_REPEATS);
    } else if (options->validate) {
        manifest_check_inputs(run->result, INPUT_CHECK_AS_WINDOWS);
    }
    if (options->input_resource.path != NULL) {
        trace(run, options->input_resource.path, "merging the manifest resource");
        manifest_merge_resource(run->result, options->input_resource.path,
                                options->input_resource.id);
    }
    if (options->assembly != NULL) {
        trace(run, options->assembly, "describing the assembly");
        manifest_add_assembly(run->result, options->assembly, !options->no_dependency);
    }
    for (size_t i = 0; i < options->manifests.count; i++) {
        trace(run, options->manifests.items[i], "merging the manifest");
        manifest_merge_file(run->result, options->manifests.items[i]);
    }
}

static void edit(job *run)
{
    if (run->options.identity != NULL) {
        manifest_set_identity(run->result, run->options.identity, "-identity");
    }
    if (run->options.update_hashes) {
        trace(run, run->options.hash_folder, "hashing the listed files");
        manifest_update_hashes(run->result, run->options.hash_folder, run->options.holders);
    }
}

static void validate(job *run)
{
    trace(run, NULL, "validating the result");
    manifest_validate(run->result);
    if (run->options.output_resource.path != NULL) {
        manifest_check_image(run->result, run->options.output_resource.path);
    } else if (run->options.validate && run->options.input_resource.path != NULL) {
        manifest_check_image(run->result, run->options.input_resource.path);
    }
    if (run->options.validate) {
        manifest_expect_identity(run->result);
    }
}

static void check_files(job *run)
{
    if (run->options.hash_check_folder != NULL) {
        trace(run, run->options.hash_check_folder, "checking the listed files' hashes");
        manifest_check_hashes(run->result, run->options.hash_check_folder, run->options.holders);
    }
    if (run->options.resolve_folder != NULL) {
        trace(run, run->options.resolve_folder, "looking for the dependencies");
        manifest_resolve(run->result, run->options.resolve_folder);
    }
}

static void write_result(job *run)
{
    const manifest_form form = run->options.canonicalize ? MANIFEST_CANONICAL : MANIFEST_INDENTED;
    byte_span text = {0};

    if (manifest_write(run->result, form, &text) == CLR_OK) {
        write_outputs(&run->memory, &run->options, text, &run->sink, &run->changed);
    }
}

/* A pass fails by reporting an error, and no later one then runs. */
static void (*const passes[])(job *run) = {read_inputs, edit, validate, check_files, write_result};

static int fail(job *run, const clr_error *error, exit_status status)
{
    diagnose_error(&run->sink, NULL, NULL, error);
    return (int)status;
}

static int show(job *run, const char *text)
{
    clr_error error;

    if (allocated(text != NULL, &error) != CLR_OK ||
        file_write_stdout(span_of_text(text), &error) != CLR_OK) {
        return fail(run, &error, EXIT_BAD_INPUT);
    }
    return EXIT_DONE;
}

static int run_job(job *run, size_t count, const char *const *given)
{
    text_vector arguments = {0};
    clr_error error;

    if (arguments_expand(&run->memory, count, given, &arguments, &error) != CLR_OK) {
        return fail(run, &error, exit_status_for(error.status));
    }
    if (options_parse(&run->memory, &arguments, &run->options, &error) != CLR_OK) {
        return fail(run, &error, error.status == CLR_NO_MEMORY ? EXIT_BAD_INPUT : EXIT_BAD_CALL);
    }
    if (run->options.help || run->options.version) {
        return show(run,
                    run->options.help ? options_help(&run->memory) : "clrmt " CLRKIT_VERSION "\n");
    }
    run->result = manifest_create(&run->memory, &run->sink);
    for (size_t i = 0; run->sink.error_count == 0 && i < COUNT_OF(passes); i++) {
        passes[i](run);
    }
    if (run->sink.error_count != 0) {
        return EXIT_BAD_INPUT;
    }
    return run->options.notify_update && run->changed ? EXIT_UPDATED : EXIT_DONE;
}

int main(int argc, char **argv)
{
    job run = {.sink = diagnostic_printer("clrmt")};
    const int status = run_job(&run, (size_t)MAX_OF(argc - 1, 0), (const char *const *)argv + 1);

    arena_destroy(&run.memory);
    return status;
}
