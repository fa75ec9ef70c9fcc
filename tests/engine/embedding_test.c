/* <clrkit/clrkit.h>, through the shared library, under the JIT, the interpreter and a linked image.
 */
#include "unit_test.h"

#include <clrkit/clrkit.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script_icalls.h"

extern const clr_native_image script_image;

typedef struct {
    uint32_t flags;
    bool has_image;
    clr_domain *domain;
    clr_thread *thread;
    clr_assembly *assembly;
    clr_type *script;
} setup;

typedef struct {
    float x, y;
    int32_t tag;
} point;

typedef struct {
    clr_domain *domain;
    pthread_barrier_t *meeting;
} visitor;

static clr_error error;

#define OK(call) assert_string_equal((call) == CLR_OK ? "" : error.message, "")

int32_t internalCall_Test_Script_Measure_taking_String(clr_thread *thread, clr_string *text)
{
    const char *utf8 = NULL;

    if (text == NULL && clr_last_exception(thread) != NULL) {
        clr_throw(thread, clr_last_exception(thread));
        return 0;
    }
    if (clr_string_text(thread, text, &utf8, NULL) != CLR_OK || utf8 == NULL) {
        clr_throw_message(thread, "no text");
        return 0;
    }
    return (int32_t)strlen(utf8);
}

static int open_domain(void **state)
{
    setup *s = *state;

    OK(clr_domain_create(s->flags | CLR_DOMAIN_NO_NATIVE_IMAGES, NULL, &s->domain, &error));
    OK(clr_domain_add_internal_calls(s->domain, &script_icalls, &error));
    if (s->has_image) {
        OK(clr_domain_add_native_image(s->domain, &script_image, &error));
    }
    OK(clr_enter(s->domain, &s->thread, &error));
    OK(clr_load_file(s->thread, SCRIPT_PATH, &s->assembly, &error));
    OK(clr_find_type(s->thread, s->assembly, "Test.Script", &s->script, &error));
    return 0;
}

static int close_domain(void **state)
{
    setup *s = *state;

    clr_leave(s->thread);
    OK(clr_domain_unload(s->domain, -1, &error));
    return 0;
}

static clr_method *method_of(const setup *s, const char *name)
{
    clr_method *method = NULL;

    OK(clr_find_method(s->thread, s->script, name, &method, &error));
    return method;
}

static void calls_pass_values(void **state)
{
    const setup *s = *state;
    clr_type *integer = NULL;
    clr_array *array = NULL;
    clr_string *string = NULL;
    const char *text = NULL;
    int32_t result = 0;

    OK(clr_call(s->thread, method_of(s, "Add(int,int)"), (void *[]){&(int32_t){2}, &(int32_t){3}},
                &result, &error));
    assert_int_equal(result, 5);

    OK(clr_find_type(s->thread, NULL, "System.Int32", &integer, &error));
    OK(clr_array_new(s->thread, integer, 2, &array, &error));
    memcpy(clr_array_data(array), (int32_t[]){40, 2},
           (size_t)clr_array_length(array) * sizeof(int32_t));
    OK(clr_call(s->thread, method_of(s, "Total"), (void *[]){&array}, &string, &error));
    OK(clr_string_text(s->thread, string, &text, &error));
    assert_string_equal(text, "total 42");

    OK(clr_string_new(s->thread, "caf\xC3\xA9", &string, &error));
    OK(clr_call(s->thread, method_of(s, "AskHost"), (void *[]){&string}, &result, &error));
    assert_int_equal(result, 5);
    OK(clr_call(s->thread, method_of(s, "AskHost"), (void *[]){&(clr_string *){NULL}}, &result,
                &error));
    assert_int_equal(result, -7);
}

static void function_pointers_are_typed(void **state)
{
    const setup *s = *state;
    clr_icall_function function = NULL;

    assert_int_equal(
        clr_method_function(s->thread, method_of(s, "Move"), "int(int)", &function, &error),
        CLR_BAD_ARGUMENT);
    assert_non_null(strstr(error.message, "Test.Point(Test.Point, float)"));
    OK(clr_method_function(s->thread, method_of(s, "Move"), "Test.Point (Test.Point, float)",
                           &function, &error));

    const point moved =
        ((point(*)(clr_thread *, point, float))function)(s->thread, (point){1, 2, 3}, 10);
    OK(clr_check(s->thread, &error));
    assert_memory_equal(&moved, (&(point){11, 12, -3}), sizeof moved);

    OK(clr_method_function(s->thread, method_of(s, "Fail"), "void(string)", &function, &error));
    ((void (*)(clr_thread *, clr_string *))function)(s->thread, NULL);
    assert_int_equal(clr_check(s->thread, &error), CLR_EXCEPTION);
    assert_non_null(strstr(error.message, "System.FormatException"));
    assert_non_null(strstr(error.message, "at Test.Script.Fail"));
    assert_non_null(clr_last_exception(s->thread));
}

