/* Decoding text files, UTF-16, and "did you mean". */
#include "unit_test.h"

#include "base/suggest.h"
#include "base/text.h"

#define BYTES(literal) span_of(literal, sizeof(literal) - 1)

static void every_encoding_gives_the_same_text(void **state)
{
    const byte_span files[] = {BYTES("z\xC3\xA9"), BYTES("\xEF\xBB\xBFz\xC3\xA9"),
                               BYTES("\xFF\xFEz\0\xE9\0"), BYTES("\xFE\xFF\0z\0\xE9")};
    arena memory = {0};
    const char *text = NULL;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_int_equal(text_decode(&memory, files[i], &text, NULL), CLR_OK);
        assert_string_equal(text, "z\xC3\xA9");
    }
    arena_destroy(&memory);
}

static void other_bytes_are_refused_by_line(void **state)
{
    arena memory = {0};
    const char *text = NULL;
    clr_error error = {0};

    (void)state;
    assert_int_equal(text_decode(&memory, BYTES("a\n\xE9z"), &text, &error), CLR_BAD_INPUT);
    assert_contains(error.message, "line 2 is not UTF-8");
    assert_int_equal(text_decode(&memory, BYTES("a\0b\0"), &text, &error), CLR_BAD_INPUT);
    arena_destroy(&memory);
}

static void surrogate_pairs_convert_both_ways(void **state)
{
    arena memory = {0};
    byte_span result = {0};

    (void)state;
    assert_int_equal(text_to_utf16(&memory, BYTES("\xF0\x9F\x98\x80"), &result, NULL), CLR_OK);
    assert_true(span_equal(result, BYTES("\x3D\xD8\x00\xDE")));
    assert_int_equal(text_from_utf16(&memory, result, &result, NULL), CLR_OK);
    assert_true(span_equal(result, BYTES("\xF0\x9F\x98\x80")));
    assert_int_equal(text_from_utf16(&memory, BYTES("\x3D\xD8"), &result, NULL), CLR_BAD_INPUT);
    arena_destroy(&memory);
}

static void the_nearest_likely_name_is_suggested(void **state)
{
    suggestion search = suggestion_start("dpiAwre");

    (void)state;
    assert_int_equal(edit_distance("kitten", "sitting", 8), 3);
    assert_int_equal(edit_distance("kitten", "sitting", 1), 2);
    assert_int_equal(edit_distance("Form", "fROM", 1), 1);
    assert_int_equal(edit_distance("", "abc", 8), 3);
    assert_false(suggestion_offer(&search, "heapType"));
    assert_null(search.best);
    assert_true(suggestion_offer(&search, "dpiAware"));
    assert_false(suggestion_offer(&search, "dpiAwareness"));
    assert_string_equal(search.best, "dpiAware");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_text),
        cmocka_unit_test(other_bytes_are_refused_by_line),
        cmocka_unit_test(surrogate_pairs_convert_both_ways),
        cmocka_unit_test(the_nearest_likely_name_is_suggested),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
