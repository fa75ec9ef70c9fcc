/* Works out the key and the function of each registration, through the wrappers around it. */
#include "icallgen/audit/audit.h"

enum {
    WRAPPER_DEPTH_LIMIT = 8,
    RESOLVE_STEP_LIMIT = 1 << 24, /* Wrappers that call each other can branch without end. */
};

typedef struct {
    audit *run;
    hash_map seen; /* A key and its function, for each registration. */
    size_t steps;
} resolver;

static const source_value unknown = {.kind = SOURCE_UNKNOWN};

static source_value *copy_of(audit *run, const source_value *value, size_t count)
{
    source_value *copy = AUDIT_NEW(run, source_value);

    *copy = *value;
    copy->count = count;
    copy->items = audit_need(ARENA_ARRAY(&run->memory, const source_value *, count));
    return copy;
}

static const source_value *find_parameter(resolver *state, const source_value *value,
                                          uint32_t depth)
{
    const source_value *found = value->kind == SOURCE_PARAMETER ? value : NULL;

    for (size_t i = 0; found == NULL && depth < VALUE_DEPTH_LIMIT && i < value->count &&
                       ++state->steps < RESOLVE_STEP_LIMIT;
         i++) {
        found = find_parameter(state, value->items[i], depth + 1);
    }
    return found;
}

/* Replaces the parameters of the function called owner with the arguments of one call of it. */
static const source_value *substitute(resolver *state, const source_value *value, const char *owner,
                                      const source_call *call, uint32_t depth)
{
    if (depth > VALUE_DEPTH_LIMIT || ++state->steps > RESOLVE_STEP_LIMIT) {
        return &unknown;
    }
    if (value->kind == SOURCE_PARAMETER && strcmp(value->text, owner) == 0) {
        const source_value *given = value->position == TEMPLATE_ARGUMENT ? call->template_argument
                                    : value->position < call->arguments->count
                                        ? call->arguments->items[value->position]
                                        : NULL;

        return given != NULL ? given : &unknown;
    }
    if (value->count == 0) {
        return value;
    }

    source_value *copy = copy_of(state->run, value, value->count);
    for (size_t i = 0; i < value->count; i++) {
        copy->items[i] = substitute(state, value->items[i], owner, call, depth + 1);
    }
    return copy;
}

static const char *text_of(const source_value *value)
{
    return value->kind == SOURCE_TEXT ? value->text : UNKNOWN_TEXT;
}

static const source_value *item_of(const source_value *value, size_t index)
{
    return value->kind != SOURCE_LIST ? value
           : index < value->count     ? value->items[index]
                                      : &unknown;
}

/* Joining a list joins each of its items. */
static const source_value *join(audit *run, const source_value *first, const source_value *second)
{
    if (first->kind == SOURCE_LIST || second->kind == SOURCE_LIST) {
        const source_value *list = first->kind == SOURCE_LIST ? first : second;
        source_value *joined = copy_of(run, list, list->count);

        for (size_t i = 0; i < list->count; i++) {
            joined->items[i] = join(run, item_of(first, i), item_of(second, i));
        }
        return joined;
    }
    if (first->kind == SOURCE_NULL || second->kind == SOURCE_NULL) {
        return first->kind == SOURCE_NULL ? first : second;
    }

    source_value *text = copy_of(run, second->kind == SOURCE_TEXT ? second : first, 0);
    text->kind = SOURCE_TEXT;
    text->text = audit_format(run, "%.4096s%.4096s", text_of(first), text_of(second));
    return text;
}

/* The member of an array of structs is the list of that member of each. */
static const source_value *select_member(audit *run, const source_value *whole, uint32_t position)
{
    if (whole->kind != SOURCE_LIST || whole->count == 0) {
        return whole->kind == SOURCE_LIST || whole->kind == SOURCE_NULL ? whole : &unknown;
    }
    if (whole->items[0]->kind != SOURCE_LIST) {
        return position < whole->count ? whole->items[position]
               : whole->items[whole->count - 1]->kind == SOURCE_NULL
                   ? whole->items[whole->count - 1]
                   : &unknown;
    }

    source_value *column = copy_of(run, whole, whole->count);
    for (size_t i = 0; i < whole->count; i++) {
        column->items[i] = select_member(run, whole->items[i], position);
    }
    return column;
}

