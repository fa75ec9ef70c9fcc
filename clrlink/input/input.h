/* The linker's one model of an input: metadata, chunks, symbols and relocations.
 *
 * An object is read into it as it stands. A module or an assembly is lifted into it: each method
 * body and each piece of field data becomes a chunk, and each token in a body a relocation. Every
 * later pass sees only this. Reading needs no link, so /DUMP uses it too. */
#ifndef CLRLINK_INPUT_H
#define CLRLINK_INPUT_H

#include "base/vector.h"
#include "metadata/module.h"
#include "metadata/query.h"
#include "pe/coff.h"
#include "pe/resources.h"

/* In rising order of verifiability. */
typedef enum {
    IMAGE_IJW,
    IMAGE_PURE,
    IMAGE_SAFE,
} image_type;

typedef enum {
    INPUT_NATIVE_OBJECT,
    INPUT_MANAGED_OBJECT,
    INPUT_MODULE,
    INPUT_ASSEMBLY,
} input_kind;

/* The bits of the symbol @feat.00. */
enum {
    FEATURE_SAFE_SEH = 0x1,
    FEATURE_PURE = 0x2,
    FEATURE_SAFE = 0x4,
};

enum {
    OBJECT_FORMAT_VERSION = 1
};

/* What /RELOCATABLE keeps that MSVC's format has no place for. Other linkers ignore them. */
#define FEATURE_SYMBOL "@feat.00"
#define FORMAT_SYMBOL "@clrlink"            /* Its value is OBJECT_FORMAT_VERSION. */
#define ENTRY_SYMBOL "@entry"               /* Its value is the entry point's token. */
#define ASSEMBLY_SYMBOL_PREFIX "@assembly:" /* An assembly that was merged into the object. */
#define REASON_SYMBOL_PREFIX "@reason:"     /* Why the object is not SAFE. */
#define RESOURCE_SECTION ".corres"          /* Managed resources, laid out as in an image. */

#define SYMBOLS_SECTION ".corpdb" /* A Portable PDB for the object's metadata. */
#define CPP_SYMBOL "@cpp"         /* Some of the object came from a C++ compiler. */

/* Ends the name of a symbol that is only for other tools: its member is matched by its metadata. */
#define METADATA_NAME_MARKER "@@$$L"

/* The vtable fixups, which the CLI header points to. */
#define FIXUP_SECTION ".rdata$ilfixup"

/* The characteristics of the chunks that the linker makes. */
#define CHUNK_CODE (SECTION_CODE | SECTION_EXECUTE | SECTION_READ)
#define CHUNK_CONSTANT (SECTION_INITIALIZED_DATA | SECTION_READ)
#define CHUNK_VARIABLE (CHUNK_CONSTANT | SECTION_WRITE)

typedef struct link_input link_input;
typedef struct link_symbol link_symbol;
typedef struct chunk chunk;
typedef struct global_name global_name;

typedef struct {
    uint32_t offset;
    uint16_t type; /* The machine's COFF number, unless is_token. */
    bool is_token;
    bool
        is_settled; /* A string literal that the linker has seen to: its token is the merged one. */
    union {
        link_symbol *symbol;
        md_token token; /* In the metadata of the chunk's input. */
    };
} relocation;

/* A run of bytes that is kept, dropped and placed as a whole. */
struct chunk {
    link_input *input; /* NULL if the linker made it; its tokens are then the merged ones. */
    const char *section;
    byte_span data; /* Zeros follow it, up to size. */
    relocation *relocations;
    uint32_t relocation_count;
    uint32_t size;
    uint32_t characteristics; /* With the alignment. */
    uint32_t rva;

    link_symbol *leader; /* The symbol by which copies of a COMDAT are matched. */
    chunk *parent;       /* An associative COMDAT lives and dies with this one. */
    chunk *first_associate;
    chunk *next_associate;
    uint8_t selection; /* A comdat_selection. */

    bool is_per_domain;  /* A variable that the runtime allocates. It has no place in the image. */
    bool holds_members;  /* A method or field is defined in it. */
    bool has_field_data; /* A field was bound to it. */
    bool is_discarded;   /* Another copy won, or it is only for the linker or a debugger. */
    bool is_live;
};

typedef enum {
    SYMBOL_UNDEFINED,
    SYMBOL_WEAK, /* Undefined, with a default. */
    SYMBOL_COMMON,
    SYMBOL_ABSOLUTE,
    SYMBOL_IN_CHUNK,
} symbol_kind;

/* One input's record of a symbol. */
struct link_symbol {
    const char *name; /* NULL for a lifted definition, and for records that mean nothing to us. */
    link_input *input;
    global_name *global; /* Set for an external symbol once its input has joined the link. */
    union {
        chunk *chunk;          /* SYMBOL_IN_CHUNK. */
        link_symbol *fallback; /* SYMBOL_WEAK. */
    };
    uint32_t value; /* An offset, an absolute value or a common size. */
    md_token token; /* The MethodDef or Field of input that it defines, or 0. */
    symbol_kind kind;
    bool is_external;
    bool is_function;
};

/* The attributes that speak to the linker. */
typedef enum {
    ROLE_UNKNOWN,
    ROLE_ORDINARY,
    ROLE_DECORATED_NAME,
    ROLE_SUPPRESS_MERGE_CHECK,
    ROLE_NATIVE_CLASS,
    ROLE_COMPILER_GENERATED,
    ROLE_UNMANAGED_CALLERS_ONLY,
    ROLE_UNVERIFIABLE_CODE,
    ROLE_NAMES_TYPES, /* The framework reads its strings as the names of types or assemblies. */
} attribute_role;

