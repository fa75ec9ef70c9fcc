/* Finds and invokes the methods of typed calls. icallgen copies this from its guard on, after
 * mono_compare.h. */
#ifndef CLR_MONO_CALLS_1
#define CLR_MONO_CALLS_1

/* Has Mono load the assemblies of the structs that the method takes or returns. */
static int clr_mono_load_types(MonoMethod *method)
{
    MonoMethodSignature *signature = method != NULL ? mono_method_signature(method) : NULL;
    void *position = NULL;

    for (MonoType *type = signature != NULL ? mono_signature_get_return_type(signature) : NULL;
         type != NULL; type = mono_signature_get_params(signature, &position)) {
        mono_class_instance_size(mono_class_from_mono_type(type));
    }
    return signature != NULL;
}

/* rows has room for a number for each of the count methods. */
static void clr_mono_bind(MonoImage *image, const clr_mono_assembly *assemblies,
                          size_t assembly_count, uint32_t *rows, MonoMethod **methods, size_t count,
                          char message[CLR_MONO_MESSAGE_SIZE])
{
    clr_mono_compare(image, &assemblies[0], rows, message);
    for (uint32_t i = 0; message[0] == '\0' && i < assemblies[0].count; i++) {
        const clr_mono_fact *fact = &assemblies[0].facts[i];

        if (fact->slot >= 0) {
            methods[fact->slot] = mono_get_method(image, 0x06000000 | rows[fact->slot], NULL);
            if (!clr_mono_load_types(methods[fact->slot])) {
                snprintf(message, CLR_MONO_MESSAGE_SIZE,
                         "%.100s: Mono cannot load the types of %.250s", assemblies[0].name,
                         fact->subject);
            }
        }
    }
    for (size_t i = 1; message[0] == '\0' && i < assembly_count; i++) {
        MonoImage *other = mono_image_loaded(assemblies[i].name);

        if (other != NULL) {
            clr_mono_compare(other, &assemblies[i], NULL, message);
        }
    }
    for (size_t i = 0; message[0] != '\0' && i < count; i++) {
        methods[i] = NULL;
    }
}

typedef enum {
    CLR_MONO_STATIC,
    CLR_MONO_INSTANCE,
    CLR_MONO_VIRTUAL
} clr_mono_dispatch;

/* Returns a reference as it is, and a value in a box; NULL after an exception. */
static MonoObject *clr_mono_invoke(MonoMethod *method, clr_mono_dispatch dispatch, void *self,
                                   void **arguments, MonoObject **exception)
{
    MonoObject *thrown = NULL;
    MonoObject *result = NULL;

    if (method == NULL) {
        thrown = (MonoObject *)mono_get_exception_invalid_operation(
            "The typed calls are not bound to an assembly.");
    } else if (dispatch != CLR_MONO_STATIC && self == NULL) {
        thrown = (MonoObject *)mono_get_exception_null_reference();
    } else {
        if (dispatch == CLR_MONO_VIRTUAL) {
            method = mono_object_get_virtual_method((MonoObject *)self, method);
            self = mono_class_is_valuetype(mono_method_get_class(method))
                       ? mono_object_unbox((MonoObject *)self)
                       : self;
        }
        result = mono_runtime_invoke(method, self, arguments, &thrown);
    }
    if (exception != NULL) {
        *exception = thrown;
    } else if (thrown != NULL) {
        mono_print_unhandled_exception(thrown);
    }
    return thrown == NULL ? result : NULL;
}

#endif
