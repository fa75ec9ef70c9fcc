/* clrlink's entry point: the command line, and the passes in order. */
#include <malloc.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include "companions/companions.h"
#include "debug/debug.h"
#include "dump/dump.h"
#include "mark/mark.h"
#include "passes/passes.h"
#include "resources/satellites.h"

typedef struct {
    const char *name;
    void (*run)(linker *link);
    void (*describe)(linker *link, buffer *text);
} link_pass;

static void link_satellites(linker *link);

/* These all run, so that one link reports every problem, unless an input cannot be read. */
static const link_pass checking_passes[] = {
    {"load", load_inputs, put_inputs},
    {"classify", classify_output, put_output_kind},
    {"merge", merge_metadata, put_merged_rows},
    {"bind", bind_references, put_merged_rows},
    {"entry", choose_entry_point, put_merged_rows},
    {"resources", merge_resources, put_resources},
    {"settings", settle_settings, put_merged_rows},
    {"lookups", follow_lookups, put_merged_rows},
    {"assembly", describe_assembly, put_merged_rows},
    {"symbols", gather_symbols, put_merged_rows},
    {"mark", mark_reachable, put_merged_rows},
    {"start-up", add_start_up, put_merged_rows},
    {"check", report_unresolved, put_merged_rows},
    {"manifest", build_manifest, put_files},
};

/* Each of these runs only if nothing has failed. */
static const link_pass writing_passes[] = {
    {"renumber", assign_tokens, put_layout}, /* No rows are added after this. */
    {"pdb", make_pdb, put_files},
    {"layout", lay_out_sections, put_layout},
    {"write", write_output, put_files}, /* The link of a satellite ends here. */
    {"verify", verify_output, put_output_kind},
    {"companions", add_companion_files, put_files},
    {"satellites", link_satellites, put_files},
    {"commit", commit_files, put_files},
};

static void run_pass(linker *link, const link_pass *pass)
{
    pass->run(link);
    for (size_t i = 0; i < link->options.dumped_passes.count && !link->is_stopped; i++) {
        if (strcmp(link->options.dumped_passes.items[i].text, pass->name) == 0) {
            buffer text = buffer_create(link->memory);

            pass->describe(link, &text);
            link_print(link, &text);
        }
    }
}

static bool must_repeat(const linker *link)
{
    return link->refuted_reason != NULL && !link->is_repeat;
}

/* Stops after the writing pass last. */
static void run_passes(linker *link, void (*last)(linker *link))
{
    for (size_t i = 0; i < COUNT_OF(checking_passes) && !link->is_stopped; i++) {
        run_pass(link, &checking_passes[i]);
    }
    for (size_t i = 0; i < COUNT_OF(writing_passes) && !link_has_failed(link) && !must_repeat(link);
         i++) {
        run_pass(link, &writing_passes[i]);
        if (writing_passes[i].run == last) {
            return;
        }
    }
}

static void check_pass_name(linker *link, const char *name)
{
    const size_t count = COUNT_OF(checking_passes);
    buffer names = buffer_create(link->memory);

    for (size_t i = 0; i < count + COUNT_OF(writing_passes); i++) {
        const link_pass *pass = i < count ? &checking_passes[i] : &writing_passes[i - count];

        if (strcmp(pass->name, name) == 0) {
            return;
        }
        buffer_format(&names, " %s", pass->name);
    }
    link_error(link, NULL, LNK_BAD_SWITCH, "there is no pass '%s'; they are:%s", name,
               buffer_text(&names));
}

static void parse_options(linker *link, const text_vector *arguments)
{
    link_options *options = &link->options;

    for (size_t i = 0; i < arguments->count; i++) {
        const char *argument = arguments->items[i];

        if (dump_is_part(argument)) {
            link_error(link, NULL, LNK_BAD_SWITCH, "%s needs /DUMP", argument);
        } else {
            link_succeeded(link, options_apply(link->memory, options, argument, NULL, &link->error),
                           NULL, LNK_BAD_SWITCH);
        }
    }
    for (size_t i = 0; i < options->dumped_passes.count; i++) {
        check_pass_name(link, options->dumped_passes.items[i].text);
    }
    if (!link_has_failed(link) && !options->shows_help && !options->shows_version) {
        link_succeeded(link, options_check(options, &link->error), NULL, LNK_BAD_SWITCH);
    }
}

static linker new_link(arena *memory, diagnostic_sink *sink)
{
    return (linker){.memory = memory,
                    .sink = sink,
                    .scratch = buffer_create(memory),
                    .assembly.resources = buffer_create(memory)};
}

