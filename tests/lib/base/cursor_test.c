#include "unit_test.h"

#include "base/buffer.h"
#include "base/cursor.h"

static void short_read_fails_without_advancing(void **state)
{
    const uint8_t *field = NULL;
    clr_error error = {0};
    cursor input = cursor_create(span_of_text("BSJ"), &error);

    (void)state;
    assert_int_equal(cursor_take(&input, 4, "signature", &field), CLR_BAD_IMAGE);
    assert_string_equal(error.message, "signature at 0x0 needs 4 bytes; 3 remain");
    assert_int_equal(input.offset, 0);
}

/* The examples of ECMA-335 II.23.2. */
static void compressed_integers_match_the_standard(void **state)
{
    static const uint8_t bytes[] = {0x03, 0x7F, 0x80, 0x80, 0xAE, 0x57, 0xBF, 0xFF,
                                    0xC0, 0x00, 0x40, 0x00, 0xDF, 0xFF, 0xFF, 0xFF};
    static const uint32_t values[] = {3, 0x7F, 0x80, 0x2E57, 0x3FFF, 0x4000, 0x1FFFFFFF};
    arena memory = {0};
    buffer output = buffer_create(&memory);
    cursor input = cursor_create(span_of(bytes, sizeof bytes), NULL);

    (void)state;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        uint32_t value = 0;

        assert_int_equal(cursor_compressed(&input, "value", &value), CLR_OK);
        assert_int_equal(value, values[i]);
        buffer_put_compressed(&output, value);
    }
    assert_true(span_equal(buffer_span(&output), span_of(bytes, sizeof bytes)));
    arena_destroy(&memory);
}

static void signed_compressed_integers_match_the_standard(void **state)
{
    static const uint8_t bytes[] = {0x06, 0x7B, 0x80, 0x80, 0x01, 0xC0, 0x00, 0x40, 0x00, 0x80,
                                    0x01, 0xDF, 0xFF, 0xFF, 0xFE, 0xC0, 0x00, 0x00, 0x01};
    static const int32_t values[] = {3, -3, 64, -64, 8192, -8192, 268435455, -268435456};
    cursor input = cursor_create(span_of(bytes, sizeof bytes), NULL);

    (void)state;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        int32_t value = 0;

        assert_int_equal(cursor_compressed_signed(&input, "value", &value), CLR_OK);
        assert_int_equal(value, values[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_read_fails_without_advancing),
        cmocka_unit_test(compressed_integers_match_the_standard),
        cmocka_unit_test(signed_compressed_integers_match_the_standard),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
