/* Translates an input's tokens and cells. A reference to something that the link defines becomes
 * that definition; any other is shared with the equal references of all inputs. */
#include <strings.h>

#include "merge/merge.h"
#include "metadata/rewrite.h"
#include "names/symbols.h"
#include "types/type.h"

enum {

    RECENT_NAME_COUNT = 4096,
    REFERENCE_DEPTH_LIMIT = 64, /* Of TypeSpecs in TypeSpecs, nested TypeRefs and forwarders. */
};

typedef struct {
    linker *link;
    link_input *input;
} translation;

void report_damage(linker *link, link_input *input)
{
    if (input == NULL || !input->is_damaged) {
        link_succeeded(link, link->error.status, input == NULL ? NULL : input->name, LNK_BAD_INPUT);
    }
    if (input != NULL) {
        input->is_damaged = true;
    }
}

static md_token refuse(linker *link, link_input *input, md_token token, const char *fault)
{
    error_set(&link->error, CLR_BAD_IMAGE, "the metadata is damaged: 0x%08x %s", token, fault);
    report_damage(link, input);
    return 0;
}

static clr_status visit_token(void *context, md_token *token)
{
    const translation *state = context;

    *token = merge_token(state->link, state->input, *token);
    return *token != 0 ? CLR_OK : CLR_BAD_IMAGE;
}

static uint32_t merge_signature(linker *link, link_input *input, blob_format format, byte_span blob)
{
    translation state = {link, input};
    signature_rewriter rewriter = {
        .visit = visit_token, .context = &state, .output = &link->scratch};
    const size_t start = link->scratch.size;
    uint32_t index = 0;

    if (!input->is_damaged && signature_rewrite(&rewriter, format, blob, &link->error) == CLR_OK) {
        index = builder_add_blob(&link->md,
                                 span_of(link->scratch.bytes + start, link->scratch.size - start));
    } else {
        report_damage(link, input);
    }
    link->scratch.size = start;
    return index;
}

/* A few names, such as ".ctor" and "value", make up many of the cells. */
static uint32_t merge_name(linker *link, const link_input *input, uint32_t index)
{
    if (link->merge.recent_names == NULL) {
        link->merge.recent_names = LINK_ARRAY(link, merged_name, RECENT_NAME_COUNT);
    }
    merged_name *recent = &link->merge.recent_names[index % RECENT_NAME_COUNT];

    if (recent->index != index || recent->input != input->number) {
        *recent =
            (merged_name){input->number, index, add_text(link, md_string_at(input->md, index))};
    }
    return recent->merged;
}

/* Signatures repeat, so each is translated once. An entry of the heap takes at least two bytes, so
 * half its index tells it apart, unless damaged entries overlap; the other half is checked. */
static uint32_t merge_member_signature(linker *link, link_input *input, column_id column,
                                       md_token row)
{
    const uint32_t index = md_value(input->md, column, row);

    if (input->merged_signatures == NULL) {
        input->merged_signatures = LINK_ARRAY(link, uint32_t, input->md->blobs.size / 2 + 1);
    }
    uint32_t *known = &input->merged_signatures[MIN_OF(index, input->md->blobs.size) / 2];

    if (*known == 0 || (*known & 1) != (index & 1)) {
        *known = merge_signature(link, input, BLOB_SIGNATURE, md_blob(input->md, column, row))
                     << 1 |
                 (index & 1);
    }
    return *known >> 1;
}

