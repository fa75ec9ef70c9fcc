/* /DUMP's command line, and the opening of each file. */
#include "dump/dump.h"

#include "base/file.h"
#include "base/switches.h"
#include "pe/import_library.h"

typedef struct {
    switch_spec spec;
    clr_status (*print)(const dump_target *target);
} dump_part;

static const dump_part parts[] = {
    {{"HEADERS", SWITCH_FLAG}, dump_headers},
    {{"CLRHEADER", SWITCH_FLAG}, dump_clr_header},
    {{"IMPORTS", SWITCH_FLAG}, dump_imports},
    {{"EXPORTS", SWITCH_FLAG}, dump_exports},
    {{"DIRECTIVES", SWITCH_FLAG}, dump_directives},
    {{"SYMBOLS", SWITCH_FLAG}, dump_symbols},
    {{"METADATA", SWITCH_FLAG}, dump_metadata},
    {{"IL", SWITCH_FLAG}, dump_il},
    {{"ALL", SWITCH_FLAG}, NULL},
    {{"DUMP", SWITCH_FLAG}, NULL},
    {{"NOLOGO", SWITCH_FLAG}, NULL},
};

enum {
    PART_HEADERS = 1 << 0,
    PART_CLR_HEADER = 1 << 1,
    PART_ALL = 1 << 8,
    EVERY_PART = PART_ALL - 1,
};

bool dump_is_part(const char *argument)
{
    switch_match match;
    clr_error error;

    if (switch_parse(SWITCH_TABLE(parts), argument, &match, &error) != CLR_OK) {
        return false;
    }

    const dump_part *part = match.row;
    return part != NULL && (part->print != NULL || strcmp(part->spec.name, "ALL") == 0);
}

void dump_put_name(buffer *text, const char *name)
{
    buffer_put_printable(text, span_of_text(name));
}

static clr_status open_image(dump_target *target, byte_span content, link_input *input)
{
    TRY(pe_read(content, &target->image, target->error));
    if (target->image.directories[DIRECTORY_CLI].rva == 0) {
        return CLR_OK;
    }

    const clr_status status = input_lift_image(target->memory, content, input, target->error);
    target->module = input->module;
    target->input = status == CLR_OK ? input : NULL;
    if (status == CLR_UNSUPPORTED && input->module != NULL &&
        input->module->md.major_version != 0) {
        return metadata_check(&input->module->md, target->error);
    }
    return status;
}

static clr_status open_target(dump_target *target, byte_span content)
{
    link_input *input = ARENA_NEW(target->memory, link_input);

    TRY(allocated(input != NULL, target->error));
    input->name = target->name;
    target->is_image = pe_is_image(content);
    if (target->is_image) {
        return open_image(target, content, input);
    }
    if (content.size != 0 && !coff_is_object(content)) {
        return clr_fail(target->error, CLR_BAD_IMAGE, "not a COFF object, a PE file or a library");
    }
    TRY(coff_read(target->memory, content, &target->object, target->error));
    TRY(input_read_object(target->memory, content, input, target->error));
    target->input = input;
    target->module = input->module;
    return CLR_OK;
}

static clr_status dump_content(dump_target target, byte_span content, uint32_t wanted)
{
    TRY(open_target(&target, content));
    buffer_put_text(target.text, "File ");
    dump_put_name(target.text, target.name);
    buffer_put_char(target.text, '\n');
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if ((wanted >> i & 1) != 0 && parts[i].print != NULL) {
            TRY(parts[i].print(&target));
        }
    }
    return CLR_OK;
}

static clr_status dump_member(dump_target target, const archive *library,
                              const archive_member *member, uint32_t wanted)
{
    dll_import entry;
    const clr_status status =
        import_library_read(target.memory, library, member->data, &entry, target.error);

    if (status == CLR_NOT_FOUND) {
        target.name = arena_format(target.memory, "%s(%s)", target.name, member->name);
        TRY(allocated(target.name != NULL, target.error));
        return dump_content(target, member->data, wanted);
    }
    TRY(status);
    buffer_put_text(target.text, "Import ");
    dump_put_name(target.text, entry.symbol);
    buffer_put_text(target.text, " from ");
    dump_put_name(target.text, entry.dll);
    if (entry.name == NULL) {
        buffer_format(target.text, " by ordinal %u", entry.ordinal);
    } else {
        buffer_put_text(target.text, " as ");
        dump_put_name(target.text, entry.name);
    }
    buffer_put_text(target.text, entry.is_data ? " (data)\n" : "\n");
    return CLR_OK;
}

static clr_status dump_loaded(dump_target target, byte_span content, uint32_t wanted)
{
    archive library;

    if (!archive_is_archive(content)) {
        return dump_content(target, content, wanted);
    }
    TRY(archive_read(target.memory, content, &library, target.error));
    TRY(archive_load_members(target.memory, target.name, &library, target.error));
    for (size_t i = 0; i < library.members.count; i++) {
        TRY(dump_member(target, &library, &library.members.items[i], wanted));
    }
    return CLR_OK;
}

static clr_status dump_file(arena *memory, const char *path, uint32_t wanted, clr_error *error)
{
    buffer text = buffer_create(memory);
    byte_span content = {0};

    TRY(file_load(memory, path, FILE_SIZE_LIMIT, &content, error));

    const clr_status status =
        dump_loaded((dump_target){.memory = memory, .text = &text, .name = path, .error = error},
                    content, wanted);
    if (status != CLR_OK) {
        error_prefix(error, "%s", path);
        return status;
    }
    TRY(buffer_status(&text, error));
    return file_write_stdout(buffer_span(&text), error);
}

static clr_status parse_parts(const text_vector *arguments, uint32_t *wanted, clr_error *error)
{
    bool has_file = false;

    for (size_t i = 0; i < arguments->count; i++) {
        switch_match match;

        TRY(switch_parse(SWITCH_TABLE(parts), arguments->items[i], &match, error));
        has_file = has_file || match.row == NULL;
        *wanted |= match.row == NULL ? 0 : 1U << ((const dump_part *)match.row - parts);
    }
    if ((*wanted & PART_ALL) != 0) {
        *wanted = EVERY_PART;
    } else if ((*wanted & EVERY_PART) == 0) {
        *wanted = PART_HEADERS | PART_CLR_HEADER;
    }
    return has_file ? CLR_OK : clr_fail(error, CLR_BAD_ARGUMENT, "/DUMP needs a file to show");
}

exit_status dump_main(const text_vector *arguments, diagnostic_sink *sink)
{
    uint32_t wanted = 0;
    clr_error error;

    if (parse_parts(arguments, &wanted, &error) != CLR_OK) {
        diagnose_error(sink, NULL, "LNK1117", &error);
        return EXIT_BAD_CALL;
    }
    for (size_t i = 0; i < arguments->count; i++) {
        switch_match match;
        arena memory = {0};

        if (switch_parse(SWITCH_TABLE(parts), arguments->items[i], &match, &error) == CLR_OK &&
            match.row == NULL && dump_file(&memory, match.value, wanted, &error) != CLR_OK) {
            diagnose_error(sink, match.value, error.status == CLR_IO_ERROR ? "LNK1104" : "LNK1107",
                           &error);
        }
        arena_destroy(&memory);
    }
    return sink->error_count == 0 ? EXIT_DONE : EXIT_BAD_INPUT;
}
