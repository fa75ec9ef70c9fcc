/* Attribute, permission and marshalling blobs name types as reflection does. Such a name loses its
 * assembly when that is merged, and follows a type that is renamed or forwarded. */
#include <strings.h>

#include "base/cursor.h"
#include "base/path.h"
#include "merge/input_types.h"
#include "merge/merge.h"
#include "metadata/attribute.h"
#include "metadata/describe.h"
#include "metadata/reflection_name.h"

enum {
    NATIVE_SAFE_ARRAY = 0x1D,
    NATIVE_CUSTOM_MARSHALER = 0x2C,
    ASSEMBLY_NAME_CAPACITY = 256,
};

typedef struct {
    linker *link;
    link_input *input;
    arena scratch;
    const uint8_t *copied; /* The text of the name before this has been dealt with. */
    bool is_text; /* It is an ordinary string, which stays as it is unless its type is found. */
    bool keeps_assembly;   /* Its reader would not look in the output unless the name said so. */
    bool is_known_to_name; /* It is from an attribute whose strings are all names. */
} name_rewriter;

/* Turns " Lib, Version=1.0" into "Lib". False if that is longer than a file's name can be. */
static bool take_simple_name(const char *display_name, char out[ASSEMBLY_NAME_CAPACITY])
{
    const char *start = display_name + strspn(display_name, " ");
    size_t length = strcspn(start, ",");

    while (length != 0 && start[length - 1] == ' ') {
        length--;
    }
    if (length >= ASSEMBLY_NAME_CAPACITY) {
        return false;
    }
    memcpy(out, start, length);
    out[length] = '\0';
    return true;
}

static bool keeps_identity(const linker *link, const link_input *input)
{
    return input == link->primary && link_is_assembly(link) && link->options.key_file == NULL &&
           strcmp(input->assembly_names.items[0], link->assembly_name) == 0;
}

link_input *input_for_assembly(linker *link, const char *display_name)
{
    char name[ASSEMBLY_NAME_CAPACITY];

    return take_simple_name(display_name, name)
               ? link_find_any_case(link, &link->merge.merged_assemblies, name)
               : NULL;
}

link_input *lost_assembly(linker *link, const char *display_name)
{
    char name[ASSEMBLY_NAME_CAPACITY];

    return take_simple_name(display_name, name) && strcasecmp(name, link->assembly_name) != 0
               ? link_find_any_case(link, &link->merge.merged_assemblies, name)
               : NULL;
}

bool has_lost_assemblies(linker *link)
{
    const size_t count = link->merge.merged_assemblies.entries.count;

    return count >
           (link_find_any_case(link, &link->merge.merged_assemblies, link->assembly_name) != NULL);
}

/* Copies the text up to a part of the name, and passes over that part. */
static void cut_out(name_rewriter *rewriter, byte_span part, buffer *output)
{
    buffer_put(output, rewriter->copied, (size_t)(part.bytes - rewriter->copied));
    rewriter->copied = part.bytes + part.size;
}

static clr_status rewrite_type(name_rewriter *rewriter, const reflection_name *name, buffer *output,
                               clr_error *error)
{
    linker *link = rewriter->link;
    link_input *home =
        name->assembly == NULL ? rewriter->input : input_for_assembly(link, name->assembly);
    type_name outermost;

    TRY(reflection_name_outermost(&rewriter->scratch, name, &outermost, error));

    const md_token type = home == NULL ? 0 : find_exported_type(link, home, outermost);
    const md_token scope = cell(link, COL_TYPE_REF_ResolutionScope, type);
    const char *name_space = cell_text(link, COL_TYPE_DEF_Namespace, type);
    if (name_space[0] != '\0') {
        cut_out(rewriter, name->written_outermost, output);
        buffer_format(output, "%s.%s", name_space, cell_text(link, COL_TYPE_DEF_Name, type));
    }
    for (size_t i = 0; i < name->arguments.count; i++) {
        TRY(rewrite_type(rewriter, &name->arguments.items[i], output, error));
    }
    cut_out(rewriter, name->written_assembly, output);
    if (home == NULL || keeps_identity(link, home) || (rewriter->is_text && type == 0)) {
        buffer_put_span(output, name->written_assembly);
        return CLR_OK;
    }
    if (token_table(scope) == TABLE_ASSEMBLY_REF && name->may_be_qualified) {
        buffer_format(output, ", %s", assembly_display_name(link, scope));
    } else if (rewriter->keeps_assembly && name->assembly != NULL && link_is_assembly(link)) {
        buffer_format(output, ", %s", link->assembly_name);
    } else if (rewriter->keeps_assembly) {
        /* An object remembers its assemblies' names, so the next link can finish the job. */
        buffer_put_span(output, name->written_assembly);
    }
    return CLR_OK;
}

