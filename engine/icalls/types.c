/* System.Reflection.NativeType. */
#include "corlib_icalls.h"
#include "icalls/handles.h"
#include "runtime/class.h"
#include "runtime/statics.h"
#include "types/hierarchy.h"
#include "types/layout.h"
#include "types/member.h"

void internalCall_System_Reflection_NativeType_Describe_taking_IntPtr_and_System_Reflection_TypeFacts_ref(
    clr_thread *thread, intptr_t type, System_Reflection_TypeFacts *facts)
{
    const cli_type *subject = type_at(type);

    (void)thread;
    *facts = (System_Reflection_TypeFacts){
        .Module = (intptr_t)subject->module,
        .Definition = (intptr_t)subject->definition,
        .Element = (intptr_t)subject->element,
        .Name = (void *)subject->name,
        .Namespace = (void *)subject->name_space,
        .Kind = (int32_t)subject->kind,
        .Storage = (int32_t)subject->storage,
        .Token = (int32_t)subject->token,
        .Flags = (int32_t)subject->flags,
        .Number = (int32_t)subject->number,
        .ArgumentCount = (int32_t)subject->arguments.count,
        .IsValue = subject->is_value,
        .IsEnum = subject->is_enum,
        .IsOpen = subject->is_open,
    };
}

clr_object *internalCall_System_Reflection_NativeType_ObjectOf_taking_IntPtr(clr_thread *thread,
                                                                             intptr_t type)
{
    return type != 0 ? type_object_of(thread, type_at(type)) : NULL;
}

intptr_t internalCall_System_Reflection_NativeType_Simple_taking_System_Reflection_Element(
    clr_thread *thread, System_Reflection_Element kind)
{
    return (intptr_t)type_simple(&thread->domain->types, (element_type)kind);
}

intptr_t internalCall_System_Reflection_NativeType_Underlying_taking_IntPtr(clr_thread *thread,
                                                                            intptr_t type)
{
    return (intptr_t)type_simple(&thread->domain->types, type_at(type)->storage);
}

intptr_t internalCall_System_Reflection_NativeType_Base_taking_IntPtr(clr_thread *thread,
                                                                      intptr_t type)
{
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(thread, type_load_base(type_at(type), &error), &error);
    return (intptr_t)type_at(type)->base;
}

intptr_t internalCall_System_Reflection_NativeType_Enclosing_taking_IntPtr(clr_thread *thread,
                                                                           intptr_t type)
{
    cli_type *outer = NULL;
    clr_error error;

    if (type_at(type)->module != NULL) {
        domain_lock(thread->domain);
        unlock_or_throw(thread, type_enclosing(type_at(type), &outer, &error), &error);
    }
    return (intptr_t)outer;
}

intptr_t internalCall_System_Reflection_NativeType_ArgumentAt_taking_IntPtr_and_Int32(
    clr_thread *thread, intptr_t type, int32_t index)
{
    (void)thread;
    return handle_in(type_at(type)->arguments, index);
}

intptr_t internalCall_System_Reflection_NativeType_InterfaceAt_taking_IntPtr_and_Int32(
    clr_thread *thread, intptr_t type, int32_t index)
{
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(thread, type_load_interfaces(type_at(type), &error), &error);
    return handle_in(type_at(type)->interfaces, index);
}

intptr_t internalCall_System_Reflection_NativeType_FieldAt_taking_IntPtr_and_Int32(
    clr_thread *thread, intptr_t type, int32_t index)
{
    cli_field *field = NULL;
    clr_error error;

    if ((uint32_t)index < type_field_count(type_at(type))) {
        domain_lock(thread->domain);
        unlock_or_throw(thread, type_field_at(type_at(type), (uint32_t)index, &field, &error),
                        &error);
    }
    return (intptr_t)field;
}

/* An array type has Get, Set and Address, and then its constructors (II.14.2). */
static clr_status array_method_at(cli_type *array, uint32_t index, cli_method **out,
                                  clr_error *error)
{
    static const array_method accessors[] = {ARRAY_METHOD_GET, ARRAY_METHOD_SET,
                                             ARRAY_METHOD_ADDRESS};

    if (index < COUNT_OF(accessors)) {
        return type_array_method(array, accessors[index],
                                 array->number + (accessors[index] == ARRAY_METHOD_SET), out,
                                 error);
    }

    const uint32_t count = (index - (uint32_t)COUNT_OF(accessors) + 1) * array->number;
    const clr_status status = type_array_method(array, ARRAY_METHOD_CONSTRUCTOR, count, out, error);
    return status == CLR_UNRESOLVED ? CLR_OK : status;
}

