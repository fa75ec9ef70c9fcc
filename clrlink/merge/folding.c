/* Decides which types of one name, in different assemblies, become one type.
 *
 * A compiler or a runtime finds some types by name, wherever they are defined, so a library that is
 * built for an old framework carries its own IsExternalInit or NotNullWhenAttribute. Renaming one
 * would hide it. Such types fold, and so do the types in their signatures, without which their
 * members would not match. The result has the members of all, and two with one signature must have
 * the same code. Types stay apart if that could change what either one does. */
#include "merge/input_types.h"
#include "merge/merge.h"
#include "merge/same_code.h"
#include "metadata/describe.h"

enum {
    USE_DEPTH_LIMIT = 64, /* Of types that use or enclose one another. Deeper ones stay apart. */
};

typedef enum {
    VERDICT_NONE,
    VERDICT_AGREE, /* Also while the comparison is under way, so that it ends. */
    VERDICT_DIFFER,
} verdict;

typedef struct {
    linker *link;
    VECTOR(md_token) waiting;
} foldable_search;

typedef struct {
    linker *link;
    link_input *first;
    uint32_t depth;
    bool agrees;
} use_comparison;

static const column_id member_lists[] = {COL_TYPE_DEF_FieldList, COL_TYPE_DEF_MethodList};

static bool is_in_system(type_name name)
{
    return strcmp(name.name_space, "System") == 0 || text_starts_with(name.name_space, "System.");
}

static md_token base_of(const metadata *md, md_token type)
{
    return md_reference(md, COL_TYPE_DEF_Extends, type);
}

/* One that extends another library's attribute, as SRDescriptionAttribute does, has code that
 * matters, and is not known by name. */
static bool is_plain_attribute(const metadata *md, md_token type)
{
    md_token base = base_of(md, type);

    for (uint32_t depth = 0; token_table(base) == TABLE_TYPE_DEF && depth < USE_DEPTH_LIMIT;
         depth++) {
        base = base_of(md, base);
    }
    return md_type_is(md, base, "System", "Attribute");
}

