/* The public API on support/Sample.cs. installed_assemblies.sh covers the rows in bulk. */
#include "unit_test.h"

#include "base/file.h"
#include "base/hash.h"
#include "support/summary.h"

enum {
    MUTATION_COUNT = 3000
};

static const clr_bytes any = {0};

static int open_sample(void **state)
{
    return clr_metadata_open(SAMPLE_PATH, (clr_metadata **)state, NULL) != CLR_OK;
}

static int close_sample(void **state)
{
    clr_metadata_close(*state);
    return 0;
}

static clr_token player(const clr_metadata *md)
{
    return clr_metadata_find_type(md, 0, "Game.Player");
}

static clr_token member(const clr_metadata *md, const char *name)
{
    return clr_enumerator_find(clr_metadata_members(md, player(md)), name, any);
}

static void assert_bytes(clr_bytes actual, const char *expected, size_t size)
{
    assert_int_equal(actual.size, size);
    assert_memory_equal(actual.data, expected, size);
}

static void assert_described(const clr_metadata *md, clr_token token, const char *expected)
{
    char text[200];

    assert_int_equal(clr_metadata_describe(md, token, NULL, 0), strlen(expected));
    clr_metadata_describe(md, token, text, sizeof text);
    assert_string_equal(text, expected);
}

static void types_are_found_within_their_scopes(void **state)
{
    const clr_metadata *md = *state;
    const clr_token core =
        clr_enumerator_find(clr_metadata_rows(md, CLR_TABLE_ASSEMBLY_REF), "mscorlib", any);

    assert_described(md, player(md), "Game.Player");
    assert_int_equal(clr_metadata_find_type(md, 0, "Player"), 0);
    assert_int_equal(clr_metadata_find_type(md, 0, "Bag`1"), 0);
    assert_string_equal(clr_metadata_name(md, clr_metadata_find_type(md, player(md), "Bag`1")),
                        "Bag`1");
    assert_described(md, clr_metadata_find_type_ref(md, core, "System.Action"), "System.Action");
    assert_int_equal(clr_metadata_find_type_ref(md, 0, "System.Action"), 0);
    assert_int_equal(clr_metadata_find_exported_type(md, 0, "System.Uri"),
                     CLR_TOKEN(CLR_TABLE_EXPORTED_TYPE, 1));
    assert_true(clr_metadata_is_global(md, clr_metadata_find_type(md, 0, "<Module>")));
    assert_false(clr_metadata_is_global(md, member(md, "Jump")));
}

static void overloads_are_counted_and_told_apart(void **state)
{
    static const uint8_t float_and_bool[] = {0x20, 2, 0x01, 0x0C, 0x02};
    const clr_metadata *md = *state;
    const clr_enumerator all = clr_enumerator_named(clr_metadata_members(md, player(md)), "Jump");
    clr_enumerator rest = all;
    clr_parameter_info parameter;

    assert_described(md, clr_enumerator_next(&rest), "Game.Player::Jump(float)");
    assert_int_equal(clr_enumerator_count(rest), 1);
    assert_int_equal(clr_enumerator_count(all), 2);

    const clr_token second =
        clr_enumerator_find(all, "Jump", (clr_bytes){float_and_bool, sizeof float_and_bool});
    assert_int_equal(clr_enumerator_next(&rest), second);
    assert_int_equal(clr_enumerator_next(&rest), 0);
    assert_int_equal(
        clr_metadata_parameter(md, clr_metadata_find_parameter(md, second, 2), &parameter, NULL),
        CLR_OK);
    assert_string_equal(parameter.name, "twice");
    assert_bytes(parameter.constant.value, "\1", 1);
    assert_int_equal(clr_enumerator_count(clr_metadata_children(md, second, CLR_TABLE_FIELD)), 0);
    assert_int_equal(clr_enumerator_count(clr_metadata_unresolved_methods(md)), 0);
}