intptr_t internalCall_System_Reflection_NativeType_MethodAt_taking_IntPtr_and_Int32(
    clr_thread *thread, intptr_t type, int32_t index)
{
    cli_method *method = NULL;
    clr_error error;

    if (type_is_array(type_at(type))) {
        domain_lock(thread->domain);
        unlock_or_throw(thread, array_method_at(type_at(type), (uint32_t)index, &method, &error),
                        &error);
    } else if ((uint32_t)index < type_method_count(type_at(type))) {
        domain_lock(thread->domain);
        unlock_or_throw(thread, type_method_at(type_at(type), (uint32_t)index, &method, &error),
                        &error);
    }
    return (intptr_t)method;
}

int32_t internalCall_System_Reflection_NativeType_Size_taking_IntPtr(clr_thread *thread,
                                                                     intptr_t type)
{
    type_layout layout = {0};
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(thread, type_value_layout(type_at(type), &layout, &error), &error);
    return (int32_t)layout.size;
}

uint8_t internalCall_System_Reflection_NativeType_IsByRefLike_taking_IntPtr(clr_thread *thread,
                                                                            intptr_t type)
{
    const cli_type *subject = type_at(type);

    (void)thread;
    return md_find_attribute(subject->module->md, subject->token, "System.Runtime.CompilerServices",
                             "IsByRefLikeAttribute") != 0 ||
           md_find_attribute(subject->module->md, subject->token, "System.Runtime.CompilerServices",
                             "StackOnlyAttribute") != 0;
}

uint8_t internalCall_System_Reflection_NativeType_IsAssignable_taking_IntPtr_and_IntPtr(
    clr_thread *thread, intptr_t source, intptr_t target)
{
    bool answer = false;
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(thread, type_is_assignable(type_at(source), type_at(target), &answer, &error),
                    &error);
    return answer;
}

intptr_t
internalCall_System_Reflection_NativeType_Wrap_taking_System_Reflection_Element_and_IntPtr_and_Int32(
    clr_thread *thread, System_Reflection_Element kind, intptr_t element, int32_t rank)
{
    cli_type *made = NULL;
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(thread,
                    kind == ELEMENT_ARRAY
                        ? type_make_array(type_at(element), (uint32_t)rank, &made, &error)
                        : type_wrap((element_type)kind, type_at(element), &made, &error),
                    &error);
    return (intptr_t)made;
}

intptr_t internalCall_System_Reflection_NativeType_Instantiate_taking_IntPtr_and_IntPtr_array(
    clr_thread *thread, intptr_t definition, clr_array *arguments)
{
    cli_type *made = NULL;
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(
        thread, type_instantiate(type_at(definition), types_in(arguments), &made, &error), &error);
    return (intptr_t)made;
}

intptr_t
internalCall_System_Reflection_NativeType_Substitute_taking_IntPtr_and_IntPtr_array_and_IntPtr_array(
    clr_thread *thread, intptr_t type, clr_array *typeArguments, clr_array *methodArguments)
{
    const generic_context context = {types_in(typeArguments), types_in(methodArguments)};
    cli_type *made = NULL;
    clr_error error;

    domain_lock(thread->domain);
    unlock_or_throw(thread, type_substitute(type_at(type), &context, &made, &error), &error);
    return (intptr_t)made;
}

clr_object *internalCall_System_Reflection_NativeType_Allocate_taking_IntPtr(clr_thread *thread,
                                                                             intptr_t type)
{
    runtime_class *class = class_of(thread, type_at(type));

    return class != NULL && module_initialise(thread, class->type->module)
               ? object_new(thread, class)
               : NULL;
}

uint8_t
internalCall_System_Reflection_NativeType_IsBeingInitialised_taking_IntPtr(clr_thread *thread,
                                                                           intptr_t type)
{
    const type_state *state = type_at(type)->runtime;

    (void)thread;
    return state != NULL && state->initialisation == INITIALISATION_RUNNING;
}

void internalCall_System_Reflection_NativeType_Initialise_taking_IntPtr(clr_thread *thread,
                                                                        intptr_t type)
{
    if (type != 0 && !type_at(type)->is_open && module_initialise(thread, type_at(type)->module)) {
        type_initialise(thread, type_at(type));
    }
}

clr_object *
internalCall_System_Reflection_NativeType_Box_taking_IntPtr_and_Void_ptr(clr_thread *thread,
                                                                         intptr_t type, void *value)
{
    return object_box(thread, boxable_type(type_at(type)), value);
}

void internalCall_System_Reflection_NativeType_Unbox_taking_IntPtr_and_Object_and_Void_ptr(
    clr_thread *thread, intptr_t type, clr_object *box, void *value)
{
    object_unbox(thread, boxable_type(type_at(type)), box, value);
}