static clr_status rename_type(void *context, byte_span *text, clr_error *error)
{
    name_rewriter *rewriter = context;
    buffer renamed = buffer_create(&rewriter->scratch);
    reflection_name name;
    const clr_status status = reflection_name_parse(&rewriter->scratch, *text, &name, error);

    /* What is not a name finds no type, before the link or after it. */
    if (status == CLR_BAD_INPUT || text->size == 0) {
        return CLR_OK;
    }
    TRY(status);
    rewriter->copied = text->bytes;
    TRY(rewrite_type(rewriter, &name, &renamed, error));
    *text = buffer_span(&renamed);
    return buffer_status(&renamed, error);
}

const char *merged_type_name(linker *link, link_input *input, const char *text, name_reader reader)
{
    name_rewriter rewriter = {.link = link,
                              .input = input,
                              .is_text = true,
                              .keeps_assembly = reader == READER_ELSEWHERE};
    byte_span name = span_of_text(text);
    const bool has_changed = link_worked(link, rename_type(&rewriter, &name, NULL)) &&
                             !span_equal(name, span_of_text(text));
    const char *result = has_changed ? link_text(link, name) : NULL;

    arena_destroy(&rewriter.scratch);
    return result;
}

static clr_status edit_string(void *context, byte_span *text, clr_error *error)
{
    const name_rewriter *rewriter = context;
    linker *link = rewriter->link;
    const bool has_comma = text->size != 0 && memchr(text->bytes, ',', text->size) != NULL;

    (void)error;
    if ((!has_comma && !rewriter->is_known_to_name) || text->size == 0 ||
        memchr(text->bytes, 0, text->size) != NULL) {
        return CLR_OK;
    }
    const char *old = link_text(link, *text);
    const char *name = merged_type_name(link, rewriter->input, old, READER_ELSEWHERE);

    if (name == NULL && !has_comma && link_is_assembly(link) && lost_assembly(link, old) != NULL &&
        find_type(link, rewriter->input, 0, (type_name){"", old}) == 0) {
        name = link->assembly_name;
    }
    *text = name != NULL ? span_of_text(name) : *text;
    return CLR_OK;
}

/* The framework's other attributes hold text for people. An attribute that the output defines is
 * read by the output's own code, whose lookups behaviour/lookups.c sees to. */
static bool strings_may_be_names(linker *link, link_input *input, md_token attribute)
{
    const md_token type = md_attribute_type(input->md, attribute);

    return input_attribute_role(input, attribute) == ROLE_NAMES_TYPES ||
           (token_table(type) == TABLE_TYPE_REF &&
            !text_starts_with(md_type_name(input->md, type).name_space, "System") &&
            token_table(merge_token(link, input, type)) == TABLE_TYPE_REF);
}

/* CustomMarshaler = 0x2C, guid, native name, type, cookie;  SafeArray = 0x1D, [subtype, [type]] */
static clr_status rewrite_marshalling(name_rewriter *rewriter, byte_span blob, buffer *output)
{
    cursor input = cursor_create(blob, &rewriter->link->error);
    uint32_t size = 0;
    uint8_t kind = 0;
    byte_span name = {0};

    TRY(cursor_u8(&input, "a native type", &kind));
    for (int i = 0; kind == NATIVE_CUSTOM_MARSHALER && i < 2; i++) {
        TRY(cursor_compressed(&input, "a marshaler's name", &size));
        TRY(cursor_skip(&input, size, "a marshaler's name"));
    }
    if (kind == NATIVE_SAFE_ARRAY && cursor_remaining(&input) != 0) {
        TRY(cursor_compressed(&input, "an array's subtype", &size));
    }
    if ((kind != NATIVE_CUSTOM_MARSHALER && kind != NATIVE_SAFE_ARRAY) ||
        cursor_remaining(&input) == 0) {
        buffer_put_span(output, blob);
        return CLR_OK;
    }
    buffer_put(output, blob.bytes, input.offset);
    TRY(cursor_compressed(&input, "a type's name", &size));
    TRY(cursor_span(&input, size, "a type's name", &name));
    TRY(rename_type(rewriter, &name, input.error));
    buffer_put_compressed(output, (uint32_t)name.size);
    buffer_put_span(output, name);
    buffer_put(output, blob.bytes + input.offset, cursor_remaining(&input));
    return CLR_OK;
}

static clr_status rewrite_blob(name_rewriter *rewriter, column_id column, md_token row,
                               buffer *output)
{
    type_renamer renamer = {.rename = rename_type, .context = rewriter};
    const metadata *md = rewriter->input->md;
    const byte_span blob = md_blob(md, column, row);

    if (column == COL_CUSTOM_ATTRIBUTE_Value) {
        const md_token attribute = make_token(TABLE_CUSTOM_ATTRIBUTE, token_row(row));

        renamer.edit_string =
            strings_may_be_names(rewriter->link, rewriter->input, attribute) ? edit_string : NULL;
        return attribute_rewrite(md, attribute, NULL, &renamer, output, &rewriter->link->error);
    }
    if (column == COL_FIELD_MARSHAL_NativeType) {
        return rewrite_marshalling(rewriter, blob, output);
    }
    if (permission_set_is_binary(blob)) {
        return permission_set_rewrite(blob, NULL, &renamer, output, &rewriter->link->error);
    }
    buffer_put_span(output, blob);
    return CLR_OK;
}

