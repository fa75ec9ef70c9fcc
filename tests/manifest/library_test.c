/* The library's calls, above all those behind clrlink's /MANIFEST options. */
#include "unit_test.h"

#include "manifest/manifest.h"

typedef struct {
    arena memory;
    buffer messages;
    diagnostic_sink sink;
    manifest *subject;
} fixture;

static void collect(diagnostic_sink *sink, const diagnostic *about, const char *message)
{
    buffer_format(sink->context, "%s: %s\n", about->file, message);
}

static void start(fixture *test)
{
    arena_destroy(&test->memory);
    test->messages = buffer_create(&test->memory);
    test->sink = (diagnostic_sink){.receive = collect, .context = &test->messages};
    test->subject = manifest_create(&test->memory, &test->sink);
    require(test->subject != NULL);
}

static const char *finish(fixture *test)
{
    byte_span text = {0};

    assert_int_equal(manifest_validate(test->subject), CLR_OK);
    require(manifest_write(test->subject, MANIFEST_INDENTED, &text) == CLR_OK);
    assert_string_equal(buffer_text(&test->messages), "");
    return (const char *)text.bytes;
}

static void dependency_values_stay_text_and_repeats_fold(void **state)
{
    fixture test = {0};

    (void)state;
    start(&test);
    manifest_add_dependency(test.subject, "name='O'Neil & <\"Co\">' version='1.0.0.0'", "a.obj");
    manifest_add_dependency(test.subject, "\"version=1.0.0.0 name = 'O'Neil & <\"Co\">'\"", "b");

    const char *text = finish(&test);
    assert_contains(text, "name=\"O'Neil &amp; &lt;&quot;Co&quot;&gt;\" version=\"1.0.0.0\"/>");
    assert_null(strstr(strstr(text, "</dependency>"), "<dependency>"));
    arena_destroy(&test.memory);
}

static void a_bad_dependency_names_its_source(void **state)
{
    static const char *const cases[][2] = {
        {"name='A", "a.obj: expected name='value'"},
        {"name='A' name='B'", "a.obj: 'name' is given twice"},
        {"name='A' /><x a='1'", "a.obj: expected name='value'"},
        {"name='A' version='1.0.0.0' a>b='1'", "has no attribute 'a>b'"},
        {"name='A' verison='1.0.0.0'", "did you mean 'version'?"},
        {"name='\xFF' version='1.0.0.0'", "is not UTF-8"},
        {"name='\x01' version='1.0.0.0'", "control character"},
        {"", "a.obj: <assemblyIdentity> lacks 'name'"},
    };
    fixture test = {0};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start(&test);
        assert_true(manifest_add_dependency(test.subject, cases[i][0], "a.obj") != CLR_OK ||
                    manifest_validate(test.subject) != CLR_OK);
        assert_contains(buffer_text(&test.messages), cases[i][1]);
    }
    arena_destroy(&test.memory);
}

static void the_crt_is_added_unless_an_object_asked_for_it(void **state)
{
    fixture test = {0};

    (void)state;
    assert_true(manifest_is_crt_dll("MSVCM90D.DLL"));
    assert_false(manifest_is_crt_dll("msvcrt.dll"));
    assert_false(manifest_is_crt_dll("msvcr800.dll"));
    assert_false(manifest_is_crt_dll("msvc"));
    start(&test);
    manifest_add_dependency(test.subject, "name='Microsoft.VC90.CRT' version='9.0.30729.1'", "a");
    manifest_add_crt_dependency(test.subject, "msvcr90.dll", MACHINE_X64, "b");
    manifest_add_crt_dependency(test.subject, "msvcm80", MACHINE_X64, "b");

    const char *text = finish(&test);
    assert_null(strstr(text, "9.0.21022.8"));
    assert_contains(text, "type=\"win32\" name=\"Microsoft.VC80.CRT\" version=\"8.0.50608.0\" "
                          "processorArchitecture=\"amd64\" publicKeyToken=\"1fc8b3b9a1e18e3b\"");
    arena_destroy(&test.memory);
}

static void the_default_level_yields_but_a_stated_one_conflicts(void **state)
{
    fixture test = {0};

    (void)state;
    start(&test);
    manifest_add_uac(test.subject, NULL, "default");
    assert_contains(finish(&test), "level=\"asInvoker\" uiAccess=\"false\"");
    start(&test);
    manifest_add_uac(test.subject, "level='highestAvailable'", "first");
    manifest_add_uac(test.subject, NULL, "default");
    assert_contains(finish(&test), "level=\"highestAvailable\" uiAccess=\"false\"");
    assert_int_equal(manifest_add_uac(test.subject, "level=asInvoker", "second"), CLR_BAD_INPUT);
    assert_contains(buffer_text(&test.messages), "level=\"highestAvailable\" at first");
    start(&test);
    manifest_add_uac(test.subject, "level='root'", "/MANIFESTUAC");
    assert_int_equal(manifest_validate(test.subject), CLR_BAD_INPUT);
    assert_contains(buffer_text(&test.messages), "/MANIFESTUAC: 'root' is not a known value");
    arena_destroy(&test.memory);
}

/* Whatever a damaged manifest is accepted as, merging that with itself changes nothing. */
static void accepted_output_is_a_fixed_point(void **state)
{
    static const char original[] =
        "<assembly xmlns='urn:schemas-microsoft-com:asm.v1' xmlns:x='urn:x' manifestVersion='1.0'>"
        "<description x:a='1'>Some text to change</description><file name='a long name.dll'>"
        "<windowClass>Main window</windowClass></file><x:new x:a='1' b='2'>text<x:i/></x:new>"
        "<assemblyIdentity name='Application' version='1.0.0.0'/></assembly>";
    uint64_t seed = 5;
    int accepted = 0;

    (void)state;
    for (int round = 0; round < 2000; round++) {
        fixture first = {0};
        fixture second = {0};
        char damaged[sizeof original];
        byte_span once = {0};
        byte_span twice = {0};

        memcpy(damaged, original, sizeof original);
        damaged[next_random(&seed) % (sizeof original - 1)] = (char)(next_random(&seed) % 128);
        start(&first);
        start(&second);
        if (manifest_merge_bytes(first.subject, span_of_text(damaged), "damaged") == CLR_OK &&
            manifest_validate(first.subject) == CLR_OK) {
            accepted++;
            assert_int_equal(manifest_write(first.subject, MANIFEST_INDENTED, &once), CLR_OK);
            assert_int_equal(manifest_merge_bytes(second.subject, once, "once"), CLR_OK);
            assert_int_equal(manifest_merge_bytes(second.subject, once, "again"), CLR_OK);
            assert_int_equal(manifest_write(second.subject, MANIFEST_INDENTED, &twice), CLR_OK);
            assert_string_equal(once.bytes, twice.bytes);
        }
        arena_destroy(&first.memory);
        arena_destroy(&second.memory);
    }
    assert_in_range(accepted, 100, 1900);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dependency_values_stay_text_and_repeats_fold),
        cmocka_unit_test(a_bad_dependency_names_its_source),
        cmocka_unit_test(the_crt_is_added_unless_an_object_asked_for_it),
        cmocka_unit_test(the_default_level_yields_but_a_stated_one_conflicts),
        cmocka_unit_test(accepted_output_is_a_fixed_point),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
