/* The order in which the inputs would have been initialised, had they stayed apart. */
#ifndef CLRLINK_ORDER_H
#define CLRLINK_ORDER_H

#include "linker.h"

/* Returns the managed inputs, each after those that it refers to. Otherwise libraries come in the
 * order in which the primary assembly refers to them, then by name, and the rest come last, in the
 * order of the command line. So the order of assemblies there does not matter. */
link_input **inputs_in_dependency_order(linker *link);

#endif
