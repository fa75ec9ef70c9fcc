/* Writes --depfile: a Make rule that names every file that was read. */
#include "icallgen/emit/emit.h"

/* Escapes as GCC does for -MD, which is what Make, Ninja and CMake read. */
static clr_status put_rule_path(job *run, buffer *output, const char *path)
{
    size_t backslashes = 0;

    if (strpbrk(path, "\r\n") != NULL) {
        return clr_fail(&run->error, CLR_BAD_INPUT,
                        "%s: a Make rule cannot hold a path with a line end", run->options.depfile);
    }
    for (; *path != '\0'; path++) {
        for (size_t i = 0; (*path == ' ' || *path == '\t') && i <= backslashes; i++) {
            buffer_put_char(output, '\\');
        }
        buffer_put_text(output, *path == '$' ? "$" : *path == '#' ? "\\" : "");
        buffer_put_char(output, *path);
        backslashes = *path == '\\' ? backslashes + 1 : 0;
    }
    return CLR_OK;
}

clr_status emit_depfile(buffer *output, job *run, text_vector inputs)
{
    const icallgen_options *options = &run->options;

    TRY(put_rule_path(run, output, options->output != NULL ? options->output : options->header));
    buffer_put_char(output, ':');
    for (size_t i = 0; i < inputs.count; i++) {
        buffer_put_text(output, " \\\n  ");
        TRY(put_rule_path(run, output, inputs.items[i]));
    }
    buffer_put_char(output, '\n');
    return CLR_OK;
}
