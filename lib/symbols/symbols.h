/* Debug symbols: source lines, scopes, the names of locals, and what a debugger needs for async.
 *
 * There is one model, the Portable PDB, which is metadata with tables of its own. It is read in
 * place; Mono's .mdb is converted to it when it is opened. Methods are named by their MethodDef
 * tokens in the module that the symbols describe.
 *
 * The queries are total, and but for those of documents' names they allocate nothing and write to
 * nothing shared, so a runtime may call them from any thread. On a damaged file they find less;
 * symbols_check (symbols/references.h) is for tools that must tell.
 *
 *     symbol_file symbols;
 *     sequence_point point;
 *
 *     if (symbols_open(memory, module, &symbols, &error) == CLR_OK &&
 *         symbols_find_point(&symbols, method, il_offset, &point)) {
 *         printf("%s:%u", symbols_document_name(memory, &symbols, point.document), point.line);
 *     }
 */
#ifndef SYMBOLS_SYMBOLS_H
#define SYMBOLS_SYMBOLS_H

#include "base/buffer.h"
#include "base/cursor.h"
#include "metadata/module.h"

typedef struct {
    const char *path; /* Of the file that holds them, which may be the module itself. */
    metadata md;
} symbol_file;

/* Opening */

/* Says where an image's symbols are: its own path if they are embedded, or else a file beside it.
 * CLR_NOT_FOUND if it has none. The file is not opened, so it may still be stale. */
clr_status symbols_locate(arena *memory, const module_file *module, const char **path,
                          clr_error *error);

/* Locates and reads an image's symbols, which last as long as memory and the module. A file from
 * another build is CLR_BAD_INPUT. Messages start with the symbol file's name. */
clr_status symbols_open(arena *memory, const module_file *module, symbol_file *out,
                        clr_error *error);

/* Read content, which is borrowed, as the symbols of a module. Messages do not name the file. The
 * first checks only that the row counts fit; the second also checks the module's ID. */
clr_status symbols_read_pdb(byte_span content, const metadata *module, symbol_file *out,
                            clr_error *error);
clr_status symbols_read_mdb(arena *memory, byte_span content, const module_file *module,
                            symbol_file *out, clr_error *error);

/* Lines */

/* The code from offset up to the next point comes from this stretch of source. */
typedef struct {
    uint32_t offset;
    md_token document;
    uint32_t line; /* Lines and columns count from 1. All four are 0 in a hidden point. */
    uint32_t end_line;
    uint16_t column;
    uint16_t end_column;
} sequence_point;

enum {
    SOURCE_LINE_LIMIT = 0x10000000, /* Keeps the difference of two lines within a signed blob. */
    IL_OFFSET_LIMIT = 0x20000000,
    DOCUMENT_NAME_LIMIT = 32767,
};

/* A hidden point starts code that the compiler made up. */
static inline bool point_is_hidden(const sequence_point *point)
{
    return point->line == 0;
}

/* Walks a method's points in order of offset. */
typedef struct {
    cursor input;
    sequence_point point; /* The current one. */
    md_token locals;      /* The method's StandAloneSig, or 0. */
    uint32_t last_line;   /* Where the last visible point starts, if has_line. */
    uint16_t last_column;
    bool has_line;
    bool has_started;
    clr_status status; /* A failure once the walk has met damage. */
} point_reader;

/* error, which may be NULL, receives the message that goes with the reader's status. */
point_reader symbols_points(const symbol_file *file, md_token method, clr_error *error);
bool symbols_next_point(point_reader *reader);

/* Gives the last visible point at or before offset, which is the one that a stack trace shows. */
bool symbols_find_point(const symbol_file *file, md_token method, uint32_t offset,
                        sequence_point *out);

/* Returns the path of a source file. NULL if it is damaged, or if memory ran out. */
const char *symbols_document_name(arena *memory, const symbol_file *file, md_token document);

/* Appends that path instead, and says why if it cannot. */
clr_status symbols_put_document_name(buffer *name, const symbol_file *file, md_token document,
                                     clr_error *error);

/* Scopes */

typedef struct {
    uint32_t start; /* IL offsets; end is the first that is outside. */
    uint32_t end;
    md_token imports;   /* The ImportScope that holds the "using" directives, or 0. */
    row_list variables; /* For md_list_at on the file's metadata. */
    row_list constants;
} symbol_scope;

typedef struct {
    const char *name;
    uint16_t slot;  /* Its number among the method's locals. */
    bool is_hidden; /* The compiler made it up. */
} symbol_variable;

/* Starts a search, for md_search_next, of a method's LocalScope rows. Outer ones come first. */
row_search symbols_scopes(const symbol_file *file, md_token method);
symbol_scope symbols_scope(const symbol_file *file, md_token scope);
symbol_variable symbols_variable(const symbol_file *file, md_token variable);

/* Returns the name that a local has at an offset, or NULL. */
const char *symbols_local_name(const symbol_file *file, md_token method, uint32_t offset,
                               uint16_t slot);

/* Async methods and iterators, whose code is in the MoveNext of a state machine */

/* Returns the method in the source that a MoveNext was made from, or 0. */
md_token symbols_kickoff_method(const symbol_file *file, md_token move_next);

typedef struct {
    uint32_t yield_offset; /* Where the method gives up its thread. */
    uint32_t resume_offset;
    md_token resume_method;
} await_point;

typedef struct {
    cursor input;
    await_point point; /* The current one. */
    bool has_catch;    /* An async void method has a handler that the compiler made up. */
    uint32_t catch_offset;
} await_reader;

await_reader symbols_awaits(const symbol_file *file, md_token move_next);
bool symbols_next_await(await_reader *reader);

/* Gives the IL range in which a local that became a field is in scope. index counts from 0, so the
 * field "<name>5__1" has index 0. */
bool symbols_hoisted_scope(const symbol_file *file, md_token move_next, uint32_t index,
                           uint32_t *start, uint32_t *end);

/* Custom information */

typedef enum {
    CUSTOM_UNKNOWN,
    CUSTOM_AWAITS,          /* Of a method. */
    CUSTOM_HOISTED_SCOPES,  /* Of a method. */
    CUSTOM_TYPE_DOCUMENTS,  /* Of a type that has no code: the documents that declare it. */
    CUSTOM_EMBEDDED_SOURCE, /* Of a document. */
    CUSTOM_SOURCE_LINK,     /* Of the module: JSON that maps paths to URLs. */
    CUSTOM_KIND_COUNT
} custom_kind;

extern const uint8_t custom_kind_guids[CUSTOM_KIND_COUNT][GUID_SIZE];

/* Returns the kind of a CustomDebugInformation row. */
custom_kind symbols_custom_kind(const symbol_file *file, md_token row);

/* Returns the information of that kind that parent has, or no bytes. */
byte_span symbols_custom(const symbol_file *file, md_token parent, custom_kind kind);

#endif
