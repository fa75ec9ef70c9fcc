/* Strings, and the properties of characters. */
#include <unicase.h>
#include <unictype.h>
#include <unigbrk.h>

#include "corlib_icalls.h"
#include "runtime/object.h"

enum {
    CAPITAL_I_WITH_DOT = 0x130,
    DOTLESS_I = 0x131,
    LONG_S = 0x17F,
};

/* In the order of System.Globalization.UnicodeCategory. */
static const uint32_t category_masks[] = {
    UC_CATEGORY_MASK_Lu, UC_CATEGORY_MASK_Ll, UC_CATEGORY_MASK_Lt, UC_CATEGORY_MASK_Lm,
    UC_CATEGORY_MASK_Lo, UC_CATEGORY_MASK_Mn, UC_CATEGORY_MASK_Mc, UC_CATEGORY_MASK_Me,
    UC_CATEGORY_MASK_Nd, UC_CATEGORY_MASK_Nl, UC_CATEGORY_MASK_No, UC_CATEGORY_MASK_Zs,
    UC_CATEGORY_MASK_Zl, UC_CATEGORY_MASK_Zp, UC_CATEGORY_MASK_Cc, UC_CATEGORY_MASK_Cf,
    UC_CATEGORY_MASK_Cs, UC_CATEGORY_MASK_Co, UC_CATEGORY_MASK_Pc, UC_CATEGORY_MASK_Pd,
    UC_CATEGORY_MASK_Ps, UC_CATEGORY_MASK_Pe, UC_CATEGORY_MASK_Pi, UC_CATEGORY_MASK_Pf,
    UC_CATEGORY_MASK_Po, UC_CATEGORY_MASK_Sm, UC_CATEGORY_MASK_Sc, UC_CATEGORY_MASK_Sk,
    UC_CATEGORY_MASK_So,
};

clr_string *internalCall_System_String_Allocate_taking_Int32(clr_thread *thread, int32_t length)
{
    return string_new(thread, length);
}

clr_string *internalCall_System_String_FromUtf8_taking_Void_ptr(clr_thread *thread,
                                                                void *terminated)
{
    return terminated != NULL ? string_from_text(thread, terminated) : NULL;
}

clr_string *internalCall_System_String_Intern_taking_String_and_Boolean(clr_thread *thread,
                                                                        clr_string *text,
                                                                        uint8_t shouldAdd)
{
    return string_intern(thread, text, shouldAdd != 0);
}

/* The invariant culture maps no other letter to an ASCII one in these three cases. */
int32_t internalCall_System_Globalization_CharUnicodeInfo_ToUpper_taking_Int32(clr_thread *thread,
                                                                               int32_t codePoint)
{
    (void)thread;
    return codePoint == DOTLESS_I || codePoint == LONG_S ? codePoint
                                                         : (int32_t)uc_toupper((ucs4_t)codePoint);
}

int32_t internalCall_System_Globalization_CharUnicodeInfo_ToLower_taking_Int32(clr_thread *thread,
                                                                               int32_t codePoint)
{
    (void)thread;
    return codePoint == CAPITAL_I_WITH_DOT ? codePoint : (int32_t)uc_tolower((ucs4_t)codePoint);
}

int32_t internalCall_System_Globalization_CharUnicodeInfo_Category_taking_Int32(clr_thread *thread,
                                                                                int32_t codePoint)
{
    const uint32_t mask = uc_general_category((ucs4_t)codePoint).bitmask;
    size_t index = 0;

    (void)thread;
    while (index < COUNT_OF(category_masks) && category_masks[index] != mask) {
        index++;
    }
    return (int32_t)index;
}

double
internalCall_System_Globalization_CharUnicodeInfo_NumericValue_taking_Int32(clr_thread *thread,
                                                                            int32_t codePoint)
{
    const uc_fraction_t value = uc_numeric_value((ucs4_t)codePoint);

    (void)thread;
    return value.denominator != 0 ? (double)value.numerator / value.denominator : -1;
}

void internalCall_System_Globalization_StringInfo_FindBreaks_taking_Void_ptr_and_Byte_array(
    clr_thread *thread, void *text, clr_array *breaks)
{
    (void)thread;
    u16_grapheme_breaks(text, (size_t)breaks->length, array_elements(breaks));
}