/* Each satellite is a link of its own, which has nothing but resources. */
static void link_satellites(linker *link)
{
    const text_vector cultures = satellite_cultures(link);

    for (size_t i = 0; i < cultures.count && !link_has_failed(link); i++) {
        linker satellite = new_link(link->memory, link->sink);

        if (prepare_satellite(link, cultures.items[i], &satellite)) {
            run_passes(&satellite, write_output);
            LINK_PUSH(link, &link->files, (file_output){satellite.output_path, satellite.output});
        }
    }
}

static void pass_on_errors(diagnostic_sink *sink, const diagnostic *about, const char *message)
{
    if (about->level == SEVERITY_ERROR) {
        diagnose(sink->context, *about, "%s", message);
    }
}

/* A PURE image has other rows and files than a SAFE one, so every pass runs again. */
static void repeat_as_pure(linker *first, const text_vector *arguments)
{
    diagnostic_sink sink = {.receive = pass_on_errors,
                            .context = first->sink,
                            .warning_count = first->sink->warning_count};
    linker link = new_link(first->memory, &sink);

    link.is_repeat = true;
    link.read_paths = first->read_paths;
    link.refuted_origin = first->refuted_origin;
    link.refuted_reason = first->refuted_reason;
    parse_options(&link, arguments);
    run_passes(&link, commit_files);
}

/* As for link.exe, LINK holds arguments that come first, and _LINK_ those that come last. */
static clr_status add_environment(linker *link, const char *variable, text_vector *given)
{
    const char *value = getenv(variable);

    return value == NULL ? CLR_OK
                         : arguments_split(link->memory, span_of_text(value), given, &link->error);
}

static clr_status gather_arguments(linker *link, int argc, char **argv, bool is_link,
                                   text_vector *arguments)
{
    text_vector given = {0};

    TRY(is_link ? add_environment(link, "LINK", &given) : CLR_OK);
    for (int i = 1; i < argc; i++) {
        LINK_PUSH(link, &given, argv[i]);
    }
    TRY(is_link ? add_environment(link, "_LINK_", &given) : CLR_OK);
    return arguments_expand_noting(link->memory, given.count, given.items, arguments,
                                   &link->read_paths, &link->error);
}

static bool is_dump_switch(const char *argument)
{
    return (argument[0] == '/' || argument[0] == '-') && strcasecmp(argument + 1, "DUMP") == 0;
}

static exit_status run(linker *link, int argc, char **argv)
{
    const bool is_link = argc < 2 || !is_dump_switch(argv[1]);
    text_vector arguments = {0};
    buffer text = buffer_create(link->memory);

    if (!link_succeeded(link, gather_arguments(link, argc, argv, is_link, &arguments), NULL,
                        LNK_FILE_UNAVAILABLE)) {
        return EXIT_BAD_INPUT;
    }
    for (size_t i = 0; i < arguments.count; i++) {
        if (is_dump_switch(arguments.items[i])) {
            return dump_main(&arguments, link->sink);
        }
    }
    parse_options(link, &arguments);
    if (link_has_failed(link)) {
        return EXIT_BAD_CALL;
    }
    if (link->options.shows_help) {
        options_put_help(&text);
        link_print(link, &text);
    } else if (link->options.shows_version) {
        buffer_put_text(&text, "clrlink " CLRKIT_VERSION "\n");
        link_print(link, &text);
    } else {
        run_passes(link, commit_files);
    }
    if (must_repeat(link) && !link_has_failed(link)) {
        repeat_as_pure(link, &arguments);
    }
    return link_has_failed(link) ? EXIT_BAD_INPUT : EXIT_DONE;
}

/* A link touches most of its memory once, so page faults are a fifth of its time. This has malloc
 * take a large stretch of heap at once, and asks for huge pages there. It is only advice. */
static void prefer_huge_pages(void)
{
#if defined __GLIBC__ && !defined __SANITIZE_ADDRESS__
    const int stretch = 32 << 20;

    mallopt(M_MMAP_THRESHOLD, stretch);
    mallopt(M_TOP_PAD, stretch);

    uint8_t *first = malloc((size_t)stretch / 2);
    if (first != NULL) {
        const size_t page = (size_t)sysconf(_SC_PAGESIZE);

        madvise(first - (uintptr_t)first % page, (size_t)stretch, MADV_HUGEPAGE);
    }
    free(first);
#endif
}

int main(int argc, char **argv)
{
    prefer_huge_pages();

    diagnostic_sink sink = diagnostic_printer("clrlink");
    arena memory = {0};
    linker link = new_link(&memory, &sink);
    const exit_status status = run(&link, argc, argv);

    arena_destroy(&memory);
    return (int)status;
}
