/* The state of one link, which the passes in passes/passes.h build up in turn.
 *
 * All memory is the link's arena. Running out of it ends the program through link_out_of_memory, so
 * the passes need not test their allocations. Every other problem goes to link_error, and the pass
 * carries on, so that one run reports as much as it can. */
#ifndef CLRLINK_LINKER_H
#define CLRLINK_LINKER_H

#include "base/file.h"
#include "base/map.h"
#include "input/input.h"
#include "messages.h"
#include "metadata/builder.h"
#include "options/options.h"
#include "pe/debug_directory.h"
#include "pe/import_library.h"

/* Something that a DLL exports, with the chunks through which native code reaches it. */
typedef struct {
    dll_import entry;
    const char *library; /* For messages. */
    link_symbol *slot;   /* In the import address table. */
    link_symbol *thunk;  /* Jumps through the slot; NULL for data. */
    /* Under /DELAYLOAD: its DLL's descriptor, and the code that its slot leads to at first. */
    link_symbol *delay_descriptor;
    link_symbol *first_call;
} link_import;

#define DELAY_DESCRIPTOR_SECTION ".rdata$delay"

enum {
    DELAY_DESCRIPTOR_SIZE = 32
};

/* An external symbol: what every input's record of one name means. */
struct global_name {
    const char *name;
    link_symbol *definition;    /* NULL while it is undefined. */
    link_symbol *fallback;      /* From a weak external or /ALTERNATENAME. */
    link_import *import;        /* Set if an import library defines it. */
    const global_name *visitor; /* The last name whose defaults led to it. */
    md_token member;            /* The merged MethodDef or Field that has this link name. */
    bool is_needed;             /* Libraries are searched for it. */
    bool is_clrcall;            /* It names a managed function that native code cannot call. */
};

typedef VECTOR(dll_import) import_list;

typedef struct {
    const char *path;
    archive content;
    const dll_import *imports; /* By member, if a DLL stands for the library; otherwise NULL. */
    pe_machine machine;        /* Of its first member that has one. */
    link_input **members;      /* Those that have been read. */
    bool *is_linked;           /* By member. */
    hash_map offers; /* See names/offers.h. Until it is linked, a member's number is its index. */
    bool has_offers;
} link_library;

/* A row of one input's metadata. */
typedef struct {
    link_input *input;
    md_token token;
} input_row;

/* What the linker knows of a merged TypeRef, TypeDef, Field, MethodDef or MemberRef. */
typedef struct {
    link_input *input; /* Where its columns and details come from; NULL if the linker made it. */
    link_symbol *definition;
    const char *link_name; /* Of a declaration, if it has one. */
    md_token token;        /* In input. */
    md_token stand_in;     /* The row that takes its place in the output, or 0. */
    md_token next_member;  /* A TypeDef heads the list of its members, newest first. */
    uint32_t last_seen;    /* The number of the last input that had a copy. */
    bool has_copies : 1;
    bool is_indexed : 1;    /* A TypeDef in member_index, or a member in its type's list. */
    bool is_open : 1;       /* A TypeDef whose copies may add members. */
    bool is_folded : 1;     /* A TypeDef that stands for several assemblies' own; see folding.c. */
    bool is_reported : 1;   /* It has had its diagnostic. */
    bool is_unresolved : 1; /* It is an error for the output to use it. */
    bool is_optional : 1;   /* A member that is in the output only if something uses it. */
    bool is_root : 1;       /* It is in the output even if nothing uses it. */
} merged_row;

/* Whether the output has an input's assembly attribute. */
typedef enum {
    ATTRIBUTE_UNDECIDED, /* That depends on which input it comes from. */
    ATTRIBUTE_KEPT,
    ATTRIBUTE_DROPPED,
} attribute_fate;

