/* Win32 resources as one flat list, read from an image or a .res file and written as a resource
 * section. Entries borrow the bytes they were read from. The readers' messages do not name the
 * file; callers add that. See also pe/checksum.h and pe/resource_update.h. */
#ifndef PE_RESOURCES_H
#define PE_RESOURCES_H

#include "base/buffer.h"
#include "base/vector.h"
#include "pe/coff.h"
#include "pe/image.h"

enum {
    RESOURCE_TYPE_VERSION = 16,
    RESOURCE_TYPE_MANIFEST = 24,
    RESOURCE_LANGUAGE_ENGLISH_US = 1033, /* What link.exe gives a manifest. */
};

/* The layout of a resource section, which has three levels of table: type, name, language. */
enum {
    RESOURCE_TABLE_SIZE = 16,
    RESOURCE_ENTRY_SIZE = 8,
    RESOURCE_LEAF_SIZE = 16,
    RESOURCE_LEVEL_COUNT = 3,
};
#define RESOURCE_INDIRECT 0x80000000U /* An entry's key is a string, or its target a table. */

typedef struct {
    byte_span text; /* UTF-16LE with no terminator. Its bytes are NULL if the key is a number. */
    uint32_t number;
} resource_key;

typedef struct {
    resource_key type;
    resource_key name;
    uint32_t language;
    uint32_t code_page;
    byte_span data;
    const char *origin; /* The input that it came from, for messages. */
} win32_resource;

typedef VECTOR(win32_resource) resource_list;

/* Appends the resources of an image, which may have none. */
clr_status resources_read_image(arena *memory, const pe_image *image, const char *origin,
                                resource_list *list, clr_error *error);

/* Appends the resources of a section that was written for address 0. */
clr_status resources_read_section(arena *memory, byte_span section, const char *origin,
                                  resource_list *list, clr_error *error);

/* Appends the resources in an object's .rsrc sections, if it has any. */
clr_status resources_read_object(arena *memory, const coff_object *object, const char *origin,
                                 resource_list *list, clr_error *error);

/* Says whether file starts as a 32-bit .res file does. */
bool resources_is_res_file(byte_span file);

/* Appends the resources of a .res file. */
clr_status resources_read_res_file(arena *memory, byte_span file, const char *origin,
                                   resource_list *list, clr_error *error);

/* Says whether resource has this numbered type and name, in any language. */
static inline bool resource_is(const win32_resource *resource, uint32_t type, uint32_t name)
{
    return resource->type.text.bytes == NULL && resource->type.number == type &&
           resource->name.text.bytes == NULL && resource->name.number == name;
}

/* Returns the first resource with this numbered type and name, or NULL. */
win32_resource *resources_find(const resource_list *list, uint32_t type, uint32_t name);

/* Orders by type, name and language, as a section does; 0 means that both cannot be in one. */
int resource_compare(const win32_resource *a, const win32_resource *b);

/* Sorts list, and appends the content of a resource section that will be loaded at rva. Its size
 * does not depend on rva. Two resources with one type, name and language are CLR_BAD_INPUT, and
 * the message names both origins. */
clr_status resources_write(resource_list *list, uint32_t rva, buffer *output, clr_error *error);

#endif
