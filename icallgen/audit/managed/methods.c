/* Opens the assembly, and lists its internal calls and its imports. */
#include <glob.h>
#include <stdlib.h>
#include <strings.h>

#include "base/file.h"
#include "base/path.h"
#include "icallgen/audit/audit.h"
#include "icallgen/input/corlib.h"
#include "icallgen/model/mono_keys.h"
#include "il/body.h"
#include "metadata/describe.h"
#include "types/icall_binding.h"

enum {
    OPCODE_CALL = 0x28
};

static bool refers_to(const metadata *md, const char *assembly)
{
    for (uint32_t row = 1; row <= md_row_count(md, TABLE_ASSEMBLY_REF); row++) {
        if (strcasecmp(md_string(md, COL_ASSEMBLY_REF_Name, row), assembly) == 0) {
            return true;
        }
    }
    return false;
}

/* Returns the folder of a runtime within a .NET installation, or NULL. */
static const char *dotnet_runtime_in(audit *run, const char *root)
{
    glob_t found;
    const char *newest = NULL;

    if (glob(audit_format(run, "%s/shared/Microsoft.NETCore.App/*", root), 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            if (newest == NULL || strverscmp(found.gl_pathv[i], newest) > 0) {
                newest = audit_format(run, "%s", found.gl_pathv[i]);
            }
        }
        globfree(&found);
    }
    return newest;
}

static const char *find_dotnet_runtime(audit *run)
{
    const char *root = getenv("DOTNET_ROOT");
    const char *runtime = root != NULL ? dotnet_runtime_in(run, root) : NULL;
    char *folders =
        audit_need(arena_copy_text(&run->memory, getenv("PATH") != NULL ? getenv("PATH") : ""));

    while (runtime == NULL && folders != NULL) {
        const char *program = audit_format(run, "%s/dotnet", strsep(&folders, ":"));

        if (file_exists(program)) {
            runtime = dotnet_runtime_in(
                run, audit_need(path_folder(&run->memory,
                                            audit_need(path_canonical(&run->memory, program)))));
        }
    }
    return runtime;
}

/* Delegates, handles and structs such as Guid are known by their definitions, so the framework is
 * needed. After the caller's folders comes the installed one that the assembly was built for. */
static clr_status find_framework(audit *run)
{
    static const char mono[] = MONO_FRAMEWORK;
    const bool is_for_mono = refers_to(run->module->md, "mscorlib");
    const bool has_mono = file_exists(audit_format(run, "%s/mscorlib.dll", mono));
    const char *dotnet = is_for_mono && has_mono ? NULL : find_dotnet_runtime(run);
    const char *corlib = audit_need(installed_corlib_path(&run->memory));
    cli_module *core = NULL;

    for (size_t i = 0; i < run->options.folders.count; i++) {
        AUDIT_PUSH(run, &run->system.folders, run->options.folders.items[i]);
    }
    if (dotnet != NULL) {
        AUDIT_PUSH(run, &run->system.folders, dotnet);
    } else if (has_mono) {
        AUDIT_PUSH(run, &run->system.folders, mono);
        AUDIT_PUSH(run, &run->system.folders, audit_format(run, "%s/Facades", mono));
    }
    AUDIT_PUSH(run, &run->system.folders, audit_need(path_folder(&run->memory, corlib)));
    if (dotnet == NULL && !has_mono && run->options.folders.count == 0 &&
        run->system.core == NULL && file_exists(corlib)) {
        run->system.core_is_framework = true;
        return type_system_load(&run->system, corlib, &core, &run->error);
    }
    return CLR_OK;
}

static clr_status make_key(audit *run, const cli_module *module, md_token method, const char **out)
{
    buffer text = buffer_create(&run->memory);
    signature decoded;

    TRY(module_blame(module->file,
                     signature_decode_method(&run->memory, md_signature(module->md, method),
                                             &decoded, &run->error),
                     &run->error));
    mono_put_key(&text, module->md, method, &decoded);
    *out = buffer_text(&text);
    return buffer_status(&text, &run->error);
}

static bool is_internal_call(const metadata *md, md_token method)
{
    return icall_is_flagged(md, method) && icall_needs_implementation(md, method);
}

/* A host registers the calls of all its assemblies, so those of the others are not dead. */
static clr_status note_foreign_keys(audit *run, const cli_module *module)
{
    for (uint32_t row = 1; row <= md_row_count(module->md, TABLE_METHOD_DEF); row++) {
        const char *key = NULL;

        if (is_internal_call(module->md, make_token(TABLE_METHOD_DEF, row))) {
            TRY(make_key(run, module, make_token(TABLE_METHOD_DEF, row), &key));
            audit_entry(run, &run->foreign_keys, span_of_text(key));
            audit_entry(run, &run->foreign_keys, span_of(key, strcspn(key, "(")));
        }
    }
    return CLR_OK;
}

