/* Encodes signatures as ECMA-335 II.23.2 describes. */
#include "merge/signatures.h"

#include <assert.h>

#include "metadata/rewrite.h"

static bool is_named(const sig_type *type)
{
    return type->element == ELEMENT_CLASS || type->element == ELEMENT_VALUETYPE;
}

bool is_writable_type(const sig_type *type)
{
    for (uint32_t i = 0; type->element == ELEMENT_GENERICINST && i < type->argument_count; i++) {
        if (!is_writable_type(&type->arguments[i])) {
            return false;
        }
    }
    return type->element == ELEMENT_SZARRAY || type->element == ELEMENT_GENERICINST
               ? is_writable_type(type->inner)
               : element_is_simple(type->element) || is_named(type) ||
                     type->element == ELEMENT_MVAR;
}

static void put_type(buffer *blob, const sig_type *type)
{
    assert(is_writable_type(type));
    buffer_put_u8(blob, (uint8_t)type->element);
    if (type->element == ELEMENT_SZARRAY) {
        put_type(blob, type->inner);
    } else if (type->element == ELEMENT_GENERICINST) {
        put_type(blob, type->inner);
        buffer_put_compressed(blob, type->argument_count);
        for (uint32_t i = 0; i < type->argument_count; i++) {
            put_type(blob, &type->arguments[i]);
        }
    } else if (type->element == ELEMENT_MVAR) {
        buffer_put_compressed(blob, type->number);
    } else if (is_named(type)) {
        signature_put_token(blob, type->token);
    }
}

static uint32_t add_signature(linker *link, uint8_t first_byte, const sig_type *result,
                              type_list types)
{
    buffer blob = buffer_create(link->memory);

    buffer_put_u8(&blob, first_byte);
    buffer_put_compressed(&blob, types.count);
    if (result != NULL) {
        put_type(&blob, result);
    }
    for (uint32_t i = 0; i < types.count; i++) {
        put_type(&blob, &types.items[i]);
    }
    return builder_add_blob(&link->md, link_bytes(link, &blob));
}

uint32_t method_signature(linker *link, call_kind kind, sig_type result, type_list parameters)
{
    return add_signature(link, (uint8_t)kind, &result, parameters);
}

uint32_t locals_signature(linker *link, type_list locals)
{
    return add_signature(link, CONVENTION_LOCALS, NULL, locals);
}
