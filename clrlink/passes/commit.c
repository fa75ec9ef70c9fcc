/* The commit pass: puts the outputs in place. All are written under temporary names first, so a
 * failure leaves the old ones alone. */
#include <sys/stat.h>

#include "passes/passes.h"

static void protect_inputs(linker *link, const char *path)
{
    struct stat output;
    struct stat input;

    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode)) {
        return;
    }
    for (size_t i = 0; i < link->read_paths.count; i++) {
        if (stat(link->read_paths.items[i], &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino) {
            link_error(link, path, 1149,
                       "the output would replace an input\n  fix: name another file, as with /OUT");
            return;
        }
    }
}

/* It may be from a link of another type, or be the user's own, so it is only pointed out. */
static void note_leftover(linker *link, const char *path)
{
    if (link->options.manifest == MANIFEST_BY_TYPE && link_is_assembly(link) &&
        !link->has_manifest && file_exists(path)) {
        diagnose(link->sink, (diagnostic){.level = SEVERITY_NOTE, .file = path},
                 "a SAFE image gets no manifest, but Windows will still apply this one\n"
                 "  fix: delete it, renew it with /MANIFEST, or keep it with /MANIFEST:NO");
    }
}

void commit_files(linker *link)
{
    const char *usual_manifest = link_format(link, "%s.manifest", link->output_path);
    size_t culprit = 0;

    if (link->options.warnings_fail == CHOICE_YES && link->sink->warning_count != 0) {
        link_error(link, NULL, 1218, "warnings count as errors under /WX, so nothing is written");
    }
    for (size_t i = 0; i < link->files.count; i++) {
        protect_inputs(link, link->files.items[i].path);
        for (size_t j = 0; j < i; j++) {
            if (strcmp(link->files.items[i].path, link->files.items[j].path) == 0) {
                link_error(link, link->files.items[i].path, 1149, "two outputs have this name");
            }
        }
    }
    if (!link_has_failed(link)) {
        const clr_status status =
            file_replace_all(link->files.items, link->files.count, &culprit, &link->error);

        link_succeeded(link, status, link->files.items[culprit].path, 1104);
    }
    if (!link_has_failed(link)) {
        note_leftover(link, usual_manifest);
    }
}