/* The types that C# and Visual Basic need for a feature of the language. */
static bool is_language_type(type_name name)
{
    static const char *const of_system[] = {"Index", "Range", "ValueTuple", "FormattableString"};
    static const char *const of_compiler[] = {"ITuple", "FormattableStringFactory",
                                              "RuntimeFeature"};
    const bool is_compilers = strcmp(name.name_space, COMPILER_SERVICES) == 0;
    const size_t length = strcspn(name.name, "`");

    for (size_t i = 0; i < COUNT_OF(of_system) && strcmp(name.name_space, "System") == 0; i++) {
        if (strlen(of_system[i]) == length && strncmp(name.name, of_system[i], length) == 0) {
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(of_compiler) && is_compilers; i++) {
        if (strcmp(name.name, of_compiler[i]) == 0) {
            return true;
        }
    }
    /* These are modifiers in signatures: IsExternalInit, IsVolatile, CallConvCdecl and so on. */
    return is_compilers &&
           (text_starts_with(name.name, "Is") || text_starts_with(name.name, "CallConv"));
}

static bool is_known_by_name(const link_input *input, md_token type)
{
    const type_name name = md_type_name(input->md, type);

    if (is_plain_attribute(input->md, type)) {
        return is_in_system(name) || input_type_is_generated(input, type) ||
               md_type_is(input->md, type, "Microsoft.CodeAnalysis", "EmbeddedAttribute");
    }
    return is_language_type(name);
}

static void visit_uses(link_input *input, md_token type, type_visitor visit, void *context)
{
    input_visit_types(input, base_of(input->md, type), visit, context);
    for (size_t i = 0; i < COUNT_OF(member_lists); i++) {
        const row_list members = md_list(input->md, member_lists[i], type);

        for (uint32_t j = 0; j < members.count; j++) {
            input_visit_types(input, md_list_at(input->md, members, j), visit, context);
        }
    }
}

static void note_foldable(void *context, link_input *input, md_token type)
{
    foldable_search *search = context;

    if (token_table(type) == TABLE_TYPE_DEF && md_has_row(input->md, type) &&
        !input_type_has(input, type, TRAIT_FOLDABLE)) {
        input->outline->traits[token_row(type)] |= TRAIT_FOLDABLE;
        LINK_PUSH(search->link, &search->waiting, type);
    }
}

static bool is_foldable(linker *link, input_row candidate)
{
    link_input *input = candidate.input;
    type_outline *outline = input_outline(link, input);
    foldable_search search = {.link = link};

    for (md_token type = outline->first_nested[0]; !outline->has_foldable_traits && type != 0;
         type = outline->next_nested[token_row(type)]) {
        if (is_known_by_name(input, type)) {
            note_foldable(&search, input, type);
        }
    }
    outline->has_foldable_traits = true;
    while (search.waiting.count != 0) {
        const md_token type = search.waiting.items[--search.waiting.count];

        note_foldable(&search, input, input_outermost_type(input, type));
        visit_uses(input, type, note_foldable, &search);
    }
    return input_type_has(input, candidate.token, TRAIT_FOLDABLE);
}

/* Returns what must be equal in two members of one name: a field's type, kind and constant, or a
 * method's signature. Types are compared by name. */
static const char *member_shape(linker *link, const metadata *md, md_token member)
{
    const uint32_t kinds = FIELD_ATTR_STATIC | FIELD_ATTR_LITERAL;
    buffer text = buffer_create(link->memory);
    signature decoded;

    if (link_worked(link,
                    signature_decode(link->memory, md_signature(md, member), &decoded, NULL))) {
        describe_sig_type(&text, md, &decoded.result, 0);
        describe_parameters(&text, md, &decoded, 0);
    }
    if (token_table(member) == TABLE_FIELD) {
        const byte_span value =
            md_blob(md, COL_CONSTANT_Value, md_find(md, COL_CONSTANT_Parent, member));

        buffer_format(&text, " %x ", md_value(md, COL_FIELD_Flags, member) & kinds);
        for (size_t i = 0; i < value.size; i++) {
            buffer_put_number(&text, value.bytes[i], 16, 2);
        }
    }
    return link_text(link, link_bytes(link, &text));
}

/* A field is known by its name, and a method by its name and signature. */
static byte_span member_key(linker *link, const metadata *md, md_token member)
{
    return span_of_text(
        token_table(member) == TABLE_FIELD
            ? md_name(md, member)
            : link_format(link, "%s %s", md_name(md, member), member_shape(link, md, member)));
}

static bool has_property(const metadata *md, md_token type, const char *name)
{
    const row_list properties = md_properties(md, type);

    for (uint32_t i = 0; i < properties.count; i++) {
        if (strcmp(md_name(md, md_list_at(md, properties, i)), name) == 0) {
            return true;
        }
    }
    return false;
}

/* The first copy's properties are kept as they are, so a later one cannot give them a setter. */
static bool may_be_added(input_row first, const metadata *md, md_token member)
{
    static const char setter[] = "set_";
    const char *name = md_name(md, member);

    return !text_starts_with(name, setter) ||
           !has_property(first.input->md, first.token, name + strlen(setter));
}

static bool members_agree(linker *link, input_row first, input_row second, column_id list,
                          bool may_differ)
{
    const metadata *ours = first.input->md;
    const metadata *theirs = second.input->md;
    const row_list our_members = md_list(ours, list, first.token);
    const row_list their_members = md_list(theirs, list, second.token);
    hash_map by_key = {0};

    if (!may_differ && our_members.count != their_members.count) {
        return false;
    }
    for (uint32_t i = 0; i < our_members.count; i++) {
        link_entry(link, &by_key, member_key(link, ours, md_list_at(ours, our_members, i)))
            ->number = i;
    }
    for (uint32_t i = 0; i < their_members.count; i++) {
        const md_token member = md_list_at(theirs, their_members, i);
        const map_entry *match = map_find(&by_key, member_key(link, theirs, member));

        if (match == NULL) {
            if (!may_differ || !may_be_added(first, theirs, member)) {
                return false;
            }
        } else if (our_members.table == TABLE_FIELD &&
                   ((!may_differ && match->number != i) ||
                    strcmp(member_shape(link, ours,
                                        md_list_at(ours, our_members, (uint32_t)match->number)),
                           member_shape(link, theirs, member)) != 0)) {
            return false;
        }
    }
    return true;
}

/* Says whether a type has a static field whose flags, among those of mask, are wanted. */
static bool has_static_field(input_row type, uint32_t mask, uint32_t wanted)
{
    const metadata *md = type.input->md;
    const row_list fields = md_list(md, COL_TYPE_DEF_FieldList, type.token);

    for (uint32_t i = 0; i < fields.count; i++) {
        if ((md_value(md, COL_FIELD_Flags, md_list_at(md, fields, i)) &
             (mask | FIELD_ATTR_STATIC)) == (wanted | FIELD_ATTR_STATIC)) {
            return true;
        }
    }
    return false;
}

/* An attribute, an enum or a marker gains members from one version of the framework to the next.
 * That is harmless unless the new ones rely on a static constructor or on nested types. */
static bool may_gain_members(input_row type)
{
    const metadata *md = type.input->md;

    return !has_static_field(type, FIELD_ATTR_LITERAL, 0) &&
           type.input->outline->first_nested[token_row(type.token)] == 0 &&
           (is_plain_attribute(md, type.token) ||
            md_type_is(md, base_of(md, type.token), "System", "Enum") ||
            (md_list(md, COL_TYPE_DEF_FieldList, type.token).count == 0 &&
             md_list(md, COL_TYPE_DEF_MethodList, type.token).count <= 1));
}

static bool definitions_agree(linker *link, input_row first, input_row second, uint32_t depth);

static void compare_use(void *context, link_input *input, md_token type)
{
    use_comparison *state = context;

    if (token_table(type) != TABLE_TYPE_DEF || !md_has_row(input->md, type) || !state->agrees) {
        return;
    }
    type = input_outermost_type(input, type);
    const md_token namesake =
        input_find_type(state->link, state->first, 0, md_type_name(input->md, type));

    state->agrees =
        namesake == 0 || definitions_agree(state->link, (input_row){state->first, namesake},
                                           (input_row){input, type}, state->depth + 1);
}

static bool nested_types_agree(linker *link, input_row first, input_row second, uint32_t depth)
{
    const type_outline *outline = second.input->outline;

    for (md_token nested = outline->first_nested[token_row(second.token)]; nested != 0;
         nested = outline->next_nested[token_row(nested)]) {
        const md_token namesake =
            input_find_type(link, first.input, first.token, md_type_name(second.input->md, nested));

        if (namesake != 0 && !definitions_agree(link, (input_row){first.input, namesake},
                                                (input_row){second.input, nested}, depth + 1)) {
            return false;
        }
    }
    return true;
}

/* No program can name a type that a compiler embeds, so its code does not matter. The runtime reads
 * the others without running them, and would not find one that was renamed. */
static bool is_only_metadata(input_row type)
{
    static const char *const read_by_runtime[] = {
        "IgnoresAccessChecksToAttribute", "InlineArrayAttribute", "UnsafeAccessorAttribute",
        "UnsafeAccessorTypeAttribute",    "NullableAttribute",    "NullableContextAttribute",
        "NullablePublicOnlyAttribute",
    };
    const metadata *md = type.input->md;

    for (size_t i = 0; i < COUNT_OF(read_by_runtime); i++) {
        if (md_type_is(md, type.token, COMPILER_SERVICES, read_by_runtime[i])) {
            return true;
        }
    }
    return md_find_attribute(md, type.token, "Microsoft.CodeAnalysis", "EmbeddedAttribute") != 0;
}

static bool code_agrees(linker *link, input_row first, input_row second, use_comparison *uses)
{
    const metadata *ours = first.input->md;
    const metadata *theirs = second.input->md;
    const row_list our_methods = md_list(ours, COL_TYPE_DEF_MethodList, first.token);
    const row_list their_methods = md_list(theirs, COL_TYPE_DEF_MethodList, second.token);
    hash_map by_key = {0};

    if (is_only_metadata(first) || is_only_metadata(second)) {
        return true;
    }
    for (uint32_t i = 0; i < our_methods.count; i++) {
        const md_token method = md_list_at(ours, our_methods, i);

        link_entry(link, &by_key, member_key(link, ours, method))->number = method;
    }
    for (uint32_t i = 0; i < their_methods.count; i++) {
        const md_token method = md_list_at(theirs, their_methods, i);
        const map_entry *match = map_find(&by_key, member_key(link, theirs, method));

        if (match != NULL &&
            !have_same_code(link, (input_row){first.input, (md_token)match->number},
                            (input_row){second.input, method}, compare_use, uses)) {
            return false;
        }
    }
    return true;
}

/* A static field that is read-only is still a variable if it holds an object that can change. */
static bool has_static_object(input_row type)
{
    const metadata *md = type.input->md;
    const row_list fields = md_list(md, COL_TYPE_DEF_FieldList, type.token);

    for (uint32_t i = 0; i < fields.count; i++) {
        const md_token field = md_list_at(md, fields, i);
        const byte_span blob = md_signature(md, field);

        if ((md_value(md, COL_FIELD_Flags, field) & (FIELD_ATTR_STATIC | FIELD_ATTR_LITERAL)) ==
                FIELD_ATTR_STATIC &&
            blob.size > 1 && blob.bytes[1] > ELEMENT_STRING && blob.bytes[1] != ELEMENT_VALUETYPE) {
            return true;
        }
    }
    return false;
}

static bool compare_definitions(linker *link, input_row first, input_row second, uint32_t depth)
{
    const uint32_t kinds = TYPE_ATTR_INTERFACE | TYPE_ATTR_LAYOUT_MASK;
    const uint32_t fixed = FIELD_ATTR_LITERAL | FIELD_ATTR_INIT_ONLY;
    const metadata *ours = first.input->md;
    const metadata *theirs = second.input->md;
    const bool may_differ = may_gain_members(first) && may_gain_members(second);
    use_comparison uses = {.link = link, .first = first.input, .depth = depth, .agrees = true};

    /* Each assembly has its own value of a static variable, so a type with one cannot be shared. */
    if (((md_value(ours, COL_TYPE_DEF_Flags, first.token) ^
          md_value(theirs, COL_TYPE_DEF_Flags, second.token)) &
         kinds) != 0 ||
        strcmp(input_type_name(link, ours, base_of(ours, first.token)),
               input_type_name(link, theirs, base_of(theirs, second.token))) != 0 ||
        has_static_field(first, fixed, 0) || has_static_field(second, fixed, 0) ||
        has_static_object(first) ||
        !members_agree(link, first, second, COL_TYPE_DEF_FieldList, may_differ) ||
        !members_agree(link, first, second, COL_TYPE_DEF_MethodList, may_differ)) {
        return false;
    }
    visit_uses(second.input, second.token, compare_use, &uses);
    return code_agrees(link, first, second, &uses) && uses.agrees &&
           nested_types_agree(link, first, second, depth);
}

static bool definitions_agree(linker *link, input_row first, input_row second, uint32_t depth)
{
    const uint32_t numbers[] = {TABLE_NONE,  TABLE_NONE,           first.input->number,
                                first.token, second.input->number, second.token};
    const byte_span key = span_of(numbers, sizeof numbers);

    if (link_entry(link, &link->merge.type_index, key)->number == VERDICT_NONE) {
        link_entry(link, &link->merge.type_index, key)->number = VERDICT_AGREE;
        if (depth == USE_DEPTH_LIMIT || !compare_definitions(link, first, second, depth)) {
            link_entry(link, &link->merge.type_index, key)->number = VERDICT_DIFFER;
        }
    }
    return link_entry(link, &link->merge.type_index, key)->number == VERDICT_AGREE;
}

bool types_fold(linker *link, input_row first, input_row second)
{
    /* Within one assembly, two declarations that a person wrote are copies, and must be equal. */
    if (first.input->unit == second.input->unit &&
        !(input_type_is_generated(first.input, first.token) &&
          input_type_is_generated(second.input, second.token))) {
        return false;
    }
    return is_foldable(link, first) && is_foldable(link, second) &&
           definitions_agree(link, first, second, 0);
}
