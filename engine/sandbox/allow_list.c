#include "sandbox/allow_list.h"

#include "base/path.h"
#include "types/describe.h"
#include "types/member.h"

static clr_status add_sections(allow_list *list, byte_span text, clr_error *error)
{
    const uint8_t *end = text.bytes + text.size;
    byte_span *members = NULL;

    for (const uint8_t *line = text.bytes; line < end;) {
        const uint8_t *stop = memchr(line, '\n', (size_t)(end - line));

        stop = stop != NULL ? stop : end;
        if (*line == ' ' && members != NULL) {
            members->size = (size_t)(MIN_OF(stop + 1, end) - members->bytes);
        } else if (*line != '\n' && *line != '#') {
            map_entry *entry = map_insert(list->memory, &list->sections,
                                          span_of(line, (size_t)(stop - line)), NULL);

            members = ARENA_NEW(list->memory, byte_span);
            TRY(allocated(entry != NULL && members != NULL, error));
            members->bytes = stop;
            entry->pointer = members;
        }
        line = stop + 1;
    }
    return CLR_OK;
}

clr_status allow_list_open(cli_module *core, allow_list *out, clr_error *error)
{
    *out = (allow_list){.memory = &core->system->memory};
    for (uint32_t row = 1; row <= md_row_count(core->md, TABLE_MANIFEST_RESOURCE); row++) {
        const md_token resource = make_token(TABLE_MANIFEST_RESOURCE, row);
        byte_span text = {0};

        if (strcmp(path_extension(md_name(core->md, resource)), ".allowed") == 0) {
            TRY(module_resource(core->file, resource, &text, error));
            TRY(add_sections(out, text, error));
        }
    }
    return CLR_OK;
}

void allow_list_name_type(buffer *output, const cli_type *type)
{
    describe_full_name(output, type->definition);
}

void allow_list_name_method(buffer *output, cli_method *method)
{
    buffer_put_text(output, method->name);
    if (method->arguments.count != 0) {
        buffer_format(output, "`%u", method->arguments.count);
    }
    if (method_load_signature(method, NULL) == CLR_OK) {
        describe_type_list(output, method->signature->parameters);
    }
}

/* line is the member's, with the line ends on both sides. */
static bool has_line(const allow_list *list, const cli_type *type, const buffer *line)
{
    buffer name = buffer_create(line->memory);

    allow_list_name_type(&name, type);

    const byte_span *members = map_find_pointer(&list->sections, buffer_span(&name));
    return members != NULL && !line->failed && !name.failed &&
           memmem(members->bytes, members->size, line->bytes, line->size) != NULL;
}

bool allow_list_has_method(const allow_list *list, cli_method *method)
{
    arena scratch = {0};
    buffer line = buffer_create(&scratch);
    cli_method *definition = method->definition;
    bool is_listed = false;

    if (type_method_at(definition->parent->definition, definition->index, &definition, NULL) ==
        CLR_OK) {
        buffer_put_text(&line, "\n  ");
        allow_list_name_method(&line, definition);
        buffer_put_char(&line, '\n');
        is_listed = has_line(list, definition->parent, &line);
    }
    arena_destroy(&scratch);
    return is_listed;
}

bool allow_list_has_field(const allow_list *list, const cli_field *field)
{
    arena scratch = {0};
    buffer line = buffer_create(&scratch);

    buffer_format(&line, "\n  %s\n", field->name);

    const bool is_listed = has_line(list, field->parent, &line);
    arena_destroy(&scratch);
    return is_listed;
}
