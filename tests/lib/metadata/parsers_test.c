/* The parser of reflection's type names, and the rewriter that rides on the signature decoder. */
#include "metadata/reflection_name.h"
#include "metadata/rewrite.h"
#include "unit_test.h"

static void a_name_gives_all_its_parts(void **state)
{
    const char *text = " N.Out\\+er+Inner`2[[A, Lib, Version=1.0],B*][,][]&, Home ";
    arena memory = {0};
    reflection_name name;
    type_name outermost;

    (void)state;
    assert_int_equal(reflection_name_parse(&memory, span_of_text(text), &name, NULL), CLR_OK);
    assert_int_equal(reflection_name_outermost(&memory, &name, &outermost, NULL), CLR_OK);
    assert_string_equal(outermost.name_space, "N");
    assert_string_equal(outermost.name, "Out+er");
    assert_int_equal(name.path.count, 2);
    assert_string_equal(name.path.items[1], "Inner`2");
    assert_string_equal(name.assembly, "Home");
    assert_true(span_equal(name.written_outermost, span_of_text(" N.Out\\+er")));
    assert_true(span_equal(name.written_assembly, span_of_text(", Home ")));

    assert_int_equal(name.arguments.count, 2);
    assert_string_equal(name.arguments.items[0].assembly, "Lib, Version=1.0");
    assert_null(name.arguments.items[1].assembly);
    assert_int_equal(name.arguments.items[1].suffixes.items[0].element, ELEMENT_PTR);

    assert_int_equal(name.suffixes.count, 3);
    assert_int_equal(name.suffixes.items[0].element, ELEMENT_ARRAY);
    assert_int_equal(name.suffixes.items[0].rank, 2);
    assert_int_equal(name.suffixes.items[1].element, ELEMENT_SZARRAY);
    assert_int_equal(name.suffixes.items[2].element, ELEMENT_BYREF);
    arena_destroy(&memory);
}

static void malformed_names_are_refused(void **state)
{
    static const char *const texts[] = {"A[", "A]", "A[B", "A[[B]", "A[,", "A*B", "A[]C", "A, B]"};
    arena memory = {0};
    reflection_name name;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(reflection_name_parse(&memory, span_of_text(texts[i]), &name, NULL),
                         CLR_BAD_INPUT);
    }
    assert_int_equal(reflection_name_parse(&memory, span_of("A\0B", 3), &name, NULL),
                     CLR_BAD_INPUT);
    arena_destroy(&memory);
}

static void a_path_may_hold_punctuation(void **state)
{
    arena memory = {0};
    reflection_name name;

    (void)state;
    assert_int_equal(reflection_name_parse_path(&memory, "A+<I<B,C[]>.M>d", &name, NULL), CLR_OK);
    assert_int_equal(name.path.count, 2);
    assert_string_equal(name.path.items[1], "<I<B,C[]>.M>d");
    arena_destroy(&memory);
}

static clr_status move_down(void *count, md_token *token)
{
    ++*(int *)count;
    *token += 100;
    return CLR_OK;
}

static void a_call_site_becomes_its_method(void **state)
{
    /* vararg void (modopt(TypeRef 1) class TypeDef 2, ..., valuetype TypeDef 3*) */
    static const uint8_t site[] = {0x05, 2, 0x01, 0x20, 0x05, 0x12, 0x08, 0x41, 0x0F, 0x11, 0x0C};
    static const uint8_t method[] = {0x05, 1, 0x01, 0x12, 0x81, 0x98};
    arena memory = {0};
    buffer output = buffer_create(&memory);
    int count = 0;
    signature_rewriter rewriter = {.visit = move_down,
                                   .context = &count,
                                   .output = &output,
                                   .drops_modifiers = true,
                                   .drops_variable_part = true};

    (void)state;
    assert_int_equal(signature_rewrite(&rewriter, BLOB_SIGNATURE, span_of(site, sizeof site), NULL),
                     CLR_OK);
    assert_true(span_equal(buffer_span(&output), span_of(method, sizeof method)));
    assert_int_equal(count, 1);
    for (size_t size = 0; size < sizeof site; size++) {
        assert_int_equal(signature_rewrite(&rewriter, BLOB_SIGNATURE, span_of(site, size), NULL),
                         CLR_BAD_IMAGE);
    }
    arena_destroy(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_gives_all_its_parts),
        cmocka_unit_test(malformed_names_are_refused),
        cmocka_unit_test(a_path_may_hold_punctuation),
        cmocka_unit_test(a_call_site_becomes_its_method),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
