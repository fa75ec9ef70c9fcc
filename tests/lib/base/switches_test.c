/* Switches, Windows quoting and response files. */
#include "unit_test.h"

#include <unistd.h>

#include "base/buffer.h"
#include "base/file.h"
#include "base/switches.h"

static const struct {
    switch_spec spec;
    int meaning;
} rows[] = {
    {{"OUT", SWITCH_VALUE}, 1},
    {{"DLL", SWITCH_FLAG}, 2},
    {{"MANIFEST", SWITCH_OPTIONAL_VALUE}, 3},
};

static void switches_match_in_any_case_and_paths_do_not(void **state)
{
    static const char *const paths[] = {"a.obj", "/out/a.obj", "/a.obj", "/dll/c:d", ""};
    switch_match match = {0};

    (void)state;
    assert_int_equal(switch_parse(SWITCH_TABLE(rows), "-oUt:/a/b:c", &match, NULL), CLR_OK);
    assert_ptr_equal(match.row, &rows[0]);
    assert_string_equal(match.value, "/a/b:c");
    assert_int_equal(switch_parse(SWITCH_TABLE(rows), "/manifest", &match, NULL), CLR_OK);
    assert_ptr_equal(match.row, &rows[2]);
    assert_null(match.value);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_int_equal(switch_parse(SWITCH_TABLE(rows), paths[i], &match, NULL), CLR_OK);
        assert_null(match.row);
        assert_string_equal(match.value, paths[i]);
    }
}

static void wrong_switches_are_explained(void **state)
{
    const switch_table table = SWITCH_TABLE(rows);
    switch_match match = {0};
    clr_error error = {0};

    (void)state;
    assert_int_equal(switch_parse(table, "/manfest:a/b", &match, &error), CLR_NOT_FOUND);
    assert_contains(error.message, "did you mean /MANIFEST?");
    assert_int_equal(switch_parse(table, "/out", &match, &error), CLR_BAD_ARGUMENT);
    assert_int_equal(switch_parse(table, "/out:", &match, &error), CLR_BAD_ARGUMENT);
    assert_int_equal(switch_parse(table, "/dll:x", &match, &error), CLR_BAD_ARGUMENT);
}

static const char *joined(arena *memory, const text_vector *arguments)
{
    buffer text = buffer_create(memory);

    for (size_t i = 0; i < arguments->count; i++) {
        buffer_format(&text, "[%s]", arguments->items[i]);
    }
    return buffer_text(&text);
}

static void quoting_follows_the_windows_rules(void **state)
{
    static const char *const cases[][2] = {
        {"\"a b c\" d\te", "[a b c][d][e]"},
        {"\"ab\\\"c\" \"\\\\\" d", "[ab\"c][\\][d]"},
        {"a\\\\\\b d\"e f\"g h", "[a\\\\\\b][de fg][h]"},
        {"a\\\\\\\"b c", "[a\\\"b][c]"},
        {"a\\\\\\\\\"b c\" d", "[a\\\\b c][d]"},
        {"a\"b\"\" c d", "[ab\" c d]"},
        {"\xEF\xBB\xBF\"open\r\n\"\" ;x", "[open][][;x]"},
    };
    arena memory = {0};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text_vector arguments = {0};

        assert_int_equal(arguments_split(&memory, span_of_text(cases[i][0]), &arguments, NULL),
                         CLR_OK);
        assert_string_equal(joined(&memory, &arguments), cases[i][1]);
    }
    arena_destroy(&memory);
}

static void response_files_nest_but_not_for_ever(void **state)
{
    static const char utf16[] = "\xFF\xFE\xE9\0\r\0\n\0b\0";
    const char *const given[] = {"first", "@outer.rsp", "last"};
    arena memory = {0};
    text_vector arguments = {0};
    clr_error error = {0};

    (void)state;
    file_replace("outer.rsp", span_of_text("x;1 ; a comment\r\n@inner.rsp"), NULL);
    file_replace("inner.rsp", span_of(utf16, sizeof utf16 - 1), NULL);
    assert_int_equal(arguments_expand(&memory, 3, given, &arguments, &error), CLR_OK);
    assert_string_equal(joined(&memory, &arguments), "[first][x;1][\xC3\xA9][b][last]");
    file_replace("inner.rsp", span_of_text("@outer.rsp"), NULL);
    assert_int_equal(arguments_expand(&memory, 3, given, &arguments, &error), CLR_OVER_LIMIT);
    assert_contains(error.message, "does one name itself?");
    unlink("outer.rsp");
    unlink("inner.rsp");
    arena_destroy(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(switches_match_in_any_case_and_paths_do_not),
        cmocka_unit_test(wrong_switches_are_explained),
        cmocka_unit_test(quoting_follows_the_windows_rules),
        cmocka_unit_test(response_files_nest_but_not_for_ever),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