static void objects_have_fields_and_overrides(void **state)
{
    const setup *s = *state;
    clr_type *square = NULL;
    clr_type *shape = NULL;
    clr_method *method = NULL;
    clr_field *name = NULL;
    clr_object *object = NULL;
    clr_handle *handle = NULL;
    clr_string *string = NULL;
    const char *text = NULL;
    int32_t sides = 0;

    OK(clr_find_type(s->thread, s->assembly, "Test.Square", &square, &error));
    OK(clr_find_type(s->thread, s->assembly, "Test.Shape", &shape, &error));
    OK(clr_object_new(s->thread, square, &object, &error));
    OK(clr_find_method(s->thread, square, ".ctor", &method, &error));
    OK(clr_call(s->thread, method, (void *[]){&object}, NULL, &error));
    OK(clr_handle_new(s->thread, object, &handle, &error));
    clr_collect(s->thread);
    assert_ptr_equal(clr_object_type(clr_handle_get(handle)), square);
    clr_handle_free(handle);

    OK(clr_find_method(s->thread, shape, "Sides", &method, &error));
    OK(clr_call(s->thread, method, (void *[]){&object}, &sides, &error));
    assert_int_equal(sides, 4);
    OK(clr_find_field(s->thread, square, "Name", &name, &error));
    OK(clr_field_get(s->thread, name, object, &string, sizeof(void *), &error));
    OK(clr_string_text(s->thread, string, &text, &error));
    assert_string_equal(text, "square");
    assert_int_equal(clr_field_get(s->thread, name, object, &sides, 1, &error), CLR_BAD_ARGUMENT);
    assert_int_equal(clr_field_set(s->thread, name, object, &object, sizeof(void *), &error),
                     CLR_BAD_ARGUMENT);
    assert_int_equal(clr_call(s->thread, method, (void *[]){&string}, &sides, &error),
                     CLR_BAD_ARGUMENT);
}

static void an_internal_call_can_throw_an_object(void **state)
{
    const setup *s = *state;
    clr_string *none = NULL;
    int32_t result = 0;

    assert_int_equal(clr_call(s->thread, method_of(s, "Fail"), (void *[]){&none}, NULL, &error),
                     CLR_EXCEPTION);

    const clr_object *thrown = clr_last_exception(s->thread);
    assert_int_equal(
        clr_call(s->thread, method_of(s, "AskHost"), (void *[]){&none}, &result, &error),
        CLR_EXCEPTION);
    assert_ptr_equal(clr_last_exception(s->thread), thrown);
    assert_non_null(strstr(error.message, "at Test.Script.AskHost"));
}

static void boxes_and_statics_can_be_written(void **state)
{
    const setup *s = *state;
    clr_type *type = NULL;
    clr_field *field = NULL;
    clr_object *box = NULL;
    int32_t number = 9;

    OK(clr_find_type(s->thread, s->assembly, "Test.Point", &type, &error));
    OK(clr_object_new(s->thread, type, &box, &error));
    OK(clr_find_field(s->thread, type, "Tag", &field, &error));
    OK(clr_field_set(s->thread, field, box, &number, sizeof number, &error));
    assert_int_equal(((const point *)clr_object_data(box))->tag, 9);

    OK(clr_find_field(s->thread, s->script, "Count", &field, &error));
    OK(clr_field_set(s->thread, field, NULL, &number, sizeof number, &error));
    OK(clr_call(s->thread, method_of(s, "Work"), NULL, &number, &error));
    assert_int_equal(number, 11);

    assert_int_equal(clr_call(s->thread, method_of(s, "Work"), NULL, NULL, &error),
                     CLR_BAD_ARGUMENT);
    assert_int_equal(clr_object_new(s->thread, s->script, &box, &error), CLR_BAD_ARGUMENT);
    assert_int_equal(clr_find_field(s->thread, type, "Z", &field, &error), CLR_NOT_FOUND);
}

/* The collector is conservative, so a stale word may keep a few of the weakly held. Unloading frees
 * the handles. */
