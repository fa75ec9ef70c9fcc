/* System.Math and System.MathF, and the exact part of printing and parsing real numbers. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "corlib_icalls.h"
#include "runtime/object.h"

enum {
    DIGIT_LIMIT = 800, /* No double has more significant digits than this. */
    NUMBER_SIZE = DIGIT_LIMIT + 32,
};

#define UNARY(name, function)                                                            \
    double internalCall_System_Math_##name##_taking_Double(clr_thread *thread, double x) \
    {                                                                                    \
        (void)thread;                                                                    \
        return function(x);                                                              \
    }                                                                                    \
    float internalCall_System_MathF_##name##_taking_Single(clr_thread *thread, float x)  \
    {                                                                                    \
        (void)thread;                                                                    \
        return function##f(x);                                                           \
    }

UNARY(Sin, sin)
UNARY(Cos, cos)
UNARY(Tan, tan)
UNARY(Asin, asin)
UNARY(Acos, acos)
UNARY(Atan, atan)
UNARY(Sinh, sinh)
UNARY(Cosh, cosh)
UNARY(Tanh, tanh)
UNARY(Asinh, asinh)
UNARY(Acosh, acosh)
UNARY(Atanh, atanh)
UNARY(Exp, exp)
UNARY(Log, log)
UNARY(Log2, log2)
UNARY(Log10, log10)
UNARY(Cbrt, cbrt)
UNARY(Round, rint)

double internalCall_System_Math_Atan2_taking_Double_and_Double(clr_thread *thread, double y,
                                                               double x)
{
    (void)thread;
    return atan2(y, x);
}

float internalCall_System_MathF_Atan2_taking_Single_and_Single(clr_thread *thread, float y, float x)
{
    (void)thread;
    return atan2f(y, x);
}

double internalCall_System_Math_Pow_taking_Double_and_Double(clr_thread *thread, double x, double y)
{
    (void)thread;
    return pow(x, y);
}

float internalCall_System_MathF_Pow_taking_Single_and_Single(clr_thread *thread, float x, float y)
{
    (void)thread;
    return powf(x, y);
}

double internalCall_System_Math_FusedMultiplyAdd_taking_Double_and_Double_and_Double(
    clr_thread *thread, double x, double y, double z)
{
    (void)thread;
    return fma(x, y, z);
}

float internalCall_System_MathF_FusedMultiplyAdd_taking_Single_and_Single_and_Single(
    clr_thread *thread, float x, float y, float z)
{
    (void)thread;
    return fmaf(x, y, z);
}

double internalCall_System_Math_IEEERemainder_taking_Double_and_Double(clr_thread *thread, double x,
                                                                       double y)
{
    (void)thread;
    return remainder(x, y);
}

double internalCall_System_Math_ScaleB_taking_Double_and_Int32(clr_thread *thread, double x,
                                                               int32_t n)
{
    (void)thread;
    return scalbn(x, n);
}

int32_t internalCall_System_Math_Exponent_taking_Double(clr_thread *thread, double x)
{
    (void)thread;
    return ilogb(x);
}

int32_t internalCall_System_Globalization_RealText_WriteDigits_taking_Double_and_Char_array(
    clr_thread *thread, double value, clr_array *digits)
{
    uint16_t *output = array_elements(digits);
    char text[NUMBER_SIZE];
    const char *next = text;

    (void)thread;
    (void)snprintf(text, sizeof text, "%.*e", MIN_OF(digits->length, DIGIT_LIMIT) - 1, value);
    /* The decimal point is the host's locale's. */
    for (int32_t count = 0; *next != 'e' && *next != '\0'; next++) {
        if (*next >= '0' && *next <= '9' && count < digits->length) {
            output[count++] = (uint16_t)*next;
        }
    }
    return *next == 'e' ? (int32_t)strtol(next + 1, NULL, 10) + 1 : 0;
}

double
internalCall_System_Globalization_RealText_FromDigits_taking_Char_array_and_Int32_and_Int32_and_Boolean(
    clr_thread *thread, clr_array *digits, int32_t count, int32_t point, uint8_t isSingle)
{
    const uint16_t *input = array_elements(digits);
    char text[NUMBER_SIZE] = "0";
    int32_t kept = 0;
    bool has_more = false;

    (void)thread;
    for (int32_t i = 0; i < count; i++) {
        if (kept < DIGIT_LIMIT) {
            text[1 + kept++] = (char)input[i];
        } else {
            has_more |= input[i] != '0';
        }
    }
    if (has_more) {
        text[1 + kept++] = '1'; /* Any such digit breaks a tie in the same way. */
    }
    (void)snprintf(text + 1 + kept, sizeof text - 1 - (size_t)kept, "e%lld",
                   (long long)point - kept);
    return isSingle ? (double)strtof(text, NULL) : strtod(text, NULL);
}

double internalCall_System_Math_Hypotenuse_taking_Double_and_Double(clr_thread *thread, double x,
                                                                    double y)
{
    (void)thread;
    return hypot(x, y);
}
