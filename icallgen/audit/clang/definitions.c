/* Lets a struct that one source only declares take its fields from another that defines it. */
#include "icallgen/audit/clang/unit.h"

/* C spells "struct" before a name, and C++ does not. */
static byte_span plain_name(const shape *record)
{
    const size_t length = strlen("struct ");

    return span_of_text(record->name +
                        (strncmp(record->name, "struct ", length) == 0 ? length : 0));
}

void note_record(audit *run, shape *record)
{
    if (record->is_incomplete) {
        AUDIT_PUSH(run, &run->undefined_records, record);
        return;
    }

    map_entry *entry = audit_entry(run, &run->defined_records, plain_name(record));
    const shape *earlier = entry->pointer;
    const bool is_ambiguous = earlier != NULL && (earlier->place.line != record->place.line ||
                                                  earlier->size != record->size);

    if (is_ambiguous) {
        entry->pointer = audit_shape(run, (shape){.is_incomplete = true});
    } else if (earlier == NULL) {
        entry->pointer = record;
    }
}

void complete_records(audit *run)
{
    for (size_t i = 0; i < run->undefined_records.count; i++) {
        shape *record = run->undefined_records.items[i];
        const shape *defined = map_find_pointer(&run->defined_records, plain_name(record));

        if (defined != NULL && !defined->is_incomplete) {
            *record = *defined;
        }
    }
}
