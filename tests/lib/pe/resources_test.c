/* Win32 resources: .res files, sections, and replacing them in an image. */
#include "unit_test.h"

#include "pe/checksum.h"
#include "pe/resource_update.h"

enum {
    OPTIONAL_HEADER = 0x98,
    SECTION_TABLE = OPTIONAL_HEADER + 0xE0,
    IMAGE_BYTES = 0x400,
};

/* A PE32 image with one section and no resources. */
static byte_span plain_image(arena *memory)
{
    uint8_t *file = arena_alloc(memory, IMAGE_BYTES);

    require(file != NULL);
    store_u16(file, 'M' | 'Z' << 8);
    store_u32(file + 60, 0x80);
    store_u32(file + 0x80, 'P' | 'E' << 8);
    store_u16(file + 0x86, 1);
    store_u16(file + 0x94, SECTION_TABLE - OPTIONAL_HEADER);
    store_u16(file + OPTIONAL_HEADER, PE32_MAGIC);
    store_u32(file + OPTIONAL_HEADER + 32, 0x1000);
    store_u32(file + OPTIONAL_HEADER + 36, 0x200);
    store_u32(file + OPTIONAL_HEADER + 60, 0x200);
    store_u32(file + OPTIONAL_HEADER + 92, DIRECTORY_COUNT);
    store_u32(file + SECTION_TABLE + 8, 0x10);
    store_u32(file + SECTION_TABLE + 12, 0x1000);
    store_u32(file + SECTION_TABLE + 16, 0x200);
    store_u32(file + SECTION_TABLE + 20, 0x200);
    return span_of(file, IMAGE_BYTES);
}

static clr_status replace(arena *memory, byte_span *file, resource_list *list, clr_error *error)
{
    pe_image image;
    resource_update update;

    TRY(pe_read(*file, &image, error));
    TRY(pe_replace_resources(memory, &image, list, &update, error));
    *file = update.file;
    return CLR_OK;
}

static clr_status read_back(arena *memory, byte_span file, resource_list *list)
{
    pe_image image;

    TRY(pe_read(file, &image, NULL));
    return resources_read_image(memory, &image, "image", list, NULL);
}

static resource_list random_list(arena *memory, uint64_t *seed)
{
    static const uint8_t letters[3000] = {'A', 0, 'B', 0, 'C', 0};
    resource_list list = {0};

    for (uint32_t i = (uint32_t)(next_random(seed) % 12); i > 0; i--) {
        win32_resource item = {.language = i, .origin = "random"};

        item.type.number = (uint32_t)(next_random(seed) % 3);
        if (next_random(seed) % 2 == 0) {
            item.name.text = span_of(letters, 2 * (next_random(seed) % 4));
        }
        item.data = span_of(letters, next_random(seed) % sizeof letters);
        require(VECTOR_PUSH(memory, &list, item));
    }
    return list;
}

static void what_is_written_is_read_back(void **state)
{
    arena memory = {0};
    byte_span file = plain_image(&memory);
    uint64_t seed = 1;

    (void)state;
    for (int round = 0; round < 100; round++) {
        resource_list list = random_list(&memory, &seed);
        resource_list found = {0};

        assert_int_equal(replace(&memory, &file, &list, NULL), CLR_OK);
        assert_int_equal(read_back(&memory, file, &found), CLR_OK);
        require(found.count == list.count);
        for (size_t i = 0; i < list.count; i++) {
            assert_int_equal(resource_compare(&found.items[i], &list.items[i]), 0);
            assert_true(span_equal(found.items[i].data, list.items[i].data));
        }
        assert_int_equal(load_u16(file.bytes + 0x86), 2);
    }
    arena_destroy(&memory);
}

static void a_damaged_image_is_refused_or_updated_whole(void **state)
{
    uint64_t seed = 2;

    (void)state;
    for (int round = 0; round < 3000; round++) {
        arena memory = {0};
        byte_span file = plain_image(&memory);
        resource_list list = random_list(&memory, &seed);
        resource_list found = {0};

        assert_int_equal(replace(&memory, &file, &list, NULL), CLR_OK);
        for (int i = 0; i < 4; i++) {
            const size_t start = i == 0 ? IMAGE_BYTES : 0;

            ((uint8_t *)file.bytes)[start + next_random(&seed) % 0x200] ^=
                (uint8_t)(1 << round % 8);
        }
        list = random_list(&memory, &seed);
        if (read_back(&memory, file, &found) == CLR_OK &&
            replace(&memory, &file, &list, NULL) == CLR_OK) {
            found.count = 0;
            assert_int_equal(read_back(&memory, file, &found), CLR_OK);
            assert_int_equal(found.count, list.count);
        }
        arena_destroy(&memory);
    }
}

static void res_files_are_read_and_duplicates_refused(void **state)
{
    static const char res[] = "\0\0\0\0\x20\0\0\0\xFF\xFF\0\0\xFF\xFF\0\0"
                              "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
                              "\2\0\0\0\x24\0\0\0\xFF\xFF\x18\0X\0Y\0\0\0\0\0"
                              "\0\0\0\0\0\0\x09\x04\0\0\0\0\0\0\0\0hi";
    const byte_span file = span_of(res, sizeof res - 1);
    arena memory = {0};
    buffer section = buffer_create(&memory);
    resource_list list = {0};
    clr_error error = {0};

    (void)state;
    assert_int_equal(resources_read_res_file(&memory, file, "a.res", &list, NULL), CLR_OK);
    assert_int_equal(resources_read_res_file(&memory, file, "b.res", &list, NULL), CLR_OK);
    require(list.count == 2);
    assert_true(span_equal(list.items[0].data, span_of_text("hi")));
    assert_int_equal(resources_write(&list, 0, &section, &error), CLR_BAD_INPUT);
    assert_contains(error.message, "(type 24, name XY, language 1033) in a.res and in b.res");
    assert_int_equal(
        resources_read_res_file(&memory, span_of(res, file.size - 1), "c.res", &list, NULL),
        CLR_BAD_IMAGE);
    arena_destroy(&memory);
}

static void the_checksum_folds_carries_and_counts_an_odd_byte(void **state)
{
    uint8_t file[69] = {0xFF, 0xFF, 0x02, 0x00, [PE_CHECKSUM_FIELD] = 0x77, [68] = 5};

    (void)state;
    pe_store_checksum(file, sizeof file, 0);
    assert_int_equal(load_u32(file + PE_CHECKSUM_FIELD), 2 + 5 + sizeof file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(a_damaged_image_is_refused_or_updated_whole),
        cmocka_unit_test(res_files_are_read_and_duplicates_refused),
        cmocka_unit_test(the_checksum_folds_carries_and_counts_an_odd_byte),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
