/* The functions of ir/helpers.def. */
#ifndef DRIVER_HELPERS_H
#define DRIVER_HELPERS_H

#include "ir/helpers.h"
#include "runtime/driver.h"

extern const helper_function helper_functions[HELPER_COUNT];

#endif
