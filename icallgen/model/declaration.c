/* Spells declarations, with the names of their parameters. */
#include "icallgen/model/declaration.h"

#include "metadata/describe.h"
#include "types/icall_binding.h"

static void put_declared_parameter(buffer *output, const metadata *md, md_token method,
                                   const signature *decoded, uint32_t index, md_token row)
{
    const sig_type *type = sig_unmodified(&decoded->items[index]);
    const uint32_t direction =
        md_value(md, COL_PARAM_Flags, row) & (PARAM_ATTR_IN | PARAM_ATTR_OUT);

    buffer_put_text(output, index == 0 ? "" : ", ");
    if (type->element == ELEMENT_BYREF &&
        (direction == PARAM_ATTR_IN || direction == PARAM_ATTR_OUT)) {
        buffer_put_text(output, direction == PARAM_ATTR_IN ? "in " : "out ");
        type = type->inner;
    }
    describe_sig_type(output, md, type, method);
    buffer_put_text(output, md_name(md, row)[0] != '\0' ? " " : "");
    buffer_put_text(output, md_name(md, row));
}

void put_method_declaration(buffer *output, const metadata *md, md_token method,
                            const signature *decoded)
{
    const md_token type = md_parent(md, method);

    buffer_put_text(output, decoded->has_this ? "" : "static ");
    buffer_put_text(output, icall_is_flagged(md, method) ? "extern " : "");
    describe_sig_type(output, md, &decoded->result, method);
    buffer_put_char(output, ' ');
    if (type != GLOBAL_TYPE_TOKEN) {
        describe_token(output, md, type);
        buffer_put_char(output, '.');
    }
    buffer_put_text(output, md_name(md, method));

    const uint32_t generic_count = MIN_OF(decoded->generic_count, UINT16_MAX);
    for (uint32_t i = 0; i < generic_count; i++) {
        buffer_put_text(output, i == 0 ? "<" : ", ");
        buffer_put_text(output, md_name(md, md_generic_parameter(md, method, i)));
    }
    buffer_put_text(output, generic_count == 0 ? "(" : ">(");
    for (uint32_t i = 0; i < decoded->count; i++) {
        put_declared_parameter(output, md, method, decoded, i, md_parameter(md, method, i + 1));
    }
    buffer_put_char(output, ')');
}