static const char *lost_assembly_named(linker *link, const uint8_t *text, size_t size)
{
    char segment[ASSEMBLY_NAME_CAPACITY];

    if (size == 0 || size >= sizeof segment) {
        return NULL;
    }
    memcpy(segment, text, size);
    segment[size] = '\0';

    char *name = segment + strspn(segment, " ");
    char *extension = name + (path_extension(name) - name);
    if (strcasecmp(extension, ".dll") == 0 || strcasecmp(extension, ".exe") == 0) {
        *extension = '\0';
        name += path_name(name) - name;
    }
    return strcasecmp(name, link->assembly_name) != 0 &&
                   link_find_any_case(link, &link->merge.merged_assemblies, name) != NULL
               ? link_format(link, "%s", name)
               : NULL;
}

const char *find_lost_assembly(linker *link, byte_span text)
{
    size_t start = 0;

    for (size_t i = 0; i <= text.size; i++) {
        if (i == text.size || text.bytes[i] < ' ' || strchr(",;]\\", text.bytes[i]) != NULL) {
            const char *name = lost_assembly_named(link, text.bytes + start, i - start);

            if (name != NULL) {
                return name;
            }
            start = i + 1;
        }
    }
    return NULL;
}

/* Says whether some input calls Type.GetType, which the link then has follow merged types. */
static bool looks_types_up(linker *link)
{
    for (size_t i = 0; i < link->managed_inputs.count; i++) {
        if (input_refers_to(link, link->managed_inputs.items[i], "Type", "GetType")) {
            return true;
        }
    }
    return false;
}

/* What is left after the rewrite is in a string argument, which only the attribute understands. */
static void warn_of_lost_assembly(linker *link, link_input *input, md_token attribute,
                                  byte_span blob)
{
    const uint8_t *comma = blob.size == 0 ? NULL : memchr(blob.bytes, ',', blob.size);
    const char *name =
        comma == NULL
            ? NULL
            : find_lost_assembly(link, span_of(comma, blob.size - (size_t)(comma - blob.bytes)));

    if (name != NULL && link->kind != OUTPUT_OBJECT &&
        !(input_resolve_type(link, input, md_attribute_type(input->md, attribute)).input != NULL &&
          looks_types_up(link))) {
        const metadata *md = input->md;

        link_warning(link, input->name, LNK_NAMES_LOST_ASSEMBLY,
                     "a string in the %s of %s names the assembly %s, which was merged away",
                     md_name(md, md_attribute_type(md, attribute)),
                     token_description(link->memory, md,
                                       md_reference(md, COL_CUSTOM_ATTRIBUTE_Parent, attribute)),
                     name);
    }
}

/* AssemblyDescription and its like hold prose, which may well mention the assembly. */
static bool is_description(const metadata *md, md_token attribute)
{
    return strcmp(md_type_name(md, md_attribute_type(md, attribute)).name_space,
                  "System.Reflection") == 0;
}

uint32_t merge_named_blob(linker *link, link_input *input, column_id column, md_token row)
{
    const byte_span blob = md_blob(input->md, column, row);
    const size_t assemblies = link->merge.merged_assemblies.entries.count;
    const bool has_merged =
        assemblies > (link->primary != NULL && keeps_identity(link, link->primary));

    const bool names_types = column == COL_CUSTOM_ATTRIBUTE_Value &&
                             input_attribute_role(input, row) == ROLE_NAMES_TYPES;

    if (blob.size <= 4 ||
        !(link->merge.renamed_types.count != 0 ||
          (has_merged && (names_types || memchr(blob.bytes, ',', blob.size) != NULL)))) {
        return builder_add_blob(&link->md, blob);
    }

    name_rewriter rewriter = {.link = link, .input = input, .is_known_to_name = names_types};
    buffer output = buffer_create(&rewriter.scratch);
    const clr_status status = rewrite_blob(&rewriter, column, row, &output);
    const bool is_read = status == CLR_OK;
    if (status == CLR_OVER_LIMIT || status == CLR_NO_MEMORY) {
        report_damage(link, input);
    } else if (!is_read) {
        link_warning(link, input->name, LNK_METADATA_CHANGED,
                     "the %s in row %u is copied as it is, type names and all: %s",
                     table_schemas[column_schemas[column].table].name, token_row(row),
                     link->error.message);
    } else if (column == COL_CUSTOM_ATTRIBUTE_Value && !is_description(input->md, row)) {
        warn_of_lost_assembly(link, input, make_token(TABLE_CUSTOM_ATTRIBUTE, token_row(row)),
                              buffer_span(&output));
    }

    const uint32_t index = builder_add_blob(&link->md, is_read ? link_bytes(link, &output) : blob);
    arena_destroy(&rewriter.scratch);
    return index;
}