/* What the linker knows of a TypeDef, Field, MethodDef or MemberRef beyond its columns. */
typedef struct {
    link_symbol *definition;
    const char *link_name;  /* From DecoratedNameAttribute. */
    uint16_t roles;         /* A bit for each attribute_role among its attributes. */
    uint8_t as_constructor; /* The attribute_role of the attributes that call it. */
} row_facts;

/* A managed method that asks for a C name with UnmanagedCallersOnlyAttribute. */
typedef struct {
    const char *name;
    md_token method;
} named_entry;

struct link_input {
    const char *name; /* For messages: a path, or "library(member)". */
    input_kind kind;
    pe_machine machine; /* MACHINE_UNKNOWN suits any. */
    image_type type;
    const char *type_reason; /* Why it is no higher; NULL for SAFE. */
    uint32_t features;

    chunk *chunks;
    uint32_t chunk_count;
    link_symbol *symbols;
    uint32_t symbol_count;
    byte_span directives;
    resource_list win32_resources;

    /* The rest is for managed inputs. */
    module_file *module;
    const metadata *md;
    row_facts *facts[TABLE_MEMBER_REF + 1];
    md_token *enclosing_types; /* By TypeDef row. */
    md_token *class_layouts;   /* Likewise. */
    bool is_from_cpp; /* An object that clrlink did not write: its ForwardRefs come from headers. */
    VECTOR(named_entry) named_entries;
    text_vector assembly_names; /* References to these mean this input. */
    byte_span resources;
    byte_span debug_symbols; /* An object's SYMBOLS_SECTION. */
    md_token entry_point;

    /* Set by the link. */
    uint32_t number;
    uint32_t unit;   /* Inputs of one unit are parts of one assembly. */
    bool is_damaged; /* That has been reported. */
    /* Its functions and variables in order, once a message needs them. */
    const link_symbol **landmarks;
    uint32_t landmark_count;
    struct type_outline *outline;  /* See merge/input_types.h. */
    uint32_t *merged_signatures;   /* See merge/references.c. */
    md_token *merged[TABLE_COUNT]; /* Each row's token in the merged metadata, once known. */
};

/* Reads an object, a module or an assembly. Messages start with name. */
clr_status input_read(arena *memory, const char *name, byte_span content, link_input **out,
                      clr_error *error);

/* Makes a module that has no types and no code, for an assembly that holds only resources. */
clr_status input_make_empty(arena *memory, const char *name, link_input **out, clr_error *error);

/* The steps of input_read. Their messages do not name the file. */
clr_status input_read_object(arena *memory, byte_span content, link_input *input, clr_error *error);
clr_status input_lift_image(arena *memory, byte_span content, link_input *input, clr_error *error);
clr_status input_index_metadata(arena *memory, link_input *input, clr_error *error);
clr_status input_classify_image(arena *memory, link_input *input, clr_error *error);

/* Says whether scope is an AssemblyRef by which a module refers to its siblings, as mcs writes it:
 * one that bears the module's own name. */
bool input_means_this_link(const link_input *input, md_token scope);

/* Says whether an image holds machine code that is more than a cache of its IL. */
bool image_is_mixed(const module_file *module);

/* Lowers the input's type to PURE, if it is SAFE, because of what member does. */
void input_note_unverifiable(arena *memory, link_input *input, md_token member, const char *deed);

/* Says whether a PermissionSet blob asks for SkipVerification. */
bool permission_set_skips_verification(byte_span blob);

const char *image_type_name(image_type type);
const char *machine_name(pe_machine machine);

/* Returns the COFF relocation that writes a token. */
uint16_t token_relocation_type(pe_machine machine);

/* Returns the facts about a row; for a row of another table, facts that say nothing. */
static inline const row_facts *input_facts(const link_input *input, md_token token)
{
    static const row_facts none;
    const table_id table = token_table(token);

    return table < COUNT_OF(input->facts) && input->facts[table] != NULL &&
                   md_has_row(input->md, token)
               ? &input->facts[table][token_row(token)]
               : &none;
}

static inline bool input_row_has(const link_input *input, md_token token, attribute_role role)
{
    return (input_facts(input, token)->roles >> role & 1) != 0;
}

/* Returns the role of a CustomAttribute row. */
static inline attribute_role input_attribute_role(const link_input *input, md_token attribute)
{
    const md_token constructor = md_reference(input->md, COL_CUSTOM_ATTRIBUTE_Type, attribute);

    return (attribute_role)input_facts(input, constructor)->as_constructor;
}

/* Says whether a MethodDef is only declared, for another input to define. */
static inline bool method_is_forward_reference(const metadata *md, md_token method)
{
    return (md_value(md, COL_METHOD_DEF_ImplFlags, method) &
            (METHOD_IMPL_FORWARD_REF | METHOD_IMPL_INTERNAL_CALL | METHOD_IMPL_CODE_TYPE_MASK)) ==
               METHOD_IMPL_FORWARD_REF &&
           (md_value(md, COL_METHOD_DEF_Flags, method) &
            (METHOD_ATTR_PINVOKE | METHOD_ATTR_ABSTRACT)) == 0;
}

static inline bool member_is_in_generic_type(const metadata *md, md_token member)
{
    return md_find(md, COL_GENERIC_PARAM_Owner, md_parent(md, member)) != 0;
}

/* Says whether a chunk's section is name, or name and a "$" suffix. */
static inline bool chunk_is_in(const chunk *piece, const char *name)
{
    const size_t length = strlen(name);

    return strncmp(piece->section, name, length) == 0 &&
           (piece->section[length] == '\0' || piece->section[length] == '$');
}

#endif
