/* Checks each assembly that Mono loads, and makes a host's internal calls throw for as long as one
 * has drifted. icallgen copies this from its guard on, after mono_compare.h. */
#ifndef CLR_MONO_WATCH_1
#define CLR_MONO_WATCH_1

enum {
    CLR_MONO_ASSEMBLY_REF = 0x23
};

/* Hosts often drop a script's exception, so a refusal is also reported when it is made. */
#ifndef CLR_ICALL_REPORT
#define CLR_ICALL_REPORT(message) fprintf(stderr, "%s\n", message)
#endif

typedef struct {
    const clr_mono_assembly *assemblies;     /* The first declares the calls. */
    char (*refusals)[CLR_MONO_MESSAGE_SIZE]; /* For the latest version of each that was loaded. */
    uint32_t count;
    uint32_t call_count;
    void (*add_calls)(void (*instead)(void));
    void (*refuse)(void);
    int is_watching;
} clr_mono_watch;

static const char *clr_mono_refusal(const clr_mono_watch *watch)
{
    for (uint32_t i = 0; i < watch->count; i++) {
        if (watch->refusals[i][0] != '\0') {
            return watch->refusals[i];
        }
    }
    return NULL;
}

/* A key with no parameters catches the calls that are new or retyped, for which Mono itself would
 * throw an exception that names nothing. */
static void clr_mono_refuse_unknown_calls(MonoImage *image, const clr_mono_watch *watch)
{
    clr_mono_text key;

    for (uint32_t type = 1; type <= clr_mono_rows(image, CLR_MONO_TYPE_DEF); type++) {
        const uint32_t end = clr_mono_list_end(image, type, CLR_MONO_METHOD_DEF);

        for (uint32_t row = clr_mono_cell(image, CLR_MONO_TYPE_DEF, type, 5); row < end; row++) {
            if (clr_mono_is_internal_call(image, type, row)) {
                clr_mono_name_member(image, type, clr_mono_cell(image, CLR_MONO_METHOD_DEF, row, 3),
                                     1, &key);
                mono_add_internal_call(key.bytes, (const void *)(uintptr_t)watch->refuse);
            }
        }
    }
}

typedef struct {
    const clr_mono_assembly *built;
    uint32_t count;
} clr_mono_tally;

static void clr_mono_count_known(void *context, const char *subject, const char *value,
                                 int is_optional)
{
    clr_mono_tally *known = (clr_mono_tally *)context;
    const clr_mono_assembly *built = known->built;

    (void)is_optional;
    for (uint32_t i = clr_mono_first_fact(built, subject);
         i < built->count && strcmp(built->facts[i].subject, subject) == 0; i++) {
        known->count += strcmp(built->facts[i].value, value) == 0;
    }
}

/* Mono's keys have no assembly name, so a copy under another name, such as a host makes to reload
 * its scripts, reaches the same functions. It is told by having exactly the host's calls. */
static int clr_mono_is_renamed(MonoImage *image, const clr_mono_watch *watch)
{
    clr_mono_tally known = {&watch->assemblies[0], 0};
    uint32_t count = 0;

    for (uint32_t row = 1; row <= clr_mono_rows(image, CLR_MONO_ASSEMBLY_REF); row++) {
        if (strcmp(clr_mono_string(image, clr_mono_cell(image, CLR_MONO_ASSEMBLY_REF, row, 6)),
                   known.built->name) == 0) {
            return 0; /* It uses the original, and so that one's structs. */
        }
    }
    for (uint32_t type = 1; type <= clr_mono_rows(image, CLR_MONO_TYPE_DEF); type++) {
        const uint32_t end = clr_mono_list_end(image, type, CLR_MONO_METHOD_DEF);

        for (uint32_t row = clr_mono_cell(image, CLR_MONO_TYPE_DEF, type, 5); row < end; row++) {
            if (clr_mono_is_internal_call(image, type, row)) {
                clr_mono_describe_method(image, type, row, clr_mono_count_known, &known);
                if (known.count != ++count) {
                    return 0;
                }
            }
        }
    }
    return count != 0 && count == watch->call_count;
}

static void clr_mono_on_load(MonoAssembly *assembly, void *context)
{
    const clr_mono_watch *watch = (const clr_mono_watch *)context;
    MonoImage *image = mono_assembly_get_image(assembly);
    const char *name = image != NULL ? mono_image_get_name(image) : NULL;

    for (uint32_t i = 0; name != NULL && i < watch->count; i++) {
        const int was_refused = watch->refusals[i][0] != '\0';

        if (strcmp(name, watch->assemblies[i].name) != 0 &&
            (i != 0 || !clr_mono_is_renamed(image, watch))) {
            continue;
        }
        clr_mono_compare(image, &watch->assemblies[i], NULL, watch->refusals[i]);
        if (watch->refusals[i][0] != '\0') {
            CLR_ICALL_REPORT(watch->refusals[i]);
            watch->add_calls(watch->refuse);
            if (i == 0) {
                clr_mono_refuse_unknown_calls(image, watch);
            }
        } else if (was_refused && clr_mono_refusal(watch) == NULL) {
            watch->add_calls(NULL);
        }
    }
}

static void clr_mono_on_loaded(void *assembly, void *context)
{
    clr_mono_on_load((MonoAssembly *)assembly, context);
}

static void clr_mono_register(clr_mono_watch *watch)
{
    watch->add_calls(clr_mono_refusal(watch) != NULL ? watch->refuse : NULL);
    if (!watch->is_watching) {
        watch->is_watching = 1;
        mono_install_assembly_load_hook(clr_mono_on_load, watch);
        mono_assembly_foreach(clr_mono_on_loaded, watch);
    }
}

#endif
