/* The commit pass: puts the outputs in place. All are written under temporary names first, so a
 * failure leaves the old ones alone. */
#include <strings.h>
#include <sys/stat.h>

#include "base/path.h"
#include "passes/passes.h"

/* A file is known by its device and inode, whichever link or spelling leads to it. One that does
 * not exist yet is known by its path, with the links in its folders followed. */
static byte_span identity_of(linker *link, const char *path)
{
    struct stat facts;

    if (stat(path, &facts) != 0) {
        return span_of_text(link_checked(link, path_canonical(link->memory, path)));
    }
    /* Any number of outputs may go to /dev/null. */
    return S_ISREG(facts.st_mode)
               ? span_of_text(
                     link_format(link, "%ju:%ju", (uintmax_t)facts.st_dev, (uintmax_t)facts.st_ino))
               : (byte_span){0};
}

static const char *way_out(const linker *link, const char *path)
{
    if (strcmp(path, link->output_path) == 0) {
        return "name another file, as with /OUT";
    }
    return strcasecmp(path_extension(path), ".pdb") == 0
               ? "name another file with /PDB, or put the output in another folder"
               : "put the output in another folder, or give it another name, with /OUT";
}

static void protect_files(linker *link)
{
    hash_map outputs = {0};

    for (size_t i = 0; i < link->files.count; i++) {
        file_output *file = &link->files.items[i];
        const byte_span identity = identity_of(link, file->path);
        map_entry *entry = identity.size == 0 ? NULL : link_entry(link, &outputs, identity);

        if (entry != NULL && entry->pointer != NULL) {
            link_error(link, file->path, LNK_REPLACES_FILE, "two outputs have this name");
        } else if (entry != NULL) {
            entry->pointer = file;
        }
    }
    for (size_t i = 0; i < link->read_paths.count; i++) {
        const char *input = link->read_paths.items[i];
        const byte_span identity = identity_of(link, input);
        map_entry *entry = identity.size == 0 ? NULL : map_find(&outputs, identity);
        const file_output *file = entry == NULL ? NULL : entry->pointer;

        if (file != NULL) {
            link_error(link, file->path, LNK_REPLACES_FILE,
                       "the output would replace an input%s\n  fix: %s",
                       strcmp(input, file->path) == 0 ? "" : link_format(link, ", %s", input),
                       way_out(link, file->path));
            entry->pointer = NULL;
        }
    }
}

/* It may be from a link of another type, or be the user's own, so it is only pointed out. */
static void note_leftover(linker *link, const char *path)
{
    if (link->options.manifest == MANIFEST_BY_TYPE && link_is_assembly(link) &&
        !link->assembly.has_manifest && file_exists(path)) {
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
        link_error(link, NULL, LNK_WARNINGS_FAIL,
                   "warnings count as errors under /WX, so nothing is written");
    }
    protect_files(link);
    for (size_t i = 0; i < link->folders.count && !link_has_failed(link); i++) {
        link_succeeded(link, file_make_folder(link->folders.items[i], &link->error),
                       link->folders.items[i], LNK_FILE_UNAVAILABLE);
    }
    if (!link_has_failed(link)) {
        const clr_status status =
            file_replace_all(link->files.items, link->files.count, &culprit, &link->error);

        link_succeeded(link, status, link->files.items[culprit].path, LNK_FILE_UNAVAILABLE);
    }
    if (!link_has_failed(link)) {
        note_leftover(link, usual_manifest);
    }
}
