/* Makes every output in memory, and only then writes those that changed, all or none. */
#include "base/file.h"
#include "icallgen/emit/emit.h"
#include "icallgen/files.h"

enum {
    USUAL_BYTES_PER_CALL = 1024
};

typedef enum {
    OUTPUT_MAIN,
    OUTPUT_HEADER,
    OUTPUT_STUBS,
    OUTPUT_DEPFILE,
    OUTPUT_COUNT
} output_id;

typedef struct {
    const char *path; /* NULL if it is not a file. */
    buffer content;
} output_file;

static clr_status list_inputs(job *run, text_vector *inputs)
{
    const text_vector lists[] = {run->options.exclusions, run->options.bindings, run->options.calls,
                                 run->options.objects};
    bool is_listed = true;

    for (size_t i = 0; i < run->system.modules.count; i++) {
        is_listed &= VECTOR_PUSH(&run->memory, inputs, run->system.modules.items[i]->file->path);
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t j = 0; j < lists[i].count; j++) {
            is_listed &= VECTOR_PUSH(&run->memory, inputs, lists[i].items[j]);
        }
    }
    return allocated(is_listed, &run->error);
}

static clr_status emit_main(buffer *output, job *run)
{
    if (run->options.list != LIST_NONE) {
        emit_list(output, run);
        return CLR_OK;
    }
    emit_declarations(output, run, DECLARE_FOR_DISPATCHER);
    buffer_put_char(output, '\n');
    emit_bound_functions(output, run);
    TRY(job_is_for_mono(run) ? emit_mono_registration(output, run)
                             : emit_clrkit_table(output, run));
    return run->options.calls.count != 0 ? emit_typed_calls(output, run) : CLR_OK;
}

static clr_status emit_all(job *run, output_file *files, text_vector inputs)
{
    if (files[OUTPUT_HEADER].path != NULL) {
        emit_declarations(&files[OUTPUT_HEADER].content, run, DECLARE_FOR_IMPLEMENTER);
    }
    if (files[OUTPUT_STUBS].path != NULL) {
        TRY(emit_stubs(&files[OUTPUT_STUBS].content, run));
    }
    if (files[OUTPUT_DEPFILE].path != NULL) {
        const output_id target = files[OUTPUT_MAIN].path != NULL ? OUTPUT_MAIN : OUTPUT_HEADER;

        TRY(put_make_rule(&files[OUTPUT_DEPFILE].content, files[OUTPUT_DEPFILE].path,
                          files[target].path, inputs, &run->error));
    }

    /* This is last, because it may be printed as it is made. */
    if (files[OUTPUT_MAIN].path != NULL || run->options.prints) {
        TRY(emit_main(&files[OUTPUT_MAIN].content, run));
    }
    TRY(run->print_status);
    for (output_id id = 0; id < OUTPUT_COUNT; id++) {
        TRY(buffer_status(&files[id].content, &run->error));
    }
    return allocated(!run->is_out_of_memory, &run->error);
}

/* A checkout on Windows may have turned a committed file's line ends into CRLF. */
static bool differs_only_in_line_ends(job *run, const output_file *file)
{
    byte_span existing = {0};
    size_t matched = 0;

    if (file_load(&run->memory, file->path, FILE_SIZE_LIMIT, &existing, NULL) != CLR_OK) {
        return false;
    }
    for (size_t i = 0; i < existing.size; i++) {
        if (matched < file->content.size && existing.bytes[i] == file->content.bytes[matched]) {
            matched++;
        } else if (existing.bytes[i] != '\r') {
            return false;
        }
    }
    return matched == file->content.size;
}

/* Notes in *change what is to be written; --verify reports it instead. */
static void find_change(job *run, const output_file *file, file_output *change)
{
    if (file->path == NULL || file_has_content(file->path, buffer_span(&file->content))) {
        return;
    }
    if (!run->options.verify) {
        *change = (file_output){file->path, buffer_span(&file->content)};
        return;
    }
    if (!differs_only_in_line_ends(run, file)) {
        job_report(
            run, (source_place){.file = file->path}, FAULT_STALE_OUTPUT,
            "%s\n  fix: run the same command without --verify",
            file_exists(file->path)
                ? job_format(run, "it is stale: %s now gives other content", run->options.input)
                : "it does not exist");
    }
}

clr_status write_outputs(job *run)
{
    const icallgen_options *options = &run->options;
    const buffer empty = buffer_create(&run->memory);
    output_file files[OUTPUT_COUNT] = {[OUTPUT_MAIN] = {options->output, empty},
                                       [OUTPUT_HEADER] = {options->header, empty},
                                       [OUTPUT_STUBS] = {options->stubs, empty},
                                       [OUTPUT_DEPFILE] = {options->depfile, empty}};
    const char *const paths[OUTPUT_COUNT] = {options->output, options->header, options->stubs,
                                             options->depfile};
    file_output changes[OUTPUT_COUNT] = {0};
    text_vector inputs = {0};

    TRY(list_inputs(run, &inputs));
    TRY(refuse_overwriting(&run->memory, paths, OUTPUT_COUNT, options->prints, inputs,
                           &run->error));
    run->printed = options->prints ? &files[OUTPUT_MAIN].content : NULL;
    buffer_reserve(&files[OUTPUT_MAIN].content, run->calls.count * USUAL_BYTES_PER_CALL);
    TRY(emit_all(run, files, inputs));
    for (output_id id = 0; id < OUTPUT_COUNT; id++) {
        find_change(run, &files[id], &changes[id]);
    }
    if (options->prints) {
        TRY(file_write_stdout(buffer_span(&files[OUTPUT_MAIN].content), &run->error));
    }
    return file_replace_all(changes, OUTPUT_COUNT, NULL, &run->error);
}