uint32_t merge_cell(linker *link, link_input *input, column_id column, md_token row)
{
    const column_schema *schema = &column_schemas[column];

    switch ((column_kind)schema->kind) {
    case KIND_STRING:
        return merge_name(link, input, md_value(input->md, column, row));
    case KIND_ROW:
    case KIND_CODED:
        return merge_token(link, input, md_reference(input->md, column, row));
    case KIND_BLOB:
        if (schema->target == BLOB_SIGNATURE) {
            return merge_member_signature(link, input, column, row);
        }
        if (schema->target == BLOB_TYPE) {
            return merge_signature(link, input, BLOB_TYPE, md_blob(input->md, column, row));
        }
        return schema->target == BLOB_DATA
                   ? builder_add_blob(&link->md, md_blob(input->md, column, row))
                   : merge_named_blob(link, input, column, row);
    case KIND_U16:
    case KIND_U32:
        return md_value(input->md, column, row);
    case KIND_GUID:
    case KIND_LIST:
        break;
    }
    return 0;
}

static void merge_cells(linker *link, link_input *input, md_token row, uint32_t *cells)
{
    const builder_table *table = &link->md.tables[token_table(row)];

    for (uint32_t i = 0; i < table->column_count; i++) {
        cells[i] = merge_cell(link, input, (column_id)(table->first_column + i), row);
    }
}

md_token copy_row(linker *link, link_input *input, md_token row, md_token owner)
{
    uint32_t cells[TABLE_COLUMN_LIMIT] = {0};

    merge_cells(link, input, row, cells);
    return input->merged[token_table(row)][token_row(row)] =
               add_row(link, token_table(row), owner, cells);
}

static md_token share_row(linker *link, link_input *input, md_token row)
{
    uint32_t cells[TABLE_COLUMN_LIMIT] = {0};

    merge_cells(link, input, row, cells);
    return shared_row(link, token_table(row), cells);
}

/* Records where a new TypeRef or MemberRef came from. */
static md_token note_origin(linker *link, md_token merged, input_row origin, bool is_unresolved)
{
    merged_row *info = row_info(link, merged);

    if (info->input == NULL) {
        info->input = origin.input;
        info->token = origin.token;
    }
    info->is_unresolved |= is_unresolved;
    return merged;
}

/* Returns the input that an AssemblyRef of input means, or NULL if it stays a reference. */
static link_input *referenced_input(linker *link, link_input *input, md_token reference)
{
    return input_means_this_link(input, reference)
               ? input
               : link_find_any_case(link, &link->merge.merged_assemblies,
                                    md_name(input->md, reference));
}

static uint64_t version_of(const uint32_t *cells)
{
    return (uint64_t)cells[0] << 48 | (uint64_t)cells[1] << 32 | (uint64_t)cells[2] << 16 |
           cells[3];
}

/* Inputs that ask for one assembly get the highest version that any asks for. ilasm's references
 * often have no version and no key. */
static md_token merge_assembly_reference(linker *link, link_input *input, md_token reference,
                                         hash_map *own_names)
{
    enum {
        KEY = COL_ASSEMBLY_REF_PublicKeyOrToken - COL_ASSEMBLY_REF_MajorVersion
    };
    const char *name = link_format(link, "%s,%s", md_name(input->md, reference),
                                   md_string(input->md, COL_ASSEMBLY_REF_Culture, reference));
    const bool is_repeat = link_entry_any_case(link, own_names, name)->number++ != 0;
    uint32_t cells[TABLE_COLUMN_LIMIT] = {0};

    merge_cells(link, input, reference, cells);

    map_entry *entry = link_entry_any_case(link, &link->merge.assembly_references, name);
    uint32_t *first = builder_row(&link->md, (md_token)entry->number);
    if (first == NULL) {
        entry->number = shared_row(link, TABLE_ASSEMBLY_REF, cells);
        return (md_token)entry->number;
    }
    if ((first[KEY] != cells[KEY] && first[KEY] != 0 && cells[KEY] != 0) ||
        (is_repeat && input->kind == INPUT_ASSEMBLY && version_of(first) != version_of(cells))) {
        return shared_row(link, TABLE_ASSEMBLY_REF, cells);
    }
    if (first[KEY] == cells[KEY] ? version_of(cells) > version_of(first) : first[KEY] == 0) {
        memcpy(first, cells, sizeof cells);
    }
    return (md_token)entry->number;
}

