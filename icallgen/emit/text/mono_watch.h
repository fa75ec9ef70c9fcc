/* Checks each assembly that Mono loads, and makes a host's internal calls throw for as long as one
 * has drifted. icallgen copies this from its guard on, after mono_compare.h. */
#ifndef CLR_MONO_WATCH_1
#define CLR_MONO_WATCH_1

/* Hosts often drop a script's exception, so a refusal is also reported when it is made. */
#ifndef CLR_ICALL_REPORT
#define CLR_ICALL_REPORT(message) fprintf(stderr, "%s\n", message)
#endif

typedef struct {
    const clr_mono_assembly *assemblies;     /* The first declares the calls. */
    char (*refusals)[CLR_MONO_MESSAGE_SIZE]; /* For the latest version of each that was loaded. */
    uint32_t count;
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

static void clr_mono_on_load(MonoAssembly *assembly, void *context)
{
    const clr_mono_watch *watch = (const clr_mono_watch *)context;
    MonoImage *image = mono_assembly_get_image(assembly);
    const char *name = image != NULL ? mono_image_get_name(image) : NULL;

    for (uint32_t i = 0; name != NULL && i < watch->count; i++) {
        const int was_refused = watch->refusals[i][0] != '\0';

        if (strcmp(name, watch->assemblies[i].name) != 0) {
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
