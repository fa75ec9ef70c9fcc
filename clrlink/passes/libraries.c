/* Opens libraries and links their members. */
#include <strings.h>

#include "base/path.h"
#include "names/offers.h"
#include "names/symbols.h"
#include "passes/load.h"

/* Returns a library's name as /NODEFAULTLIB compares it: with no folder and no ".lib". */
static const char *bare_name(linker *link, const char *name)
{
    name = path_name(name);
    return strcasecmp(path_extension(name), ".lib") == 0 ? link_sibling_path(link, name, "") : name;
}

bool is_microsoft_library(linker *link, const char *name)
{
    static const char *const names[] = {
        "advapi32", "comdlg32", "comsupp",   "comsuppd",   "comsuppw", "comsuppwd", "gdi32",
        "kernel32", "libcmt",   "libcmtd",   "libcpmt",    "libcpmtd", "mscoree",   "msvcmrt",
        "msvcmrtd", "msvcprt",  "msvcprtd",  "msvcrt",     "msvcrtd",  "msvcurt",   "msvcurtd",
        "odbc32",   "odbccp32", "oldnames",  "ole32",      "oleaut32", "shell32",   "ucrt",
        "ucrtd",    "user32",   "vcruntime", "vcruntimed", "uuid",     "winspool",  "libc",
        "libcd",    "delayimp",
    };
    const char *bare = bare_name(link, name);

    for (size_t i = 0; i < COUNT_OF(names) && path_name(name) == name; i++) {
        if (strcasecmp(bare, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_listed(linker *link, const sourced_list *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].text[0] == '\0' ||
            strcasecmp(bare_name(link, list->items[i].text), bare_name(link, name)) == 0) {
            return true;
        }
    }
    return false;
}

static const char *member_name(linker *link, const link_library *library, size_t index)
{
    return link_format(link, "%s(%s)", library->path, library->content.members.items[index].name);
}

static link_input *read_member(linker *link, link_library *library, size_t index)
{
    const char *name = member_name(link, library, index);
    link_input *input = library->members[index];

    if (input == NULL &&
        link_succeeded(link,
                       input_read(link->memory, name, library->content.members.items[index].data,
                                  &input, &link->error),
                       name, LNK_BAD_INPUT)) {
        library->members[index] = input;
    }
    return library->members[index];
}

static bool link_member(linker *link, link_library *library, size_t index, const char *reason)
{
    dll_import entry;

    if (library->is_linked[index]) {
        return false;
    }
    library->is_linked[index] = true;
    link_explain(link, "Loaded %s for %s", member_name(link, library, index), reason);
    if (library->imports != NULL) {
        add_import(link, library->imports[index], library->path);
        return true;
    }

    const clr_status status =
        import_library_read(link->memory, &library->content,
                            library->content.members.items[index].data, &entry, &link->error);
    if (status == CLR_NOT_FOUND) {
        link_input *input = read_member(link, library, index);

        if (input != NULL) {
            add_input(link, input);
        }
    } else if (link_succeeded(link, status, library->path, LNK_BAD_INPUT)) {
        add_import(link, entry, library->path);
    }
    return true;
}

bool pull_symbol(linker *link, link_library *library, const char *name)
{
    const archive_member *member = archive_find(&library->content, name);

    return member != NULL &&
           link_member(link, library, (size_t)(member - library->content.members.items), name);
}

static bool is_managed_member(byte_span data)
{
    arena scratch = {0};
    coff_object object;
    pe_image image;
    const bool is_managed =
        pe_is_image(data)
            ? pe_read(data, &image, NULL) == CLR_OK && image.directories[DIRECTORY_CLI].rva != 0
            : coff_is_object(data) && coff_read(&scratch, data, &object, NULL) == CLR_OK &&
                  coff_find_section(&object, COFF_METADATA_SECTION) != NULL;

    arena_destroy(&scratch);
    return is_managed;
}

bool pull_offer(linker *link, link_library *library, byte_span key)
{
    for (size_t i = 0; !library->has_offers && i < library->content.members.count; i++) {
        link_input *input =
            !library->is_linked[i] && is_managed_member(library->content.members.items[i].data)
                ? read_member(link, library, i)
                : NULL;

        if (input != NULL && input->md != NULL) {
            input->number = (uint32_t)i;
            add_offers(link, &library->offers, input);
        }
    }
    library->has_offers = true;

    const input_row *offer = map_find_pointer(&library->offers, key);
    return offer != NULL && offer->input->number < library->content.members.count &&
           library->members[offer->input->number] == offer->input &&
           link_member(link, library, offer->input->number,
                       md_name(offer->input->md, offer->token));
}

static bool load_thin_members(linker *link, link_library *library)
{
    archive *content = &library->content;

    if (!link_succeeded(link,
                        archive_load_members(link->memory, library->path, content, &link->error),
                        library->path, LNK_CANNOT_OPEN)) {
        return false;
    }
    for (size_t i = 0; content->is_thin && i < content->members.count; i++) {
        LINK_PUSH(link, &link->read_paths, content->members.items[i].path);
    }
    return true;
}

/* Indexes an archive that ar made without "s". */
static void index_symbols(linker *link, link_library *library)
{
    for (size_t i = 0; i < library->content.members.count; i++) {
        const byte_span data = library->content.members.items[i].data;
        coff_object object = {0};

        if (!coff_is_object(data) || coff_read(link->memory, data, &object, NULL) != CLR_OK) {
            continue;
        }
        for (uint32_t j = 0; j < object.symbol_count; j++) {
            const coff_symbol *symbol = &object.symbols[j];

            if (symbol->storage_class == COFF_CLASS_EXTERNAL && symbol->section != COFF_UNDEFINED &&
                archive_find(&library->content, symbol->name) == NULL) {
                link_entry(link, &library->content.symbols, span_of_text(symbol->name))->number = i;
            }
        }
    }
}

/* An import and a bigobj start with 0 and 0xFFFF, and have the machine after their version. */
static pe_machine library_machine(const archive *content)
{
    for (size_t i = 0; i < content->members.count; i++) {
        const byte_span data = content->members.items[i].data;

        if (data.size >= COFF_FILE_HEADER_SIZE && !pe_is_image(data)) {
            const uint16_t machine =
                load_u16(data.bytes + (load_u32(data.bytes) == 0xFFFF0000 ? 6 : 0));

            if (machine == MACHINE_X86 || machine == MACHINE_X64 || machine == MACHINE_ARM64) {
                return (pe_machine)machine;
            }
        }
    }
    return MACHINE_UNKNOWN;
}

static void link_every_member(linker *link, link_library *library)
{
    for (size_t i = 0; i < library->content.members.count; i++) {
        link_member(link, library, i, "/WHOLEARCHIVE");
    }
}

static void enter_library(linker *link, link_library *library)
{
    const hash_map *symbols = &library->content.symbols;

    for (size_t i = 0; i < symbols->entries.count; i++) {
        const map_entry *own = &symbols->entries.items[i];
        bool is_new = false;
        map_entry *entry =
            link_checked(link, map_insert(link->memory, &link->load.library_symbols,
                                          span_of(own->key, own->key_size), &is_new));

        entry->number = is_new ? link->libraries.count : entry->number;
    }
    link->load.has_x86_library |= library->machine == MACHINE_X86;
    LINK_PUSH(link, &link->libraries, library);
}

void add_library(linker *link, const char *path, byte_span content)
{
    link_library *library = LINK_NEW(link, link_library);

    library->path = path;
    if (!link_succeeded(link, archive_read(link->memory, content, &library->content, &link->error),
                        path, LNK_BAD_INPUT) ||
        !load_thin_members(link, library)) {
        return;
    }

    const size_t count = library->content.members.count;
    library->machine = library_machine(&library->content);
    library->members = LINK_ARRAY(link, link_input *, count);
    library->is_linked = LINK_ARRAY(link, bool, count);
    if (!library->content.has_index) {
        index_symbols(link, library);
    }
    enter_library(link, library);
    if (is_listed(link, &link->options.whole_archives, path)) {
        link_every_member(link, library);
    }
}

void add_import_list(linker *link, const char *path, import_list imports)
{
    link_library *library = LINK_NEW(link, link_library);
    hash_map *symbols = &library->content.symbols;

    library->path = path;
    library->machine = imports.count == 0 ? MACHINE_UNKNOWN : (pe_machine)imports.items[0].machine;
    library->imports = imports.items;
    library->members = LINK_ARRAY(link, link_input *, imports.count);
    library->is_linked = LINK_ARRAY(link, bool, imports.count);
    for (size_t i = 0; i < imports.count; i++) {
        const dll_import *entry = &imports.items[i];
        const char *slot = link_format(link, "__imp_%s", entry->symbol);

        LINK_PUSH(link, &library->content.members, (archive_member){.name = entry->dll});
        link_entry(link, symbols, span_of_text(slot))->number = i;
        if (!entry->is_data) {
            link_entry(link, symbols, span_of_text(entry->symbol))->number = i;
        }
    }
    enter_library(link, library);
}

static const char *with_library_extension(linker *link, const char *name)
{
    return path_extension(name)[0] == '\0' ? link_format(link, "%s.lib", name) : name;
}

static link_library *find_open_library(linker *link, const char *name)
{
    for (size_t i = 0; i < link->libraries.count; i++) {
        link_library *library = link->libraries.items[i];

        if (strcasecmp(bare_name(link, library->path), bare_name(link, name)) == 0) {
            return library;
        }
    }
    return NULL;
}

void add_whole_archive(linker *link, const char *name)
{
    if (name[0] == '\0' || find_open_library(link, name) != NULL) {
        return;
    }

    const char *path = find_input(link, with_library_extension(link, name));
    byte_span content = {0};

    if (path == NULL) {
        if (!is_listed(link, &link->options.default_libraries, name)) {
            link_error(link, name, LNK_FILE_UNAVAILABLE,
                       "cannot find this /WHOLEARCHIVE library\n"
                       "  fix: name its folder with /LIBPATH");
        }
        return;
    }
    if (find_open_library(link, path) == NULL && link_load_file(link, path, &content)) {
        add_library(link, path, content);
    }

    /* The file may have MinGW's name, which add_library does not know to be the one listed. */
    link_library *library = find_open_library(link, path);
    if (library != NULL) {
        link_every_member(link, library);
    }
}

void add_default_library(linker *link, sourced_text request)
{
    const char *name = with_library_extension(link, request.text);
    byte_span content = {0};

    if (is_listed(link, &link->options.excluded_libraries, name)) {
        return;
    }

    const char *path = find_input(link, name);
    for (size_t i = 0; path != NULL && i < link->libraries.count; i++) {
        if (strcmp(link->libraries.items[i]->path, path) == 0) {
            return;
        }
    }
    if (path != NULL) {
        if (link_load_file(link, path, &content)) {
            add_library(link, path, content);
        }
    } else if (is_microsoft_library(link, name)) {
        LINK_PUSH(link, &link->load.missing_libraries, name);
    } else {
        link_error(link, request.origin, LNK_FILE_UNAVAILABLE,
                   "cannot find the default library %s\n"
                   "  fix: name its folder with /LIBPATH, or drop it with /NODEFAULTLIB:%s",
                   name, request.text);
    }
}

/* Visual C++ 2003 could still use the static runtime with managed code. */
static bool allows_static_runtime(const linker *link, const char *origin)
{
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        const link_input *input = link->managed_inputs.items[i];

        if (input->name == origin) {
            return input->is_from_cpp && strncmp(input->md->version, "v1.", 3) == 0;
        }
    }
    return false;
}

static bool refuse_in_list(linker *link, const sourced_list *list, bool can_be_excluded)
{
    for (size_t i = 0; i < list->count; i++) {
        const sourced_text request = list->items[i];
        const char *name =
            strcasestr(request.text, "LIBCMT") == NULL ? "" : bare_name(link, request.text);

        if ((strcasecmp(name, "LIBCMT") == 0 || strcasecmp(name, "LIBCMTD") == 0) &&
            !(can_be_excluded && is_listed(link, &link->options.excluded_libraries, name)) &&
            !allows_static_runtime(link, request.origin)) {
            link_error(link, request.origin, LNK_STATIC_RUNTIME,
                       "managed code cannot be linked with the static C runtime, %s\n"
                       "  fix: compile with /MD or /Zl, or drop it with /NODEFAULTLIB:%s",
                       name, name);
            return true;
        }
    }
    return false;
}

void refuse_static_runtime(linker *link)
{
    if (!refuse_in_list(link, &link->options.inputs, false)) {
        refuse_in_list(link, &link->options.default_libraries, true);
    }
}