static void only_strong_handles_keep_objects(void **state)
{
    const setup *s = *state;
    clr_handle *weak[100];
    clr_handle *strong = NULL;
    clr_string *text = NULL;
    int32_t kept = 0;

    for (size_t i = 0; i < sizeof weak / sizeof(void *); i++) {
        OK(clr_string_new(s->thread, "mortal", &text, &error));
        OK(clr_handle_new_weak(s->thread, (clr_object *)text, &weak[i], &error));
        if (i == 0) {
            OK(clr_handle_new(s->thread, (clr_object *)text, &strong, &error));
        }
    }
    clr_collect(s->thread);
    for (size_t i = 0; i < sizeof weak / sizeof(void *); i++) {
        kept += clr_handle_get(weak[i]) != NULL;
    }
    assert_ptr_equal(clr_handle_get(weak[0]), clr_handle_get(strong));
    assert_in_range(kept, 1, 10);
    clr_handle_free(weak[1]);
}

static void failed_searches_say_what_there_is(void **state)
{
    const setup *s = *state;
    clr_method *method = NULL;
    clr_type *type = NULL;
    clr_assembly *assembly = NULL;

    assert_int_equal(clr_find_method(s->thread, s->script, "Add", &method, &error), CLR_NOT_FOUND);
    assert_non_null(strstr(error.message, "there is Add(double, double)"));
    OK(clr_find_type(s->thread, s->assembly, "Test.Script+Nested", &type, &error));
    assert_int_equal(clr_find_type(s->thread, s->assembly, "Test.Circle", &type, &error),
                     CLR_NOT_FOUND);
    assert_int_equal(clr_load_memory(s->thread, "junk", "MZ", 2, &assembly, &error), CLR_BAD_IMAGE);
    assert_non_null(strstr(error.message, "junk"));
    assert_int_equal(clr_domain_unload(s->domain, 0, &error), CLR_BAD_ARGUMENT);
}

/* Waits, from inside the domain, until the loop is seen to be running. */
static void *interrupt_when_spinning(void *subject)
{
    const setup *s = subject;
    clr_thread *thread = NULL;
    clr_field *field = NULL;
    int32_t count = 0;

    if (clr_enter(s->domain, &thread, NULL) == CLR_OK) {
        clr_find_field(thread, s->script, "Count", &field, NULL);
        while (count < 1000 &&
               clr_field_get(thread, field, NULL, &count, sizeof count, NULL) == CLR_OK) {
            sched_yield();
        }
        clr_leave(thread);
    }
    clr_domain_interrupt(s->domain);
    return NULL;
}

static void an_endless_loop_can_be_interrupted(void **state)
{
    setup *s = *state;
    pthread_t watchdog;
    int32_t sum = 0;

    assert_int_equal(pthread_create(&watchdog, NULL, interrupt_when_spinning, s), 0);
    assert_int_equal(clr_call(s->thread, method_of(s, "Spin"), NULL, NULL, &error), CLR_EXCEPTION);
    assert_non_null(strstr(error.message, "ThreadAbortException"));
    pthread_join(watchdog, NULL);

    clr_leave(s->thread);
    OK(clr_enter(s->domain, &s->thread, &error));
    OK(clr_call(s->thread, method_of(s, "Add(int, int)"), (void *[]){&(int32_t){1}, &(int32_t){1}},
                &sum, &error));
    assert_int_equal(sum, 2);
}

static void only_live_memory_counts_against_the_limit(void **state)
{
    const setup *s = *state;
    int32_t blocks = 0;

    clr_domain_limit_memory(s->domain, 10000000);
    OK(clr_call(s->thread, method_of(s, "Hoard"), NULL, &blocks, &error));
    assert_in_range(blocks, 70, 113);
}

static void statics_count_against_the_limit(void **state)
{
    const setup *s = *state;

    clr_domain_limit_memory(s->domain, 10000000);
    assert_int_equal(clr_call(s->thread, method_of(s, "HoardStatics"), NULL, NULL, &error),
                     CLR_EXCEPTION);
    assert_non_null(strstr(error.message, "OutOfMemoryException"));
}

static void note_unhandled(void *context, const char *text)
{
    *(atomic_int *)context = strstr(text, "on another thread") != NULL ? 1 : 2;
}

static void another_threads_exception_is_reported(void **state)
{
    const setup *s = *state;
    static atomic_int outcome;

    outcome = 0;
    clr_domain_on_unhandled(s->domain, note_unhandled, &outcome);
    OK(clr_call(s->thread, method_of(s, "FailElsewhere"), NULL, NULL, &error));
    while (outcome == 0) {
        sched_yield();
    }
    assert_int_equal(outcome, 1);
}

static void *stay_inside(void *subject)
{
    clr_thread *thread = NULL;
    const visitor *guest = subject;

    clr_enter(guest->domain, &thread, NULL);
    pthread_barrier_wait(guest->meeting);
    pthread_barrier_wait(guest->meeting);
    clr_leave(thread);
    return NULL;
}

