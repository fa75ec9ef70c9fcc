using System.Globalization;
using System.Text;

namespace System
{
    [Serializable]
    public struct Char : IComparable, IConvertible, ISpanFormattable, IComparable<char>, IEquatable<char>
    {
        public const char MinValue = '\0';
        public const char MaxValue = '\uFFFF';

        private readonly char _value;

        public int CompareTo(char value) => _value - value;
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<char>(value));
        public bool Equals(char obj) => _value == obj;
        public override bool Equals(object obj) => obj is char && _value == (char)obj;
        public override int GetHashCode() => _value | (_value << 16);
        public override string ToString() => ToString(_value);
        public string ToString(IFormatProvider provider) => ToString(_value);
        public static string ToString(char c) => new string(c, 1);
        string IFormattable.ToString(string format, IFormatProvider provider) => ToString(_value);

        bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format,
            IFormatProvider provider) => ToString().TryCopyTo(destination, out charsWritten);

        public static char Parse(string s) => Throw.NotNull(s, nameof(s)).Length == 1 ? s[0]
            : throw new FormatException("The text has to hold a single character.");

        public static bool TryParse(string s, out char result)
        {
            result = s?.Length == 1 ? s[0] : '\0';
            return s?.Length == 1;
        }

        public static bool IsBetween(char c, char minInclusive, char maxInclusive) =>
            (uint)(c - minInclusive) <= (uint)(maxInclusive - minInclusive);

        public static bool IsAscii(char c) => c < 0x80;
        public static bool IsAsciiDigit(char c) => (uint)(c - '0') <= 9;
        public static bool IsAsciiLetter(char c) => (uint)((c | 0x20) - 'a') < 26;
        public static bool IsAsciiLetterLower(char c) => (uint)(c - 'a') < 26;
        public static bool IsAsciiLetterUpper(char c) => (uint)(c - 'A') < 26;
        public static bool IsAsciiLetterOrDigit(char c) => IsAsciiLetter(c) || IsAsciiDigit(c);
        public static bool IsAsciiHexDigit(char c) => DigitValue(c) < 16;

        public static bool IsDigit(char c) =>
            c < 0x80 ? IsAsciiDigit(c) : GetUnicodeCategory(c) == UnicodeCategory.DecimalDigitNumber;

        public static bool IsLetter(char c) =>
            c < 0x80 ? IsAsciiLetter(c) : GetUnicodeCategory(c) <= UnicodeCategory.OtherLetter;

        public static bool IsLetterOrDigit(char c) => IsLetter(c) || IsDigit(c);

        public static bool IsUpper(char c) =>
            c < 0x80 ? IsAsciiLetterUpper(c) : GetUnicodeCategory(c) == UnicodeCategory.UppercaseLetter;

        public static bool IsLower(char c) =>
            c < 0x80 ? IsAsciiLetterLower(c) : GetUnicodeCategory(c) == UnicodeCategory.LowercaseLetter;

        public static bool IsWhiteSpace(char c) => c < 0x80 ? c == ' ' || (uint)(c - '\t') <= '\r' - '\t'
            : c == 0x85 || IsSeparator(c);

        public static bool IsControl(char c) => c < 0x20 || (c >= 0x7F && c <= 0x9F);

        public static bool IsNumber(char c) =>
            IsIn(c, UnicodeCategory.DecimalDigitNumber, UnicodeCategory.OtherNumber);

        public static bool IsSeparator(char c) =>
            IsIn(c, UnicodeCategory.SpaceSeparator, UnicodeCategory.ParagraphSeparator);

        public static bool IsPunctuation(char c) =>
            IsIn(c, UnicodeCategory.ConnectorPunctuation, UnicodeCategory.OtherPunctuation);

        public static bool IsSymbol(char c) => IsIn(c, UnicodeCategory.MathSymbol, UnicodeCategory.OtherSymbol);
        public static bool IsSurrogate(char c) => (c & 0xF800) == 0xD800;
        public static bool IsHighSurrogate(char c) => (c & 0xFC00) == 0xD800;
        public static bool IsLowSurrogate(char c) => (c & 0xFC00) == 0xDC00;

        public static bool IsSurrogatePair(char highSurrogate, char lowSurrogate) =>
            IsHighSurrogate(highSurrogate) && IsLowSurrogate(lowSurrogate);

        public static bool IsSurrogatePair(string s, int index) =>
            IsHighSurrogate(s, index) && index + 1 < s.Length && IsLowSurrogate(s[index + 1]);

        public static bool IsDigit(string s, int index) => Rune.IsDigit(RuneAt(s, index));
        public static bool IsLetter(string s, int index) => Rune.IsLetter(RuneAt(s, index));
        public static bool IsLetterOrDigit(string s, int index) => Rune.IsLetterOrDigit(RuneAt(s, index));
        public static bool IsUpper(string s, int index) => Rune.IsUpper(RuneAt(s, index));
        public static bool IsLower(string s, int index) => Rune.IsLower(RuneAt(s, index));
        public static bool IsWhiteSpace(string s, int index) => IsWhiteSpace(At(s, index));
        public static bool IsControl(string s, int index) => IsControl(At(s, index));
        public static bool IsNumber(string s, int index) => Rune.IsNumber(RuneAt(s, index));
        public static bool IsSeparator(string s, int index) => IsSeparator(At(s, index));
        public static bool IsPunctuation(string s, int index) => Rune.IsPunctuation(RuneAt(s, index));
        public static bool IsSymbol(string s, int index) => Rune.IsSymbol(RuneAt(s, index));
        public static bool IsSurrogate(string s, int index) => IsSurrogate(At(s, index));
        public static bool IsHighSurrogate(string s, int index) => IsHighSurrogate(At(s, index));
        public static bool IsLowSurrogate(string s, int index) => IsLowSurrogate(At(s, index));
        public static UnicodeCategory GetUnicodeCategory(char c) => CharUnicodeInfo.GetUnicodeCategory(c);

        public static UnicodeCategory GetUnicodeCategory(string s, int index) =>
            CharUnicodeInfo.GetUnicodeCategory(IsSurrogatePair(s, index) ? ConvertToUtf32(s, index) : s[index]);

        public static double GetNumericValue(char c) => CharUnicodeInfo.GetNumericValue(c);
        public static double GetNumericValue(string s, int index) =>
            CharUnicodeInfo.NumericValue(RuneAt(s, index).Value);

        public static char ToUpperInvariant(char c) => c >= 0x80 ? (char)CharUnicodeInfo.ToUpper(c)
            : IsAsciiLetterLower(c) ? (char)(c - 0x20) : c;

        public static char ToLowerInvariant(char c) => c >= 0x80 ? (char)CharUnicodeInfo.ToLower(c)
            : IsAsciiLetterUpper(c) ? (char)(c + 0x20) : c;

        public static char ToUpper(char c) => ToUpperInvariant(c);
        public static char ToUpper(char c, CultureInfo culture) => ToUpperInvariant(c);
        public static char ToLower(char c) => ToLowerInvariant(c);
        public static char ToLower(char c, CultureInfo culture) => ToLowerInvariant(c);

        public static string ConvertFromUtf32(int utf32)
        {
            if ((uint)utf32 > 0x10FFFF || (utf32 >= 0xD800 && utf32 <= 0xDFFF))
            {
                Throw.OutOfRange(nameof(utf32));
            }
            return utf32 < 0x10000 ? ToString((char)utf32)
                : new string(new[] { HighSurrogateOf(utf32), LowSurrogateOf(utf32) });
        }

        public static int ConvertToUtf32(char highSurrogate, char lowSurrogate)
        {
            if (!IsSurrogatePair(highSurrogate, lowSurrogate))
            {
                Throw.OutOfRange(IsHighSurrogate(highSurrogate) ? nameof(lowSurrogate) : nameof(highSurrogate));
            }
            return 0x10000 + ((highSurrogate - 0xD800) << 10) + (lowSurrogate - 0xDC00);
        }

        public static int ConvertToUtf32(string s, int index)
        {
            if (IsSurrogatePair(s, index))
            {
                return ConvertToUtf32(s[index], s[index + 1]);
            }
            return IsSurrogate(s[index]) ? throw new ArgumentException("A surrogate lacks its partner.", nameof(s))
                : s[index];
        }

        public TypeCode GetTypeCode() => TypeCode.Char;

        public static bool IsAsciiHexDigitLower(char c) => IsAsciiHexDigit(c) && !IsAsciiLetterUpper(c);
        public static bool IsAsciiHexDigitUpper(char c) => IsAsciiHexDigit(c) && !IsAsciiLetterLower(c);

        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
        char IConvertible.ToChar(IFormatProvider provider) => this;
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(this);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(this);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(this);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(this);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(this);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(this);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(this);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(this);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(this);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this);
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);

        internal static char HighSurrogateOf(int codePoint) => (char)(0xD800 + ((codePoint - 0x10000) >> 10));
        internal static char LowSurrogateOf(int codePoint) => (char)(0xDC00 + (codePoint & 0x3FF));

        /// <summary>Returns what c is worth in bases up to 36, or 36 if it is no digit.</summary>
        internal static int DigitValue(char c) => IsAsciiDigit(c) ? c - '0' : IsAsciiLetter(c) ? (c | 0x20) - 'a' + 10
            : 36;

        private static bool IsIn(char c, UnicodeCategory first, UnicodeCategory last) =>
            (uint)(GetUnicodeCategory(c) - first) <= (uint)(last - first);

        private static char At(string s, int index) => (uint)index < (uint)Throw.NotNull(s, nameof(s)).Length
            ? s[index] : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Half of a pair gives a control character, which is in none of the classes that matter.</summary>
        private static Rune RuneAt(string s, int index) =>
            Rune.TryGetRuneAt(s, index, out Rune rune) ? rune : default(Rune);
    }
}
