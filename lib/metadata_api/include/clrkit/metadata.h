/* Reads the metadata of assemblies, netmodules and managed COFF objects. See docs/metadata.md.
 *
 * A file is mapped, and decoded on demand. Strings (UTF-8) and bytes that come from it are borrowed
 * until it is closed. An open file never changes, so threads may share it. Flags have the values of
 * ECMA-335 II.23.1. A nil reference is the token 0.
 *
 * A function that returns a status fills in error, which may be NULL, when it fails. A token that
 * names no row of a suitable table is CLR_BAD_ARGUMENT. The other functions take any token, and
 * give 0, "" or nothing for an unsuitable one. */
#ifndef CLRKIT_METADATA_H
#define CLRKIT_METADATA_H

#include <clrkit/error.h>

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct clr_metadata clr_metadata;

/* A table's number in the high byte, and below it a row, counted from 1. */
typedef uint32_t clr_token;

#define CLR_TOKEN(table, row) ((clr_token)(table) << 24 | (clr_token)(row))
#define CLR_TOKEN_TABLE(token) ((clr_table)((token) >> 24))
#define CLR_TOKEN_ROW(token) (UINT32_C(0xFFFFFF) & (token))

/* ECMA-335 II.22. */
typedef enum clr_table {
    CLR_TABLE_MODULE = 0x00,
    CLR_TABLE_TYPE_REF = 0x01,
    CLR_TABLE_TYPE_DEF = 0x02,
    CLR_TABLE_FIELD_PTR = 0x03,
    CLR_TABLE_FIELD = 0x04,
    CLR_TABLE_METHOD_PTR = 0x05,
    CLR_TABLE_METHOD_DEF = 0x06,
    CLR_TABLE_PARAM_PTR = 0x07,
    CLR_TABLE_PARAM = 0x08,
    CLR_TABLE_INTERFACE_IMPL = 0x09,
    CLR_TABLE_MEMBER_REF = 0x0A,
    CLR_TABLE_CONSTANT = 0x0B,
    CLR_TABLE_CUSTOM_ATTRIBUTE = 0x0C,
    CLR_TABLE_FIELD_MARSHAL = 0x0D,
    CLR_TABLE_DECL_SECURITY = 0x0E,
    CLR_TABLE_CLASS_LAYOUT = 0x0F,
    CLR_TABLE_FIELD_LAYOUT = 0x10,
    CLR_TABLE_STAND_ALONE_SIG = 0x11,
    CLR_TABLE_EVENT_MAP = 0x12,
    CLR_TABLE_EVENT_PTR = 0x13,
    CLR_TABLE_EVENT = 0x14,
    CLR_TABLE_PROPERTY_MAP = 0x15,
    CLR_TABLE_PROPERTY_PTR = 0x16,
    CLR_TABLE_PROPERTY = 0x17,
    CLR_TABLE_METHOD_SEMANTICS = 0x18,
    CLR_TABLE_METHOD_IMPL = 0x19,
    CLR_TABLE_MODULE_REF = 0x1A,
    CLR_TABLE_TYPE_SPEC = 0x1B,
    CLR_TABLE_IMPL_MAP = 0x1C,
    CLR_TABLE_FIELD_RVA = 0x1D,
    CLR_TABLE_ENC_LOG = 0x1E,
    CLR_TABLE_ENC_MAP = 0x1F,
    CLR_TABLE_ASSEMBLY = 0x20,
    CLR_TABLE_ASSEMBLY_PROCESSOR = 0x21,
    CLR_TABLE_ASSEMBLY_OS = 0x22,
    CLR_TABLE_ASSEMBLY_REF = 0x23,
    CLR_TABLE_ASSEMBLY_REF_PROCESSOR = 0x24,
    CLR_TABLE_ASSEMBLY_REF_OS = 0x25,
    CLR_TABLE_FILE = 0x26,
    CLR_TABLE_EXPORTED_TYPE = 0x27,
    CLR_TABLE_MANIFEST_RESOURCE = 0x28,
    CLR_TABLE_NESTED_CLASS = 0x29,
    CLR_TABLE_GENERIC_PARAM = 0x2A,
    CLR_TABLE_METHOD_SPEC = 0x2B,
    CLR_TABLE_GENERIC_PARAM_CONSTRAINT = 0x2C,
    CLR_TABLE_USER_STRING = 0x70 /* Not a table: the string literals, by their offsets. */
} clr_table;

