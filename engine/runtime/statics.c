#include "runtime/statics.h"

#include "runtime/allocation.h"
#include "runtime/domain.h"
#include "runtime/domain_scopes.h"
#include "runtime/ending.h"
#include "runtime/exception.h"
#include "runtime/method.h"
#include "runtime/roots.h"
#include "types/describe.h"
#include "types/layout.h"
#include "types/member.h"

enum {
    THREAD_STATIC_ALIGNMENT = 8,
    STATIC_CHUNK_SIZE = 512,

    /* An initialiser that overflowed the stack would fail for good, through no fault of its own.
     * So none starts with less than this. */
    INITIALISER_STACK = 16 * 1024,
};

bool field_is_thread_static(const cli_field *field)
{
    return (field->flags & FIELD_ATTR_HAS_RVA) == 0 &&
           md_find_attribute(field->parent->module->md, field->token, "System",
                             "ThreadStaticAttribute") != 0;
}

static clr_status measure_field(cli_field *field, type_layout *out, clr_error *error)
{
    TRY(field_load_type(field, error));
    return type_value_layout(field->type, out, error);
}

static clr_status add_storage(cli_field *field, static_storage storage, clr_error *error)
{
    field->runtime = arena_copy(&field->parent->system->memory, &storage, sizeof storage);
    return allocated(field->runtime != NULL, error);
}

/* A type's thread statics share one block on each thread, so they are placed together. */
static clr_status place_thread_statics(cli_type *type, clr_error *error)
{
    type_state *state = NULL;
    uint64_t size = 0;

    TRY(type_state_of(type, &state, error));
    for (uint32_t i = 0; i < type_field_count(type); i++) {
        cli_field *field = NULL;
        type_layout layout = {0};

        TRY(type_field_at(type, i, &field, error));
        if (field_is_static(field) && field_is_thread_static(field)) {
            TRY(measure_field(field, &layout, error));
            TRY(add_storage(field, (static_storage){.thread_offset = (uint32_t)size}, error));
            size += align_up(layout.size, THREAD_STATIC_ALIGNMENT);
        }
        if (size > TYPE_SIZE_LIMIT) {
            return clr_fail(error, CLR_OVER_LIMIT, "the thread statics of %s are too large",
                            type_description(type));
        }
    }
    state->thread_block = ++domain_of(type)->thread_block_count;
    state->thread_block_size = (uint32_t)size;
    state->has_static_layout = true;
    return CLR_OK;
}

/* Small statics lie side by side, so that those used together share cache lines. */
static clr_status take_plain_room(clr_domain *domain, type_layout layout, void **out,
                                  clr_error *error)
{
    size_t padding = (size_t)(0 - (uintptr_t)domain->free_statics) % layout.alignment;

    if (layout.size + padding > domain->free_static_size) {
        padding = 0;
        domain->free_static_size = MAX_OF(layout.size, (uint32_t)STATIC_CHUNK_SIZE);
        domain->free_statics = arena_alloc(&domain->types.memory, domain->free_static_size);
        if (domain->free_statics == NULL) {
            domain->free_static_size = 0;
            return clr_no_memory(error);
        }
    }
    *out = domain->free_statics + padding;
    domain->free_statics += padding + layout.size;
    domain->free_static_size -= padding + layout.size;
    return CLR_OK;
}

static clr_status place_static(cli_field *field, clr_error *error)
{
    type_layout layout = {0};
    uint8_t *data = NULL;
    void *address = NULL;

    if ((field->flags & FIELD_ATTR_LITERAL) != 0) {
        field->parent->system->missing = MISSING_FIELD;
        return clr_fail(error, CLR_UNRESOLVED, "%s::%s is a constant, and has no storage",
                        type_description(field->parent), field->name);
    }
    TRY(measure_field(field, &layout, error));
    if ((field->flags & FIELD_ATTR_HAS_RVA) != 0) {
        TRY(domain_of(field->parent)->driver->field_data(field, &data, error));
        address = data;
        domain_of(field->parent)->reserved_size +=
            layout.size; /* A section may outgrow its file. */
    } else if (layout.has_references) {
        TRY(domain_allocate_roots(domain_of(field->parent), layout.size, &address, error));
    } else {
        TRY(take_plain_room(domain_of(field->parent), layout, &address, error));
    }
    return add_storage(field, (static_storage){.address = address}, error);
}

clr_status static_storage_of(cli_field *field, const static_storage **out, clr_error *error)
{
    const static_storage *known = field->runtime;
    const type_state *state = field->parent->runtime;

    assert(domain_is_locked());
    if (known == NULL || (known->address == NULL && !state->has_static_layout)) {
        TRY(field_is_thread_static(field) ? place_thread_statics(field->parent, error)
                                          : place_static(field, error));
    }
    *out = field->runtime;
    return CLR_OK;
}

