/* Writes the findings: as diagnostics, as JSON, or as the lines of an --accept file. */
#include "base/file.h"
#include "base/path.h"
#include "icallgen/audit/audit.h"
#include "icallgen/files.h"
#include "icallgen/model/c_text.h"

typedef struct {
    size_t errors;
    size_t warnings;
    size_t accepted;
    size_t internal_calls;
} totals;

static totals count_findings(const audit *run)
{
    totals sum = {0};

    for (size_t i = 0; i < run->findings.count; i++) {
        const finding *found = &run->findings.items[i];

        sum.accepted += found->is_accepted;
        sum.errors += !found->is_accepted && code_is_error(found->code);
        sum.warnings += !found->is_accepted && !code_is_error(found->code);
    }
    for (size_t i = 0; i < run->methods.count; i++) {
        sum.internal_calls += run->methods.items[i].key != NULL;
    }
    return sum;
}

static void print_finding(audit *run, const finding *found, buffer *others)
{
    const diagnostic about = {.level =
                                  code_is_error(found->code) ? SEVERITY_ERROR : SEVERITY_WARNING,
                              .file = found->place.file,
                              .line = found->place.line,
                              .code = audit_format(run, "AUD%d", found->code)};
    const char *const labels[] = {"managed", "native", "also in", "fix"};
    const char *const lines[] = {found->managed, found->native,
                                 others != NULL && others->size != 0 ? buffer_text(others) : NULL,
                                 found->fix};
    buffer text = buffer_create(&run->memory);

    buffer_put_printable(
        &text, span_of_text(audit_format(run, "%s: %s%s%s", found->method,
                                         found->where != NULL ? found->where : "",
                                         found->where != NULL ? ": " : "", found->cause)));
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i] != NULL) {
            buffer_format(&text, "\n  %s: ", labels[i]);
            buffer_put_printable(&text, span_of_text(lines[i]));
        }
    }
    diagnose(&run->sink, about, "%s", buffer_text(&text));
}

typedef struct {
    const finding *first;
    const char *latest_method;
    buffer others;
} finding_group;

/* A wrong struct is reported once, with the names of the other methods that use it. */
static void print_findings(audit *run)
{
    VECTOR(finding_group *) groups = {0};
    hash_map by_cause = {0};

    for (size_t i = 0; i < run->findings.count; i++) {
        const finding *found = &run->findings.items[i];
        map_entry *entry = found->is_shared && !found->is_accepted
                               ? audit_entry(run, &by_cause, span_of_text(found->cause))
                               : NULL;
        finding_group *group = entry != NULL ? entry->pointer : NULL;

        if (group != NULL && group->latest_method != found->method) {
            buffer_format(&group->others, "%s%.*s", group->others.size != 0 ? ", " : "",
                          (int)strcspn(found->method, "("), found->method);
            group->latest_method = found->method;
        } else if (group == NULL && !found->is_accepted) {
            group = AUDIT_NEW(run, finding_group);
            *group = (finding_group){found, found->method, buffer_create(&run->memory)};
            AUDIT_PUSH(run, &groups, group);
        }
        if (entry != NULL) {
            entry->pointer = group;
        }
    }
    for (size_t i = 0; i < groups.count; i++) {
        print_finding(run, groups.items[i]->first, &groups.items[i]->others);
    }
}