void merge_assembly_references(linker *link, link_input *input)
{
    hash_map own_names = {0};

    for (uint32_t row = 1; row <= md_row_count(input->md, TABLE_ASSEMBLY_REF); row++) {
        const md_token reference = make_token(TABLE_ASSEMBLY_REF, row);

        if (referenced_input(link, input, reference) == NULL) {
            input->merged[TABLE_ASSEMBLY_REF][row] =
                merge_assembly_reference(link, input, reference, &own_names);
        }
    }
}

static byte_span forwarder_key(linker *link, const link_input *input, type_name name)
{
    return span_of_text(link_format(link, "%u:%s.%s", input->number, name.name_space, name.name));
}

void index_forwarders(linker *link, link_input *input)
{
    for (uint32_t row = 1; row <= md_row_count(input->md, TABLE_EXPORTED_TYPE); row++) {
        const md_token type = make_token(TABLE_EXPORTED_TYPE, row);
        const md_token target = md_reference(input->md, COL_EXPORTED_TYPE_Implementation, type);

        if (token_table(target) != TABLE_EXPORTED_TYPE) {
            link_entry(link, &link->merge.forwarders,
                       forwarder_key(link, input, md_type_name(input->md, type)))
                ->number = target;
        }
    }
}

static md_token share_type_reference(linker *link, md_token scope, type_name name)
{
    const uint32_t own_name = add_text(link, name.name);

    return shared_row(link, TABLE_TYPE_REF,
                      CELLS(scope, own_name, add_text(link, name.name_space)));
}

static md_token module_reference(linker *link, const char *name)
{
    return shared_row(link, TABLE_MODULE_REF, CELLS(add_text(link, name)));
}

md_token find_exported_type(linker *link, link_input *assembly, type_name name)
{
    for (uint32_t hops = 0; hops < REFERENCE_DEPTH_LIMIT; hops++) {
        const md_token type = find_type(link, assembly, 0, name);
        const map_entry *entry =
            type != 0 ? NULL
                      : map_find(&link->merge.forwarders, forwarder_key(link, assembly, name));

        if (entry == NULL) {
            return type;
        }

        const md_token target = (md_token)entry->number;
        if (token_table(target) == TABLE_FILE) {
            const char *file = md_name(assembly->md, target);

            return link_find_any_case(link, &link->merge.kept_files, file) == NULL
                       ? find_any_type(link, name.name_space, name.name)
                       : share_type_reference(link, module_reference(link, file), name);
        }

        link_input *next = referenced_input(link, assembly, target);
        if (next == NULL) {
            return share_type_reference(link, merge_token(link, assembly, target), name);
        }
        assembly = next;
    }
    error_set(&link->error, CLR_OVER_LIMIT,
              "type %s is forwarded in a cycle, or through more than %d assemblies", name.name,
              REFERENCE_DEPTH_LIMIT);
    report_damage(link, assembly);
    return 0;
}

/* A type that is expected in this link, but is in none of its inputs, may be in a module that stays
 * a file of its own. */
static md_token missing_type(linker *link, link_input *input, md_token reference, md_token scope)
{
    const type_name name = md_type_name(input->md, reference);
    const bool is_in_module = token_table(scope) == TABLE_MODULE_REF;
    const char *module = link_find_any_case(link, &link->merge.kept_types,
                                            link_format(link, "%s.%s", name.name_space, name.name));
    bool is_unresolved = false;

    if (module == NULL && (is_in_module || input_means_this_link(input, scope))) {
        module = md_name(input->md, scope);
        is_unresolved = link_is_assembly(link) &&
                        link_find_any_case(link, &link->merge.kept_files, module) == NULL;
    }
    if (module != NULL) {
        scope = module_reference(link, module);
    } else if (scope != 0) {
        scope = make_token(TABLE_MODULE, 1);
        is_unresolved = true;
    }
    return note_origin(link, share_type_reference(link, scope, name), (input_row){input, reference},
                       is_unresolved);
}

