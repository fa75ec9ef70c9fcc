/* Metadata as MSVC leaves it: a #- stream with a pointer table and unsorted rows, in an object. */
#include "unit_test.h"

#include <clrkit/metadata_decode.h>

#include "metadata/schema.h"
#include "pe/coff.h"

enum {
    NAME_MODULE = 1,
    NAME_A = 10,
    NAME_B = 12,
    NAME_F = 14,
    NAME_G = 16,
    NAME_H = 18,
    FORWARD_REF = 0x10,
    STREAMS_START = 72,
};

static const char strings[20] = "\0<Module>\0A\0B\0f\0g\0h";
static const uint8_t blobs[8] = {0, 4, 0x00, 1, 0x01, 0x08}; /* void (int). */

/* Every cell here is two bytes wide, and a wider constant is written as two. */
static const uint16_t rows[] = {
    /* clang-format off */
    0, NAME_A, 0, 0, 0,                /* Module. */
    0, 0, NAME_MODULE, 0, 0, 1, 1,     /* TypeDef: <Module> lists place 1, */
    0, 0, NAME_A, 0, 0, 1, 2,          /* A places 2 and 3, */
    0, 0, NAME_B, 0, 0, 1, 4,          /* and B nothing. */
    2, 3, 1,                           /* MethodPtr. */
    0, 0, 0, 0, NAME_F, 1, 1,          /* MethodDef. */
    0, 0, FORWARD_REF, 0, NAME_G, 1, 1,
    0, 0, 0, 0, NAME_H, 1, 1,
    4, 32, 0, 3,                       /* ClassLayout: B's comes before A's. */
    2, 16, 0, 2,
    /* clang-format on */
};

static void put_stream_header(buffer *root, size_t offset, size_t size, const char *name)
{
    buffer_put_u32(root, (uint32_t)offset);
    buffer_put_u32(root, (uint32_t)size);
    buffer_put(root, name, strlen(name) + 1);
    buffer_align(root, 4);
}

static void put_root(buffer *root)
{
    static const struct {
        table_id table;
        uint32_t count;
    } tables[] = {{TABLE_MODULE, 1},
                  {TABLE_TYPE_DEF, 3},
                  {TABLE_METHOD_PTR, 3},
                  {TABLE_METHOD_DEF, 3},
                  {TABLE_CLASS_LAYOUT, 2}};
    uint64_t present = 0;

    buffer_put(root, "BSJB\1\0\1\0\0\0\0\0\4\0\0\0v2\0\0\0\0\3\0", 24);
    put_stream_header(root, STREAMS_START, sizeof strings, "#Strings");
    put_stream_header(root, STREAMS_START + sizeof strings, sizeof blobs, "#Blob");
    put_stream_header(root, STREAMS_START + sizeof strings + sizeof blobs,
                      24 + 4 * COUNT_OF(tables) + sizeof rows, "#-");
    assert_int_equal(root->size, STREAMS_START);
    buffer_put(root, strings, sizeof strings);
    buffer_put(root, blobs, sizeof blobs);
    buffer_put(root, "\0\0\0\0\2\0\0\1", 8);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        present |= UINT64_C(1) << tables[i].table;
    }
    buffer_put_u64(root, present);
    buffer_put_u64(root, present); /* The claim to be sorted, which #- does not keep. */
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        buffer_put_u32(root, tables[i].count);
    }
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        buffer_put_u16(root, rows[i]);
    }
}

static clr_metadata *open_object(arena *memory)
{
    buffer root = buffer_create(memory);
    buffer file = buffer_create(memory);
    clr_metadata *md = NULL;

    put_root(&root);

    const coff_section section = {
        .name = COFF_METADATA_SECTION, .data = buffer_span(&root), .size = (uint32_t)root.size};
    const coff_object object = {.machine = 0x14C, .sections = &section, .section_count = 1};
    assert_int_equal(coff_write(&object, &file, NULL), CLR_OK);
    assert_int_equal(clr_metadata_open_memory("a.obj", file.bytes, file.size, &md, NULL), CLR_OK);
    return md;
}

static void members_follow_the_pointer_table(void **state)
{
    arena memory = {0};
    clr_metadata *md = open_object(&memory);
    const clr_token a = clr_metadata_find_type(md, 0, "A");
    clr_enumerator methods = clr_metadata_children(md, a, CLR_TABLE_METHOD_DEF);
    clr_enumerator unresolved = clr_metadata_unresolved_methods(md);
    clr_method_body *body = NULL;
    clr_member_info method;
    clr_type_info type;

    (void)state;
    assert_true(clr_metadata_module(md)->is_object);
    assert_int_equal(clr_metadata_module(md)->machine, 0x14C);
    assert_string_equal(clr_metadata_name(md, clr_enumerator_next(&methods)), "h");
    assert_string_equal(clr_metadata_name(md, clr_enumerator_next(&methods)), "f");
    assert_int_equal(clr_enumerator_next(&methods), 0);
    assert_int_equal(clr_metadata_member(md, 0x06000001, &method, NULL), CLR_OK);
    assert_int_equal(method.parent, a);
    assert_true(clr_metadata_is_global(md, 0x06000002));
    assert_int_equal(clr_enumerator_next(&unresolved), 0x06000002);
    assert_int_equal(clr_enumerator_next(&unresolved), 0);
    assert_int_equal(clr_metadata_type(md, a, &type, NULL), CLR_OK);
    assert_int_equal(type.size, 16);
    assert_int_equal(clr_method_body_decode(md, 0x06000001, &body, NULL), CLR_UNSUPPORTED);
    clr_metadata_close(md);
    arena_destroy(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_follow_the_pointer_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
