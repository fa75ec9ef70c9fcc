/* System.Reflection.NativeDecoder: hands corlib what lib/metadata makes of a type's name or an
 * attribute's blob. Each tree is flattened into an array of the caller's, parents first. The result
 * is how many items there are, so a caller whose array was too short can ask again. */
#include "corlib_icalls.h"
#include "icalls/handles.h"
#include "metadata/reflection_name.h"
#include "types/reflection_names.h"

enum {
    MALFORMED = -1,
};

typedef struct {
    System_Reflection_NamePart *parts;
    int32_t capacity;
    int32_t count;
    uint8_t *words; /* Where the next word goes. The words are never longer than the name. */
} name_output;

static void put_part(name_output *output, System_Reflection_NamePartKind kind, size_t number,
                     const char *word)
{
    const size_t size = strlen(word);

    if (output->count < output->capacity) {
        output->parts[output->count] =
            (System_Reflection_NamePart){.Kind = kind,
                                         .Number = (int32_t)number,
                                         .Word = memcpy(output->words, word, size),
                                         .WordSize = (int32_t)size};
        output->words += size;
    }
    output->count++;
}

static void put_name(name_output *output, const reflection_name *name)
{
    if (name->assembly != NULL) {
        put_part(output, System_Reflection_NamePartKind_Assembly, 0, name->assembly);
    }
    for (size_t i = 0; i < name->path.count; i++) {
        put_part(output, System_Reflection_NamePartKind_Name, 0, name->path.items[i]);
    }
    put_part(output, System_Reflection_NamePartKind_Arguments, name->arguments.count, "");
    for (size_t i = 0; i < name->arguments.count; i++) {
        put_name(output, &name->arguments.items[i]);
    }
    for (size_t i = 0; i < name->suffixes.count; i++) {
        const name_suffix suffix = name->suffixes.items[i];

        put_part(output,
                 suffix.element == ELEMENT_PTR       ? System_Reflection_NamePartKind_Pointer
                 : suffix.element == ELEMENT_BYREF   ? System_Reflection_NamePartKind_ByRef
                 : suffix.element == ELEMENT_SZARRAY ? System_Reflection_NamePartKind_Vector
                                                     : System_Reflection_NamePartKind_Array,
                 suffix.rank, "");
    }
    put_part(output, System_Reflection_NamePartKind_End, 0, "");
}

int32_t
internalCall_System_Reflection_NativeDecoder_TypeName_taking_Byte_ptr_and_Int32_and_Byte_ptr_and_System_Reflection_NamePart_ptr_and_Int32(
    clr_thread *thread, uint8_t *text, int32_t size, uint8_t *words,
    System_Reflection_NamePart *parts, int32_t capacity)
{
    arena scratch = {0};
    name_output output = {.parts = parts, .capacity = capacity, .words = words};
    reflection_name name;
    const clr_status status =
        reflection_name_parse(&scratch, span_of(text, (size_t)size), &name, NULL);

    if (status == CLR_OK) {
        put_name(&output, &name);
    }
    arena_destroy(&scratch);
    if (status == CLR_NO_MEMORY) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    return status == CLR_OK ? output.count : MALFORMED;
}

typedef struct {
    System_Reflection_AttributeValue *values;
    int32_t capacity;
    int32_t count;
} value_output;

static void put_value(value_output *output, const attribute_value *value,
                      const attribute_named_value *named)
{
    static const System_Reflection_AttributeValueKind kinds[] = {
        [VALUE_NUMBER] = System_Reflection_AttributeValueKind_Number,
        [VALUE_ENUM] = System_Reflection_AttributeValueKind_Enum,
        [VALUE_STRING] = System_Reflection_AttributeValueKind_String,
        [VALUE_TYPE] = System_Reflection_AttributeValueKind_Type,
        [VALUE_OBJECT] = System_Reflection_AttributeValueKind_Object,
    };
    const attribute_type type = value->type;
    System_Reflection_AttributeValue flat = {.Kind = kinds[type.kind],
                                             .Element = (System_Reflection_Element)type.element,
                                             .EnumName = (uint8_t *)type.enum_type.name.bytes,
                                             .EnumNameSize = (int32_t)type.enum_type.name.size,
                                             .IsArray = type.is_array,
                                             .IsNull = value->is_null};

    if (named != NULL) {
        flat.Name = (uint8_t *)named->name.bytes;
        flat.NameSize = (int32_t)named->name.size;
        flat.IsProperty = named->is_property;
    }
    if (type.is_array) {
        flat.Count = (int32_t)value->count;
    } else if (type.kind == VALUE_STRING || type.kind == VALUE_TYPE) {
        flat.Text = (uint8_t *)value->text.bytes;
        flat.Count = (int32_t)value->text.size;
    } else {
        flat.Bits = value->bits;
    }
    if (output->count < output->capacity) {
        output->values[output->count] = flat;
    }
    output->count++;
    for (uint32_t i = 0; type.is_array && i < value->count; i++) {
        put_value(output, &value->items[i], NULL);
    }
}

/* The texts point into the module, so they outlast the scratch arena. */
int32_t
internalCall_System_Reflection_NativeDecoder_Attribute_taking_IntPtr_and_Int32_and_System_Reflection_AttributeValue_ptr_and_Int32(
    clr_thread *thread, intptr_t module, int32_t token, System_Reflection_AttributeValue *values,
    int32_t capacity)
{
    const enum_resolver enums = module_enum_resolver(module_at(module));
    arena scratch = {0};
    value_output output = {.values = values, .capacity = capacity};
    attribute_arguments arguments = {0};
    clr_error error;

    domain_lock(thread->domain);

    const clr_status status = attribute_decode(&scratch, module_at(module)->md, (md_token)token,
                                               &enums, &arguments, &error);
    domain_unlock(thread->domain);
    for (uint32_t i = 0; status == CLR_OK && i < arguments.fixed_count; i++) {
        put_value(&output, &arguments.fixed[i], NULL);
    }
    for (uint32_t i = 0; status == CLR_OK && i < arguments.named_count; i++) {
        put_value(&output, &arguments.named[i].value, &arguments.named[i]);
    }
    arena_destroy(&scratch);
    if (status == CLR_NO_MEMORY) {
        throw_fault(thread, FAULT_OUT_OF_MEMORY);
    }
    return status == CLR_OK ? output.count : MALFORMED;
}