/* IL that is merged into an assembly may name that assembly, or any core library if it is one. */
static bool names_the_output(linker *link, const link_input *input, md_token reference)
{
    const char *name = md_name(input->md, reference);

    return (input->kind != INPUT_ASSEMBLY && strcasecmp(name, link->assembly_name) == 0) ||
           (strcmp(name, "mscorlib") == 0 && core_library(link) == 0);
}

static md_token merge_type_reference(linker *link, link_input *input, md_token reference)
{
    const md_token scope = md_reference(input->md, COL_TYPE_REF_ResolutionScope, reference);
    const type_name name = md_type_name(input->md, reference);
    const input_row origin = {input, reference};
    link_input *home = input;
    md_token type = 0;

    if (token_table(scope) == TABLE_TYPE_REF) {
        const md_token enclosing = merge_token(link, input, scope);
        const bool is_local = token_table(enclosing) == TABLE_TYPE_DEF;

        type = is_local ? find_type(link, input, enclosing, name) : 0;
        return type != 0 || enclosing == 0
                   ? type
                   : note_origin(
                         link,
                         share_type_reference(
                             link, is_local ? make_token(TABLE_MODULE, 1) : enclosing, name),
                         origin, is_local);
    }
    if (token_table(scope) == TABLE_ASSEMBLY_REF) {
        home = referenced_input(link, input, scope);
    }
    type = home != NULL ? find_exported_type(link, home, name) : 0;
    if (type == 0 && (home != NULL ? home == input : names_the_output(link, input, scope))) {
        type = find_any_type(link, name.name_space, name.name);
    }
    if (type != 0) {
        return token_table(type) == TABLE_TYPE_REF ? note_origin(link, type, origin, false) : type;
    }
    return home != NULL ? missing_type(link, input, reference, scope)
                        : note_origin(link, share_row(link, input, reference), origin, false);
}

/* Says whether a base type that the link cannot see into may supply a method of this name. */
static bool may_be_inherited(const linker *link, md_token base, const char *name)
{
    static const char *const of_object[] = {"Equals",         "Finalize", "GetHashCode",
                                            "GetType",        "ToString", "ReferenceEquals",
                                            "MemberwiseClone"};
    const char *base_name = cell_text(link, COL_TYPE_REF_Name, base);

    for (size_t i = 0; i < COUNT_OF(of_object); i++) {
        if (strcmp(name, of_object[i]) == 0) {
            return true;
        }
    }
    return base != 0 && strcmp(base_name, "Object") != 0 && strcmp(base_name, "ValueType") != 0;
}

/* Returns a member of type or its bases, or 0. *may_exist says whether the runtime could still find
 * one. */
static md_token find_inherited(linker *link, md_token type, uint32_t name, uint32_t signature_blob,
                               bool *may_exist)
{
    const bool is_constructor = strcmp(builder_string(&link->md, name), ".ctor") == 0;

    *may_exist = false;
    for (uint32_t depth = 0; token_table(type) == TABLE_TYPE_DEF && depth < TYPE_DEPTH_LIMIT;
         depth++) {
        const md_token member = find_member(link, type, name, signature_blob);

        if (member != 0 || is_constructor || type == GLOBAL_TYPE_TOKEN) {
            return member;
        }
        type = cell(link, COL_TYPE_DEF_Extends, type);
    }
    *may_exist = may_be_inherited(link, type, builder_string(&link->md, name));
    return 0;
}

/* A reference by link name waits for the bind pass. */
static md_token add_named_reference(linker *link, input_row origin, const uint32_t *cells,
                                    const char *link_name)
{
    const uintptr_t key[] = {TABLE_NONE, (uintptr_t)intern_global(link, link_name), cells[2]};
    map_entry *entry = link_entry(link, &link->merge.shared_rows, span_of(key, sizeof key));

    if (entry->number == 0) {
        entry->number = note_origin(link, add_row(link, TABLE_MEMBER_REF, 0, cells), origin, true);
        row_info(link, (md_token)entry->number)->link_name = link_name;
    }
    return (md_token)entry->number;
}

