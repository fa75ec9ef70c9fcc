/* Words getopt_long's complaints as every clrkit program does. */
#include "base/options/long_options.h"

#include <stdio.h>
#include <string.h>

#include "base/suggest.h"

enum {
    TYPED_NAME_SIZE = 128
};

const char *option_name(const option_syntax *syntax, int id)
{
    const struct option *row = syntax->rows;

    while (row->name != NULL && row->val != id) {
        row++;
    }
    return row->name;
}

static clr_status refuse_unknown(const option_syntax *syntax, const char *argument,
                                 clr_error *error)
{
    if (optopt != 0 && option_name(syntax, optopt) != NULL) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "--%s takes no value",
                        option_name(syntax, optopt));
    }
    if (optopt != 0) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "unknown option '-%c'\n  fix: see %s --help",
                        optopt, syntax->program);
    }

    const char *name = argument + strspn(argument, "-");
    char typed[TYPED_NAME_SIZE];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(name, "="), name);

    suggestion search = suggestion_start(typed);
    for (const struct option *row = syntax->rows; row->name != NULL; row++) {
        suggestion_offer(&search, row->name);
    }
    if (search.best != NULL) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "unknown option '--%s'\n  fix: did you mean --%s?",
                        typed, search.best);
    }
    return clr_fail(error, CLR_BAD_ARGUMENT, "unknown option '--%s'\n  fix: see %s --help", typed,
                    syntax->program);
}

clr_status option_next(const option_syntax *syntax, int argc, char **argv, int *id,
                       clr_error *error)
{
    *id = getopt_long(argc, argv, syntax->letters, syntax->rows, NULL);
    if (*id == '?') {
        return refuse_unknown(syntax, argv[optind - 1], error);
    }
    if (*id == ':' || (*id > OPTIONS_OPERAND && optarg != NULL && optarg[0] == '\0')) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "--%s needs a value",
                        option_name(syntax, *id == ':' ? optopt : *id));
    }
    return CLR_OK;
}

clr_status option_set_once(const option_syntax *syntax, int id, const char **value,
                           clr_error *error)
{
    if (*value != NULL && strcmp(*value, optarg) != 0) {
        return clr_fail(error, CLR_BAD_ARGUMENT, "--%s is given twice: '%s' and '%s'",
                        option_name(syntax, id), *value, optarg);
    }
    *value = optarg;
    return CLR_OK;
}