static bool make_room_for_block(clr_thread *thread, uint32_t index)
{
    if (thread->statics == NULL) {
        /* It outlives the domain, so it is not the domain's. */
        thread_statics *added = heap_allocate_raw(&thread->mutator, NULL, sizeof *added, true);

        if (added == NULL) {
            throw_fault(thread, FAULT_OUT_OF_MEMORY);
            return false;
        }
        store_reference(thread, &added->owner, thread->domain->token);
        store_reference(thread, &added->next, thread->carrier->all_statics);
        thread->statics = thread->carrier->all_statics = added;
    }

    thread_statics *statics = thread->statics;
    if (index >= statics->block_count) {
        const uint32_t count = index * 2 + 2;
        uint8_t **blocks = thread_allocate_raw(thread, count * sizeof *blocks, true);

        if (blocks == NULL) {
            return false;
        }
        for (uint32_t i = 0; i < statics->block_count; i++) {
            store_reference(thread, &blocks[i], statics->blocks[i]);
        }
        store_reference(thread, &statics->blocks, blocks);
        statics->block_count = count;
    }
    return true;
}

uint8_t *thread_static_block(clr_thread *thread, type_state *state)
{
    clr_error error;

    /* A native image's code can get here before anything has asked where the fields are. */
    if (!state->has_static_layout) {
        domain_lock(thread->domain);
        if (!unlock_or_throw(thread,
                             state->has_static_layout ? CLR_OK
                                                      : place_thread_statics(state->type, &error),
                             &error)) {
            return NULL;
        }
    }
    if (!make_room_for_block(thread, state->thread_block)) {
        return NULL;
    }

    uint8_t **block = &thread->statics->blocks[state->thread_block];
    if (*block == NULL) {
        store_reference(thread, block, thread_allocate_raw(thread, state->thread_block_size, true));
    }
    return *block;
}

void *static_field_address(clr_thread *thread, cli_field *field)
{
    const static_storage *storage = NULL;
    clr_error error;

    domain_lock(thread->domain);
    if (!unlock_or_throw(thread, static_storage_of(field, &storage, &error), &error) ||
        !module_initialise(thread, field->parent->module) ||
        !type_initialise(thread, field->parent)) {
        return NULL;
    }
    if (storage->address != NULL) {
        return storage->address;
    }

    uint8_t *block = thread_static_block(thread, field->parent->runtime);
    return block != NULL ? block + storage->thread_offset : NULL;
}

/* Says whether waiting for the type would be waiting for this thread itself. Needs the lock. */
static bool would_deadlock(const clr_thread *thread, const type_state *state)
{
    while (state != NULL && state->initialisation == INITIALISATION_RUNNING &&
           state->initialising_thread != thread) {
        state = state->initialising_thread->awaited_type;
    }
    return state != NULL && state->initialisation == INITIALISATION_RUNNING;
}

/* Waits for any other thread, and says whether this one is to run the initialiser. */
static bool claim(clr_thread *thread, type_state *state)
{
    clr_domain *domain = thread->domain;

    domain_lock(domain);
    while (state->initialisation == INITIALISATION_RUNNING && !would_deadlock(thread, state) &&
           !thread_is_interrupted(thread)) {
        thread->awaited_type = state;
        thread_wait(thread, &domain->initialised, &domain->lock, PLATFORM_NO_DEADLINE);
        thread->awaited_type = NULL;
    }

    const bool is_claimed = state->initialisation == INITIALISATION_PENDING;
    if (is_claimed) {
        state->initialisation = INITIALISATION_RUNNING;
        state->initialising_thread = thread;
        state->next_running = domain->running_initialisers;
        domain->running_initialisers = state;
    }
    domain_unlock(domain);
    return is_claimed;
}

/* Returns a TypeInitializationException around cause, or cause if one cannot be made. */
static clr_object *wrap_failure(clr_thread *thread, const cli_type *type, clr_object *cause)
{
    handler_record *outer = exception_barrier_enter(thread);
    runtime_method *constructor =
        method_in_core(thread, "System", "TypeInitializationException", ".ctor", 2);
    runtime_class *class =
        constructor != NULL ? class_of(thread, constructor->method->parent) : NULL;
    clr_object *wrapper = class != NULL ? object_new(thread, class) : NULL;

    if (wrapper != NULL) {
        domain_lock(thread->domain);

        const char *name = type_description(type);
        domain_unlock(thread->domain);

        clr_string *text = string_from_text(thread, name);
        if (text != NULL) {
            method_call(thread, constructor, wrapper, text, cause);
        }
    }
    return exception_barrier_leave(thread, outer) == NULL ? wrapper : cause;
}

/* corlib's initialisers only fill in their own statics, so one that was cut short can run again. A
 * program's may do anything, and runs once (II.10.5.3.1). */
static bool may_run_again(const clr_thread *thread, const cli_type *type, const clr_object *failure)
{
    const cli_type *cause = failure->class->type;

    return type->module == type->system->core &&
           (thread_is_interrupted(thread) || exception_is_ending(thread, failure) ||
            type_is_core(cause, "System", "StackOverflowException") ||
            type_is_core(cause, "System", "OutOfMemoryException"));
}