static void accessors_imports_and_resources_are_read(void **state)
{
    const clr_metadata *md = *state;
    clr_enumerator roles = clr_metadata_roles(md, member(md, "get_Score"));
    clr_relation_info role;
    clr_pinvoke_info import;
    clr_bytes content;

    assert_int_equal(clr_metadata_relation(md, clr_enumerator_next(&roles), &role, NULL), CLR_OK);
    assert_string_equal(clr_metadata_name(md, role.owner), "Score");
    assert_int_equal(role.flags, 2);
    assert_int_equal(clr_metadata_pinvoke(md, member(md, "Id"), &import, NULL), CLR_OK);
    assert_string_equal(import.entry_point, "getpid");
    assert_int_equal(clr_metadata_pinvoke(md, member(md, "Jump"), &import, NULL), CLR_NOT_FOUND);
    assert_int_equal(
        clr_metadata_resource(md, CLR_TOKEN(CLR_TABLE_MANIFEST_RESOURCE, 1), &content, NULL),
        CLR_OK);
    assert_bytes(content, "hello\n", 6);
}

static void a_modifier_names_the_native_convention(void **state)
{
    const clr_signature plain = {.type = {.element = CLR_ELEMENT_VOID}};
    const clr_signature by_header = {.header = 2, .type = plain.type};
    clr_metadata *core = NULL;

    assert_int_equal(clr_signature_native_convention(*state, &plain), 0x100);
    assert_int_equal(clr_signature_native_convention(*state, &by_header), 0x300);
    assert_int_equal(clr_metadata_open(FRAMEWORK_FOLDER "/mscorlib.dll", &core, NULL), CLR_OK);

    const clr_signature by_modifier = {
        .type = {.element = CLR_ELEMENT_CMOD_OPT,
                 .token = clr_metadata_find_type(core, 0,
                                                 "System.Runtime.CompilerServices.CallConvCdecl"),
                 .inner = &plain.type}};
    assert_int_equal(clr_signature_native_convention(core, &by_modifier), 0x200);
    clr_metadata_close(core);
}

static void references_resolve_in_the_given_folders(void **state)
{
    const char *const folders[] = {FRAMEWORK_FOLDER};
    const clr_metadata *md = *state;
    const clr_token action =
        clr_enumerator_find(clr_metadata_rows(md, CLR_TABLE_TYPE_REF), "Action", any);
    const clr_metadata *home = NULL;
    const clr_metadata *core = NULL;
    clr_resolver *resolver = NULL;
    clr_token definition = 0;
    clr_error error;

    assert_int_equal(clr_resolver_create(NULL, 0, &resolver, NULL), CLR_OK);
    assert_int_equal(clr_resolver_type(resolver, md, action, &home, &definition, &error),
                     CLR_UNRESOLVED);
    assert_contains(error.message, "mscorlib");
    clr_resolver_destroy(resolver);

    assert_int_equal(clr_resolver_create(folders, 1, &resolver, NULL), CLR_OK);
    assert_int_equal(clr_resolver_type(resolver, md, action, &home, &definition, NULL), CLR_OK);
    assert_int_equal(clr_resolver_assembly(resolver, "mscorlib", &core, NULL), CLR_OK);
    assert_ptr_equal(home, core);
    assert_int_equal(definition, clr_metadata_find_type(core, 0, "System.Action"));
    clr_resolver_destroy(resolver);
}

static void check_note(const clr_metadata *md, clr_resolver *resolver)
{
    const clr_token row = clr_metadata_find_attribute(md, player(md), "Game.NoteAttribute");
    clr_attribute *note = NULL;

    assert_int_equal(clr_attribute_decode(md, row, resolver, &note, NULL), CLR_OK);
    assert_int_equal(note->fixed_count, 3);
    assert_bytes(note->fixed[0].text, "hi", 2);
    assert_int_equal(note->fixed[1].element, CLR_ELEMENT_I8);
    assert_string_equal(clr_metadata_name(md, note->fixed[1].enum_token), "EventKeywords");
    assert_int_equal((int64_t)note->fixed[2].items[1].bits, -8);
    assert_int_equal(note->named_count, 2);
    for (uint32_t i = 0; i < note->named_count; i++) {
        const clr_attribute_value *value = &note->named[i];

        if (value->is_property) {
            assert_bytes(value->name, "Extra", 5);
            assert_true(value->is_boxed);
            assert_int_equal(value->bits, 19);
            assert_true(resolver == NULL || value->element == CLR_ELEMENT_U1);
        } else {
            assert_int_equal(value->element, CLR_ELEMENT_TYPE);
            assert_bytes(value->text, "Game.Cell", 9);
        }
    }
    clr_attribute_free(note);
}

