/* The collector as a host meets it: plain stores, threads, fibers, steps and memory of its own. */
#include "unit_test.h"

#include <clrkit/clrkit.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "graph_icalls.h"

enum {
    MEGABYTE = 1 << 20,
    HEAP_SIZE = 256 * MEGABYTE,
    STACK_SIZE = 256 * 1024,
    STRESS_INTERVAL = 4096,
    WORKER_COUNT = 3,
    SHARED_COUNT = 64,
    JOB_COUNT = 4,
    JOB_DEPTH = 10,
};

extern const clr_native_image graph_image;

static uint8_t *heap_memory;
static clr_domain *domain;
static clr_thread *own;
static clr_type *graph;

static clr_method *method_named(const char *name)
{
    clr_method *method = NULL;

    assert_int_equal(clr_find_method(own, graph, name, &method, NULL), CLR_OK);
    return method;
}

static void call(const char *name, void *const *arguments, void *result)
{
    clr_error error;

    if (clr_call(own, method_named(name), arguments, result, &error) != CLR_OK) {
        fail_msg("%s", error.message);
    }
}

static int open_domain(uint32_t flags, bool uses_image)
{
    clr_assembly *assembly = NULL;

    return clr_domain_create(flags, NULL, &domain, NULL) != CLR_OK ||
           clr_domain_add_internal_calls(domain, &graph_icalls, NULL) != CLR_OK ||
           (uses_image && clr_domain_add_native_image(domain, &graph_image, NULL) != CLR_OK) ||
           clr_enter(domain, &own, NULL) != CLR_OK ||
           clr_load_file(own, SCRIPT_PATH, &assembly, NULL) != CLR_OK ||
           clr_find_type(own, assembly, "Graph", &graph, NULL) != CLR_OK;
}

static int with_jit(void **state)
{
    (void)state;
    return open_domain(0, false);
}

static int with_interpreter(void **state)
{
    (void)state;
    return open_domain(CLR_DOMAIN_INTERPRET, false);
}

static int with_image(void **state)
{
    (void)state;
    return open_domain(0, true);
}

static int close_domain(void **state)
{
    (void)state;
    clr_heap_stress(0);
    clr_leave(own);
    return clr_domain_unload(domain, -1, NULL) != CLR_OK;
}

void internalCall_Graph_Exchange_taking_Node_ref_and_Node_ref(clr_thread *thread,
                                                              clr_object **first,
                                                              clr_object **second)
{
    clr_object *held = *first;

    (void)thread;
    *first = *second;
    *second = held;
}

typedef struct {
    clr_method *run;
    int32_t seed;
    clr_status status;
} worker;

static void *run_worker(void *subject)
{
    worker *self = subject;
    clr_thread *thread = NULL;
    int32_t count = 6000;

    self->status = clr_enter(domain, &thread, NULL);
    if (self->status == CLR_OK) {
        self->status = clr_call(thread, self->run, (void *[]){&self->seed, &count}, NULL, NULL);
        clr_leave(thread);
    }
    return NULL;
}

/* Each store here is a plain assignment of the only reference to a new node. */
static void store_as_a_host(clr_array *shared, clr_object **items, int32_t round)
{
    clr_object *made[4] = {NULL};
    clr_object **slot = NULL;
    const int32_t index = round % SHARED_COUNT;

    for (size_t i = 0; i < 4; i++) {
        call("Make", (void *[]){&round}, &made[i]);
    }
    if (items[index] != NULL) {
        *(clr_object **)clr_object_data(items[index]) = made[0];
    }
    items[index * 7 % SHARED_COUNT] = made[1];
    call("SlotOf", (void *[]){&round}, &slot);
    *slot = made[2];
    assert_int_equal(
        clr_array_set(own, shared, index * 5 % SHARED_COUNT, &made[3], sizeof(void *), NULL),
        CLR_OK);
}

static void threads_and_the_host_rewrite_one_graph(void **state)
{
    worker workers[WORKER_COUNT];
    pthread_t ids[WORKER_COUNT];
    clr_field *field = NULL;
    clr_array *shared = NULL;

    (void)state;
    assert_int_equal(clr_find_field(own, graph, "Shared", &field, NULL), CLR_OK);
    assert_int_equal(clr_field_get(own, field, NULL, &shared, sizeof(void *), NULL), CLR_OK);

    clr_object **items = clr_array_data(shared);
    clr_heap_stress(STRESS_INTERVAL);
    call("Run", (void *[]){&(int32_t){WORKER_COUNT}, &(int32_t){1000}}, NULL);
    for (int32_t i = 0; i < WORKER_COUNT; i++) {
        workers[i] = (worker){method_named("Run"), i, CLR_OK};
        assert_int_equal(pthread_create(&ids[i], NULL, run_worker, &workers[i]), 0);
    }
    for (int32_t round = 0; round < 1000; round++) {
        store_as_a_host(shared, items, round);
        call("Run", (void *[]){&round, &(int32_t){5}}, NULL);
    }
    for (int32_t i = 0; i < WORKER_COUNT; i++) {
        pthread_join(ids[i], NULL);
        assert_int_equal(workers[i].status, CLR_OK);
    }
}

