/* Compares an assembly that Mono has loaded with the facts that a host was built with. icallgen
 * copies this from its guard on, after mono_facts.h. */
#ifndef CLR_MONO_COMPARE_1
#define CLR_MONO_COMPARE_1

#include <stdlib.h>

enum {
    CLR_MONO_MESSAGE_SIZE = 1024
};

/* The methods of an assembly that a comparison looks at. */
typedef enum {
    CLR_MONO_NO_METHODS,
    CLR_MONO_INTERNAL_CALLS, /* One that the facts lack is a difference. */
    CLR_MONO_ALL_METHODS
} clr_mono_methods;

typedef struct {
    const char *subject;
    const char *value;
    int32_t slot; /* Of a typed call; otherwise -1. */
} clr_mono_fact;

typedef struct {
    const char *name;
    const clr_mono_fact *facts; /* Sorted by subject. */
    uint32_t count;
    clr_mono_methods methods;
} clr_mono_assembly;

typedef struct {
    const clr_mono_assembly *built;
    uint32_t *found;    /* For each fact: 0 until it is seen, and then its method's row, or 1. */
    uint32_t method;    /* The row of the method that is being visited, or 0. */
    const char *wanted; /* The subject whose new value to note; NULL for any. */
    char subject[CLR_MONO_MESSAGE_SIZE / 4]; /* Of the first fact that the host lacks. */
    char value[CLR_MONO_MESSAGE_SIZE / 4];
} clr_mono_comparison;

/* Returns the first fact about subject, or the count of facts. */
static uint32_t clr_mono_first_fact(const clr_mono_assembly *built, const char *subject)
{
    uint32_t low = 0;
    uint32_t high = built->count;

    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const int is_before = strcmp(built->facts[middle].subject, subject) < 0;

        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return low < built->count && strcmp(built->facts[low].subject, subject) == 0 ? low
                                                                                 : built->count;
}

static void clr_mono_tick(void *context, const char *subject, const char *value, int is_optional)
{
    clr_mono_comparison *state = (clr_mono_comparison *)context;
    const clr_mono_assembly *built = state->built;
    int is_known = 0;

    for (uint32_t i = clr_mono_first_fact(built, subject);
         i < built->count && strcmp(built->facts[i].subject, subject) == 0; i++) {
        if (strcmp(built->facts[i].value, value) == 0) {
            state->found[i] = state->method != 0 ? state->method : 1;
            is_known = 1;
        }
    }
    is_optional = is_optional || (state->method != 0 && built->methods == CLR_MONO_ALL_METHODS);
    if (!is_known && state->value[0] == '\0' &&
        (state->wanted != NULL ? strcmp(state->wanted, subject) == 0 : !is_optional)) {
        snprintf(state->subject, sizeof state->subject, "%.250s", subject);
        snprintf(state->value, sizeof state->value, "%.250s", value);
    }
}

/* Compilers flag the methods of COM imports too, but those need no code. */
static int clr_mono_is_internal_call(MonoImage *image, uint32_t type, uint32_t method)
{
    return (clr_mono_cell(image, CLR_MONO_METHOD_DEF, method, 1) & 0x1000) != 0 &&
           (clr_mono_cell(image, CLR_MONO_METHOD_DEF, method, 2) & 0x400) == 0 &&
           (clr_mono_cell(image, CLR_MONO_TYPE_DEF, type, 0) & 0x1000) == 0;
}

static void clr_mono_walk(MonoImage *image, clr_mono_comparison *state)
{
    const clr_mono_assembly *built = state->built;
    clr_mono_text name;

    for (uint32_t type = 1; type <= clr_mono_rows(image, CLR_MONO_TYPE_DEF); type++) {
        const uint32_t end = built->methods == CLR_MONO_NO_METHODS
                                 ? 0
                                 : clr_mono_list_end(image, type, CLR_MONO_METHOD_DEF);

        name.size = 0;
        state->method = 0;
        clr_mono_put_name(image, CLR_MONO_TYPE_DEF, type, CLR_MONO_DEPTH_LIMIT, &name);
        if (clr_mono_first_fact(built, name.bytes) < built->count) {
            clr_mono_describe_type(image, type, clr_mono_tick, state);
        }
        for (state->method = clr_mono_cell(image, CLR_MONO_TYPE_DEF, type, 5); state->method < end;
             state->method++) {
            if (built->methods == CLR_MONO_ALL_METHODS ||
                clr_mono_is_internal_call(image, type, state->method)) {
                clr_mono_describe_method(image, type, state->method, clr_mono_tick, state);
            }
        }
    }
}

/* Leaves message empty if image is as it was, and then fills in rows, if given, for typed calls. */
static void clr_mono_compare(MonoImage *image, const clr_mono_assembly *built, uint32_t *rows,
                             char message[CLR_MONO_MESSAGE_SIZE])
{
    static const char fix[] =
        "\n  fix: run icallgen on this assembly again and rebuild the program";
    clr_mono_comparison state = {
        built, (uint32_t *)calloc(built->count + 1, sizeof(uint32_t)), 0, NULL, "", ""};
    uint32_t lost = 0;

    if (state.found == NULL) {
        snprintf(message, CLR_MONO_MESSAGE_SIZE, "%.100s: out of memory", built->name);
        return;
    }
    clr_mono_walk(image, &state);
    for (; lost < built->count && state.found[lost] != 0; lost++) {
        if (rows != NULL && built->facts[lost].slot >= 0) {
            rows[built->facts[lost].slot] = state.found[lost];
        }
    }
    message[0] = '\0';
    if (lost < built->count) {
        state.wanted = built->facts[lost].subject;
        state.value[0] = '\0';
        clr_mono_walk(image, &state);
        snprintf(message, CLR_MONO_MESSAGE_SIZE,
                 "%.100s: %.250s was %.250s when this program was built, and is now %s%s",
                 built->name, state.wanted, built->facts[lost].value,
                 state.value[0] != '\0' ? state.value : "gone", fix);
    } else if (state.value[0] != '\0') {
        snprintf(message, CLR_MONO_MESSAGE_SIZE,
                 "%.100s: %s (%s) is new since this program was built%s", built->name,
                 state.subject, state.value, fix);
    }
    free(state.found);
}

#endif
