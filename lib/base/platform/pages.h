/* Pages of memory, for data and for generated code. */
#ifndef BASE_PLATFORM_PAGES_H
#define BASE_PLATFORM_PAGES_H

#include "base/common.h"

/* The same pages seen twice, so that no address is both writable and executable. */
typedef struct {
    uint8_t *writable;
    const uint8_t *executable;
    size_t size;
} code_pages;

bool platform_map_code(size_t size, code_pages *out);
void platform_unmap_code(const code_pages *pages);

/* A child process would share those pages with its parent, so each would overwrite the other's new
 * code. Before a fork, the first copies the bytes that are in use. Afterwards the child puts that
 * copy in the place of the pages, and the parent unmaps it. NULL is a failure. */
void *platform_copy_code(const code_pages *pages, size_t used);
void platform_adopt_code(const code_pages *pages, void *copy);

typedef enum {
    PAGES_READ,
    PAGES_WRITE,
    PAGES_EXECUTE,
} page_access;

/* Returns writable, zeroed pages, which cost nothing until they are touched, or NULL. */
void *platform_map(size_t size);
bool platform_protect(void *pages, size_t size, page_access access);
void platform_unmap(void *pages, size_t size);

#endif