typedef struct {
    ucontext_t context;
    ucontext_t scheduler;
    void *stack;
    clr_fiber *fiber;
    clr_method *method;
    clr_status status;
    clr_error error;
    int32_t result;
    bool is_done;
} job;

/* One job runs at a time. */
static job *current;

static void switch_to_scheduler(void *subject)
{
    job *self = subject;

    swapcontext(&self->context, &self->scheduler);
}

static void switch_to_job(void *subject)
{
    current = subject;
    swapcontext(&current->scheduler, &current->context);
}

static void *resume_job(void *subject)
{
    clr_fiber_switch(switch_to_job, subject);
    return NULL;
}

void internalCall_Graph_Suspend(clr_thread *thread)
{
    (void)thread;
    clr_fiber_switch(switch_to_scheduler, current);
}

static void run_job(void)
{
    job *self = current;
    clr_thread *thread = NULL;

    self->status = clr_enter(domain, &thread, &self->error);
    if (self->status == CLR_OK) {
        self->status =
            clr_call(thread, self->method, (void *[]){&(int32_t){JOB_DEPTH}}, &self->result, NULL);
        clr_leave(thread);
    }
    self->is_done = true;
    switch_to_scheduler(self);
}

static void prepare_job(job *made, void (*entry)(void))
{
    *made = (job){.stack = malloc(STACK_SIZE), .method = method_named("Job")};
    getcontext(&made->context);
    made->context.uc_stack = (stack_t){.ss_sp = made->stack, .ss_size = STACK_SIZE};
    makecontext(&made->context, entry, 0);
}

static void fibers_resume_on_other_threads(void **state)
{
    static job jobs[JOB_COUNT];

    (void)state;
    clr_heap_stress(STRESS_INTERVAL);
    for (size_t i = 0; i < JOB_COUNT; i++) {
        prepare_job(&jobs[i], run_job);
        assert_int_equal(clr_fiber_create(jobs[i].stack, STACK_SIZE, &jobs[i].fiber, NULL), CLR_OK);
    }
    for (size_t turn = 0; !jobs[JOB_COUNT - 1].is_done; turn++) {
        job *next = &jobs[turn % JOB_COUNT];
        pthread_t id;

        if (turn % 3 == 0) {
            resume_job(next);
        } else {
            assert_int_equal(pthread_create(&id, NULL, resume_job, next), 0);
            pthread_join(id, NULL);
        }
        if (!next->is_done) {
            assert_int_equal(clr_fiber_destroy(next->fiber, NULL), CLR_BAD_ARGUMENT);
        }
        clr_collect(own);
        call("Run", (void *[]){&(int32_t){1}, &(int32_t){100}}, NULL);
    }
    for (size_t i = 0; i < JOB_COUNT; i++) {
        assert_int_equal(jobs[i].status, CLR_OK);
        assert_int_equal(jobs[i].result, JOB_DEPTH * (JOB_DEPTH + 1) / 2);
        assert_int_equal(clr_fiber_destroy(jobs[i].fiber, NULL), CLR_OK);
        free(jobs[i].stack);
    }
}

static clr_object *(*make_node)(clr_thread *thread, int32_t id);

static void call_with_the_threads_state(void)
{
    current->status = clr_call(own, current->method, (void *[]){&(int32_t){1}}, &current->result,
                               &current->error);
    switch_to_scheduler(current);
}

static void call_directly(void)
{
    make_node(own, 1);
    current->status = clr_check(own, &current->error);
    switch_to_scheduler(current);
}

static void fibers_that_were_not_declared_are_refused(void **state)
{
    void (*const entries[])(void) = {run_job, call_with_the_threads_state, call_directly};
    static job stray;

    (void)state;
    assert_int_equal(clr_method_function(own, method_named("Make"), "Node(int)",
                                         (clr_icall_function *)&make_node, NULL),
                     CLR_OK);
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
        prepare_job(&stray, entries[i]);
        switch_to_job(&stray);
        assert_int_equal(stray.status, CLR_BAD_ARGUMENT);
        assert_non_null(strstr(stray.error.message, "clr_fiber_create"));
        free(stray.stack);
    }
    assert_non_null(make_node(own, 1));
}

/* Marking all of it at once would read over five million references. */
static void no_step_grows_with_the_heap(void **state)
{
    clr_heap_statistics statistics;

    (void)state;
    call("Fill", (void *[]){&(int32_t){500000}, &(int32_t){2000000}}, NULL);
    call("Churn", (void *[]){&(int32_t){2}}, NULL);
    clr_heap_get_statistics(&statistics);
    assert_in_range(statistics.live_bytes, 60 * MEGABYTE, 160 * MEGABYTE);
    assert_in_range(statistics.most_step_work, 100000, 600000);
}

static void the_host_can_pay_for_a_cycle(void **state)
{
    clr_heap_statistics before;
    clr_heap_statistics after;

    (void)state;
    clr_collect(own);
    do {
        call("Fill", (void *[]){&(int32_t){10000}, &(int32_t){0}}, NULL);
        clr_heap_get_statistics(&before);
    } while (clr_collect_step(own, 1) == 0);
    while (clr_collect_step(own, 1) != 0) {
    }
    clr_heap_get_statistics(&after);
    assert_int_equal(after.cycle_count, before.cycle_count + 1);
    assert_int_equal(after.allocated_bytes, before.allocated_bytes);
    assert_true(after.total_pause_nanoseconds > before.total_pause_nanoseconds);
}

