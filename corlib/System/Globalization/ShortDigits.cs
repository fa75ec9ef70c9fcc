using System.Numerics;

namespace System.Globalization
{
    /// <summary>Exact digits for reals of everyday size, in a few machine operations. Each method returns null for any
    /// other.</summary>
    internal static class ShortDigits
    {
        private const double Log10Of2 = 0.30102999566398120;

        /// <summary>Rounds half to even, at that many decimals.</summary>
        public static DigitString Rounded(double value, int decimals)
        {
            double power = decimals <= Wide.LongestPower ? Wide.PowerOfTen(decimals) : double.NaN;
            double scaled = Math.Abs(value) * power;
            if (!(scaled < 1e15))
            {
                return null;
            }

            // The product can only have crossed a half by landing on it, and then its exact error decides.
            double whole = Math.Round(scaled);
            double error = Math.Abs(scaled - whole) == 0.5 ? Math.FusedMultiplyAdd(Math.Abs(value), power, -scaled) : 0;
            return Make((ulong)(error == 0 ? whole : scaled + Math.CopySign(0.5, error)), decimals, value);
        }

        /// <summary>Scales the interval that reads back as value to whole numbers of 18 digits, and drops digits while
        /// one of them remains. This is the interval method of Ulf Adams's Ryu (2018), with an exact product in
        /// place of its tables.</summary>
        public static DigitString Shortest(double value, bool isSingle)
        {
            if (value == 0)
            {
                return Make(0, 0, value);
            }
            long bits = BitConverter.DoubleToInt64Bits(value);
            int exponent = (int)(bits >> 52 & 0x7FF) - 1023;
            int precision = isSingle ? 23 : 52;
            int decimals = 17 - (int)Math.Floor(exponent * Log10Of2);
            int shift = precision + 2 - exponent - decimals;
            if (decimals < 0 || decimals > 27)
            {
                return null;
            }
            ulong significand = ((ulong)bits & ((1UL << 52) - 1) | 1UL << 52) >> (52 - precision);
            ulong fives = 1;
            for (int i = 0; i < decimals; i++)
            {
                fives *= 5;
            }
            bool isEven = (significand & 1) == 0;
            ulong low = Scale(4 * significand - (significand == 1UL << precision ? 1UL : 2), fives, shift,
                out bool isExact) + (isExact && isEven ? 0UL : 1);
            ulong high = Scale(4 * significand + 2, fives, shift, out isExact) - (isExact && !isEven ? 1UL : 0);
            ulong digits = Scale(4 * significand, fives, shift, out isExact);
            ulong dropped = 0;
            for (; (low + 9) / 10 <= high / 10; low = (low + 9) / 10, high /= 10, digits /= 10, decimals--)
            {
                isExact &= dropped == 0;
                dropped = digits % 10;
            }
            digits += dropped > 5 || (dropped == 5 && (!isExact || digits % 2 == 1)) ? 1UL : 0;
            return Make(Math.Clamp(digits, low, high), decimals, value);
        }

        private static ulong Scale(ulong quarters, ulong fives, int shift, out bool isExact)
        {
            ulong low = quarters * fives;
            isExact = shift <= 0 || (shift < 64 && low << (64 - shift) == 0);
            ulong high = Math.MultiplyHigh(quarters, fives);
            return shift <= 0 ? low << -shift : shift < 64 ? high << (64 - shift) | low >> shift : high >> (shift - 64);
        }

        private static DigitString Make(ulong digits, int decimals, double value)
        {
            var number = new DigitString(digits.ToString(), decimals,
                double.IsNegative(value)) { HasSignedZero = true };
            number.Trim();
            return number;
        }
    }
}
