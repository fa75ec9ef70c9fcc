using System.Text;

namespace System.Globalization
{
    /// <summary>The standard numeric format strings.</summary>
    internal static class NumberFormatter
    {
        private const int PrecisionLimit = 999999999;

        /// <summary>Returns the letter of a standard format, or 0 for a custom one. No precision gives -1.</summary>
        public static char ReadFormat(string format, out int precision)
        {
            precision = -1;
            if (string.IsNullOrEmpty(format))
            {
                return 'G';
            }
            if (!char.IsAsciiLetter(format[0]))
            {
                return '\0';
            }
            long number = 0;
            for (int i = 1; i < format.Length; i++)
            {
                if (!char.IsAsciiDigit(format[i]))
                {
                    return '\0';
                }
                if ((number = number * 10 + format[i] - '0') > PrecisionLimit)
                {
                    throw BadFormat();
                }
            }
            precision = format.Length == 1 ? -1 : (int)number;
            return format[0];
        }

        public static int Decimals(char kind, int precision, NumberFormatInfo info) =>
            precision >= 0 ? precision : kind == 'C' ? info.CurrencyDecimalDigits : kind == 'P'
            ? info.PercentDecimalDigits : info.NumberDecimalDigits;

        /// <summary>"G" without a precision turns to an exponent past generalDigits digits.</summary>
        public static string Format(DigitString number, string format, int generalDigits, IFormatProvider provider)
        {
            NumberFormatInfo info = NumberFormatInfo.GetInstance(provider);
            var text = new StringBuilder(32);
            char letter = ReadFormat(format, out int precision);
            char kind = char.ToUpperInvariant(letter);
            char exponentLetter = kind == letter ? 'E' : 'e';
            int decimals = Decimals(kind, precision, info);
            switch (kind)
            {
                case '\0':
                    return CustomNumberFormat.Format(number, format, info);
                case 'F':
                    AppendFixed(text, number, decimals, info.NumberDecimalSeparator, null, null);
                    break;
                case 'N':
                    AppendFixed(text, number, decimals, info.NumberDecimalSeparator, info.NumberGroupSeparator,
                        info.NumberGroupSizes);
                    return Arrange(text, info.Pattern(kind, number.ShowsSign), info);
                case 'C':
                    AppendFixed(text, number, decimals, info.CurrencyDecimalSeparator, info.CurrencyGroupSeparator,
                        info.CurrencyGroupSizes);
                    return Arrange(text, info.Pattern(kind, number.ShowsSign), info);
                case 'P':
                    number.Point += 2;
                    AppendFixed(text, number, decimals, info.PercentDecimalSeparator, info.PercentGroupSeparator,
                        info.PercentGroupSizes);
                    return Arrange(text, info.Pattern(kind, number.ShowsSign), info);
                case 'E':
                    precision = precision < 0 ? 6 : precision;
                    number.Round(precision + 1);
                    AppendDigits(text, number, 1, precision, info.NumberDecimalSeparator);
                    AppendExponent(text, exponentLetter, number.Count == 0 ? 0 : number.Point - 1, 3, true, info);
                    break;
                case 'G':
                case 'R':
                    precision = precision > 0 && kind == 'G' ? precision : generalDigits;
                    number.Round(precision);
                    if (number.Point > precision || number.Point < -3)
                    {
                        AppendDigits(text, number, 1, number.Count - 1, info.NumberDecimalSeparator);
                        AppendExponent(text, exponentLetter, number.Point - 1, 2, true, info);
                    }
                    else
                    {
                        AppendDigits(text, number, number.Point, number.Count - number.Point,
                            info.NumberDecimalSeparator);
                    }
                    break;
                default:
                    throw BadFormat();
            }
            return number.ShowsSign ? info.NegativeSign + text.ToString() : text.ToString();
        }

        public static void AppendExponent(StringBuilder text, char letter, int exponent, int width, bool showsPlus,
            NumberFormatInfo info)
        {
            text.Append(letter).Append(exponent < 0 ? info.NegativeSign : showsPlus ? info.PositiveSign : "");
            text.Append(Math.Abs(exponent).ToString().PadLeft(width, '0'));
        }

        /// <summary>Says whether a group separator goes where that many digits remain before the point.</summary>
        public static bool EndsGroup(int remaining, int[] sizes)
        {
            int size = 0;
            foreach (int next in sizes)
            {
                size = next;
                if (size == 0 || remaining <= size)
                {
                    return size != 0 && remaining == size;
                }
                remaining -= size;
            }
            return size != 0 && remaining % size == 0;
        }

        private static void AppendFixed(StringBuilder text, DigitString number, int decimals, string point,
            string group,
            int[] sizes)
        {
            number.Round((long)number.Point + decimals);
            int start = text.Length;
            AppendDigits(text, number, number.Point, decimals, point);
            for (int remaining = 1; group != null && remaining < number.Point; remaining++)
            {
                if (EndsGroup(remaining, sizes))
                {
                    text.Insert(start + number.Point - remaining, group);
                }
            }
        }

        private static string Arrange(StringBuilder digits, string pattern, NumberFormatInfo info)
        {
            string text = "";
            foreach (char unit in pattern)
            {
                text += unit == 'n' ? digits.ToString() : unit == '-' ? info.NegativeSign : unit == '$'
                    ? info.CurrencySymbol : unit == '%' ? info.PercentSymbol : unit.ToString();
            }
            return text;
        }

        private static void AppendDigits(StringBuilder text, DigitString number, int whole, int decimals, string point)
        {
            for (int i = Math.Min(whole - 1, 0); i < whole; i++)
            {
                text.Append(number[i]);
            }
            if (decimals > 0)
            {
                text.Append(point);
            }
            for (int i = 0; i < decimals; i++)
            {
                text.Append(number[whole + i]);
            }
        }

        private static Exception BadFormat() => new FormatException("A number has no such format.");
    }
}
