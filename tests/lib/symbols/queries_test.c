/* What a runtime and a debugger ask of symbols. Independent readers judge the format itself, in
 * tests/clrlink/portable_symbols.sh and mono_symbols.sh. */
#include "unit_test.h"

#include "symbols/references.h"

#define KICKOFF UINT32_C(0x06000001)
#define MOVE_NEXT UINT32_C(0x06000002)

enum {
    METHOD_COUNT = 70000 /* Enough to widen the columns that name a method. */
};

typedef struct {
    arena memory;
    metadata module;
    symbol_writer writer;
    symbol_file file;
} fixture;

static void start(fixture *test)
{
    *test = (fixture){
        .module.row_counts = {[TABLE_METHOD_DEF] = METHOD_COUNT, [TABLE_STAND_ALONE_SIG] = 2}};
    symbol_writer_init(&test->writer, &test->memory, test->module.row_counts, KICKOFF);
}

static void finish(fixture *test)
{
    byte_span pdb = {0};
    uint8_t *id = NULL;

    assert_int_equal(symbol_writer_finish(&test->writer, &pdb, &id, NULL), CLR_OK);
    assert_int_equal(symbols_read_pdb(pdb, &test->module, &test->file, NULL), CLR_OK);
}

static void an_offset_has_the_last_visible_line(void **state)
{
    fixture test;
    sequence_point found;

    (void)state;
    start(&test);
    const md_token first =
        symbol_writer_add_document(&test.writer, &(symbol_document){.name = "/src/a.cs"});
    const md_token second =
        symbol_writer_add_document(&test.writer, &(symbol_document){.name = "C:\\b.cs"});
    const sequence_point points[] = {
        {2, first, 100000, 100002, 900, 3}, {5, first, 0, 0, 0, 0}, {300, second, 7, 7, 1, 2}};

    symbol_writer_set_points(&test.writer, MOVE_NEXT, 0x11000002, points, COUNT_OF(points));
    finish(&test);
    assert_int_equal(symbols_check(&test.file, &test.module, NULL), CLR_OK);
    assert_false(symbols_find_point(&test.file, MOVE_NEXT, 1, &found));
    assert_false(symbols_find_point(&test.file, KICKOFF, 2, &found));
    assert_true(symbols_find_point(&test.file, MOVE_NEXT, 299, &found));
    assert_memory_equal(&found, &points[0], sizeof found);
    assert_true(symbols_find_point(&test.file, MOVE_NEXT, 300, &found));
    assert_memory_equal(&found, &points[2], sizeof found);
    assert_string_equal(symbols_document_name(&test.memory, &test.file, found.document),
                        "C:\\b.cs");
    assert_string_equal(symbols_document_name(&test.memory, &test.file, first), "/src/a.cs");
    assert_int_equal(symbols_points(&test.file, MOVE_NEXT, NULL).locals, 0x11000002);
    arena_destroy(&test.memory);
}

static void an_inner_scope_names_a_slot_again(void **state)
{
    const md_token method = make_token(TABLE_METHOD_DEF, METHOD_COUNT);
    fixture test;

    (void)state;
    start(&test);
    const md_token inner = symbol_writer_add_scope(&test.writer, method, 0, 0, 4);
    const md_token other = symbol_writer_add_scope(&test.writer, KICKOFF, 0, 0, 9);
    const md_token outer = symbol_writer_add_scope(&test.writer, method, 0, 0, 9);

    symbol_writer_add_variable(&test.writer, inner, (symbol_variable){.name = "inner", .slot = 1});
    symbol_writer_add_variable(&test.writer, outer, (symbol_variable){.name = "outer", .slot = 1});
    symbol_writer_add_variable(&test.writer, other, (symbol_variable){.name = "other", .slot = 1});
    finish(&test);
    assert_string_equal(symbols_local_name(&test.file, method, 3, 1), "inner");
    assert_string_equal(symbols_local_name(&test.file, method, 4, 1), "outer");
    assert_string_equal(symbols_local_name(&test.file, KICKOFF, 3, 1), "other");
    assert_null(symbols_local_name(&test.file, method, 9, 1));
    assert_null(symbols_local_name(&test.file, method, 3, 0));
    arena_destroy(&test.memory);
}

