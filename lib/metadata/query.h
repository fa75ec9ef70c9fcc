/* Everyday questions about rows. Like the reader's accessors, these are total: a token of the wrong
 * table, or damaged metadata, gives 0 or "". */
#ifndef METADATA_QUERY_H
#define METADATA_QUERY_H

#include "metadata/reader.h"

enum {
    TYPE_NESTING_LIMIT = 64, /* A type and those around it. metadata_check refuses more. */
};

/* The token of <Module>, the type that holds global functions and variables. */
#define GLOBAL_TYPE_TOKEN UINT32_C(0x02000001)

#define COMPILER_SERVICES "System.Runtime.CompilerServices"

typedef struct {
    const char *name_space;
    const char *name;
} type_name;

/* Returns the Name of a row of any table that has one. */
const char *md_name(const metadata *md, md_token token);

/* Returns the name of a TypeDef, TypeRef or ExportedType, without any enclosing type. */
type_name md_type_name(const metadata *md, md_token type);

/* Says whether a TypeDef, TypeRef or ExportedType has that name. */
bool md_type_is(const metadata *md, md_token type, const char *name_space, const char *name);

/* Returns the row of the same table that encloses a TypeDef, TypeRef or ExportedType, or 0. */
md_token md_enclosing_type(const metadata *md, md_token type);

/* Returns what declares a member: the TypeDef of a Field, MethodDef, Property or Event, the
 * MethodDef of a Param, or the Class of a MemberRef. */
md_token md_parent(const metadata *md, md_token member);

/* Returns the blob of a Field, MethodDef, MemberRef, Property, StandAloneSig or TypeSpec, or the
 * instantiation of a MethodSpec. */
byte_span md_signature(const metadata *md, md_token token);

row_list md_properties(const metadata *md, md_token type);

/* Returns the Param row for a method's parameter, counted from 1 (0 is the result), or 0. */
md_token md_parameter(const metadata *md, md_token method, uint32_t sequence);

/* Returns the GenericParam row of a TypeDef or MethodDef with that number, or 0. */
md_token md_generic_parameter(const metadata *md, md_token owner, uint32_t number);
uint32_t md_generic_parameter_count(const metadata *md, md_token owner);

/* Returns the TypeDef, TypeRef or TypeSpec whose constructor a CustomAttribute row calls. */
md_token md_attribute_type(const metadata *md, md_token attribute);

/* Returns the first argument of a CustomAttribute row, read as a 32-bit number, or 0. */
uint32_t md_attribute_number(const metadata *md, md_token attribute);

/* Returns the first CustomAttribute row on owner whose type has that name, or 0. */
md_token md_find_attribute(const metadata *md, md_token owner, const char *name_space,
                           const char *name);

#endif
