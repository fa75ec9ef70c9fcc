#include "base/platform/pages.h"

#include <string.h>
#include <sys/mman.h>

/* Code that lies near the engine reaches it with a 32-bit displacement. */
static void *address_near_engine(size_t size)
{
    const uintptr_t engine = (uintptr_t)platform_map_code & ~(uintptr_t)0xFFFFFF;

    return engine > size * 2 ? (void *)(engine - size * 2) : NULL;
}

/* Shared anonymous pages, unlike a memfd's, are ones that perf looks up in a process's map. */
static void *map_shared(size_t size)
{
    void *pages =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    return pages != MAP_FAILED ? pages : NULL;
}

/* An old size of 0 asks for a second view of the same pages. */
static bool map_executable_view(const code_pages *pages)
{
    void *place = (void *)pages->executable;

    return mremap(pages->writable, 0, pages->size, MREMAP_MAYMOVE | MREMAP_FIXED, place) == place &&
           mprotect(place, pages->size, PROT_READ | PROT_EXEC) == 0;
}

bool platform_map_code(size_t size, code_pages *out)
{
    void *writable = map_shared(size);
    void *place = mmap(address_near_engine(size), size, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    *out = (code_pages){writable, place != MAP_FAILED ? place : NULL, size};
    if (out->writable == NULL || out->executable == NULL || !map_executable_view(out)) {
        platform_unmap_code(out);
        return false;
    }
    return true;
}

void *platform_copy_code(const code_pages *pages, size_t used)
{
    void *copy = map_shared(pages->size);

    return copy != NULL ? memcpy(copy, pages->writable, used) : NULL;
}

void platform_adopt_code(const code_pages *pages, void *copy)
{
    if (copy == NULL ||
        mremap(copy, pages->size, pages->size, MREMAP_MAYMOVE | MREMAP_FIXED, pages->writable) ==
            MAP_FAILED ||
        !map_executable_view(pages)) {
        /* The child may still exec. If it compiles instead, it must not harm its parent. */
        mprotect(pages->writable, pages->size, PROT_READ);
    }
}

void platform_unmap_code(const code_pages *pages)
{
    platform_unmap(pages->writable, pages->size);
    platform_unmap((void *)pages->executable, pages->size);
}

void *platform_map(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    return pages != MAP_FAILED ? pages : NULL;
}

bool platform_protect(void *pages, size_t size, page_access access)
{
    static const int protections[] = {[PAGES_READ] = PROT_READ,
                                      [PAGES_WRITE] = PROT_READ | PROT_WRITE,
                                      [PAGES_EXECUTE] = PROT_READ | PROT_EXEC};

    return mprotect(pages, size, protections[access]) == 0;
}

void platform_unmap(void *pages, size_t size)
{
    if (pages != NULL) {
        munmap(pages, size);
    }
}
