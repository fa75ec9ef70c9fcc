/* Refuses the keys that Mono would confuse, and the structs that it would pass or lay out otherwise
 * than C does. The rules were found by experiment on Mono 6.8; tests/icallgen/mono_*.sh hold them
 * to it. */
#include "icallgen/job.h"
#include "icallgen/model/mono_keys.h"

enum {
    KEY_LENGTH_LIMIT = 2040 /* Mono builds a key in a buffer of 2048 bytes. */
};

static clr_status assign_key(job *run, job_method *call, hash_map *keys, buffer *text)
{
    mono_put_key(text, run->module->md, call->token, &call->decoded);
    call->mono_key = job_keep(run, text);

    map_entry *entry = map_insert(&run->memory, keys, span_of_text(call->mono_key), NULL);
    TRY(allocated(entry != NULL, &run->error));

    const job_method *other = entry->pointer;
    if (other != NULL && (call_has_code(call) || call_has_code(other))) {
        job_report(run, (source_place){0}, FAULT_MONO_KEY,
                   "'%s' and '%s' share Mono's key \"%s\", so one function would serve both\n"
                   "  fix: rename one of them",
                   other->description, call->description, call->mono_key);
    } else if (strlen(call->mono_key) > KEY_LENGTH_LIMIT && call_has_code(call)) {
        job_report(run, (source_place){0}, FAULT_MONO_KEY,
                   "Mono cannot look up '%s': its key is longer than %d bytes\n"
                   "  fix: shorten its names, or pass a struct",
                   call->description, KEY_LENGTH_LIMIT);
    }
    entry->pointer = call;
    return CLR_OK;
}

static clr_status assign_mono_keys(job *run)
{
    buffer text = buffer_create(&run->memory);
    hash_map keys = {0};

    for (size_t i = 0; job_is_for_mono(run) && i < run->calls.count; i++) {
        if (run->calls.items[i].role != ROLE_COM) {
            TRY(assign_key(run, &run->calls.items[i], &keys, &text));
        }
    }
    return CLR_OK;
}

static clr_status check_by_value(job *run, const job_method *call, icall_value value,
                                 bool is_result)
{
    const icall_layout *layout = icall_value_struct(value);
    mono_verdict verdict = {0};

    if (layout != NULL) {
        TRY(mono_judge_struct(&run->marshalling, layout->type, job_type(run, layout)->form,
                              run->options.abi, is_result, &verdict, &run->error));
    }
    if (verdict.cause != NULL) {
        job_report(run, (source_place){0}, FAULT_MONO_STRUCT,
                   "'%s' %s %s by value, which Mono corrupts: %s\n  fix: %s%s", call->description,
                   is_result ? "returns" : "takes", layout->name, verdict.cause,
                   is_result ? "give it through 'out' or 'ref'" : "pass it by 'ref'",
                   verdict.other_fix);
    }
    return CLR_OK;
}

/* Mono rounds a sequential struct's declared size up to its alignment, and .NET does not. */
static void check_declared_size(job *run, const icall_layout *layout)
{
    const cli_type *type = layout->type;
    const uint64_t rounded = align_up(type->layout.size, type->layout.alignment);

    if (rounded != type->layout.size &&
        (type->flags & TYPE_ATTR_LAYOUT_MASK) != TYPE_ATTR_EXPLICIT_LAYOUT) {
        job_report(run, (source_place){0}, FAULT_MONO_STRUCT,
                   "%s declares %u bytes, but Mono gives it %u\n  fix: declare Size = %u",
                   layout->name, type->layout.size, (uint32_t)rounded, (uint32_t)rounded);
    }
}

/* An empty struct takes a byte. Mono gives it none unless its Size says so, which mcs leaves out
 * for one that is not sequential. */
static void check_empty_fields(job *run, const icall_layout *layout)
{
    for (size_t i = 0; i < layout->members.count; i++) {
        const icall_layout *held = icall_value_struct(layout->members.items[i].value);

        if (held != NULL && held->members.count == 0 &&
            md_value(held->type->module->md, COL_CLASS_LAYOUT_ClassSize,
                     md_find(held->type->module->md, COL_CLASS_LAYOUT_Parent, held->type->token)) ==
                0) {
            job_report(run, (source_place){0}, FAULT_MONO_STRUCT,
                       "%s::%s is an empty struct, to which Mono gives no room\n  fix: declare "
                       "Size = 1 on %s",
                       layout->name, layout->members.items[i].field->name, held->name);
        }
    }
}

clr_status check_for_mono(job *run)
{
    TRY(assign_mono_keys(run));
    run->marshalling.memory = &run->memory;
    for (size_t i = 0; job_is_for_mono(run) && i < run->calls.count; i++) {
        const job_method *call = &run->calls.items[i];

        if (call_has_code(call)) {
            TRY(check_by_value(run, call, call->shape.result, true));
            for (uint32_t j = 0; j < call->shape.count; j++) {
                TRY(check_by_value(run, call, call->shape.parameters[j], false));
            }
        }
    }
    for (size_t i = 0; job_is_for_mono(run) && i < run->ordered_types.count; i++) {
        check_declared_size(run, run->ordered_types.items[i]->layout);
        check_empty_fields(run, run->ordered_types.items[i]->layout);
    }
    return CLR_OK;
}