/* Returns a text, a function, a null, an unknown value, or a list of such. */
static const source_value *reduce(resolver *state, const source_value *value, uint32_t depth)
{
    audit *run = state->run;

    if (depth > VALUE_DEPTH_LIMIT || ++state->steps > RESOLVE_STEP_LIMIT ||
        value->kind == SOURCE_PARAMETER) {
        return &unknown;
    }
    if (value->kind == SOURCE_GLOBAL) {
        const source_value *content =
            map_find_pointer(&run->calls.globals, span_of_text(value->text));

        return content != NULL ? reduce(state, content, depth + 1) : &unknown;
    }

    source_value *copy = copy_of(run, value, value->count);
    for (size_t i = 0; i < value->count; i++) {
        copy->items[i] = reduce(state, value->items[i], depth + 1);
    }
    return value->kind == SOURCE_JOIN     ? join(run, copy->items[0], copy->items[1])
           : value->kind == SOURCE_MEMBER ? select_member(run, copy->items[0], value->position)
                                          : copy;
}

/* A list of keys is a table, whose rows say where each registration is. */
static void add_registrations(resolver *state, const source_value *key,
                              const source_value *function, source_place place)
{
    audit *run = state->run;

    for (size_t i = 0; key->kind == SOURCE_LIST && i < key->count; i++) {
        add_registrations(state, key->items[i], item_of(function, i),
                          key->items[i]->place.file != NULL ? key->items[i]->place : place);
    }
    if (key->kind == SOURCE_LIST || key->kind == SOURCE_NULL) {
        return;
    }

    const native_function *target = function->kind == SOURCE_FUNCTION ? function->function : NULL;
    const char *identity =
        audit_format(run, "%s\n%s:%u\n%s", text_of(key), place.file != NULL ? place.file : "",
                     place.line, target != NULL ? target->declaration : "");
    if (audit_entry(run, &state->seen, span_of_text(identity))->number++ == 0) {
        registration *added = AUDIT_NEW(run, registration);

        *added = (registration){.key = text_of(key), .function = target, .place = place};
        AUDIT_PUSH(run, &run->registrations, added);
    }
}

/* pair holds a key and a function. */
static void resolve(resolver *state, const source_value *pair, source_place place, uint32_t depth)
{
    audit *run = state->run;
    const source_value *parameter =
        depth < WRAPPER_DEPTH_LIMIT ? find_parameter(state, pair, 0) : NULL;
    bool is_called = false;

    /* Calls within templates are noted by the plain name. */
    for (int by_name = 0; parameter != NULL && by_name < 2; by_name++) {
        for (const source_call *call =
                 map_find_pointer(&run->calls.by_function,
                                  span_of_text(by_name ? parameter->name : parameter->text));
             call != NULL && state->steps < RESOLVE_STEP_LIMIT; call = call->next) {
            resolve(state, substitute(state, pair, parameter->text, call, 0), call->place,
                    depth + 1);
            is_called = true;
        }
    }
    if (is_called || pair->count != 2) {
        return;
    }

    /* A wrapper that nothing calls registers nothing, unless only its prefix is a parameter. A
     * lambda that nothing calls has been handed on, as to a std::function. */
    const source_value *function = reduce(state, pair->items[1], 0);
    const source_value *key = reduce(state, pair->items[0], 0);
    if (parameter == NULL || strcmp(parameter->name, "operator()") == 0 ||
        function->kind != SOURCE_UNKNOWN || find_parameter(state, pair->items[0], 0) == NULL) {
        add_registrations(state, key, function, place);
    } else if (depth == 0) {
        AUDIT_PUSH(run, &run->unchecked,
                   (unchecked_item){place, parameter->name,
                                    "it registers what it is given, but no source calls it"});
    }
}

clr_status resolve_registrations(audit *run)
{
    resolver state = {.run = run};

    for (size_t i = 0; i < run->calls.registering.count; i++) {
        const source_call *call = run->calls.registering.items[i];
        const bool is_whole = call->arguments->count >= 2; /* It may be a pack, or not be seen. */
        source_value *pair = copy_of(run, call->arguments, 2);

        pair->items[0] = is_whole ? call->arguments->items[0] : &unknown;
        pair->items[1] = is_whole ? call->arguments->items[1] : &unknown;
        resolve(&state, pair, call->place, 0);
    }
    if (state.steps >= RESOLVE_STEP_LIMIT) {
        return clr_fail(&run->error, CLR_OVER_LIMIT,
                        "following the wrappers of mono_add_internal_call takes more than %d steps",
                        RESOLVE_STEP_LIMIT);
    }
    return CLR_OK;
}