/* An attribute of the assembly, with its constructor and blob merged. */
typedef struct {
    input_row origin;
    md_token constructor;
    uint32_t value;
    const char *class_name; /* With its namespace. */
    attribute_fate fate;
    bool is_security; /* It belongs in a permission set. */
} assembly_attribute;

typedef struct {
    const char *name;
    link_symbol *symbol;
    const char *origin;
    uint16_t ordinal; /* 0 until one is assigned. */
    bool is_nameless;
    bool is_data;
    bool is_private; /* It is left out of the import library. */
} link_export;

/* A symbol that must be in the output although no relocation may lead to it. */
typedef struct {
    link_symbol *symbol;
    const char *reason; /* Such as "/INCLUDE". */
    const char *origin;
} link_root;

typedef VECTOR(chunk *) chunk_list;

/* The chunks that come from sections of one name, such as ".text$mn". */
typedef struct {
    const char *name;
    const char *section; /* In the output. */
    chunk_list chunks;
    uint32_t characteristics;
    pe_range range;
} chunk_group;

/* Says whether a group is called name, with or without a suffix of MSVC's or GCC's. */
static inline bool group_is_part_of(const chunk_group *group, const char *name)
{
    const size_t length = strlen(name);

    return strncmp(group->name, name, length) == 0 &&
           (group->name[length] == '\0' || group->name[length] == '$' ||
            group->name[length] == '.');
}

typedef enum {
    OUTPUT_PROGRAM,
    OUTPUT_LIBRARY,
    OUTPUT_MODULE,
    OUTPUT_OBJECT,
} output_kind;

/* The index of a name in an input, and what it became. */
typedef struct {
    uint32_t input; /* Its number. */
    uint32_t index;
    uint32_t merged;
} merged_name;

typedef struct {
    const char *name;     /* In the output. */
    const char *own_name; /* As the code of its input knows it; NULL for a second name. */
    const char *culture;  /* Of the satellite that it belongs in; "" for the output itself. */
    const char *origin;
    link_input *input; /* Whose resource it is; NULL if the command line gave it. */
    byte_span content;
    uint32_t flags;
    md_token place;        /* The File or AssemblyRef of input that holds it, or 0. */
    const char *file_name; /* Set if /ASSEMBLYLINKRESOURCE leaves it a file of its own. */
    bool is_changed;       /* Its name, place or content is not what its origin has. */
    bool is_repeat;        /* An earlier entry has the same name and content. */
} managed_resource;

typedef VECTOR(managed_resource) managed_resource_list;

/* The state of the resources pass, and what the load pass finds for it. */
typedef struct {
    managed_resource_list all; /* The output's own, and its satellites'. */
    VECTOR(link_input *) named_satellites;
    bool stand_alone;        /* The link has no code, and its one input is made up. */
    hash_map clashing_names; /* That different resources of several inputs have. */
    hash_map reader_names;   /* The name of a class that reads .resources files, to its new one. */
} resource_state;

enum {
    DEBUG_ENTRY_LIMIT = 5
};

/* The state of the symbols and pdb passes. */
typedef struct {
    struct input_symbols *inputs; /* One for each managed input. */
    byte_span pdb;                /* No bytes if the output has no symbols. */
    pe_debug_entry entries[DEBUG_ENTRY_LIMIT];
    size_t entry_count;
    chunk *directory;
} debug_state;

/* What a satellite assembly shares with the assembly that it belongs to. */
typedef struct {
    uint16_t version[4];
    byte_span public_key;
} parent_identity;

typedef struct strong_name_key strong_name_key;
typedef struct mark_state mark_state;

/* The state of the search for inputs and for the members of libraries. */
typedef struct {
    hash_map library_symbols; /* Name to the index of the first library that lists it. */
    bool has_x86_library;
    text_vector missing_libraries; /* Microsoft's, which may be absent. */
    hash_map listed_folders;       /* From a path to its folder_listing. */
    hash_map offers;               /* See names/offers.h; to an input_row. */
    size_t offering_count;
} search_state;

