/* Reads --exclude files: a method pattern a line, or a whole line of --list. */
#include "icallgen/input/selection.h"
#include "icallgen/model/symbol.h"

enum {
    TOKEN_DIGITS = 8
};

static void exclude(job *run, const method_pattern *pattern, job_method *call)
{
    (void)run;
    (void)pattern;
    call->role = call->role == ROLE_COM ? ROLE_COM : ROLE_EXCLUDED;
}

/* Of a line of --list, the symbol counts: the token changes from build to build. */
static const char *entry_of(char *line)
{
    if (strspn(line, "0123456789abcdefABCDEF") == TOKEN_DIGITS) {
        char *rest = trim_blanks(line + TOKEN_DIGITS);

        if (strncmp(rest, ICALL_SYMBOL_PREFIX "_", sizeof ICALL_SYMBOL_PREFIX) == 0) {
            rest[strcspn(rest, " \t")] = '\0';
            return rest;
        }
    }
    return line;
}

clr_status read_exclusions(job *run)
{
    line_vector lines = {0};
    pattern_vector patterns = {0};

    TRY(read_list_files(&run->memory, run->options.exclusions, &lines, &run->error));
    for (size_t i = 0; i < lines.count; i++) {
        const method_pattern pattern = {.place = lines.items[i].place,
                                        .text = entry_of(lines.items[i].text)};

        TRY(allocated(VECTOR_PUSH(&run->memory, &patterns, pattern), &run->error));
    }
    return select_methods(run, &run->calls, &patterns, exclude);
}
