#include "unit_test.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/map.h"

static void map_finds_every_key_in_insertion_order(void **state)
{
    arena memory = {0};
    hash_map map = {0};
    bool added = false;

    (void)state;
    for (uint32_t i = 0; i < 20000; i++) {
        map_entry *entry = map_insert_copy(&memory, &map, span_of(&i, sizeof i), &added);

        require(entry != NULL && added);
        entry->number = (uint64_t)i * 3;
    }
    for (uint32_t i = 0; i < 20000; i++) {
        assert_ptr_equal(map_find(&map, span_of(&i, sizeof i)), &map.entries.items[i]);
        assert_int_equal(map_insert(&memory, &map, span_of(&i, sizeof i), &added)->number, i * 3);
        assert_false(added);
    }
    assert_null(map_find(&map, span_of_text("absent")));
    arena_destroy(&memory);
}

static void vectors_and_buffers_keep_their_content_as_they_grow(void **state)
{
    arena memory = {0};
    u32_vector numbers = {0};
    buffer text = buffer_create(&memory);

    (void)state;
    for (uint32_t i = 0; i < 50000; i++) {
        require(VECTOR_PUSH(&memory, &numbers, i));
        buffer_format(&text, "%05u", i);
    }
    for (uint32_t i = 0; i < 50000; i++) {
        assert_int_equal(numbers.items[i], i);
    }
    assert_int_equal(text.size, 250000);
    assert_string_equal(buffer_text(&text) + 249990, "4999849999");
    arena_destroy(&memory);
}

static void impossible_sizes_fail_and_a_buffer_stays_failed(void **state)
{
    arena memory = {0};
    buffer output = buffer_create(&memory);

    (void)state;
    assert_null(arena_alloc_array(&memory, SIZE_MAX / 2, 4));
    assert_null(buffer_extend(&output, SIZE_MAX - 1));
    buffer_put_text(&output, "more");
    assert_int_equal(buffer_status(&output, NULL), CLR_NO_MEMORY);
    assert_int_equal(output.size, 0);
    arena_destroy(&memory);
}

static void hash_tells_a_trailing_zero_from_none(void **state)
{
    (void)state;
    assert_int_not_equal(hash_bytes(0, span_of("\0", 1)), hash_bytes(0, span_of("\0", 2)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_finds_every_key_in_insertion_order),
        cmocka_unit_test(vectors_and_buffers_keep_their_content_as_they_grow),
        cmocka_unit_test(impossible_sizes_fail_and_a_buffer_stays_failed),
        cmocka_unit_test(hash_tells_a_trailing_zero_from_none),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