/* The indexes by which the merge pass matches rows, and what it leaves for later passes. */
typedef struct {
    hash_map merged_assemblies; /* Lower-case name to link_input. */
    hash_map type_index;
    hash_map forwarders;
    hash_map member_index;
    hash_map shared_rows;
    hash_map kept_files; /* The modules that stay files of their own, by lower-case name. */
    hash_map kept_types; /* The full name of each of their types, to the name of the file. */
    hash_map assembly_references;
    VECTOR(assembly_attribute) assembly_attributes;
    VECTOR(input_row) second_definitions; /* Of members that another copy of the type defines. */
    VECTOR(md_token) module_constructors;
    merged_name *recent_names; /* See merge/references.c. */
    uint32_t depth;            /* Of nested references, while merging. */
    VECTOR(md_token) renamed_types;
    VECTOR(md_token)
    root_rows; /* References that are in the output although it makes no use of them. */
    md_token core_scope;
} merge_state;

/* What has been supplied in place of a C runtime. */
typedef struct {
    md_token exit_runner; /* Runs the functions that atexit was given. */
    md_token exit_list;
    link_symbol *thread_constructors; /* Constructs the calling thread's thread-local variables. */
    md_token unload_watcher;          /* Subscribes exit_runner to DomainUnload. */
} crt_state;

/* The state of the assembly and manifest passes. */
typedef struct {
    const parent_identity *parent; /* Set if the output takes another assembly's version and key. */
    buffer resources;
    strong_name_key *key;
    uint32_t signature_size;
    bool has_manifest;
} identity_state;

/* The sections and tables that the layout pass has placed. */
typedef struct {
    VECTOR(chunk_group) groups; /* In order of address. */
    pe_headers headers;
    chunk *cli_header;
    chunk *metadata;
    chunk *resource_data;
    chunk *signature;
    link_symbol *loader_stub;
} layout_state;

typedef struct linker {
    arena *memory;
    diagnostic_sink *sink;
    link_options options;
    clr_error error; /* For the library call in hand. */
    bool is_stopped; /* An input could not be read, so later findings would mislead. */
    bool has_lost_stdout;

    /* The verifier has refuted SAFE. The link is then made again, with this as its cause. */
    const char *refuted_origin;
    const char *refuted_reason;
    bool is_repeat; /* Its warnings and explanations have been given. */

    /* load */
    VECTOR(link_input *) inputs;
    VECTOR(link_input *) managed_inputs;
    VECTOR(link_library *) libraries;
    search_state load;
    text_vector references; /* The paths that /REFERENCE means. */
    text_vector read_paths;
    hash_map globals; /* Name to global_name. */
    VECTOR(link_import *) imports;
    VECTOR(link_export) exports;
    VECTOR(link_root) roots;
    chunk_list made_chunks;
    resource_list win32_resources;
    pe_machine machine;
    const char *machine_origin;
    bool has_cpp; /* Some input came from a C++/CLI compiler. */

    /* classify */
    output_kind kind;
    image_type type;
    const char *type_origin;
    const char *type_reason;
    const char *output_path;
    const char *assembly_name;
    link_input *primary; /* The assembly whose identity the output takes, or NULL. */

    /* merge and bind */
    md_builder md;
    VECTOR(merged_row) rows[TABLE_MEMBER_REF + 1];
    merge_state merge;
    buffer scratch; /* Used as a stack: restore its size. */
    crt_state crt;

    resource_state managed_resources;
    debug_state debug;

    /* entry and assembly */
    identity_state assembly;
    md_token entry_point;
    link_symbol *native_entry_point;
    uint16_t subsystem;

    /* mark and renumber */
    mark_state *marks;
    token_map tokens;
    md_builder arranged;

    /* layout and write */
    layout_state layout;
    byte_span output; /* The image or object. */
    VECTOR(file_output) files;
    text_vector folders; /* That must exist before the files are written. */
} linker;

