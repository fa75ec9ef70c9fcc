/* What every pass needs: memory, diagnostics and finding files. */
#include "linker.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/path.h"

typedef struct {
    char text[sizeof "LNK4294967295"];
} diagnostic_code;

static diagnostic_code format_code(uint32_t number)
{
    diagnostic_code code;

    snprintf(code.text, sizeof code.text, "LNK%u", number);
    return code;
}

void link_abort(linker *link, clr_status status)
{
    diagnose_error(link->sink, NULL, status == CLR_NO_MEMORY ? "LNK1102" : "LNK1248", &link->error);
    arena_destroy(link->memory);
    exit(EXIT_BAD_INPUT);
}

void link_out_of_memory(linker *link)
{
    link_abort(link, clr_no_memory(&link->error));
}

char *link_format(linker *link, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = arena_vformat(link->memory, format, arguments);
    va_end(arguments);
    return link_checked(link, text);
}

map_entry *link_entry(linker *link, hash_map *map, byte_span key)
{
    return link_checked(link, map_insert_copy(link->memory, map, key, NULL));
}

/* The result is valid until link->scratch is next used. */
static byte_span lower_case(linker *link, const char *text)
{
    const size_t length = strlen(text);
    uint8_t *lowered = link_checked(link, buffer_extend(&link->scratch, length + 1));

    for (size_t i = 0; i < length; i++) {
        lowered[i] = (uint8_t)tolower((uint8_t)text[i]);
    }
    link->scratch.size -= length + 1;
    return span_of(lowered, length);
}

map_entry *link_entry_any_case(linker *link, hash_map *map, const char *key)
{
    return link_entry(link, map, lower_case(link, key));
}

void *link_find_any_case(linker *link, const hash_map *map, const char *key)
{
    return map_find_pointer(map, lower_case(link, key));
}

/* The builder drops what it has no memory for, and that can then look like a fault in an input. */
static void check_builder(linker *link)
{
    if (builder_status(&link->md, NULL) == CLR_NO_MEMORY) {
        link_out_of_memory(link);
    }
}

void link_error(linker *link, const char *file, uint32_t code, const char *format, ...)
{
    const diagnostic_code name = format_code(code);
    va_list arguments;

    check_builder(link);
    va_start(arguments, format);
    vdiagnose(link->sink, (diagnostic){.level = SEVERITY_ERROR, .file = file, .code = name.text},
              format, arguments);
    va_end(arguments);
}

static bool is_ignored(const linker *link, uint32_t code)
{
    for (size_t i = 0; i < link->options.ignored_warnings.count; i++) {
        const char *numbers = link->options.ignored_warnings.items[i].text;
        uint64_t number = 0;

        while (read_option_number(&numbers, UINT32_MAX, &number)) {
            if (number == code) {
                return true;
            }
            numbers += *numbers == ',';
        }
    }
    return false;
}

void link_warning(linker *link, const char *file, uint32_t code, const char *format, ...)
{
    const diagnostic_code name = format_code(code);
    va_list arguments;

    if (is_ignored(link, code)) {
        return;
    }
    va_start(arguments, format);
    vdiagnose(link->sink, (diagnostic){.level = SEVERITY_WARNING, .file = file, .code = name.text},
              format, arguments);
    va_end(arguments);
}

bool link_succeeded(linker *link, clr_status status, const char *file, uint32_t code)
{
    if (status == CLR_NO_MEMORY) {
        link_out_of_memory(link);
    }
    if (status != CLR_OK) {
        check_builder(link);
        diagnose_error(link->sink, file, format_code(code).text, &link->error);
        link->is_stopped = true;
    }
    return status == CLR_OK;
}

void link_print(linker *link, const buffer *text)
{
    if (!link->has_lost_stdout) {
        const clr_status status = file_write_stdout(link_bytes(link, text), &link->error);

        link->has_lost_stdout = !link_succeeded(link, status, NULL, LNK_FILE_UNAVAILABLE);
    }
}