static md_token merge_parent(linker *link, link_input *input, md_token reference)
{
    const md_token parent = md_reference(input->md, COL_MEMBER_REF_Class, reference);

    if (parent == 0 ||
        (token_table(parent) == TABLE_MODULE_REF &&
         link_find_any_case(link, &link->merge.kept_files, md_name(input->md, parent)) == NULL)) {
        return GLOBAL_TYPE_TOKEN;
    }

    const md_token merged = merge_token(link, input, parent);
    const link_symbol *definition = input_facts(input, parent)->definition;
    const bool is_by_name = token_table(merged) == TABLE_METHOD_DEF &&
                            builder_owner(&link->md, merged) == GLOBAL_TYPE_TOKEN &&
                            input_facts(input, reference)->link_name != NULL &&
                            definition == NULL && method_is_forward_reference(input->md, parent);
    return is_by_name ? GLOBAL_TYPE_TOKEN : merged;
}

static md_token merge_member_reference(linker *link, link_input *input, md_token reference)
{
    const char *link_name = input_facts(input, reference)->link_name;
    const input_row origin = {input, reference};
    md_token parent = merge_parent(link, input, reference);
    const uint32_t name = merge_cell(link, input, COL_MEMBER_REF_Name, reference);
    const uint32_t blob = merge_cell(link, input, COL_MEMBER_REF_Signature, reference);
    const uint32_t fixed = fixed_signature(link, blob);
    const md_token type = local_definition(link, parent);
    md_token member = token_table(parent) == TABLE_METHOD_DEF ? parent : 0;
    bool may_exist = true;

    if (parent == GLOBAL_TYPE_TOKEN && link_name != NULL) {
        return add_named_reference(link, origin, CELLS(parent, name, blob), link_name);
    }
    /* An assembly's references to its own generic types were checked by its compiler. */
    if (type != 0 && (type == parent || row_info(link, type)->input != input)) {
        member = find_inherited(link, type, name, fixed, &may_exist);
        may_exist = may_exist || member != 0;
        member = type == parent ? member : 0;
    }
    if (member != 0 && fixed == blob) {
        return member;
    }
    parent = member != 0 ? member : parent;
    return note_origin(link, shared_row(link, TABLE_MEMBER_REF, CELLS(parent, name, blob)), origin,
                       !may_exist);
}

static md_token translate(linker *link, link_input *input, md_token token)
{
    switch (token_table(token)) {
    case TABLE_MODULE:
    case TABLE_ASSEMBLY:
        return make_token(token_table(token), 1);
    case TABLE_TYPE_REF:
        return merge_type_reference(link, input, token);
    case TABLE_MEMBER_REF:
        return merge_member_reference(link, input, token);
    case TABLE_TYPE_SPEC:
    case TABLE_METHOD_SPEC:
    case TABLE_STAND_ALONE_SIG:
    case TABLE_MODULE_REF:
        return share_row(link, input, token);
    default:
        return refuse(link, input, token, "belongs to no type, or cannot be referred to");
    }
}

md_token merge_new_token(linker *link, link_input *input, md_token token)
{
    if (token == 0) {
        return 0;
    }
    if (!md_has_row(input->md, token)) {
        return refuse(link, input, token, "names no row");
    }

    md_token *merged = &input->merged[token_table(token)][token_row(token)];
    if (*merged != 0 || input->is_damaged) {
        return *merged;
    }
    if (link->merge.depth == REFERENCE_DEPTH_LIMIT) {
        return refuse(link, input, token, "refers to itself, or lies more than 64 references deep");
    }
    link->merge.depth++;
    *merged = translate(link, input, token);
    link->merge.depth--;
    return *merged;
}
