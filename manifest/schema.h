/* What Windows knows of manifests: the elements, their places, attributes and settings. The
 * reader, the merger and the validator all work from these tables. */
#ifndef MANIFEST_SCHEMA_H
#define MANIFEST_SCHEMA_H

#include "base/common.h"

#define SPACE_ASM_V1 "urn:schemas-microsoft-com:asm.v1"
#define SPACE_ASM_V2 "urn:schemas-microsoft-com:asm.v2"
#define SPACE_ASM_V3 "urn:schemas-microsoft-com:asm.v3"

typedef enum {
    TAG_UNKNOWN,
    TAG_ASSEMBLY,
    TAG_NO_INHERIT,
    TAG_NO_INHERITABLE,
    TAG_IDENTITY,
    TAG_DESCRIPTION,
    TAG_DEPENDENCY,
    TAG_DEPENDENT_ASSEMBLY,
    TAG_REFERENCE, /* The identity of a dependency. */
    TAG_BINDING_REDIRECT,
    TAG_FILE,
    TAG_FILE_HASH,
    TAG_COM_CLASS,
    TAG_PROGID,
    TAG_TYPELIB,
    TAG_PROXY_STUB,
    TAG_EXTERNAL_PROXY_STUB,
    TAG_WINDOW_CLASS,
    TAG_ACTIVATABLE_CLASS,
    TAG_CLR_CLASS,
    TAG_CLR_SURROGATE,
    TAG_TRUST_INFO,
    TAG_SECURITY,
    TAG_REQUEST_MINIMUM,
    TAG_PRIVILEGES,
    TAG_EXECUTION_LEVEL,
    TAG_APPLICATION,
    TAG_SETTINGS,
    TAG_SETTING, /* Any child of windowsSettings. */
    TAG_COMPATIBILITY,
    TAG_COMPATIBLE_APPLICATION,
    TAG_SUPPORTED_OS,
    TAG_MAX_VERSION_TESTED,
    TAG_MSIX,
    TAG_KIND_COUNT,
} element_kind;

typedef enum {
    FORM_TEXT,
    FORM_NAME, /* Not empty. */
    FORM_VERSION,
    FORM_VERSION_RANGE,
    FORM_TOKEN,
    FORM_GUID,
    FORM_TYPE,
    FORM_CHOICE,      /* Windows refuses a value that is not listed. */
    FORM_OPEN_CHOICE, /* Windows ignores one, or a later Windows may know it. */
    FORM_OPEN_LIST,   /* Open choices, separated by commas or blanks. */
} value_form;

typedef struct {
    const char *name;
    value_form form;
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
    ALSO_MOVED,   /* The same, but from any of them it moves to its own. */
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

extern const element_rule element_rules[TAG_KIND_COUNT];
extern const setting_rule setting_rules[]; /* Ends with an empty rule. */

/* Says whether an element of this kind may be a child of parent. */
bool schema_allows(element_kind parent, element_kind kind);

/* Returns what a child of parent is, given its namespace and name. */
element_kind schema_classify(element_kind parent, const char *space, const char *name);

/* Returns the namespace in which to write an element of this kind that was read in space. */
const char *schema_proper_space(element_kind kind, const char *space);

#endif