typedef struct clr_bytes {
    const uint8_t *data;
    size_t size;
} clr_bytes;

/* Files */

/* Opens a file and checks its tables. The caller closes *out, which is NULL after a failure. */
CLR_API clr_status clr_metadata_open(const char *path, clr_metadata **out, clr_error *error);

/* The same for a file's content, which is borrowed until it is closed. name is for messages. */
CLR_API clr_status clr_metadata_open_memory(const char *name, const void *content, size_t size,
                                            clr_metadata **out, clr_error *error);

/* Accepts NULL. */
CLR_API void clr_metadata_close(clr_metadata *md);

typedef struct clr_module_info {
    const char *path;
    const char *name;
    const char *runtime_version; /* Such as "v4.0.30319". */
    uint8_t version_id[16];
    clr_token module;
    clr_token assembly;    /* 0 for a netmodule or an object. */
    clr_token entry_point; /* 0 if there is none, or it is native. */
    uint32_t cli_flags;    /* II.25.3.3.1; 0 for an object. */
    uint16_t machine;      /* The COFF header's. */
    uint8_t is_pe32_plus;
    uint8_t is_object;
} clr_module_info;

CLR_API const clr_module_info *clr_metadata_module(const clr_metadata *md);

/* Any token */

/* Says whether token names a row or a string literal. */
CLR_API int clr_metadata_is_valid(const clr_metadata *md, clr_token token);

/* Says whether token is <Module>, or one of the global members that it holds. */
CLR_API int clr_metadata_is_global(const clr_metadata *md, clr_token token);

/* Returns the name of a row of any table that has names, without a namespace. */
CLR_API const char *clr_metadata_name(const clr_metadata *md, clr_token token);

/* Returns the blob of a Field, MethodDef, MemberRef, Property, StandAloneSig, TypeSpec or
 * MethodSpec. <clrkit/metadata_decode.h> decodes it. */
CLR_API clr_bytes clr_metadata_signature(const clr_metadata *md, clr_token token);

/* Writes a row's name as C# would, "Game.Player::Jump(float)", in the manner of snprintf: returns
 * the length of the whole text, which is 0 if memory ran out. */
CLR_API size_t clr_metadata_describe(const clr_metadata *md, clr_token token, char *text,
                                     size_t capacity);

/* Enumerators */

/* A place in a sequence of tokens. It owns nothing; copy it to come back to that place. */
typedef struct clr_enumerator {
    const clr_metadata *md; /* All members are private. */
    const char *name;
    uint32_t state[6];
} clr_enumerator;

/* Every row of a table, or every string literal. */
CLR_API clr_enumerator clr_metadata_rows(const clr_metadata *md, clr_table table);

/* The rows of table that belong to owner:
 *
 *     TypeDef           Field, MethodDef, Property, Event, InterfaceImpl, MethodImpl, TypeDef
 *     MethodDef         Param
 *     Property, Event   MethodSemantics
 *     GenericParam      GenericParamConstraint
 *     any that has them CustomAttribute, DeclSecurity, GenericParam, MemberRef, MethodSpec */
CLR_API clr_enumerator clr_metadata_children(const clr_metadata *md, clr_token owner,
                                             clr_table table);

/* A TypeDef's methods, and then its fields. */
CLR_API clr_enumerator clr_metadata_members(const clr_metadata *md, clr_token type);

/* The MethodSemantics rows that make a MethodDef an accessor. */
CLR_API clr_enumerator clr_metadata_roles(const clr_metadata *md, clr_token method);

