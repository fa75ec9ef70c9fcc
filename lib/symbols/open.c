/* Finds an image's symbols, and makes sure that they are of the same build. */
#include <errno.h>

#include "base/file.h"
#include "base/path.h"
#include "symbols/debug_entries.h"
#include "symbols/symbols.h"

#define WINDOWS_PDB_MARK "Microsoft C/C++ MSF"

static clr_status fail_stale(clr_error *error)
{
    return clr_fail(error, CLR_BAD_INPUT, "it is stale: it comes from another build of the module");
}

clr_status symbols_read_pdb(byte_span content, const metadata *module, symbol_file *out,
                            clr_error *error)
{
    if (span_starts_with(content, WINDOWS_PDB_MARK)) {
        return clr_fail(error, CLR_UNSUPPORTED,
                        "it is a Windows PDB, and only portable ones can be read\n"
                        "  fix: compile with -debug:portable, or convert it with Pdb2Pdb");
    }
    TRY(metadata_read_pdb(content, &out->md, error));
    const uint32_t methods = md_row_count(&out->md, TABLE_METHOD_DEBUG);

    if (methods != 0 && methods != md_row_count(module, TABLE_METHOD_DEF)) {
        return fail_stale(error);
    }
    return CLR_OK;
}

/* Sets *path if folder has a file of that name, in any letter case. */
static clr_status look_for(arena *memory, const char *folder, const char *name, const char **path,
                           clr_error *error)
{
    TRY(allocated(name != NULL, error));
    const char *exact = path_join(memory, folder, name);

    TRY(allocated(exact != NULL, error));
    errno = 0;
    *path = file_exists(exact) ? exact : path_find_any_case(memory, folder, name);
    return allocated(*path != NULL || errno != ENOMEM, error);
}

/* The recorded folder is on the machine that compiled, so only the name is of use, as it is to
 * .NET. An image that names no PDB has none: a file that looks like one is a neighbour's. */
static clr_status find_pdb(arena *memory, const module_file *module, const char *recorded,
                           const char **path, clr_error *error)
{
    const char *folder = path_folder(memory, module->path);
    const char *stem = path_stem(memory, module->path);
    const char *name = path_name(recorded);

    TRY(allocated(folder != NULL && stem != NULL, error));
    name = strrchr(name, '\\') != NULL ? strrchr(name, '\\') + 1 : name;
    TRY(look_for(memory, folder, name, path, error));
    return *path != NULL
               ? CLR_OK
               : look_for(memory, folder, arena_format(memory, "%s.pdb", stem), path, error);
}

static bool is_mdb(const char *path)
{
    return strcmp(path_extension(path), ".mdb") == 0;
}

static clr_status locate(arena *memory, const module_file *module, pdb_reference *reference,
                         const char **path, clr_error *error)
{
    TRY(module_blame(module, pdb_reference_read(&module->image, reference, error), error));
    *path = reference->embedded.size != 0 ? module->path : NULL;
    if (*path == NULL && reference->path != NULL) {
        TRY(find_pdb(memory, module, reference->path, path, error));
    }
    if (*path == NULL || (*path != module->path && !is_mdb(*path))) {
        /* Mono's pdb2mdb leaves an .mdb beside a Windows PDB, which we could not read. */
        const char *mdb = arena_format(memory, "%s.mdb", module->path);

        TRY(allocated(mdb != NULL, error));
        *path = (*path == NULL || !reference->is_portable) && file_exists(mdb) ? mdb : *path;
    }
    return *path != NULL ? CLR_OK
                         : clr_fail(error, CLR_NOT_FOUND, "%s: it has no symbols", module->path);
}

clr_status symbols_locate(arena *memory, const module_file *module, const char **path,
                          clr_error *error)
{
    pdb_reference reference;

    return locate(memory, module, &reference, path, error);
}

static clr_status read_content(arena *memory, byte_span content, const module_file *module,
                               const pdb_reference *reference, symbol_file *out, clr_error *error)
{
    if (reference->embedded.size != 0) {
        TRY(pdb_expand(memory, reference->embedded, &content, error));
    } else if (is_mdb(out->path)) {
        return symbols_read_mdb(memory, content, module, out, error);
    }
    TRY(symbols_read_pdb(content, &module->md, out, error));
    return reference->embedded.size != 0 ||
                   memcmp(out->md.pdb.bytes, reference->id, PDB_ID_SIZE) == 0
               ? CLR_OK
               : fail_stale(error);
}

clr_status symbols_open(arena *memory, const module_file *module, symbol_file *out,
                        clr_error *error)
{
    pdb_reference reference;
    byte_span content = {0};

    *out = (symbol_file){0};
    TRY(locate(memory, module, &reference, &out->path, error));
    if (reference.embedded.size == 0) {
        TRY(file_load(memory, out->path, FILE_SIZE_LIMIT, &content, error));
    }
    const clr_status status = read_content(memory, content, module, &reference, out, error);

    if (status != CLR_OK) {
        out->md = (metadata){0};
        error_prefix(error, "%s", out->path);
    }
    return status;
}
