/* Reads FieldMarshal rows. */
#include "icallgen/model/marshal_as.h"

#include "base/cursor.h"

static uint32_t next_number(cursor *input)
{
    uint32_t number = 0;

    return cursor_compressed(input, "MarshalAs", &number) == CLR_OK ? number : 0;
}

marshal_as marshal_as_read(const metadata *md, md_token owner)
{
    const md_token row = owner != 0 ? md_find(md, COL_FIELD_MARSHAL_Parent, owner) : 0;
    cursor input = cursor_create(md_blob(md, COL_FIELD_MARSHAL_NativeType, row), NULL);
    marshal_as found = {.kind = (marshal_kind)next_number(&input)};

    if (found.kind == MARSHAL_BY_VALUE_STRING || found.kind == MARSHAL_BY_VALUE_ARRAY) {
        found.count = next_number(&input);
    }
    if (found.kind == MARSHAL_LPARRAY || found.kind == MARSHAL_BY_VALUE_ARRAY) {
        found.item = (marshal_kind)next_number(&input);
    }
    found.item = found.item == MARSHAL_UNSPECIFIED ? MARSHAL_DEFAULT : found.item;
    return found;
}

uint32_t marshalled_bool_size(marshal_kind kind)
{
    return kind == MARSHAL_I1 || kind == MARSHAL_U1 ? 1 : kind == MARSHAL_VARIANT_BOOL ? 2 : 4;
}

uint32_t marshalled_char_size(marshal_kind kind, bool is_unicode)
{
    if (kind == MARSHAL_I1 || kind == MARSHAL_U1) {
        return 1;
    }
    return is_unicode || kind == MARSHAL_I2 || kind == MARSHAL_U2 ? 2 : 1;
}