/* The methods that await a linker: forward references, and those that lack a body they need. */
CLR_API clr_enumerator clr_metadata_unresolved_methods(const clr_metadata *md);

/* Those of rows that have name, which is borrowed. */
CLR_API clr_enumerator clr_enumerator_named(clr_enumerator rows, const char *name);

/* Returns the next token, or 0 at the end. */
CLR_API clr_token clr_enumerator_next(clr_enumerator *rows);

/* Returns how many tokens remain. */
CLR_API uint32_t clr_enumerator_count(clr_enumerator rows);

/* Searches. Each returns the first match, or 0. A type's name has its namespace: "System.Int32". */

/* enclosing is 0 for a type that is not nested. */
CLR_API clr_token clr_metadata_find_type(const clr_metadata *md, clr_token enclosing,
                                         const char *name);
CLR_API clr_token clr_metadata_find_exported_type(const clr_metadata *md, clr_token enclosing,
                                                  const char *name);
CLR_API clr_token clr_metadata_find_type_ref(const clr_metadata *md, clr_token scope,
                                             const char *name);

/* Finds among rows by name and signature. A blob whose data is NULL matches any. */
CLR_API clr_token clr_enumerator_find(clr_enumerator rows, const char *name, clr_bytes blob);

/* Finds a Param. sequence counts from 1, and 0 is the result. */
CLR_API clr_token clr_metadata_find_parameter(const clr_metadata *md, clr_token method,
                                              uint32_t sequence);
CLR_API clr_token clr_metadata_find_attribute(const clr_metadata *md, clr_token owner,
                                              const char *name);

/* Rows */

typedef struct clr_constant {
    uint32_t element; /* II.23.1.16; 0 if there is no constant. */
    clr_bytes value;  /* Little-endian; a string is UTF-16. */
} clr_constant;

/* A TypeDef, TypeRef or ExportedType. */
typedef struct clr_type_info {
    const char *name_space;
    const char *name;
    uint32_t flags;
    clr_token enclosing;
    clr_token base;
    clr_token scope;      /* A TypeRef's resolution scope; an ExportedType's implementation. */
    clr_token definition; /* An ExportedType's hint of its TypeDef. */
    uint32_t packing;     /* This and size are as declared, or 0. */
    uint32_t size;
} clr_type_info;

/* A Field, MethodDef, MemberRef, Property or Event. What a kind of member lacks is 0. */
typedef struct clr_member_info {
    const char *name;
    clr_token parent;
    uint32_t flags;
    uint32_t implementation_flags;
    uint32_t rva;   /* Of a method's body or a field's data. */
    int64_t offset; /* A field's explicit offset, or -1. */
    clr_token event_type;
    clr_bytes signature;
    clr_bytes marshal; /* II.23.4. */
    clr_constant constant;
} clr_member_info;

/* A Param or GenericParam. */
typedef struct clr_parameter_info {
    const char *name;
    clr_token owner;
    uint32_t number; /* A Param counts from 1, and a GenericParam from 0. */
    uint32_t flags;
    clr_bytes marshal;
    clr_constant constant;
} clr_parameter_info;

/* A row that ties something to an owner:
 *
 *                              owner          target        body     flags      value
 *     InterfaceImpl            class          interface
 *     MethodImpl               class          declaration   method
 *     MethodSemantics          prop., event   accessor               semantics
 *     GenericParamConstraint   parameter      type
 *     MethodSpec               method                                           type arguments
 *     CustomAttribute          parent         constructor                       arguments
 *     DeclSecurity             parent                                action     permission set */
typedef struct clr_relation_info {
    clr_token owner;
    clr_token target;
    clr_token body;
    uint32_t flags;
    clr_bytes value;
} clr_relation_info;

typedef struct clr_pinvoke_info {
    const char *entry_point;
    const char *library;
    clr_token module_ref;
    uint32_t flags;
} clr_pinvoke_info;

