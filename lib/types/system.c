/* Adds modules to a type system, and finds assemblies by name. */
#include "types/system.h"

#include <errno.h>
#include <strings.h>

#include "base/path.h"

target_abi target_abi_of_host(void)
{
    typedef struct {
        char before;
        int64_t value;
    } integer_probe;
    typedef struct {
        char before;
        double value;
    } real_probe;

    return (target_abi){.pointer_size = sizeof(void *),
                        .int64_alignment = offsetof(integer_probe, value),
                        .double_alignment = offsetof(real_probe, value)};
}

static element_type simple_storage(element_type element)
{
    if (element == ELEMENT_STRING || element == ELEMENT_OBJECT) {
        return ELEMENT_CLASS;
    }
    return element == ELEMENT_TYPEDBYREF ? ELEMENT_VALUETYPE : element;
}

void type_system_init(type_system *system, target_abi abi)
{
    *system = (type_system){.abi = abi};
    for (element_type element = 0; element < COUNT_OF(system->simple); element++) {
        if (element_is_simple(element)) {
            system->simple[element] =
                (cli_type){.system = system,
                           .kind = element,
                           .storage = simple_storage(element),
                           .is_value = simple_storage(element) != ELEMENT_CLASS,
                           .name_space = "System",
                           .name = element_type_name(element),
                           .definition = &system->simple[element]};
        }
    }
}

void type_system_destroy(type_system *system)
{
    arena_destroy(&system->memory);
}

clr_status type_system_enter(type_system *system, clr_error *error)
{
    if (system->recursion == TYPE_DEPTH_LIMIT) {
        return clr_fail(error, CLR_OVER_LIMIT,
                        "types refer to each other in a cycle, or more than %d deep",
                        TYPE_DEPTH_LIMIT);
    }
    system->steps = system->recursion == 0 ? 0 : system->steps + 1;
    if (system->steps > TYPE_STEP_LIMIT) {
        return clr_fail(error, CLR_OVER_LIMIT, "relating types takes more than %d steps",
                        TYPE_STEP_LIMIT);
    }
    system->recursion++;
    return CLR_OK;
}

/* If module defines System.Object, makes it the core library and its types the simple ones. */
static void adopt_if_core(cli_module *module)
{
    type_system *system = module->system;
    const md_token object = module_find_type_def(module, 0, (type_name){"System", "Object"});

    if (object == 0 || md_reference(module->md, COL_TYPE_DEF_Extends, object) != 0) {
        return;
    }
    system->core = module;
    for (size_t i = 0; i < COUNT_OF(system->simple); i++) {
        cli_type *type = &system->simple[i];
        const md_token token =
            type->name == NULL ? 0
                               : module_find_type_def(module, 0, (type_name){"System", type->name});

        if (token != 0) {
            type->module = module;
            type->token = token;
            type->flags = md_value(module->md, COL_TYPE_DEF_Flags, token);
            type->base_state = type->interface_state = type->layout_state = LOAD_NOT_STARTED;
            module->type_defs[token_row(token)] = type;
        }
    }
}

clr_status type_system_add(type_system *system, const module_file *file, cli_module **out,
                           clr_error *error)
{
    const metadata *md = &file->md;
    arena *memory = &system->memory;
    cli_module *module = ARENA_NEW(memory, cli_module);

    TRY(allocated(module != NULL, error));
    *module = (cli_module){
        .system = system,
        .file = file,
        .md = md,
        .assembly = module,
        .name = md_name(
            md,
            make_token(md_row_count(md, TABLE_ASSEMBLY) != 0 ? TABLE_ASSEMBLY : TABLE_MODULE, 1)),
        .type_defs = ARENA_ARRAY(memory, cli_type *, md_row_count(md, TABLE_TYPE_DEF) + 1),
        .type_refs = ARENA_ARRAY(memory, cli_type *, md_row_count(md, TABLE_TYPE_REF) + 1),
        .member_refs = ARENA_ARRAY(memory, void *, md_row_count(md, TABLE_MEMBER_REF) + 1),
    };
    TRY(allocated(module->type_defs != NULL && module->type_refs != NULL &&
                      module->member_refs != NULL && VECTOR_PUSH(memory, &system->modules, module),
                  error));
    if (system->core == NULL) {
        adopt_if_core(module);
    }
    *out = module;
    return CLR_OK;
}

static clr_status open_file(type_system *system, const char *path, const module_file **out,
                            clr_error *error)
{
    if (system->open_file != NULL) {
        return system->open_file(system, path, out, error);
    }

    module_file *file = ARENA_NEW(&system->memory, module_file);
    const char *kept_path = arena_copy_text(&system->memory, path);
    TRY(allocated(file != NULL && kept_path != NULL, error));
    TRY(module_open(&system->memory, kept_path, file, error));
    *out = file;
    return module_check(file, error);
}

clr_status type_system_load(type_system *system, const char *path, cli_module **out,
                            clr_error *error)
{
    const module_file *file = NULL;

    TRY(open_file(system, path, &file, error));
    return type_system_add(system, file, out, error);
}

