/* The parts of Mono's API that generated code uses to check an assembly and to call into it, and
 * Mono's metadata in the form that mono_facts.h reads. icallgen copies this from its guard on. */
#ifndef CLR_MONO_IMPORTS_1
#define CLR_MONO_IMPORTS_1

#ifdef MONO_API
#include <mono/metadata/assembly.h>
#include <mono/metadata/class.h>
#include <mono/metadata/image.h>
#include <mono/metadata/metadata.h>
#else
#ifdef __cplusplus
extern "C" {
#endif
typedef struct _MonoAssembly MonoAssembly;
typedef struct _MonoClass MonoClass;
typedef struct _MonoImage MonoImage;
typedef struct _MonoMethod MonoMethod;
typedef struct _MonoMethodSignature MonoMethodSignature;
typedef struct _MonoTableInfo MonoTableInfo;
typedef struct _MonoType MonoType;
void mono_assembly_foreach(void (*visit)(void *assembly, void *context), void *context);
MonoImage *mono_assembly_get_image(MonoAssembly *assembly);
MonoClass *mono_class_from_mono_type(MonoType *type);
int32_t mono_class_instance_size(MonoClass *type);
void mono_gc_wbarrier_generic_store(void *slot, MonoObject *value);
MonoException *mono_get_exception_invalid_operation(const char *message);
MonoException *mono_get_exception_null_reference(void);
MonoMethod *mono_get_method(MonoImage *image, uint32_t token, MonoClass *type);
const char *mono_image_get_name(MonoImage *image);
const MonoTableInfo *mono_image_get_table_info(MonoImage *image, int table);
int mono_image_get_table_rows(MonoImage *image, int table);
MonoImage *mono_image_loaded(const char *name);
void mono_install_assembly_load_hook(void (*hook)(MonoAssembly *assembly, void *context),
                                     void *context);
const char *mono_metadata_blob_heap(MonoImage *image, uint32_t index);
uint32_t mono_metadata_decode_blob_size(const char *blob, const char **content);
uint32_t mono_metadata_decode_row_col(const MonoTableInfo *table, int index, unsigned int column);
const char *mono_metadata_string_heap(MonoImage *image, uint32_t index);
MonoMethodSignature *mono_method_signature(MonoMethod *method);
MonoClass *mono_method_get_class(MonoMethod *method);
int32_t mono_class_is_valuetype(MonoClass *type);
MonoMethod *mono_object_get_virtual_method(MonoObject *object, MonoMethod *method);
void *mono_object_unbox(MonoObject *object);
void mono_print_unhandled_exception(MonoObject *exception);
MonoObject *mono_runtime_invoke(MonoMethod *method, void *self, void **arguments,
                                MonoObject **exception);
MonoType *mono_signature_get_params(MonoMethodSignature *signature, void **position);
MonoType *mono_signature_get_return_type(MonoMethodSignature *signature);
#ifdef __cplusplus
}
#endif
#endif

typedef MonoImage clr_mono_image;

static uint32_t clr_mono_rows(MonoImage *image, int table)
{
    return (uint32_t)mono_image_get_table_rows(image, table);
}

/* A row that does not exist reads as 0. */
static uint32_t clr_mono_cell(MonoImage *image, int table, uint32_t row, uint32_t column)
{
    if (row == 0 || row > clr_mono_rows(image, table)) {
        return 0;
    }
    return mono_metadata_decode_row_col(mono_image_get_table_info(image, table), (int)row - 1,
                                        column);
}

static const char *clr_mono_string(MonoImage *image, uint32_t index)
{
    return mono_metadata_string_heap(image, index);
}

static const uint8_t *clr_mono_blob(MonoImage *image, uint32_t index, uint32_t *size)
{
    const char *content = "";

    *size = index == 0
                ? 0
                : mono_metadata_decode_blob_size(mono_metadata_blob_heap(image, index), &content);
    return (const uint8_t *)content;
}

#endif
