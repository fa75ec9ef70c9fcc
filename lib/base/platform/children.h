/* Runs other programs side by side, as clrngen does with C compilers.
 *
 * The signals that end a program are held back while a group is open, and are taken only while
 * waiting. The caller can therefore stop the children and remove their files before it ends. */
#ifndef BASE_PLATFORM_CHILDREN_H
#define BASE_PLATFORM_CHILDREN_H

#include "base/arena.h"

typedef struct child_group child_group;

/* Returns NULL if memory runs out. */
child_group *platform_children_open(arena *memory);

/* Starts the program arguments[0], which is looked for as a shell would. The list ends with NULL.
 * Returns 0, or an error number, negated. */
int platform_children_start(child_group *group, const char *const *arguments);

/* Counts those that have been started and not yet waited for. */
size_t platform_children_count(const child_group *group);

/* Waits until a child ends, and says whether it succeeded. If a signal tells this program to end
 * first, *interruption describes it; otherwise that is NULL. */
bool platform_children_wait(child_group *group, const char **interruption);

/* Ends the children that are left, with any that they have started. */
void platform_children_stop(child_group *group);

/* Lets signals through again. One that interrupted a wait ends the program here. */
void platform_children_close(child_group *group);

#endif
