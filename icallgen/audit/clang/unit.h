/* One source file that clang has parsed. Only this folder sees libclang; what it hands on lives in
 * the audit's arena, and outlasts the file. */
#ifndef AUDIT_CLANG_UNIT_H
#define AUDIT_CLANG_UNIT_H

#include <clang-c/Index.h>

#include "icallgen/audit/audit.h"

typedef struct {
    shape *record;
    CXType type;
} pending_record;

typedef VECTOR(CXCursor) cursor_vector;

typedef struct {
    audit *run;
    const char *folder;      /* From which relative paths start; NULL for the current one. */
    arena scratch;           /* Holds the members below. */
    hash_map paths;          /* By CXFile. */
    hash_map wrapping_files; /* By CXFile: 1 if it mentions internal calls, and 2 if not. */
    hash_map shapes;         /* By type. */
    hash_map functions;      /* By declaration. */
    hash_map variables;      /* The value that each local one has so far, by declaration. */
    VECTOR(pending_record) pending;
    CXSourceLocation last_append; /* Of the string that a chain of appends last changed. */
    VECTOR(const void *) stored;  /* The local variables that were stored to, in order. */
    uint32_t branch_depth;
    const void *callee;   /* The function of the latest call, until its name has been passed. */
    bool needs_microsoft; /* An error suggests that it is written for that compiler. */
} source_unit;

/* Returns a copy of text, and disposes of that. */
const char *unit_keep(source_unit *unit, CXString text);

/* Says whether text is expected, and disposes of it. */
bool unit_text_is(CXString text, const char *expected);

const char *unit_path(source_unit *unit, CXFile file);
source_place unit_place(source_unit *unit, CXSourceLocation location);

/* Says whether a declaration is in a header of the system's that has nothing to do with internal
 * calls. A library that wraps Mono's API may be included as one too. */
bool unit_is_of_system(source_unit *unit, CXCursor declaration);

/* Returns the entry for something of clang's, such as a declaration, by its address. */
map_entry *unit_entry(source_unit *unit, hash_map *map, const void *address);

/* The vector lasts as long as the unit. */
cursor_vector unit_children(source_unit *unit, CXCursor parent);

/* Returns what a declaration of a function, or an expression of a function's type, looks like. */
const native_function *unit_function(source_unit *unit, CXCursor declaration);
const native_function *unit_unnamed_function(source_unit *unit, CXCursor expression, CXType type);

const shape *unit_shape(source_unit *unit, CXType type);

/* Reads the fields of the records that unit_shape has come across. */
void unit_finish_records(source_unit *unit);

/* Notes a record, so that complete_records can pair those of different sources by name. */
void note_record(audit *run, shape *record);
void complete_records(audit *run);

/* Notes the prototypes that imports need, and the calls that may register internal calls. */
void unit_scan(source_unit *unit, CXCursor root);

#endif