/* Returns "sqlite3" for "libsqlite3.so.0", "sqlite3.dll" and their like. */
static const char *library_stem(audit *run, const char *library)
{
    const char *name = path_name(library);
    const char *suffixes[] = {strstr(name, ".so"), strcasestr(name, ".dll"),
                              strstr(name, ".dylib")};
    size_t length = strlen(name);

    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        length = suffixes[i] != NULL ? MIN_OF(length, (size_t)(suffixes[i] - name)) : length;
    }

    const size_t start =
        length > strlen("lib") && strncmp(name, "lib", strlen("lib")) == 0 ? strlen("lib") : 0;
    return audit_format(run, "%.*s", (int)(length - start), name + start);
}

/* Marks in is_seen the --library options that name it. */
static bool is_wanted_library(audit *run, const char *library, bool *is_seen)
{
    bool is_wanted = run->options.libraries.count == 0;

    for (size_t i = 0; i < run->options.libraries.count; i++) {
        if (strcasecmp(library_stem(run, library),
                       library_stem(run, run->options.libraries.items[i])) == 0) {
            is_seen[i] = is_wanted = true;
        }
    }
    return is_wanted;
}

/* For LibraryImport the compiler writes a method that marshals, and that calls a local function
 * which is the import. Sets wrappers[row] to that method for each such import. */
static clr_status find_wrappers(audit *run, md_token *wrappers)
{
    const metadata *md = run->module->md;

    for (uint32_t row = 1; row <= md_row_count(md, TABLE_METHOD_DEF); row++) {
        const md_token method = make_token(TABLE_METHOD_DEF, row);
        il_body body;

        if (!il_method_has_body(md, method) ||
            md_find_attribute(md, method, "System.Runtime.InteropServices",
                              "LibraryImportAttribute") == 0) {
            continue;
        }
        TRY(il_method_body(&run->memory, run->module->file, method, &body, &run->error));
        for (size_t i = 0; i + sizeof(md_token) < body.code.size; i++) {
            const md_token callee = load_u32(body.code.bytes + i + 1);

            if (body.code.bytes[i] == OPCODE_CALL && token_table(callee) == TABLE_METHOD_DEF &&
                md_has_row(md, callee) && strstr(md_name(md, callee), "__PInvoke") != NULL) {
                wrappers[token_row(callee)] = method;
            }
        }
    }
    return CLR_OK;
}

/* Windows' runtime also tries the name with A and W after it. */
static void want_prototype(audit *run, const char *entry)
{
    audit_entry(run, &run->prototypes, span_of_text(entry));
    audit_entry(run, &run->prototypes, span_of_text(audit_format(run, "%sA", entry)));
    audit_entry(run, &run->prototypes, span_of_text(audit_format(run, "%sW", entry)));
    run->has_mangled_imports |= strncmp(entry, "_Z", 2) == 0 || entry[0] == '?';
}

static clr_status list_methods(audit *run)
{
    const metadata *md = run->module->md;
    const uint32_t count = md_row_count(md, TABLE_METHOD_DEF);
    md_token *wrappers = audit_need(ARENA_ARRAY(&run->memory, md_token, (size_t)count + 1));
    bool *is_seen = audit_need(ARENA_ARRAY(&run->memory, bool, run->options.libraries.count));

    TRY(find_wrappers(run, wrappers));
    for (uint32_t row = 1; row <= count; row++) {
        const md_token token = make_token(TABLE_METHOD_DEF, row);
        const bool is_import =
            (md_value(md, COL_METHOD_DEF_Flags, token) & METHOD_ATTR_PINVOKE) != 0;
        const md_token import = is_import ? md_find(md, COL_IMPL_MAP_MemberForwarded, token) : 0;
        managed_method method = {.token = token,
                                 .declared = wrappers[row] != 0 ? wrappers[row] : token};

        if (import != 0) {
            method.entry = md_string(md, COL_IMPL_MAP_ImportName, import);
            method.entry = method.entry[0] != '\0' ? method.entry : md_name(md, token);
            method.library = md_name(md, md_reference(md, COL_IMPL_MAP_ImportScope, import));
            if (!is_wanted_library(run, method.library, is_seen)) {
                continue;
            }
            want_prototype(run, method.entry);
        } else if (is_internal_call(md, token)) {
            TRY(make_key(run, run->module, token, &method.key));
        } else {
            continue;
        }
        method.name = token_description(&run->memory, md, method.declared);
        AUDIT_PUSH(run, &run->methods, method);
    }
    for (size_t i = 0; i < run->options.libraries.count; i++) {
        if (!is_seen[i]) {
            return clr_fail(&run->error, CLR_BAD_INPUT,
                            "%s: it imports nothing from '%s'\n  fix: give --library the name that "
                            "DllImport has",
                            run->options.assembly, run->options.libraries.items[i]);
        }
    }
    return CLR_OK;
}

clr_status load_methods(audit *run)
{
    /* Nothing is laid out until the sources have said which ABI they are for. */
    type_system_init(&run->system, abi_layout(run->options.abi));
    run->system.missing_assembly_fix = "name it with -r FILE, or its folder with -L DIR";
    TRY(type_system_load(&run->system, run->options.assembly, &run->module, &run->error));
    for (size_t i = 0; i < run->options.references.count; i++) {
        cli_module *reference = NULL;

        TRY(type_system_load(&run->system, run->options.references.items[i], &reference,
                             &run->error));
        TRY(note_foreign_keys(run, reference));
    }
    TRY(find_framework(run));
    return list_methods(run);
}
