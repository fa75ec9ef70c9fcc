/* The passes of a link, in order. Each has its own file, which says what it does. */
#ifndef CLRLINK_PASSES_H
#define CLRLINK_PASSES_H

#include "linker.h"

void load_inputs(linker *link);
void classify_output(linker *link);
void merge_metadata(linker *link);
void bind_references(linker *link);
void choose_entry_point(linker *link);
void merge_resources(linker *link);
void settle_settings(linker *link);
void follow_lookups(linker *link);
void describe_assembly(linker *link);
void add_start_up(linker *link);
void report_unresolved(linker *link);
void build_manifest(linker *link);
void assign_tokens(linker *link);
void lay_out_sections(linker *link);
void write_output(linker *link);
void verify_output(linker *link);
void commit_files(linker *link);

/* Append parts of the link's state as text, for --dump-after and /MAP. */
void put_inputs(linker *link, buffer *text);
void put_output_kind(linker *link, buffer *text);
void put_merged_rows(linker *link, buffer *text);
void put_resources(linker *link, buffer *text);
void put_layout(linker *link, buffer *text);
void put_files(linker *link, buffer *text);

#endif
