namespace System.Globalization
{
    /// <summary>Reads numbers as NumberStyles describes them.</summary>
    internal static class NumberParser
    {
        public const NumberStyles RealStyle = NumberStyles.Float | NumberStyles.AllowThousands;

        private const NumberStyles Radixes = NumberStyles.AllowHexSpecifier | NumberStyles.AllowBinarySpecifier;
        private const int ExponentLimit = 100000000;

        public static Exception BadFormat(ReadOnlySpan<char> text) =>
            new FormatException("The text '" + text.ToString() + "' cannot be read as a number.");

        public static ulong ParseInteger(ReadOnlySpan<char> text, NumberStyles style, IFormatProvider provider,
            int width, bool isSigned, string typeName)
        {
            ParseStatus status = TryParseInteger(text, style, provider, width, isSigned, out ulong bits);
            return status == ParseStatus.Done ? bits
                : throw (status == ParseStatus.Overflow ? Throw.Overflow(typeName) : BadFormat(text));
        }

        public static ParseStatus TryParseInteger(ReadOnlySpan<char> text, NumberStyles style,
            IFormatProvider provider, int width, bool isSigned, out ulong bits)
        {
            ulong limit = ulong.MaxValue >> (64 - width);
            if ((style & Radixes) != 0)
            {
                if ((style & ~Radixes) > (NumberStyles.AllowLeadingWhite | NumberStyles.AllowTrailingWhite))
                {
                    Throw.Argument("Only white space may be allowed beside a radix specifier.", nameof(style));
                }
                SkipWhite(ref text, style, NumberStyles.AllowLeadingWhite);
                text = text.TrimEnd('\0');
                return ReadMagnitude((style & NumberStyles.AllowTrailingWhite) != 0 ? text.TrimEnd(" \t\n\v\f\r")
                    : text, (style & NumberStyles.AllowHexSpecifier) != 0 ? 16 : 2, limit, out bits);
            }

            // Bare digits mean the same in every style.
            ParseStatus status = ReadMagnitude(text, 10, isSigned ? limit >> 1 : limit, out bits);
            if (status != ParseStatus.BadFormat)
            {
                return status;
            }
            DigitString number = Read(text, style, NumberFormatInfo.GetInstance(provider));
            if (number == null)
            {
                return ParseStatus.BadFormat;
            }
            number.Trim();
            if (number.Count == 0)
            {
                return ParseStatus.Done;
            }
            if (number.Count > number.Point || number.Point > 20 || (number.IsNegative && !isSigned))
            {
                return ParseStatus.Overflow;
            }
            while (number.Count < number.Point)
            {
                number.Add('0');
            }
            status = ReadMagnitude(new ReadOnlySpan<char>(number.Digits, 0, number.Count), 10, !isSigned ? limit
                : (limit >> 1) + (number.IsNegative ? 1UL : 0), out bits);
            bits = number.IsNegative ? 0 - bits : bits;
            return status;
        }

        /// <summary>Reads text that is nothing but digits. On failure the value is 0.</summary>
        public static ParseStatus ReadMagnitude(ReadOnlySpan<char> text, int radix, ulong limit, out ulong value)
        {
            ulong sum = 0;
            bool overflows = false;
            value = 0;
            for (int i = 0; i < text.Length; i++)
            {
                int digit = char.DigitValue(text.At(i));
                if (digit >= radix)
                {
                    return ParseStatus.BadFormat;
                }
                ulong next = sum * (uint)radix + (uint)digit;
                overflows |= Math.MultiplyHigh(sum, (uint)radix) != 0 || next < (uint)digit;
                sum = next;
            }
            if (text.IsEmpty || overflows || sum > limit)
            {
                return text.IsEmpty ? ParseStatus.BadFormat : ParseStatus.Overflow;
            }
            value = sum;
            return ParseStatus.Done;
        }

