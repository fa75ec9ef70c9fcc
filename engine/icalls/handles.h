/* corlib holds the engine's modules, types and members as integers. These turn them back. */
#ifndef ICALLS_HANDLES_H
#define ICALLS_HANDLES_H

#include "runtime/domain.h"
#include "runtime/exception.h"

static inline void *pointer_at(intptr_t handle)
{
    return (void *)handle; /* NOLINT(performance-no-int-to-ptr) */
}

static inline cli_module *module_at(intptr_t handle)
{
    return pointer_at(handle);
}

static inline cli_type *type_at(intptr_t handle)
{
    return pointer_at(handle);
}

static inline cli_field *field_at(intptr_t handle)
{
    return pointer_at(handle);
}

static inline cli_method *method_at(intptr_t handle)
{
    return pointer_at(handle);
}

/* Borrows the types in an IntPtr[]. */
static inline type_list types_in(clr_array *handles)
{
    return (type_list){array_elements(handles), (uint32_t)handles->length};
}

/* Gives zero past the end. */
static inline intptr_t handle_in(type_list types, int32_t index)
{
    return (uint32_t)index < types.count ? (intptr_t)types.items[index] : 0;
}

/* Reflection holds a pointer as an IntPtr. */
static inline cli_type *boxable_type(cli_type *type)
{
    return type->storage == ELEMENT_I && !type->is_enum ? type_simple(type->system, ELEMENT_I)
                                                        : type;
}

#endif