static void put_count(buffer *output, size_t count, const char *noun, const char *after)
{
    buffer_format(output, "%zu %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

static void put_text_report(buffer *output, audit *run, totals sum)
{
    print_findings(run);
    for (size_t i = 0; run->options.lists_unchecked && i < run->unchecked.count; i++) {
        const unchecked_item *item = &run->unchecked.items[i];

        put_printable(
            output,
            audit_format(run, "%s%s: not checked: %s: %s", item->place.file,
                         item->place.line != 0 ? audit_format(run, ":%u", item->place.line) : "",
                         item->method, item->reason));
        buffer_put_char(output, '\n');
    }
    put_printable(output, run->options.assembly);
    buffer_put_text(output, ": ");
    put_count(output, sum.internal_calls, "internal call", " and ");
    put_count(output, run->methods.count - sum.internal_calls, "import", " for ");
    buffer_format(output, "%s: ", abi_name(run->abi));
    put_count(output, sum.errors, "error", ", ");
    put_count(output, sum.warnings, "warning", ", ");
    if (sum.accepted != 0) {
        buffer_format(output, "%zu accepted, ", sum.accepted);
    }
    buffer_format(output, "%zu not checked%s\n", run->unchecked.count,
                  run->unchecked.count != 0 && !run->options.lists_unchecked
                      ? " (see --list-unchecked)"
                      : "");
}

static void put_property(buffer *output, const char *name, const char *value)
{
    buffer_format(output, ", \"%s\": ", name);
    if (value != NULL) {
        json_put_string(output, value);
    } else {
        buffer_put_text(output, "null");
    }
}

static void open_object(buffer *output, size_t index, source_place place, const char *method)
{
    buffer_format(output, "%s\n    {\"line\": %u", index == 0 ? "" : ",", place.line);
    put_property(output, "file", place.file);
    put_property(output, "method", method);
}

static void put_json_report(buffer *output, audit *run, totals sum)
{
    buffer_format(output, "{\n  \"abi\": \"%s\"", abi_name(run->abi));
    put_property(output, "assembly", run->options.assembly);
    buffer_format(output,
                  ",\n  \"internal_calls\": %zu, \"imports\": %zu, \"checked\": %zu, \"errors\": "
                  "%zu, \"warnings\": %zu, \"accepted\": %zu,\n  \"findings\": [",
                  sum.internal_calls, run->methods.count - sum.internal_calls, run->checked_count,
                  sum.errors, sum.warnings, sum.accepted);
    for (size_t i = 0; i < run->findings.count; i++) {
        const finding *found = &run->findings.items[i];

        open_object(output, i, found->place, found->method);
        buffer_format(output, ", \"code\": \"AUD%d\", \"severity\": \"%s\", \"accepted\": %s",
                      found->code, code_is_error(found->code) ? "error" : "warning",
                      found->is_accepted ? "true" : "false");
        put_property(output, "part", found->where);
        put_property(output, "message", found->cause);
        put_property(output, "managed", found->managed);
        put_property(output, "native", found->native);
        put_property(output, "fix", found->fix);
        buffer_put_char(output, '}');
    }
    buffer_put_text(output, "\n  ],\n  \"unchecked\": [");
    for (size_t i = 0; i < run->unchecked.count; i++) {
        open_object(output, i, run->unchecked.items[i].place, run->unchecked.items[i].method);
        put_property(output, "reason", run->unchecked.items[i].reason);
        buffer_put_char(output, '}');
    }
    buffer_put_text(output, "\n  ]\n}\n");
}

static void put_accept_lines(buffer *output, audit *run)
{
    hash_map written = {0};

    for (size_t i = 0; i < run->findings.count; i++) {
        const finding *found = &run->findings.items[i];
        const char *line = audit_format(run, "AUD%d %s", found->code, found->method);

        if (found->code != CODE_STALE_ACCEPTANCE &&
            audit_entry(run, &written, span_of_text(line))->number++ == 0) {
            put_printable(output, line);
            buffer_put_char(output, '\n');
        }
    }
}

/* Lists every file that was read, and refuses to write to one. */
static clr_status guard_inputs(audit *run, const char *const outputs[2])
{
    for (size_t i = 0; i < run->system.modules.count; i++) {
        AUDIT_PUSH(run, &run->inputs, run->system.modules.items[i]->file->path);
    }

    /* "--accept known.txt --format accept >>known.txt" loses nothing, so those come after. */
    TRY(refuse_overwriting(&run->memory, outputs, 2, true, run->inputs, &run->error));
    for (size_t i = 0; i < run->options.accepted.count; i++) {
        AUDIT_PUSH(run, &run->inputs, run->options.accepted.items[i]);
    }
    return refuse_overwriting(&run->memory, outputs, 2, false, run->options.accepted, &run->error);
}

static clr_status write_stamp(audit *run, const char *const outputs[2], byte_span report)
{
    buffer rule = buffer_create(&run->memory);
    text_vector inputs = {0};

    /* A build tool reads the rule in another folder. */
    for (size_t i = 0; i < run->inputs.count; i++) {
        AUDIT_PUSH(run, &inputs, audit_need(path_canonical(&run->memory, run->inputs.items[i])));
    }
    TRY(put_make_rule(&rule, outputs[1], outputs[0], inputs, &run->error));
    TRY(buffer_status(&rule, &run->error));
    return file_replace_all((file_output[]){{outputs[0], report}, {outputs[1], buffer_span(&rule)}},
                            2, NULL, &run->error);
}

clr_status write_report(audit *run)
{
    const char *stamp = run->options.stamp;
    const char *const outputs[2] = {stamp, stamp != NULL ? audit_format(run, "%s.d", stamp) : NULL};
    const totals sum = count_findings(run);
    buffer output = buffer_create(&run->memory);

    TRY(guard_inputs(run, outputs));
    if (run->options.format == FORMAT_TEXT) {
        put_text_report(&output, run, sum);
    } else if (run->options.format == FORMAT_JSON) {
        put_json_report(&output, run, sum);
    } else {
        put_accept_lines(&output, run);
    }
    TRY(buffer_status(&output, &run->error));
    TRY(file_write_stdout(buffer_span(&output), &run->error));
    run->sink.error_count += (uint32_t)sum.errors;
    return stamp != NULL && sum.errors == 0 ? write_stamp(run, outputs, buffer_span(&output))
                                            : CLR_OK;
}