/* The names that are never anything but the base library, whatever lies beside a program. */
static bool is_core_name(const char *name)
{
    static const char names[][sizeof "System.Private.CoreLib"] = {
        "mscorlib",    "netstandard",    "System",
        "System.Core", "System.Runtime", "System.Private.CoreLib"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcasecmp(name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

bool assembly_name_is_framework(const char *name)
{
    return is_core_name(name) || strncasecmp(name, "System.", strlen("System.")) == 0;
}

/* A name from metadata is a file's name and must not lead into another folder. */
static const char *find_in_folder(arena *scratch, type_system *system, const char *folder,
                                  const char *name, const char *extension)
{
    if (strchr(name, '/') != NULL) {
        return NULL;
    }
    errno = 0;

    const char *file = arena_format(scratch, "%s%s", name, extension);
    const char *path =
        folder != NULL && file != NULL ? path_find_any_case(scratch, folder, file) : NULL;
    system->lacked_memory |= folder == NULL || (path == NULL && errno == ENOMEM);
    return path;
}

static const char *find_assembly_file(arena *scratch, type_system *system,
                                      const cli_module *requester, const char *name)
{
    const size_t count = system->folders.count;
    const char *path = NULL;

    for (size_t i = 0; path == NULL && i <= count; i++) {
        const size_t place = system->searches_folders_first ? i : (i + count) % (count + 1);

        if (place == count && requester == NULL) {
            continue;
        }

        const char *folder = place < count ? system->folders.items[place]
                                           : path_folder(scratch, requester->file->path);
        path = find_in_folder(scratch, system, folder, name, ".dll");
        if (path == NULL) {
            path = find_in_folder(scratch, system, folder, name, ".exe");
        }
    }
    return path;
}

static cli_module *find_loaded_assembly(const type_system *system, const char *name)
{
    if (system->core_is_framework && is_core_name(name) && system->core != NULL) {
        return system->core;
    }
    for (size_t i = 0; i < system->modules.count; i++) {
        cli_module *module = system->modules.items[i];

        if (md_row_count(module->md, TABLE_ASSEMBLY) != 0 && strcasecmp(module->name, name) == 0) {
            return module;
        }
    }
    return NULL;
}

static clr_status load_assembly(type_system *system, const char *path, const char *name,
                                cli_module **out, clr_error *error)
{
    const module_file *file = NULL;

    TRY(open_file(system, path, &file, error));
    if (strcasecmp(md_string(&file->md, COL_ASSEMBLY_Name, 1), name) != 0) {
        system->missing = MISSING_ASSEMBLY;
        return clr_fail(error, CLR_UNRESOLVED, "%s: the file does not hold assembly '%s'", path,
                        name);
    }
    return type_system_add(system, file, out, error);
}

clr_status type_system_find_assembly(type_system *system, const cli_module *requester,
                                     const char *name, cli_module **out, clr_error *error)
{
    *out = find_loaded_assembly(system, name);
    if (*out != NULL) {
        return CLR_OK;
    }

    arena scratch = {0};
    const char *path = find_assembly_file(&scratch, system, requester, name);
    const char *fix = system->missing_assembly_fix;
    clr_status status = CLR_OK;
    if (path != NULL) {
        status = load_assembly(system, path, name, out, error);
    } else if (system->core_is_framework && system->core != NULL &&
               assembly_name_is_framework(name)) {
        *out = system->core;
    } else {
        system->missing = MISSING_ASSEMBLY;
        status =
            clr_fail(error, CLR_UNRESOLVED, "%s%sassembly '%s' cannot be found%s%s",
                     requester != NULL ? requester->file->path : "", requester != NULL ? ": " : "",
                     name, fix != NULL ? "\n  fix: " : "", fix != NULL ? fix : "");
    }
    arena_destroy(&scratch);
    return status;
}

clr_status type_system_find_module(cli_module *requester, const char *name, cli_module **out,
                                   clr_error *error)
{
    type_system *system = requester->system;

    for (size_t i = 0; i < system->modules.count; i++) {
        *out = system->modules.items[i];
        if ((*out)->assembly == requester->assembly &&
            (strcasecmp(path_name((*out)->file->path), name) == 0 ||
             strcasecmp(md_string((*out)->md, COL_MODULE_Name, 1), name) == 0)) {
            return CLR_OK;
        }
    }

    const char *folder = path_folder(&system->memory, requester->assembly->file->path);
    const char *path = find_in_folder(&system->memory, system, folder, name, "");
    if (path == NULL) {
        system->missing = MISSING_ASSEMBLY;
        return clr_fail(error, CLR_UNRESOLVED, "%s: its module '%s' is not beside it",
                        requester->assembly->file->path, name);
    }
    TRY(type_system_load(system, path, out, error));
    (*out)->assembly = requester->assembly;
    (*out)->name = requester->assembly->name;
    return CLR_OK;
}