void link_explain(linker *link, const char *format, ...)
{
    buffer line = buffer_create(link->memory);
    va_list arguments;

    if (link->options.verbose == NULL || link->is_repeat) {
        return;
    }
    va_start(arguments, format);

    char *text = arena_vformat(link->memory, format, arguments);
    va_end(arguments);
    buffer_put_printable(&line, span_of_text(link_checked(link, text)));
    buffer_put_char(&line, '\n');
    link_print(link, &line);
}

static char *with_forward_slashes(linker *link, const char *path)
{
    char *copy = link_format(link, "%s", path);

    for (char *slash = strchr(copy, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    return copy;
}

static const char *checked_search(linker *link, const char *found)
{
    if (found == NULL && errno == ENOMEM) {
        link_out_of_memory(link);
    }
    return found;
}

const char *link_find_folder(linker *link, const char *path)
{
    return checked_search(link, path_find_folder_any_case(link->memory, path));
}

const folder_listing *link_list_folder(linker *link, const char *folder)
{
    map_entry *known = link_entry(link, &link->load.listed_folders, span_of_text(folder));

    if (known->pointer != NULL) {
        return known->pointer;
    }
    folder_listing *listing = known->pointer = LINK_NEW(link, folder_listing);
    DIR *entries = opendir(folder);

    if (entries == NULL) {
        return listing;
    }
    for (const struct dirent *entry = readdir(entries); entry != NULL; entry = readdir(entries)) {
        char *name = link_checked(link, arena_copy_text(link->memory, entry->d_name));

        LINK_PUSH(link, &listing->names, name);
        link_entry_any_case(link, &listing->by_any_case, name)->pointer = name;
    }
    closedir(entries);
    return listing;
}

/* Each input has several files that may lie beside it and seldom do. Reading the folder for each of
 * them would take time in the square of the number of inputs. */
static bool may_exist_in_any_case(linker *link, const char *path)
{
    const folder_listing *listing =
        link_list_folder(link, link_checked(link, path_folder(link->memory, path)));

    return listing->names.count == 0 ||
           link_find_any_case(link, &listing->by_any_case, path_name(path)) != NULL;
}

const char *link_find_file(linker *link, const char *folder, const char *path)
{
    const char *exact = link_checked(link, path_join(link->memory, folder, path));

    if (file_exists(exact)) {
        return exact;
    }
    const char *forward = with_forward_slashes(link, exact);

    return may_exist_in_any_case(link, forward)
               ? checked_search(link, path_find_any_case(link->memory, ".", forward))
               : NULL;
}

bool link_load_file(linker *link, const char *path, byte_span *out)
{
    const char *found = link_find_file(link, ".", path);

    path = found != NULL ? found : path;
    LINK_PUSH(link, &link->read_paths, path);
    return link_succeeded(link, file_load(link->memory, path, FILE_SIZE_LIMIT, out, &link->error),
                          path, LNK_CANNOT_OPEN);
}

const char *link_text(linker *link, byte_span bytes)
{
    return link_checked(link, arena_copy(link->memory, bytes.bytes, bytes.size));
}

const char *link_output_path(linker *link, const char *path)
{
    const char *forward = with_forward_slashes(link, path);
    const char *name = path_name(forward);
    const char *folder =
        link_find_folder(link, link_checked(link, path_folder(link->memory, forward)));

    return folder == NULL || name == forward
               ? forward
               : link_checked(link, path_join(link->memory, folder, name));
}

const char *link_sibling_path(linker *link, const char *path, const char *extension)
{
    return link_format(link, "%.*s%s", (int)(path_extension(path) - path), path, extension);
}

size_t link_file_offset(const linker *link, uint32_t rva)
{
    const section_header *section =
        &link->layout.headers.sections[link->layout.headers.section_count - 1];

    while (section > link->layout.headers.sections && section->virtual_address > rva) {
        section--;
    }
    return (size_t)section->raw_offset + (rva - section->virtual_address);
}