#define LINK_NEW(link, type) ((type *)link_checked(link, ARENA_NEW((link)->memory, type)))
#define LINK_ARRAY(link, type, count) \
    ((type *)link_checked(link, ARENA_ARRAY((link)->memory, type, count)))
#define LINK_PUSH(link, vector, ...) \
    (VECTOR_PUSH((link)->memory, vector, __VA_ARGS__) ? (void)0 : link_out_of_memory(link))

/* These exit. The first reports link->error: a table is full, or memory has run out. */
_Noreturn void link_abort(linker *link, clr_status status);
_Noreturn void link_out_of_memory(linker *link);

static inline void *link_checked(linker *link, void *allocation)
{
    if (allocation == NULL) {
        link_out_of_memory(link);
    }
    return allocation;
}

/* Says whether a call worked, for a caller that can do without its result. Running out of memory is
 * not such a failure, as the output would then depend on it. */
static inline bool link_worked(linker *link, clr_status status)
{
    if (status == CLR_NO_MEMORY) {
        link_out_of_memory(link);
    }
    return status == CLR_OK;
}

/* Returns what a buffer holds, having checked that it did not run out of memory. */
static inline byte_span link_bytes(linker *link, const buffer *content)
{
    if (content->failed) {
        link_out_of_memory(link);
    }
    return buffer_span(content);
}

char *link_format(linker *link, const char *format, ...) PRINTF_LIKE(2, 3);

/* Return the entry for a key that need not last; the second ignores the case of ASCII letters. */
map_entry *link_entry(linker *link, hash_map *map, byte_span key);
map_entry *link_entry_any_case(linker *link, hash_map *map, const char *key);
void *link_find_any_case(linker *link, const hash_map *map, const char *key);

/* Report a problem under link.exe's number for it. file may be NULL. */
void link_error(linker *link, const char *file, uint32_t code, const char *format, ...)
    PRINTF_LIKE(4, 5);
void link_warning(linker *link, const char *file, uint32_t code, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Says whether status is CLR_OK, and reports link->error if not. */
bool link_succeeded(linker *link, clr_status status, const char *file, uint32_t code);

/* Writes to standard output. The first failure is an error. */
void link_print(linker *link, const buffer *text);

/* Prints a line under /VERBOSE. */
void link_explain(linker *link, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool link_has_failed(const linker *link)
{
    return link->sink->error_count != 0;
}

static inline bool link_is_assembly(const linker *link)
{
    return link->kind == OUTPUT_PROGRAM || link->kind == OUTPUT_LIBRARY;
}

static inline uint32_t link_pointer_size(const linker *link)
{
    return link->machine == MACHINE_X64 || link->machine == MACHINE_ARM64 ? 8 : 4;
}

/* Returns where in the file an address lies, once the sections are laid out. */
size_t link_file_offset(const linker *link, uint32_t rva);

typedef struct {
    text_vector names; /* In no order. Empty if the folder cannot be read. */
    hash_map by_any_case;
} folder_listing;

/* Reads a folder the first time that it is asked for. */
const folder_listing *link_list_folder(linker *link, const char *folder);

/* Returns the file that Windows would open for path, which may use backslashes and another letter
 * case, or NULL. A relative path is within folder. */
const char *link_find_file(linker *link, const char *folder, const char *path);

/* Returns the folder that path names in any letter case, or NULL. */
const char *link_find_folder(linker *link, const char *path);

/* Loads a file that an option names, or reports that it cannot. */
bool link_load_file(linker *link, const char *path, byte_span *out);

/* Returns the bytes as a string of the link's. */
const char *link_text(linker *link, byte_span bytes);

/* Returns path with forward slashes, and its folders spelled as they are on disk. */
const char *link_output_path(linker *link, const char *path);

/* Returns path with another extension. */
const char *link_sibling_path(linker *link, const char *path, const char *extension);

#endif
