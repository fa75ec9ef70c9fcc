using System.Numerics;
using System.Runtime.CompilerServices;

namespace System.Globalization
{
    /// <summary>Converts between binary floating point and digits. The C library does the exact arithmetic.</summary>
    internal static class RealText
    {
        // No double has more significant digits than this.
        private const int ExactDigitLimit = 800;

        public static string Format(double value, bool isSingle, string format, IFormatProvider provider)
        {
            NumberFormatInfo info = NumberFormatInfo.GetInstance(provider);
            if (!double.IsFinite(value))
            {
                return double.IsNaN(value) ? info.NaNSymbol : value > 0 ? info.PositiveInfinitySymbol
                    : info.NegativeInfinitySymbol;
            }
            int safeDigits = isSingle ? 7 : 15;
            char kind = char.ToUpperInvariant(NumberFormatter.ReadFormat(format, out int precision));
            DigitString number;
            if (kind == 'R' || (kind == 'G' && precision <= 0))
            {
                number = Shortest(value, isSingle);
                safeDigits = isSingle ? 9 : 17;
            }
            else if (kind == '\0')
            {
                number = ToDigits(value, safeDigits);
            }
            else if (kind == 'E' || kind == 'G')
            {
                number = ToDigits(value, kind == 'G' ? precision : precision < 0 ? 7 : precision + 1);
            }
            else
            {
                number = ToDecimals(value, NumberFormatter.Decimals(kind, precision, info) + (kind == 'P' ? 2 : 0));
            }
            return NumberFormatter.Format(number, format, safeDigits, provider);
        }

        public static bool TryParse(ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider,
            bool isSingle, out double value)
        {
            NumberFormatInfo info = NumberFormatInfo.GetInstance(provider);
            DigitString number = NumberParser.Read(text, style, info);
            if (number != null)
            {
                value = ToReal(number, isSingle);
                value = number.IsNegative ? -value : value;
                return true;
            }
            string name = text.Trim().ToString();
            value = Names(name, info.NegativeInfinitySymbol) ? double.NegativeInfinity : 0;
            if (Names(name, info.PositiveInfinitySymbol) ||
                Names(name, info.PositiveSign + info.PositiveInfinitySymbol))
            {
                value = double.PositiveInfinity;
            }
            if (Names(name, info.NaNSymbol) || Names(name, info.PositiveSign + info.NaNSymbol) ||
                Names(name, info.NegativeSign + info.NaNSymbol))
            {
                value = double.NaN;
            }
            return value != 0;
        }

        /// <summary>Correctly rounded, which Math.Pow is not always.</summary>
        public static double PowerOfTen(int exponent) => exponent <= Wide.LongestPower ? Wide.PowerOfTen(exponent)
            : FromDigits(new[] { '1' }, 1, exponent + 1, false);

        /// <summary>Rounds a finite value to that many significant digits.</summary>
        public static DigitString ToDigits(double value, int count)
        {
            var number = new DigitString(Math.Min(count, ExactDigitLimit)) { IsNegative = double.IsNegative(value) };
            number.HasSignedZero = true;
            if (value != 0)
            {
                number.Point = WriteDigits(Math.Abs(value), number.Digits);
                number.Count = number.Digits.Length;
                number.Trim();
            }
            return number;
        }

        private static DigitString ToDecimals(double value, int decimals)
        {
            DigitString quick = ShortDigits.Rounded(value, decimals);
            if (quick != null)
            {
                return quick;
            }

            // No double is so close below a power of ten that 25 digits would move its point.
            int count = ToDigits(value, 25).Point + Math.Min(decimals, 2 * ExactDigitLimit);
            DigitString number = ToDigits(value, count > 0 ? count : ExactDigitLimit);

            // A half of the last place goes to the even digit, zero.
            if (count == 0 && number.Count == 1 && number[0] == '5')
            {
                number.Round(-1);
            }
            return number;
        }

        /// <summary>Finds the fewest digits that read back as value.</summary>
        private static DigitString Shortest(double value, bool isSingle)
        {
            double magnitude = Math.Abs(value);
            DigitString quick = ShortDigits.Shortest(value, isSingle);
            if (quick != null)
            {
                return quick;
            }
            bool isNormal = isSingle ? float.IsNormal((float)value) : double.IsNormal(value);
            for (int count = !isNormal ? 1 : isSingle ? 6 : 15; ; count++)
            {
                DigitString number = ToDigits(value, count);
                if (FromDigits(number.Digits, number.Count, number.Point, isSingle) == magnitude)
                {
                    return number;
                }

                // Above a power of two the gap is twice as wide, so digits that are further off may still fit.
                if (number[count - 1] != '9' && double.IsPow2(magnitude))
                {
                    number.Digits[count - 1]++;
                    number.Count = count;
                    if (FromDigits(number.Digits, count, number.Point, isSingle) == magnitude)
                    {
                        return number;
                    }
                }
            }
        }

        /// <summary>Where the digits and the power of ten are both exact, one operation rounds as parsing
        /// must: the fast path of Clinger's "How to Read Floating Point Numbers Accurately" (1990).</summary>
        private static double ToReal(DigitString number, bool isSingle)
        {
            int exponent = number.Point - number.Count;
            if (number.Count > (isSingle ? 7 : 15) || Math.Abs((long)exponent) > (isSingle ? 10 : Wide.LongestPower))
            {
                return FromDigits(number.Digits, number.Count, number.Point, isSingle);
            }
            long whole = 0;
            for (int i = 0; i < number.Count; i++)
            {
                whole = whole * 10 + number.Digits[i] - '0';
            }
            double value = exponent < 0 ? whole / PowerOfTen(-exponent) : whole * PowerOfTen(exponent);
            return isSingle ? (float)value : value;
        }

        private static bool Names(string text, string symbol) =>
            text.Equals(symbol, StringComparison.OrdinalIgnoreCase);

        /// <summary>Fills digits with those of a positive value, correctly rounded, and returns where the point
        /// is.</summary>
        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int WriteDigits(double value, char[] digits);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern double FromDigits(char[] digits, int count, int point, bool isSingle);
    }
}
