/* What Windows knows of manifests: the elements, their places, attributes and settings. The
 * reader, the merger and the validator all work from these tables. */
#ifndef MANIFEST_SCHEMA_H
#define MANIFEST_SCHEMA_H

#include "base/common.h"

#define SPACE_ASM_V1 "urn:schemas-microsoft-com:asm.v1"
#define SPACE_ASM_V2 "urn:schemas-microsoft-com:asm.v2"
#define SPACE_ASM_V3 "urn:schemas-microsoft-com:asm.v3"

typedef enum {
    ELEMENT_UNKNOWN,
    ELEMENT_ASSEMBLY,
    ELEMENT_NO_INHERIT,
    ELEMENT_NO_INHERITABLE,
    ELEMENT_IDENTITY,
    ELEMENT_DESCRIPTION,
    ELEMENT_DEPENDENCY,
    ELEMENT_DEPENDENT_ASSEMBLY,
    ELEMENT_REFERENCE, /* The identity of a dependency. */
    ELEMENT_BINDING_REDIRECT,
    ELEMENT_FILE,
    ELEMENT_FILE_HASH,
    ELEMENT_COM_CLASS,
    ELEMENT_PROGID,
    ELEMENT_TYPELIB,
    ELEMENT_PROXY_STUB,
    ELEMENT_EXTERNAL_PROXY_STUB,
    ELEMENT_WINDOW_CLASS,
    ELEMENT_ACTIVATABLE_CLASS,
    ELEMENT_CLR_CLASS,
    ELEMENT_CLR_SURROGATE,
    ELEMENT_TRUST_INFO,
    ELEMENT_SECURITY,
    ELEMENT_REQUEST_MINIMUM,
    ELEMENT_PRIVILEGES,
    ELEMENT_EXECUTION_LEVEL,
    ELEMENT_APPLICATION,
    ELEMENT_SETTINGS,
    ELEMENT_SETTING, /* Any child of windowsSettings. */
    ELEMENT_COMPATIBILITY,
    ELEMENT_COMPATIBLE_APPLICATION,
    ELEMENT_SUPPORTED_OS,
    ELEMENT_MAX_VERSION_TESTED,
    ELEMENT_MSIX,
    ELEMENT_KIND_COUNT,
} element_kind;

typedef enum {
    VALUE_TEXT,
    VALUE_NAME, /* Not empty. */
    VALUE_VERSION,
    VALUE_VERSION_RANGE,
    VALUE_TOKEN,
    VALUE_GUID,
    VALUE_TYPE,
    VALUE_CHOICE,      /* Windows refuses a value that is not listed. */
    VALUE_OPEN_CHOICE, /* Windows ignores one, or a later Windows may know it. */
    VALUE_OPEN_LIST,   /* Open choices, separated by commas or blanks. */
} value_kind;

typedef struct {
    const char *name;
    value_kind value;
    bool required;
    const char *const *choices; /* Ends with NULL. */
} attribute_rule;

/* How an element relates to its siblings of the same kind. */
typedef enum {
    OCCURS_FREELY, /* Equal ones fold; the rest stand side by side. */
    OCCURS_ONCE,   /* All fuse. */
    OCCURS_BY_KEY, /* Those with the same first attribute fuse. */
} occurrence;

/* The namespaces, other than its own, in which an element is understood. */
typedef enum {
    ALSO_NOWHERE,
    ALSO_ANY_ASM, /* asm.v1, v2 and v3. */
    ALSO_FROM_V1, /* The same, but from asm.v1, which it only inherited, it moves to its own. */
} tolerance;

typedef struct {
    const char *name;
    const char *space;
    element_kind parent;
    element_kind other_parent;
    tolerance also;
    occurrence occurs;
    const attribute_rule *attributes; /* Ends with an empty rule; NULL if there are none. */
    bool may_repeat;                  /* Windows accepts it twice over. */
    bool has_text;
    bool is_opaque; /* Its content is not ours to check. */
} element_rule;

typedef struct {
    attribute_rule text; /* The setting's name, and what it may hold. */
    const char *space;
} setting_rule;

extern const element_rule element_rules[ELEMENT_KIND_COUNT];
extern const setting_rule setting_rules[]; /* Ends with an empty rule. */

/* Says whether an element of this kind may be a child of parent. */
bool schema_allows(element_kind parent, element_kind kind);

/* Returns what a child of parent is, given its namespace and name. */
element_kind schema_classify(element_kind parent, const char *space, const char *name);

#endif
