/* clraudit: compares an assembly's internal calls and imports with the C or C++ behind them. */
#include <stdio.h>
#include <time.h>

#include "base/file.h"
#include "icallgen/audit/audit.h"

static clr_status (*const passes[])(audit *run) = {
    load_methods,    read_sources,    resolve_registrations,
    compare_methods, accept_findings, write_report,
};

/* A library's message starts with the file that it is about; that moves to the front. */
static void report_failure(audit *run)
{
    const char *message = run->error.message;
    const char *end = strstr(message, ": ");

    if (end == NULL || memchr(message, '\n', (size_t)(end - message)) != NULL) {
        audit_fail(run, (source_place){0}, CODE_FILE, "%s", message);
    } else {
        audit_fail(run,
                   (source_place){.file = audit_format(run, "%.*s", (int)(end - message), message)},
                   CODE_FILE, "%s", end + 2);
    }
}

static exit_status run_audit(audit *run, int argc, char **argv)
{
    clr_status status = audit_options_parse(&run->memory, argc, argv, &run->options, &run->error);
    const clock_t start = clock();

    if (status == CLR_OK && (run->options.help || run->options.version)) {
        status = file_write_stdout(
            span_of_text(run->options.help ? audit_help : "clraudit " CLRKIT_VERSION "\n"),
            &run->error);
    } else {
        for (size_t i = 0; status == CLR_OK && run->sink.error_count == 0 && i < COUNT_OF(passes);
             i++) {
            status = passes[i](run);
        }
    }
    if (status == CLR_BAD_ARGUMENT) {
        diagnose_error(&run->sink, NULL, NULL, &run->error);
        return EXIT_BAD_CALL;
    }
    if (status != CLR_OK) {
        report_failure(run);
    }
    if (run->options.shows_times) {
        fprintf(stderr, "clraudit: %.3f s in clang's parser, %.3f s in the rest\n",
                run->parsing_seconds,
                (double)(clock() - start) / CLOCKS_PER_SEC - run->parsing_seconds);
    }
    return run->sink.error_count == 0 ? EXIT_DONE : EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    audit run = {.sink = diagnostic_printer("clraudit")};
    const exit_status status = run_audit(&run, argc, argv);

    type_system_destroy(&run.system);
    arena_destroy(&run.memory);
    return (int)status;
}