static void enums_in_attributes_are_looked_up_or_inferred(void **state)
{
    const char *const folders[] = {FRAMEWORK_FOLDER};
    clr_resolver *resolver = NULL;

    assert_int_equal(clr_resolver_create(folders, 1, &resolver, NULL), CLR_OK);
    check_note(*state, resolver);
    check_note(*state, NULL);
    clr_resolver_destroy(resolver);
}

static void cells_and_wrong_tokens(void **state)
{
    const clr_metadata *md = *state;
    clr_type_info type;
    clr_cell cell;
    clr_error error;

    assert_int_equal(clr_metadata_cell(md, player(md), 2, &cell, NULL), CLR_OK);
    assert_string_equal(cell.column, "Namespace");
    assert_bytes(cell.content, "Game", 4);
    assert_int_equal(clr_metadata_cell(md, player(md), 4, &cell, NULL), CLR_OK);
    assert_string_equal(clr_metadata_name(md, cell.token), "Lives");
    assert_int_equal(clr_metadata_cell(md, player(md), 6, &cell, NULL), CLR_NOT_FOUND);
    assert_int_equal(clr_metadata_type(md, 0x06000001, &type, &error), CLR_BAD_ARGUMENT);
    assert_contains(error.message, "Sample.dll: token 0x06000001 names no TypeDef");
    for (uint32_t table = 0; table <= UINT8_MAX; table++) {
        assert_false(clr_metadata_is_valid(md, CLR_TOKEN(table, 0)));
        assert_false(clr_metadata_is_valid(md, CLR_TOKEN(table, 0xFFFFFF)));
        assert_int_equal(clr_metadata_cell(md, CLR_TOKEN(table, 0xFFFF), 0, &cell, NULL),
                         CLR_BAD_ARGUMENT);
    }
}

/* The copy has its exact size, so that a sanitizer sees any read past it. */
static bool is_read_whole(byte_span content, uint64_t seed)
{
    uint8_t *copy = malloc(MAX_OF(content.size, 1));
    clr_metadata *md = NULL;
    summary result = {.failure_count = 1};

    require(copy != NULL);
    memcpy(copy, content.bytes, content.size);
    for (uint64_t i = 0; i < seed % 4; i++) {
        copy[hash_mix(seed, i) % content.size] = (uint8_t)(hash_mix(seed, ~i) >> 8);
    }
    if (clr_metadata_open_memory("bad.dll", copy, content.size, &md, &result.error) == CLR_OK) {
        summarise(md, NULL, &result);
    }
    if (result.failure_count != 0) {
        assert_memory_equal(result.error.message, "bad.dll: ", 9);
    }
    clr_metadata_close(md);
    free(copy);
    return result.failure_count == 0;
}

static void damage_is_reported_with_the_name_of_the_file(void **state)
{
    arena memory = {0};
    byte_span content = {0};
    uint32_t refusal_count = 0;

    (void)state;
    assert_int_equal(file_load(&memory, SAMPLE_PATH, FILE_SIZE_LIMIT, &content, NULL), CLR_OK);
    assert_true(is_read_whole(content, 0));
    for (size_t size = 0; size < content.size; size += 7) {
        assert_false(is_read_whole(span_of(content.bytes, size), 0));
    }
    for (uint64_t seed = 1; seed <= MUTATION_COUNT; seed++) {
        refusal_count += !is_read_whole(content, seed);
    }
    assert_in_range(refusal_count, MUTATION_COUNT / 10, MUTATION_COUNT - 1);
    arena_destroy(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_are_found_within_their_scopes),
        cmocka_unit_test(overloads_are_counted_and_told_apart),
        cmocka_unit_test(accessors_imports_and_resources_are_read),
        cmocka_unit_test(a_modifier_names_the_native_convention),
        cmocka_unit_test(references_resolve_in_the_given_folders),
        cmocka_unit_test(enums_in_attributes_are_looked_up_or_inferred),
        cmocka_unit_test(cells_and_wrong_tokens),
        cmocka_unit_test(damage_is_reported_with_the_name_of_the_file),
    };
    return cmocka_run_group_tests(tests, open_sample, close_sample);
}