static void a_thread_in_native_code_delays_unloading(void **state)
{
    pthread_barrier_t meeting;
    visitor guest = {.meeting = &meeting};
    clr_thread *thread = NULL;
    pthread_t other;

    (void)state;
    assert_int_equal(clr_domain_create(1U << 20, NULL, &guest.domain, &error), CLR_BAD_ARGUMENT);
    assert_int_equal(clr_domain_create(0, SCRIPT_PATH, &guest.domain, &error), CLR_BAD_INPUT);
    assert_non_null(strstr(error.message, "does not define System.Object"));

    OK(clr_domain_create(0, NULL, &guest.domain, &error));
    pthread_barrier_init(&meeting, NULL, 2);
    assert_int_equal(pthread_create(&other, NULL, stay_inside, &guest), 0);
    pthread_barrier_wait(&meeting);
    assert_int_equal(clr_domain_unload(guest.domain, 1, &error), CLR_OVER_LIMIT);
    assert_int_equal(clr_enter(guest.domain, &thread, &error), CLR_BAD_ARGUMENT);
    pthread_barrier_wait(&meeting);
    OK(clr_domain_unload(guest.domain, -1, &error));
    pthread_join(other, NULL);
}

static void count_script_loads(void *context, const char *text)
{
    *(int32_t *)context += strcmp(text, "[load] " SCRIPT_PATH) == 0 ? 1 : 100;
}

static void a_host_can_trace(void **state)
{
    setup s = {0};
    int32_t count = 0;

    *state = &s;
    OK(clr_domain_create(0, NULL, &s.domain, &error));
    clr_domain_trace(s.domain, CLR_TRACE_LOAD, count_script_loads, &count);
    OK(clr_enter(s.domain, &s.thread, &error));
    OK(clr_load_file(s.thread, SCRIPT_PATH, &s.assembly, &error));
    assert_int_equal(count, 1);
    close_domain(state);
    *state = NULL;
}

static long resident_pages(void)
{
    char line[100] = "";
    FILE *file = fopen("/proc/self/statm", "r");

    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    return strtol(strchr(line, ' '), NULL, 10);
}

/* In the thorough run, a leak of 200 bytes a cycle would show. */
static void reloading_leaves_memory_flat(void **state)
{
    const int32_t cycle_count = getenv("CLRKIT_THOROUGH") != NULL ? 10000 : 1500;
    long settled = 0;

    for (int32_t cycle = 0; cycle < cycle_count; cycle++) {
        setup own = {.flags = cycle % 4 == 0 ? CLR_DOMAIN_INTERPRET : 0,
                     .has_image = cycle % 10 == 0};
        int32_t result = 0;

        *state = &own;
        open_domain(state);
        OK(clr_call(own.thread, method_of(&own, "Work"), NULL, &result, &error));
        assert_int_equal(result, 7);
        if (cycle % 100 == 0) {
            clr_collect(own.thread);
        }
        close_domain(state);
        settled = cycle == cycle_count / 5 ? resident_pages() : settled;
    }
    *state = NULL;
    assert_true(resident_pages() - settled < 400);
}

#define IN_SETUP(test, s) \
    cmocka_unit_test_prestate_setup_teardown(test, open_domain, close_domain, s)

int main(void)
{
    setup setups[] = {
        {.flags = 0},
        {.flags = CLR_DOMAIN_INTERPRET},
        {.flags = CLR_DOMAIN_INTERPRET, .has_image = true},
        {.flags = CLR_DOMAIN_UNTRUSTED},
    };
    const struct CMUnitTest once[] = {
        cmocka_unit_test(reloading_leaves_memory_flat),
        cmocka_unit_test(a_thread_in_native_code_delays_unloading),
        cmocka_unit_test(a_host_can_trace),
    };
    int failures = cmocka_run_group_tests(once, NULL, NULL);

    for (setup *s = setups; s < setups + sizeof setups / sizeof *setups; s++) {
        const struct CMUnitTest tests[] = {
            IN_SETUP(calls_pass_values, s),
            IN_SETUP(function_pointers_are_typed, s),
            IN_SETUP(objects_have_fields_and_overrides, s),
            IN_SETUP(an_internal_call_can_throw_an_object, s),
            IN_SETUP(boxes_and_statics_can_be_written, s),
            IN_SETUP(only_strong_handles_keep_objects, s),
            IN_SETUP(failed_searches_say_what_there_is, s),
            IN_SETUP(an_endless_loop_can_be_interrupted, s),
            IN_SETUP(only_live_memory_counts_against_the_limit, s),
            IN_SETUP(statics_count_against_the_limit, s),
            IN_SETUP(another_threads_exception_is_reported, s),
        };

        failures += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failures != 0;
}
