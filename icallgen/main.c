/* icallgen: writes the C that binds an assembly's internal calls. */
#include "base/file.h"
#include "icallgen/job.h"

static clr_status (*const passes[])(job *run) = {
    load_assemblies, collect,          read_exclusions, read_bindings, read_typed_calls,
    map_types,       write_prototypes, check_for_mono,  check_objects, write_outputs,
};

/* A library's message starts with the file that it is about; that moves to the front. */
static void report_failure(job *run)
{
    const char *message = run->error.message;
    const char *input = run->options.input;
    const size_t input_length = strlen(input);
    const bool is_input =
        strncmp(message, input, input_length) == 0 && strncmp(message + input_length, ": ", 2) == 0;
    const char *end = is_input ? message + input_length : strstr(message, ": ");

    if (end == NULL || memchr(message, '\n', (size_t)(end - message)) != NULL) {
        job_report(run, (source_place){0}, FAULT_FILE, "%s", message);
    } else {
        const source_place place = {.file = job_format(run, "%.*s", (int)(end - message), message)};

        job_report(run, place, FAULT_FILE, "%s", end + 2);
    }
}

static exit_status run_job(job *run, int argc, char **argv)
{
    clr_status status = options_parse(&run->memory, argc, argv, &run->options, &run->error);

    if (status == CLR_OK && (run->options.help || run->options.version)) {
        const char *text = run->options.help ? options_help : "icallgen " CLRKIT_VERSION "\n";

        if (file_write_stdout(span_of_text(text), &run->error) == CLR_OK) {
            return EXIT_DONE;
        }
        diagnose_error(&run->sink, NULL, NULL, &run->error);
        return EXIT_BAD_INPUT;
    }
    for (size_t i = 0; status == CLR_OK && run->sink.error_count == 0 && i < COUNT_OF(passes);
         i++) {
        status = passes[i](run);
        if (run->is_out_of_memory || run->system.lacked_memory) {
            status = clr_no_memory(&run->error);
        }
    }
    if (status == CLR_BAD_ARGUMENT || status == CLR_NO_MEMORY) {
        diagnose_error(&run->sink, NULL, NULL, &run->error);
        return exit_status_for(status);
    }
    if (status != CLR_OK) {
        report_failure(run);
    }
    return run->sink.error_count == 0 ? EXIT_DONE : EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    job run = {.sink = diagnostic_printer("icallgen")};

    run.scratch = buffer_create(&run.memory);

    const exit_status status = run_job(&run, argc, argv);

    type_system_destroy(&run.system);
    arena_destroy(&run.memory);
    return (int)status;
}
