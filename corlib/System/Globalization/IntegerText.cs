namespace System.Globalization
{
    internal static unsafe class IntegerText
    {
        public static string ToDecimal(long value) => value < 0 ? ToDecimal((ulong)-value, true)
            : ToDecimal((ulong)value, false);

        public static string ToDecimal(ulong value) => ToDecimal(value, false);

        public static int CountDigits(ulong value)
        {
            int count = 1;
            for (ulong limit = 10; value >= limit && count < 20; limit *= 10)
            {
                count++;
            }
            return count;
        }

        /// <summary>Writes the digits so that they stop just before end.</summary>
        public static void WriteDigits(ulong value, char* end)
        {
            do
            {
                ulong rest = Math.MultiplyHigh(value, 0xCCCCCCCCCCCCCCCD) >> 3; // value / 10
                *--end = (char)('0' + (value - rest * 10));
                value = rest;
            }
            while (value != 0);
        }

        /// <summary>Formats an integer of that many bits, which has been sign-extended if it is negative.</summary>
        public static string Format(ulong bits, bool isNegative, int width, string format, IFormatProvider provider)
        {
            ulong magnitude = isNegative ? 0 - bits : bits;
            return string.IsNullOrEmpty(format) && (provider == null || !isNegative)
                ? ToDecimal(magnitude, isNegative)
                : Format(bits & (ulong.MaxValue >> (64 - width)), magnitude, isNegative, format, provider);
        }

        public static string InRadix(ulong value, int radix, bool isUpper)
        {
            const int Room = 64;
            char* digits = stackalloc char[Room];
            int start = Room;
            do
            {
                digits[--start] = (isUpper ? "0123456789ABCDEF" : "0123456789abcdef")[(int)(value % (uint)radix)];
                value /= (uint)radix;
            }
            while (value != 0);
            return string.Copy(digits + start, Room - start);
        }

        private static string Format(ulong bits, ulong magnitude, bool isNegative, string format,
            IFormatProvider provider)
        {
            char kind = NumberFormatter.ReadFormat(format, out int precision);
            switch (char.ToUpperInvariant(kind))
            {
                case 'X':
                case 'B':
                    return InRadix(bits, (kind | 0x20) == 'x' ? 16 : 2, kind == 'X').PadLeft(Math.Max(precision, 0),
                        '0');
                case 'D':
                    string digits = ToDecimal(magnitude).PadLeft(Math.Max(precision, 0), '0');
                    return isNegative ? NumberFormatInfo.GetInstance(provider).NegativeSign + digits : digits;
                default:
                    return NumberFormatter.Format(new DigitString(ToDecimal(magnitude), 0, isNegative), format,
                        int.MaxValue, provider);
            }
        }

        private static string ToDecimal(ulong magnitude, bool isNegative)
        {
            string text = string.Allocate(CountDigits(magnitude) + (isNegative ? 1 : 0));
            *text.Data = '-';
            WriteDigits(magnitude, text.Data + text.Length);
            return text;
        }
    }
}