        // number = [white] [sign | "("] [currency] digits ["." digits] ["e" [sign] digits] [sign] [")"] [white]
        /// <summary>Returns null if text is no number. Zeros at the end of the digits are kept.</summary>
        public static DigitString Read(ReadOnlySpan<char> text, NumberStyles style, NumberFormatInfo info)
        {
            if ((style & Radixes) != 0)
            {
                Throw.Argument("Hexadecimal and binary specifiers are only for integers.", nameof(style));
            }
            var number = new DigitString(24);
            string currency = (style & NumberStyles.AllowCurrencySymbol) != 0 ? info.CurrencySymbol : "";
            SkipWhite(ref text, style, NumberStyles.AllowLeadingWhite);
            TakeCurrency(ref text, ref currency, style, NumberStyles.AllowLeadingWhite);
            bool isOpen = (style & NumberStyles.AllowParentheses) != 0 && Take(ref text, "(");
            bool hasSign = isOpen ||
                ((style & NumberStyles.AllowLeadingSign) != 0 && TakeSign(ref text, info, ref number.IsNegative));
            TakeCurrency(ref text, ref currency, style, NumberStyles.AllowLeadingWhite);
            if (!TakeDigits(ref text, style, info, number))
            {
                return null;
            }
            if ((style & NumberStyles.AllowExponent) != 0)
            {
                number.Point += TakeExponent(ref text, info);
            }
            for (int before = -1; before != text.Length;)
            {
                before = text.Length;
                SkipWhite(ref text, style, NumberStyles.AllowTrailingWhite);
                hasSign = hasSign || ((style & NumberStyles.AllowTrailingSign) != 0 &&
                    TakeSign(ref text, info, ref number.IsNegative));
                TakeCurrency(ref text, ref currency, style, NumberStyles.AllowTrailingWhite);
                if (isOpen && Take(ref text, ")"))
                {
                    isOpen = false;
                    number.IsNegative = true;
                }
            }
            return !isOpen && text.TrimEnd('\0').IsEmpty ? number : null;
        }

        private static bool TakeDigits(ref ReadOnlySpan<char> text, NumberStyles style, NumberFormatInfo info,
            DigitString number)
        {
            bool hasDigits = false;
            bool hasPoint = false;
            while (!text.IsEmpty)
            {
                char c = text.At(0);
                if (char.IsAsciiDigit(c))
                {
                    if (c != '0' || number.Count != 0)
                    {
                        number.Add(c);
                        number.Point++;
                    }
                    number.Point -= hasPoint ? 1 : 0;
                    hasDigits = true;
                    text = text.Slice(1);
                }
                else if (!hasPoint && (style & NumberStyles.AllowDecimalPoint) != 0 &&
                    Take(ref text, info.NumberDecimalSeparator))
                {
                    hasPoint = true;
                }
                else if (hasPoint || !hasDigits || (style & NumberStyles.AllowThousands) == 0 ||
                    !Take(ref text, info.NumberGroupSeparator))
                {
                    break;
                }
            }
            return hasDigits;
        }

        private static int TakeExponent(ref ReadOnlySpan<char> text, NumberFormatInfo info)
        {
            ReadOnlySpan<char> rest = text;
            bool isNegative = false;
            int exponent = 0;
            if (Take(ref rest, "e") || Take(ref rest, "E"))
            {
                TakeSign(ref rest, info, ref isNegative);
                while (!rest.IsEmpty && char.IsAsciiDigit(rest.At(0)))
                {
                    exponent = Math.Min(exponent * 10 + rest.At(0) - '0', ExponentLimit);
                    text = rest = rest.Slice(1);
                }
            }
            return isNegative ? -exponent : exponent;
        }

        private static bool TakeSign(ref ReadOnlySpan<char> text, NumberFormatInfo info, ref bool isNegative) =>
            Take(ref text, info.PositiveSign) || (isNegative = Take(ref text, info.NegativeSign));

        private static void TakeCurrency(ref ReadOnlySpan<char> text, ref string symbol, NumberStyles style,
            NumberStyles white)
        {
            if (Take(ref text, symbol))
            {
                symbol = "";
                SkipWhite(ref text, style, white);
            }
        }

        private static void SkipWhite(ref ReadOnlySpan<char> text, NumberStyles style, NumberStyles needed)
        {
            while ((style & needed) != 0 && !text.IsEmpty && text.At(0) <= ' ' && char.IsWhiteSpace(text.At(0)))
            {
                text = text.Slice(1);
            }
        }

        private static bool Take(ref ReadOnlySpan<char> text, string word)
        {
            if (word.Length == 0 || text.IsEmpty || text.At(0) != word[0] || !text.StartsWith(word.AsSpan()))
            {
                return false;
            }
            text = text.Slice(word.Length);
            return true;
        }
    }
}
