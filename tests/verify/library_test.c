/* The verifier as an engine uses it: a method at a time, with hooks. */
#include "unit_test.h"

#include <stdlib.h>

#include "types/member.h"
#include "verify/verify.h"

typedef struct {
    type_system system;
    cli_module *module;
    cli_type *guest;
    clr_error error;
    verify_finding latest;
    uint32_t finding_count;
} fixture;

static int set_up(void **state)
{
    fixture *test = calloc(1, sizeof *test);

    assert_non_null(test);
    *state = test;
    type_system_init(&test->system, target_abi_of_host());

    arena *memory = &test->system.memory;
    const char *path = arena_format(memory, "%s/tests/verify/Guest.dll", getenv("CLRKIT_BUILD"));
    assert_true(VECTOR_PUSH(memory, &test->system.folders, "/usr/lib/mono/4.5"));
    assert_int_equal(type_system_load(&test->system, path, &test->module, NULL), CLR_OK);
    assert_int_equal(verify_load_core(test->module, NULL), CLR_OK);
    return (int)type_find(test->module, (type_name){"", "Guest"}, &test->guest, NULL);
}

static int tear_down(void **state)
{
    fixture *test = *state;

    type_system_destroy(&test->system);
    free(test);
    return 0;
}

static void record(void *context, const verify_finding *finding)
{
    fixture *test = context;

    test->latest = *finding;
    test->finding_count++;
}

static verifier *make_verifier(fixture *test, verify_options options)
{
    verifier *checker = NULL;

    options.report = record;
    options.context = test;
    assert_int_equal(verifier_create(&test->system, options, &checker, NULL), CLR_OK);
    return checker;
}

static cli_method *find(fixture *test, const char *name)
{
    cli_method *method = NULL;

    assert_int_equal(type_find_method(test->guest, name, -1, &method, NULL), CLR_OK);
    return method;
}

static void a_finding_says_where_and_why(void **state)
{
    fixture *test = *state;
    verifier *checker = make_verifier(test, (verify_options){0});

    assert_int_equal(verify_method(checker, find(test, "Length"), NULL), CLR_OK);
    for (uint32_t round = 1; round <= 2; round++) {
        assert_int_equal(verify_method(checker, find(test, "Peek"), &test->error), CLR_BAD_INPUT);
        assert_int_equal(test->finding_count, round);
    }
    assert_int_equal(test->latest.rule, RULE_POINTER);
    assert_int_equal(test->latest.token, find(test, "Peek")->token);
    assert_int_equal(test->latest.offset, 2);
    assert_non_null(
        strstr(test->error.message, "Guest.dll: Guest::Peek(int) at IL_0002: ldind.i4"));
}

static bool all_but_exit(void *context, cli_method *method)
{
    (void)context;
    return strcmp(method->name, "Exit") != 0;
}

static bool no_field(void *context, cli_field *field)
{
    (void)context;
    (void)field;
    return false;
}

static void hooks_close_members_of_other_assemblies(void **state)
{
    static const char *const refused[] = {"Exit", "ExitLater", "Empty"};
    fixture *test = *state;
    verifier *open = make_verifier(test, (verify_options){0});
    verifier *closed =
        make_verifier(test, (verify_options){.may_call = all_but_exit, .may_access = no_field});

    assert_int_equal(verify_method(closed, find(test, "Length"), NULL), CLR_OK);
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_int_equal(verify_method(open, find(test, refused[i]), NULL), CLR_OK);
        assert_int_equal(verify_method(closed, find(test, refused[i]), NULL), CLR_BAD_INPUT);
        assert_int_equal(test->latest.rule, RULE_FORBIDDEN);
    }
}

static void on_demand_a_method_answers_for_its_types(void **state)
{
    fixture *test = *state;
    verifier *checker = make_verifier(test, (verify_options){.is_on_demand = true});

    assert_int_equal(verify_method(checker, find(test, "Length"), NULL), CLR_OK);
    assert_int_equal(verify_method(checker, find(test, "Confuse"), &test->error), CLR_BAD_INPUT);
    assert_int_equal(test->latest.rule, RULE_OVERLAP);
    assert_non_null(strstr(test->error.message, "in type Union"));
}

static void an_instance_must_meet_its_constraints(void **state)
{
    fixture *test = *state;
    verifier *checker = make_verifier(test, (verify_options){.is_on_demand = true});
    cli_type *const arguments[] = {type_simple(&test->system, ELEMENT_STRING),
                                   type_simple(&test->system, ELEMENT_I4)};

    for (size_t i = 0; i < COUNT_OF(arguments); i++) {
        cli_method *instance = NULL;

        assert_int_equal(
            method_instantiate(find(test, "Pass"), (type_list){&arguments[i], 1}, &instance, NULL),
            CLR_OK);
        assert_int_equal(verify_method(checker, instance, NULL), i == 0 ? CLR_OK : CLR_BAD_INPUT);
    }
    assert_int_equal(test->latest.rule, RULE_CONSTRAINT);
}

static void a_module_reports_each_fault_and_returns_the_first(void **state)
{
    fixture *test = *state;
    verifier *checker = make_verifier(test, (verify_options){0});

    assert_int_equal(verify_module(checker, test->module, &test->error), CLR_BAD_INPUT);
    assert_int_equal(test->finding_count, 2);
    assert_non_null(strstr(test->error.message, "Guest.dll: Union: found"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_finding_says_where_and_why, set_up, tear_down),
        cmocka_unit_test_setup_teardown(hooks_close_members_of_other_assemblies, set_up, tear_down),
        cmocka_unit_test_setup_teardown(on_demand_a_method_answers_for_its_types, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(an_instance_must_meet_its_constraints, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_module_reports_each_fault_and_returns_the_first, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
