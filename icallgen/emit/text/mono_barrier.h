/* Lets an internal call store through a "ref" or "out" with a plain assignment.
 *
 * Mono's collector must be told of each reference that is stored in its heap, before it next runs.
 * It finds those on the stack by itself. So the function is handed a copy on the stack, and what it
 * changed is then written back through the barrier. icallgen copies this from its guard on. */
#ifndef CLR_MONO_BARRIER_1
#define CLR_MONO_BARRIER_1

/* copy has room for the value twice: to be changed, and to tell what was. */
static void *clr_mono_borrow(void *copy, const void *target, size_t size)
{
    if (target == NULL) {
        return NULL;
    }
    memcpy(copy, target, size);
    memcpy((char *)copy + size, copy, size);
    return copy;
}

/* Bytes that did not change are not written, since another thread may have changed them. */
static void clr_mono_write_back(const void *copy, void *target, size_t size,
                                const uint32_t *references, size_t count)
{
    const char *now = (const char *)copy;
    size_t next = 0;

    for (size_t offset = 0; target != NULL && offset < size; offset++) {
        if (next < count && references[next] == offset) {
            MonoObject *value = NULL;

            memcpy(&value, now + offset, sizeof(void *));
            if (memcmp(now + offset, now + size + offset, sizeof(void *)) != 0) {
                mono_gc_wbarrier_generic_store((char *)target + offset, value);
            }
            offset += sizeof(void *) - 1;
            next++;
        } else if (now[offset] != now[size + offset]) {
            ((char *)target)[offset] = now[offset];
        }
    }
}

/* A result that points into the copy is to point into the original. */
#define CLR_MONO_RELOCATE(result, copy, target, size)                             \
    ((uintptr_t)(result) - (uintptr_t)(copy) < (size)                             \
         ? (void *)((char *)(target) + ((uintptr_t)(result) - (uintptr_t)(copy))) \
         : (void *)(result))

#endif
