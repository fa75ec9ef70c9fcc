/* getopt_long, with errors as values. It is a library of its own, clrkit_options, so that only
 * programs depend on getopt_long. */
#ifndef BASE_OPTIONS_LONG_OPTIONS_H
#define BASE_OPTIONS_LONG_OPTIONS_H

#include <getopt.h>

#include "base/error.h"

enum {
    OPTIONS_END = -1,
    OPTIONS_OPERAND = 1, /* optarg is the operand. */
};

typedef struct {
    const char *program;
    const char *letters;       /* For getopt_long. They start with "-:" or "+:". */
    const struct option *rows; /* One for each letter too. */
} option_syntax;

/* Returns the long name of an option, or NULL. */
const char *option_name(const option_syntax *syntax, int id);

/* Gives the next option or operand. An unknown option, or a missing or empty value, is
 * CLR_BAD_ARGUMENT. At OPTIONS_END, any operands after "--" remain, from optind on. */
clr_status option_next(const option_syntax *syntax, int argc, char **argv, int *id,
                       clr_error *error);

/* Sets *value to optarg. It is CLR_BAD_ARGUMENT if the option was given before with another. */
clr_status option_set_once(const option_syntax *syntax, int id, const char **value,
                           clr_error *error);

#endif
