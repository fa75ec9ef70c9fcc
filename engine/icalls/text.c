/* Strings, and the properties of characters. */
#include <stdlib.h>
#include <utf8proc.h>

#include "corlib_icalls.h"
#include "runtime/object.h"
#include "runtime/utf.h"

enum {
    SHARP_S = 0xDF,
    CAPITAL_I_WITH_DOT = 0x130,
    DOTLESS_I = 0x131,
    LONG_S = 0x17F,
    OTHER_NOT_ASSIGNED = 29,
};

typedef struct {
    int32_t first;
    int32_t count;
    int64_t numerator;
    int32_t step;
    int32_t denominator;
} numeric_run;

static const numeric_run numeric_runs[] = {
#define RUN(first, count, numerator, step, denominator) \
    {first, count, numerator, step, denominator},
#include "icalls/numeric_values.def"
#undef RUN
};

/* The values of System.Globalization.UnicodeCategory. */
static const uint8_t categories[] = {
    [UTF8PROC_CATEGORY_CN] = OTHER_NOT_ASSIGNED,
    [UTF8PROC_CATEGORY_LU] = 0,
    [UTF8PROC_CATEGORY_LL] = 1,
    [UTF8PROC_CATEGORY_LT] = 2,
    [UTF8PROC_CATEGORY_LM] = 3,
    [UTF8PROC_CATEGORY_LO] = 4,
    [UTF8PROC_CATEGORY_MN] = 5,
    [UTF8PROC_CATEGORY_MC] = 6,
    [UTF8PROC_CATEGORY_ME] = 7,
    [UTF8PROC_CATEGORY_ND] = 8,
    [UTF8PROC_CATEGORY_NL] = 9,
    [UTF8PROC_CATEGORY_NO] = 10,
    [UTF8PROC_CATEGORY_ZS] = 11,
    [UTF8PROC_CATEGORY_ZL] = 12,
    [UTF8PROC_CATEGORY_ZP] = 13,
    [UTF8PROC_CATEGORY_CC] = 14,
    [UTF8PROC_CATEGORY_CF] = 15,
    [UTF8PROC_CATEGORY_CS] = 16,
    [UTF8PROC_CATEGORY_CO] = 17,
    [UTF8PROC_CATEGORY_PC] = 18,
    [UTF8PROC_CATEGORY_PD] = 19,
    [UTF8PROC_CATEGORY_PS] = 20,
    [UTF8PROC_CATEGORY_PE] = 21,
    [UTF8PROC_CATEGORY_PI] = 22,
    [UTF8PROC_CATEGORY_PF] = 23,
    [UTF8PROC_CATEGORY_PO] = 24,
    [UTF8PROC_CATEGORY_SM] = 25,
    [UTF8PROC_CATEGORY_SC] = 26,
    [UTF8PROC_CATEGORY_SK] = 27,
    [UTF8PROC_CATEGORY_SO] = 28,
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

/* The invariant culture maps no other letter to an ASCII one. utf8proc gives the sharp s a capital,
 * which Unicode's simple mapping does not. */
int32_t internalCall_System_Globalization_CharUnicodeInfo_ToUpper_taking_Int32(clr_thread *thread,
                                                                               int32_t codePoint)
{
    (void)thread;
    return codePoint == DOTLESS_I || codePoint == LONG_S || codePoint == SHARP_S
               ? codePoint
               : utf8proc_toupper(codePoint);
}

int32_t internalCall_System_Globalization_CharUnicodeInfo_ToLower_taking_Int32(clr_thread *thread,
                                                                               int32_t codePoint)
{
    (void)thread;
    return codePoint == CAPITAL_I_WITH_DOT ? codePoint : utf8proc_tolower(codePoint);
}

int32_t internalCall_System_Globalization_CharUnicodeInfo_Category_taking_Int32(clr_thread *thread,
                                                                                int32_t codePoint)
{
    (void)thread;
    return categories[utf8proc_category(codePoint)];
}

static int compare_with_run(const void *key, const void *element)
{
    const int32_t character = *(const int32_t *)key;
    const numeric_run *run = element;

    return character < run->first ? -1 : character - run->first >= run->count;
}

double
internalCall_System_Globalization_CharUnicodeInfo_NumericValue_taking_Int32(clr_thread *thread,
                                                                            int32_t codePoint)
{
    const numeric_run *run = bsearch(&codePoint, numeric_runs, COUNT_OF(numeric_runs),
                                     sizeof *numeric_runs, compare_with_run);

    (void)thread;
    return run != NULL ? (double)(run->numerator + (int64_t)(codePoint - run->first) * run->step) /
                             run->denominator
                       : -1;
}

int32_t internalCall_System_Globalization_StringInfo_FirstElementLength_taking_Void_ptr_and_Int32(
    clr_thread *thread, void *text, int32_t length)
{
    size_t next = 0;
    int32_t state = 0;
    int32_t previous = length > 0 ? utf16_next(text, (size_t)length, &next) : 0;

    (void)thread;
    for (size_t end = next; end < (size_t)length; end = next) {
        const int32_t character = utf16_next(text, (size_t)length, &next);

        if (utf8proc_grapheme_break_stateful(previous, character, &state)) {
            return (int32_t)end;
        }
        previous = character;
    }
    return length;
}