/* The Assembly, or an AssemblyRef. */
typedef struct clr_assembly_info {
    const char *name;
    const char *culture;
    uint16_t version[4];
    uint32_t flags;
    uint32_t hash_algorithm;
    clr_bytes public_key; /* A reference's is the key's token, unless flags has bit 0. */
    clr_bytes hash;
} clr_assembly_info;

/* A File or ManifestResource. */
typedef struct clr_file_info {
    const char *name;
    uint32_t flags;
    clr_token implementation; /* Where a resource is; 0 if it is embedded here. */
    uint32_t offset;
    clr_bytes hash;
} clr_file_info;

CLR_API clr_status clr_metadata_type(const clr_metadata *md, clr_token token, clr_type_info *out,
                                     clr_error *error);
CLR_API clr_status clr_metadata_member(const clr_metadata *md, clr_token token,
                                       clr_member_info *out, clr_error *error);
CLR_API clr_status clr_metadata_parameter(const clr_metadata *md, clr_token token,
                                          clr_parameter_info *out, clr_error *error);
CLR_API clr_status clr_metadata_relation(const clr_metadata *md, clr_token token,
                                         clr_relation_info *out, clr_error *error);
CLR_API clr_status clr_metadata_assembly(const clr_metadata *md, clr_token token,
                                         clr_assembly_info *out, clr_error *error);
CLR_API clr_status clr_metadata_file(const clr_metadata *md, clr_token token, clr_file_info *out,
                                     clr_error *error);

/* Takes a MethodDef or Field. One that is not imported is CLR_NOT_FOUND. */
CLR_API clr_status clr_metadata_pinvoke(const clr_metadata *md, clr_token member,
                                        clr_pinvoke_info *out, clr_error *error);

/* Gives a ManifestResource's content. One that lies in another file is CLR_NOT_FOUND. */
CLR_API clr_status clr_metadata_resource(const clr_metadata *md, clr_token resource, clr_bytes *out,
                                         clr_error *error);

/* Gives a string literal as UTF-16LE, perhaps unaligned, with no terminator. */
CLR_API clr_status clr_metadata_user_string(const clr_metadata *md, clr_token token, clr_bytes *out,
                                            clr_error *error);

/* One cell of any table. */
typedef struct clr_cell {
    const char *column; /* Its name in II.22. */
    uint32_t stored;    /* The number, heap index or coded index that the file holds. */
    clr_token token;    /* What a reference names; the first row of a list, if it has any. */
    clr_bytes content;  /* A string, GUID or blob. */
} clr_cell;

/* column counts from 0. Past the last one, the status is CLR_NOT_FOUND. */
CLR_API clr_status clr_metadata_cell(const clr_metadata *md, clr_token row, uint32_t column,
                                     clr_cell *out, clr_error *error);

/* Other assemblies */

/* Opens assemblies as they are needed, and keeps them open. It is for one thread at a time. A file
 * that is passed to it must stay open until it is destroyed. */
typedef struct clr_resolver clr_resolver;

/* An assembly is looked for beside the file that refers to it, and then in folders, which are
 * copied. The caller destroys *out. */
CLR_API clr_status clr_resolver_create(const char *const *folders, size_t folder_count,
                                       clr_resolver **out, clr_error *error);

/* Accepts NULL. */
CLR_API void clr_resolver_destroy(clr_resolver *resolver);

/* Finds an assembly by its simple name. *out is borrowed. A miss is CLR_UNRESOLVED. */
CLR_API clr_status clr_resolver_assembly(clr_resolver *resolver, const char *name,
                                         const clr_metadata **out, clr_error *error);

/* Finds the TypeDef that a TypeRef of md means, through any forwarders. *home is borrowed. */
CLR_API clr_status clr_resolver_type(clr_resolver *resolver, const clr_metadata *md,
                                     clr_token type_ref, const clr_metadata **home,
                                     clr_token *definition, clr_error *error);

#ifdef __cplusplus
}
#endif

#endif
