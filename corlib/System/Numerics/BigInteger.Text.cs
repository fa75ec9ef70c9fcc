using System.Globalization;

namespace System.Numerics
{
    public partial struct BigInteger : ISpanFormattable
    {
        private const int WordDigits = 18;

        public static BigInteger Parse(string value) => Parse(value, NumberStyles.Integer, null);
        public static BigInteger Parse(string value, NumberStyles style) => Parse(value, style, null);
        public static BigInteger Parse(string value, IFormatProvider provider) =>
            Parse(value, NumberStyles.Integer, provider);
        public static BigInteger Parse(string value, NumberStyles style, IFormatProvider provider) =>
            Parse(Throw.NotNull(value, nameof(value)).AsSpan(), style, provider);
        public static BigInteger Parse(ReadOnlySpan<char> value, NumberStyles style = NumberStyles.Integer,
            IFormatProvider provider = null) => TryParse(value, style, provider, out BigInteger result) ? result
            : throw new FormatException("The text cannot be read as a BigInteger.");
        public static bool TryParse(string value, out BigInteger result) => TryParse(value.AsSpan(), out result);
        public static bool TryParse(ReadOnlySpan<char> value, out BigInteger result) =>
            TryParse(value, NumberStyles.Integer, null, out result);
        public static bool TryParse(string value, NumberStyles style, IFormatProvider provider,
            out BigInteger result) => TryParse(value.AsSpan(), style, provider, out result);

        public static bool TryParse(ReadOnlySpan<char> value, NumberStyles style, IFormatProvider provider,
            out BigInteger result)
        {
            if ((style & (NumberStyles.AllowHexSpecifier | NumberStyles.AllowBinarySpecifier)) != 0)
            {
                value = (style & NumberStyles.AllowLeadingWhite) != 0 ? value.TrimStart() : value;
                return TryReadBits((style & NumberStyles.AllowTrailingWhite) != 0 ? value.TrimEnd()
                    : value, (style & NumberStyles.AllowHexSpecifier) != 0 ? 4 : 1, out result);
            }
            DigitString number = NumberParser.Read(value, style, NumberFormatInfo.GetInstance(provider));
            number?.Trim();
            bool isWhole = number != null && number.Count <= number.Point;
            result = isWhole ? FromDecimal(new ReadOnlySpan<char>(number.Digits, 0, number.Count)) * Pow(10,
                number.Point - number.Count) * (number.IsNegative ? -1 : 1) : Zero;
            return isWhole;
        }

        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);
        public bool TryFormat(Span<char> destination, out int charsWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString(), provider).TryCopyTo(destination, out charsWritten);

        public string ToString(string format, IFormatProvider provider)
        {
            char kind = NumberFormatter.ReadFormat(format, out int precision);
            switch (char.ToUpperInvariant(kind))
            {
                case 'X':
                case 'B':
                    return InBits((kind | 0x20) == 'x' ? 4 : 1, precision, kind == 'X');
                case 'D':
                case 'G':
                case 'R':
                    return (_isNegative ? NumberFormatInfo.GetInstance(provider).NegativeSign : "") +
                        InDecimal(Abs(this)).PadLeft(Math.Max(precision, 0), '0');
                default:
                    return NumberFormatter.Format(new DigitString(InDecimal(Abs(this)), 0, _isNegative), format,
                        int.MaxValue, provider);
            }
        }

        private static BigInteger FromDecimal(ReadOnlySpan<char> digits)
        {
            int low = digits.Length / 2;
            return digits.IsEmpty ? Zero : digits.Length <= WordDigits ? long.Parse(digits) : FromDecimal(
                digits.Slice(0, digits.Length - low)) * Pow(10, low) + FromDecimal(digits.Slice(digits.Length - low));
        }

        private static string InDecimal(BigInteger value)
        {
            if (value.Digits.Length <= 2)
            {
                return ((ulong)value).ToString();
            }
            // A bit is worth a little over three tenths of a digit.
            int low = (int)(value.GetBitLength() * 3 / 20);
            return InDecimal(DivRem(value, Pow(10, low), out BigInteger rest)) + InDecimal(rest).PadLeft(low, '0');
        }

        /// <summary>The top bit of the first digit is the sign.</summary>
        private static bool TryReadBits(ReadOnlySpan<char> text, int width, out BigInteger result)
        {
            var words = new uint[(long)text.Length * width / 32 + 1];
            long bit = 0;
            result = Zero;
            for (int i = text.Length - 1; i >= 0; i--, bit += width)
            {
                if (char.DigitValue(text[i]) >> width != 0)
                {
                    return false;
                }
                words[bit / 32] |= (uint)char.DigitValue(text[i]) << (int)(bit % 32);
            }
            result = FromWords(words);
            result -= result.GetBitLength() == bit && bit != 0 ? Shifted(One, bit) : Zero;
            return bit != 0;
        }

        private string InBits(int width, int precision, bool isUpper)
        {
            var text = new char[Math.Max(GetBitLength() / width + 1, precision)];
            uint[] words = Words(Math.Max(Digits.Length, (int)((long)text.Length * width / 32)) + 1);
            for (long i = 0; i < text.Length; i++)
            {
                text[text.Length - 1 - i] = (isUpper ? "0123456789ABCDEF"
                    : "0123456789abcdef")[(int)(words[i * width / 32] >> (int)(i * width % 32)) & ((1 << width) - 1)];
            }
            return new string(text);
        }
    }
}