static void finish_initialiser(clr_thread *thread, type_state *state, initialisation_state outcome,
                               clr_object *failure)
{
    clr_domain *domain = thread->domain;
    void *root = &domain->out_of_memory;

    domain_lock(domain);
    if (failure != NULL) {
        domain_keep(thread, failure, &root, NULL);
    }
    state->failure = root;
    state->initialisation = (uint8_t)outcome;

    type_state **link = &domain->running_initialisers;
    while (*link != state) {
        link = &(*link)->next_running;
    }
    *link = state->next_running;
    platform_condition_broadcast(&domain->initialised);
    domain_unlock(domain);
}

/* Leaves an exception pending only if that is not the type's lasting failure. */
static void run_initialiser(clr_thread *thread, type_state *state)
{
    handler_record *outer = exception_barrier_enter(thread);
    runtime_method *body = method_for(thread, state->initialiser, ROLE_BODY);

    if (body != NULL) {
        method_call(thread, body, NULL, NULL, NULL);
    }

    clr_object *failure = exception_barrier_leave(thread, outer);
    if (failure == NULL) {
        finish_initialiser(thread, state, INITIALISATION_DONE, NULL);
    } else if (may_run_again(thread, state->type, failure)) {
        finish_initialiser(thread, state, INITIALISATION_PENDING, NULL);
        exception_rethrow(thread, failure);
    } else {
        finish_initialiser(thread, state, INITIALISATION_FAILED,
                           wrap_failure(thread, state->type, failure));
        if (exception_is_ending(thread, failure)) {
            exception_rethrow(thread, failure);
        }
    }
}

void initialisers_forget_threads(clr_domain *domain, const clr_thread *survivor)
{
    for (type_state **link = &domain->running_initialisers; *link != NULL;) {
        if ((*link)->initialising_thread == survivor) {
            link = &(*link)->next_running;
        } else {
            (*link)->initialisation = INITIALISATION_PENDING;
            *link = (*link)->next_running;
        }
    }
}

bool type_state_initialise(clr_thread *thread, type_state *state)
{
    if (state->initialisation == INITIALISATION_DONE) {
        return true;
    }
    if (thread_is_interrupted(thread) || (state->initialisation == INITIALISATION_PENDING &&
                                          !thread_has_stack(thread, INITIALISER_STACK))) {
        thread_poll(thread);
        return false;
    }
    if (claim(thread, state)) {
        run_initialiser(thread, state);
    } else if (thread_is_interrupted(thread)) {
        thread_poll(thread);
    }
    if (thread->exception == NULL && state->initialisation == INITIALISATION_FAILED) {
        exception_throw(thread, *state->failure);
    }
    return thread->exception == NULL;
}

bool module_initialise(clr_thread *thread, cli_module *module)
{
    domain_lock(thread->domain);

    cli_type *global = module_initialised_type(module);
    domain_unlock(thread->domain);
    return global == NULL || type_initialise(thread, global);
}

bool type_initialise(clr_thread *thread, cli_type *type)
{
    type_state *state = NULL;
    clr_error error;

    if (type_is_initialised(type)) {
        return true;
    }
    domain_lock(thread->domain);
    return unlock_or_throw(thread, type_state_of(type, &state, &error), &error) &&
           type_state_initialise(thread, state);
}

cli_method *type_initialiser(cli_type *type)
{
    const type_state *state = type->runtime;
    cli_method *method = NULL;

    if (state != NULL) {
        return state->initialiser;
    }
    if (token_table(type->token) != TABLE_TYPE_DEF || type->is_open) {
        return NULL;
    }

    const uint32_t index = type_next_method_named(type, ".cctor", 0);
    return index < type_method_count(type) &&
                   type_method_at(type, index, &method, NULL) == CLR_OK && method_is_static(method)
               ? method
               : NULL;
}

/* Looking for an initialiser reads the name of every method, so the state remembers the answer. */
static bool has_initialiser(cli_type *type)
{
    type_state *state = NULL;

    return type_state_of(type, &state, NULL) == CLR_OK && state->initialiser != NULL;
}

cli_type *module_initialised_type(cli_module *module)
{
    cli_type *global = NULL;

    return module != NULL && type_define(module, GLOBAL_TYPE_TOKEN, &global, NULL) == CLR_OK &&
                   has_initialiser(global)
               ? global
               : NULL;
}

bool method_triggers_initialiser(cli_method *method)
{
    cli_type *type = method->parent;

    if ((type->flags & TYPE_ATTR_BEFORE_FIELD_INIT) != 0 || !has_initialiser(type) ||
        method == type_initialiser(type)) {
        return false;
    }
    return method_is_static(method) || type->is_value || type_is_interface(type) ||
           strcmp(method->name, ".ctor") == 0;
}
