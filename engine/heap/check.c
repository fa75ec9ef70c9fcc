/* A missing barrier is silent until much later, so a build with assertions looks for one.
 *
 * The roots are marked afresh in every step. So a full mark would find exactly what the steps have
 * found, or less, if and only if no marked object refers to an unmarked one. This reads every
 * marked object to see. */
#include "heap/state.h"

static struct {
    uint8_t colours;
    const void *holder; /* This and the next say what is wrong, for a debugger. */
    const void *target;
} check;

static void check_target(const void *target)
{
    if (is_in_heap((uintptr_t)target) &&
        (find_cell((uintptr_t)target) != target || (*mark_of(target) & check.colours) == 0)) {
        check.target = target;
    }
}

static void check_object(uint8_t *object, size_t size, void *context)
{
    (void)size;
    (void)context;
    if (check.target == NULL && (*mark_of(object) & check.colours) != 0) {
        check.holder = object;
        object_visit_references(object, check_target);
    }
}

bool heap_is_closed(uint8_t colours)
{
    check.colours = colours;
    check.target = NULL;
    for (size_t i = 0; i < heap.frontier && check.target == NULL; i++) {
        block_visit(&heap.blocks[i], check_object, NULL);
    }
    return check.target == NULL;
}
