/* The MarshalAs attribute of a field or parameter: ECMA-335 II.23.4, and .NET's UnmanagedType. */
#ifndef ICALLGEN_MARSHAL_AS_H
#define ICALLGEN_MARSHAL_AS_H

#include "metadata/reader.h"

typedef enum {
    MARSHAL_DEFAULT = 0,
    MARSHAL_BOOL = 0x02,
    MARSHAL_I1 = 0x03,
    MARSHAL_U1 = 0x04,
    MARSHAL_I2 = 0x05,
    MARSHAL_U2 = 0x06,
    MARSHAL_I4 = 0x07,
    MARSHAL_U4 = 0x08,
    MARSHAL_CURRENCY = 0x0F,
    MARSHAL_BSTR = 0x13,
    MARSHAL_LPSTR = 0x14,
    MARSHAL_LPWSTR = 0x15,
    MARSHAL_LPTSTR = 0x16,
    MARSHAL_BY_VALUE_STRING = 0x17,
    MARSHAL_IUNKNOWN = 0x19,
    MARSHAL_IDISPATCH = 0x1A,
    MARSHAL_STRUCT = 0x1B,
    MARSHAL_INTERFACE = 0x1C,
    MARSHAL_SAFE_ARRAY = 0x1D,
    MARSHAL_BY_VALUE_ARRAY = 0x1E,
    MARSHAL_ANSI_BSTR = 0x23,
    MARSHAL_TBSTR = 0x24,
    MARSHAL_VARIANT_BOOL = 0x25,
    MARSHAL_AS_ANY = 0x28,
    MARSHAL_LPARRAY = 0x2A,
    MARSHAL_LPSTRUCT = 0x2B,
    MARSHAL_CUSTOM = 0x2C,
    MARSHAL_UTF8 = 0x30,
    MARSHAL_UNSPECIFIED = 0x50, /* As the type of an array's items. */
} marshal_kind;

typedef struct {
    marshal_kind kind;
    marshal_kind item; /* ArraySubType. */
    uint32_t count;    /* SizeConst, of a string or an array that lies within its struct. */
} marshal_as;

/* owner is a Field, a Param or 0. What a damaged blob lacks stays zero. */
marshal_as marshal_as_read(const metadata *md, md_token owner);

/* Returns the bytes in a marshalled bool, or char, of a struct or method with that CharSet. */
uint32_t marshalled_bool_size(marshal_kind kind);
uint32_t marshalled_char_size(marshal_kind kind, bool is_unicode);

#endif