static void a_state_machine_has_awaits_and_hoisted_locals(void **state)
{
    static const uint8_t awaits[] = {51, 0, 0, 0, 10, 0, 0, 0, 20, 0, 0, 0, 2};
    static const uint8_t scopes[] = {0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 30, 0, 0, 0};
    fixture test;
    uint32_t from = 0;
    uint32_t to = 0;

    (void)state;
    start(&test);
    symbol_writer_add_state_machine(&test.writer, MOVE_NEXT, KICKOFF);
    symbol_writer_add_custom(&test.writer, MOVE_NEXT, custom_kind_guids[CUSTOM_HOISTED_SCOPES],
                             span_of(scopes, sizeof scopes));
    symbol_writer_add_custom(&test.writer, MOVE_NEXT, custom_kind_guids[CUSTOM_AWAITS],
                             span_of(awaits, sizeof awaits));
    finish(&test);
    await_reader reader = symbols_awaits(&test.file, MOVE_NEXT);

    assert_int_equal(symbols_kickoff_method(&test.file, MOVE_NEXT), KICKOFF);
    assert_int_equal(symbols_kickoff_method(&test.file, KICKOFF), 0);
    assert_true(reader.has_catch && reader.catch_offset == 50 && symbols_next_await(&reader));
    assert_memory_equal(&reader.point, (&(await_point){10, 20, MOVE_NEXT}), sizeof reader.point);
    assert_false(symbols_next_await(&reader));
    assert_false(symbols_hoisted_scope(&test.file, MOVE_NEXT, 0, &from, &to));
    assert_true(symbols_hoisted_scope(&test.file, MOVE_NEXT, 1, &from, &to) && from == 4 &&
                to == 34);
    arena_destroy(&test.memory);
}

static void set_raw_points(fixture *test, byte_span blob)
{
    const md_token row = make_token(TABLE_METHOD_DEBUG, 1);
    const md_token document =
        symbol_writer_add_document(&test->writer, &(symbol_document){.name = "a.fs"});

    builder_set(&test->writer.md, COL_METHOD_DEBUG_Document, row, document);
    builder_set(&test->writer.md, COL_METHOD_DEBUG_SequencePoints, row,
                builder_add_blob(&test->writer.md, blob));
}

static void locals_may_be_a_whole_token_as_from_fsharp(void **state)
{
    static const uint8_t points[] = {0xD1, 0, 0, 2, 0, 0, 1, 5, 1};
    fixture test;

    (void)state;
    start(&test);
    set_raw_points(&test, span_of(points, sizeof points));
    finish(&test);
    assert_int_equal(symbols_check(&test.file, &test.module, NULL), CLR_OK);
    assert_int_equal(symbols_points(&test.file, KICKOFF, NULL).locals, 0x11000002);
    arena_destroy(&test.memory);
}

static void the_check_names_a_row_that_does_not_exist(void **state)
{
    static const uint8_t points[] = {3, 0, 0, 1, 5, 1};
    clr_error error = {0};
    fixture test;

    (void)state;
    start(&test);
    set_raw_points(&test, span_of(points, sizeof points));
    finish(&test);
    assert_int_equal(symbols_check(&test.file, &test.module, &error), CLR_BAD_IMAGE);
    assert_string_equal(error.message,
                        "MethodDebugInformation row 1: it holds 0x11000003, which names no row");
    arena_destroy(&test.memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_offset_has_the_last_visible_line),
        cmocka_unit_test(an_inner_scope_names_a_slot_again),
        cmocka_unit_test(a_state_machine_has_awaits_and_hoisted_locals),
        cmocka_unit_test(locals_may_be_a_whole_token_as_from_fsharp),
        cmocka_unit_test(the_check_names_a_row_that_does_not_exist),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
