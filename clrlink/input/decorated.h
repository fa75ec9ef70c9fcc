/* Link names: MSVC's managed markers, x86's decoration of C names, and readable forms. */
#ifndef CLRLINK_DECORATED_H
#define CLRLINK_DECORATED_H

#include "base/arena.h"
#include "pe/format.h"

/* Says whether a link name has a marker of managed code: $$F, $$J or $$H. */
bool name_is_managed(const char *name);

/* Says whether a managed function's link name declares it __clrcall. */
bool name_is_clrcall(const char *name);

/* Returns the name by which native code knows a managed link name, or NULL once index is past the
 * last. A name can hold several markers, so there may be more than one reading. */
const char *native_counterpart(arena *memory, const char *name, pe_machine machine, uint32_t index);

/* Returns the spellings of a C name in turn, and then NULL. On x86 they are _name, and _name@n and
 * @name@n for each size of arguments. */
const char *c_spelling(arena *memory, const char *name, pe_machine machine, uint32_t index);

/* Returns a native symbol without x86's decoration of C names. */
byte_span plain_c_name(const char *symbol, pe_machine machine);

/* Returns "std::exception::what" for a simple C++ link name, or NULL. */
const char *readable_cpp_name(arena *memory, const char *symbol);

#endif