static void young_garbage_costs_a_limited_domain_no_cycle(void **state)
{
    clr_heap_statistics before;
    clr_heap_statistics after;

    (void)state;
    clr_domain_limit_memory(domain, (size_t)16 * MEGABYTE);
    clr_collect(own);
    clr_heap_get_statistics(&before);
    call("MakeGarbage", (void *[]){&(int32_t){64}}, NULL);
    clr_heap_get_statistics(&after);
    assert_int_equal(after.cycle_count, before.cycle_count);
}

enum {
    TAKEN_COUNT = 50,
};

static clr_handle *strong[TAKEN_COUNT];
static clr_handle *weak[TAKEN_COUNT];
static int32_t kept_count;

static void *collect_elsewhere(void *unused)
{
    clr_thread *thread = NULL;

    if (clr_enter(domain, &thread, NULL) == CLR_OK) {
        clr_collect(thread);
        clr_leave(thread);
    }
    return unused;
}

static void take_from_handles(void)
{
    clr_object *volatile taken[TAKEN_COUNT];
    pthread_t id;

    for (size_t i = 0; i < TAKEN_COUNT; i++) {
        taken[i] = clr_handle_get(strong[i]);
        clr_handle_free(strong[i]);
    }
    pthread_create(&id, NULL, collect_elsewhere, NULL);
    pthread_join(id, NULL);
    for (size_t i = 0; i < TAKEN_COUNT; i++) {
        kept_count += clr_handle_get(weak[i]) == taken[i];
    }
}

static void native_code_keeps_what_it_takes_from_a_handle(void **state)
{
    void (*function)(void) = take_from_handles;

    (void)state;
    for (int32_t i = 0; i < TAKEN_COUNT; i++) {
        clr_object *node = NULL;

        call("Make", (void *[]){&i}, &node);
        assert_int_equal(clr_handle_new(own, node, &strong[i], NULL), CLR_OK);
        assert_int_equal(clr_handle_new_weak(own, node, &weak[i], NULL), CLR_OK);
    }
    call("CallNative", (void *[]){&function}, NULL);
    assert_int_equal(kept_count, TAKEN_COUNT);
}

static void the_heap_stays_in_the_hosts_memory(void **state)
{
    clr_object *node = NULL;
    int32_t megabytes = 0;

    (void)state;
    call("Hoard", NULL, &megabytes);
    assert_in_range(megabytes, 200, HEAP_SIZE / MEGABYTE);
    call("Make", (void *[]){&megabytes}, &node);
    assert_in_range((uintptr_t)node, (uintptr_t)heap_memory, (uintptr_t)heap_memory + HEAP_SIZE);
    assert_int_equal(clr_heap_use_memory(heap_memory, HEAP_SIZE, NULL), CLR_BAD_ARGUMENT);
}

#ifdef __SANITIZE_THREAD__
/* Threads may patch one call with the same bytes, and a draft's countdown need not be exact.
 * Methods and classes are published with fences, which TSan does not understand. */
__attribute__((visibility("default"))) const char *__tsan_default_suppressions(void);

const char *__tsan_default_suppressions(void)
{
    return "race_top:engine/jit/\nrace_top:runtime/method.c\nrace_top:runtime/class.c\n";
}
#endif

#define ON_EACH_BACK_END(test)                                                 \
    cmocka_unit_test_setup_teardown(test, with_jit, close_domain),             \
        cmocka_unit_test_setup_teardown(test, with_interpreter, close_domain), \
        cmocka_unit_test_setup_teardown(test, with_image, close_domain)

/* The argument, if any, is a pattern for the names of the tests to run. */
int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(no_step_grows_with_the_heap, with_jit, close_domain),
        cmocka_unit_test_setup_teardown(the_host_can_pay_for_a_cycle, with_jit, close_domain),
        cmocka_unit_test_setup_teardown(young_garbage_costs_a_limited_domain_no_cycle, with_jit,
                                        close_domain),
        cmocka_unit_test_setup_teardown(native_code_keeps_what_it_takes_from_a_handle, with_jit,
                                        close_domain),
        ON_EACH_BACK_END(threads_and_the_host_rewrite_one_graph),
        ON_EACH_BACK_END(fibers_resume_on_other_threads),
        ON_EACH_BACK_END(fibers_that_were_not_declared_are_refused),
        cmocka_unit_test_setup_teardown(the_heap_stays_in_the_hosts_memory, with_jit, close_domain),
    };

    heap_memory = malloc(HEAP_SIZE);
    if (clr_heap_use_memory(heap_memory, HEAP_SIZE, NULL) != CLR_OK) {
        return 1;
    }
#ifdef __SANITIZE_THREAD__
    cmocka_set_skip_filter("fibers_*"); /* TSan loses track of a stack that changes threads. */
#endif
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
