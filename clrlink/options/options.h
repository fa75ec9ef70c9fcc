/* What the command line, the objects' directives and a .def file ask for. */
#ifndef CLRLINK_OPTIONS_H
#define CLRLINK_OPTIONS_H

#include "base/diagnostic.h"
#include "base/switches.h"
#include "pe/image_writer.h"

/* A switch such as /FIXED, which may be absent, "/FIXED:NO" or bare. */
typedef enum {
    CHOICE_DEFAULT,
    CHOICE_NO,
    CHOICE_YES,
} choice;

/* Each of these enums follows the keywords of its switch, in switches.def. */
typedef enum {
    REQUEST_NONE,
    REQUEST_IJW,
    REQUEST_PURE,
    REQUEST_SAFE,
    REQUEST_SAFE_32BIT_PREFERRED,
} type_request;

typedef enum {
    LAST_ERROR_GENERATED,
    LAST_ERROR_NONE,
    LAST_ERROR_ALL,
    LAST_ERROR_SYSTEM,
} last_error_scope;

typedef enum {
    APARTMENT_DEFAULT,
    APARTMENT_NONE,
    APARTMENT_STA,
    APARTMENT_MTA,
} apartment;

typedef enum {
    MANIFEST_BY_TYPE,
    MANIFEST_OMITTED,
    MANIFEST_BESIDE,
    MANIFEST_EMBEDDED,
} manifest_place;

typedef enum {
    SYMBOLS_UNASKED,
    SYMBOLS_OMITTED,
    SYMBOLS_BESIDE,
    SYMBOLS_EMBEDDED,
} symbol_place;

typedef struct {
    const char *text;
    const char *origin; /* The file that asked for it, or NULL for the command line. */
} sourced_text;

typedef VECTOR(sourced_text) sourced_list;

enum {
    SWITCH_CAPACITY = 128
};

/* A path that may be left out, as in /MAP, is "" when it is. */
typedef struct {
    sourced_list inputs;
    sourced_list library_folders;
    sourced_list default_libraries;
    sourced_list excluded_libraries; /* "" excludes all. */
    sourced_list whole_archives;     /* "" stands for all. */
    sourced_list delayed_dlls;
    sourced_list references;
    sourced_list included_symbols;
    sourced_list alternate_names;
    sourced_list matched_values;
    sourced_list merged_sections;
    sourced_list section_requests;
    sourced_list common_alignments;
    sourced_list exports;
    const char *definition_file;

    const char *output;
    const char *import_library;
    const char *map_file;
    const char *entry;
    bool is_dll;
    bool is_module;
    bool is_relocatable;
    bool has_no_entry;
    const char *internalize_file; /* NULL without /INTERNALIZE. */
    choice drops_unreferenced;
    bool forces_multiple;
    bool forces_unresolved;

    type_request type;
    last_error_scope last_error;
    apartment thread;
    choice checks_unmanaged_code;
    choice assembly_debug;
    choice delays_signing;
    const char *key_file;
    const char *key_container;
    sourced_list assembly_modules;
    sourced_list embedded_resources;
    sourced_list linked_resources;
    const char *culture;
    const char *template_assembly;

    manifest_place manifest;
    uint16_t manifest_id;
    const char *manifest_file;
    const char *manifest_uac;
    sourced_list manifest_dependencies;
    sourced_list manifest_inputs;

    pe_machine machine;
    uint16_t subsystem;
    pe_version subsystem_version;
    pe_version image_version;
    uint64_t base;
    pe_allocation stack;
    pe_allocation heap;
    choice allows_binding;
    choice allows_isolation;
    choice app_container;
    choice dynamic_base;
    choice fixed;
    choice high_entropy;
    choice large_addresses;
    choice no_execute;
    choice safe_seh;
    choice terminal_server;
    choice suits_shadow_stack;
    uint32_t file_alignment; /* 0 for the default. */
    uint16_t dependent_load_flags;
    bool sets_checksum;

    symbol_place symbols;
    const char *symbol_file;
    const char *recorded_symbol_path;
    const char *stripped_symbol_file;

    const char *verbose;
    choice warnings_fail;
    sourced_list ignored_warnings;
    sourced_list dumped_passes;
    bool shows_help;
    bool shows_version;

    text_vector directives; /* The switches that /RELOCATABLE passes on to the next link. */
    bool is_on_command_line[SWITCH_CAPACITY]; /* By row of the table. These beat directives. */
} link_options;

/* Applies one argument. origin names the object whose directive it is, or is NULL. */
clr_status options_apply(arena *memory, link_options *options, const char *argument,
                         const char *origin, clr_error *error);

/* Fails if the command line has no input, or a switch that its kind of output cannot honour. */
clr_status options_check(const link_options *options, clr_error *error);

/* Applies a module-definition file, whose text is given. *line is where it stopped. */
clr_status options_apply_definitions(arena *memory, link_options *options, const char *path,
                                     const char *text, uint32_t *line, clr_error *error);

/* What one /SECTION does to the characteristics of a section: it clears some, and then sets some.
 */
typedef struct {
    byte_span name;
    uint32_t cleared;
    uint32_t set;
} section_request;

bool read_section_request(const char *text, section_request *out);

/* Appends the text of --help. */
void options_put_help(buffer *text);

/* Reads a decimal, or with "0x" a hexadecimal, number of at most limit, and moves *text past it. */
bool read_option_number(const char **text, uint64_t limit, uint64_t *out);

#endif
