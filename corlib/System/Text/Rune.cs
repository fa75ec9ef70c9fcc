using System.Buffers;
using System.Globalization;

namespace System.Text
{
    /// <summary>A Unicode scalar value.</summary>
    public unsafe struct Rune : IComparable, IComparable<Rune>, IEquatable<Rune>, ISpanFormattable
    {
        public Rune(char ch) : this((int)ch) { }
        public Rune(uint value) : this((int)value) { }
        public Rune(int value) => Value = IsValid(value) ? value : throw new ArgumentOutOfRangeException(nameof(value));
        public Rune(char highSurrogate, char lowSurrogate) => Value = char.ConvertToUtf32(highSurrogate, lowSurrogate);

        public static Rune ReplacementChar => new Rune(0xFFFD);
        public int Value { get; }
        public bool IsAscii => Value < 0x80;
        public bool IsBmp => Value <= char.MaxValue;
        public int Plane => Value >> 16;
        public int Utf16SequenceLength => IsBmp ? 1 : 2;
        public int Utf8SequenceLength => IsAscii ? 1 : Value < 0x800 ? 2 : IsBmp ? 3 : 4;

        public static explicit operator Rune(char ch) => new Rune(ch);
        public static explicit operator Rune(int value) => new Rune(value);
        public static explicit operator Rune(uint value) => new Rune(value);
        public static bool operator ==(Rune left, Rune right) => left.Value == right.Value;
        public static bool operator !=(Rune left, Rune right) => left.Value != right.Value;
        public static bool operator <(Rune left, Rune right) => left.Value < right.Value;
        public static bool operator <=(Rune left, Rune right) => left.Value <= right.Value;
        public static bool operator >(Rune left, Rune right) => left.Value > right.Value;
        public static bool operator >=(Rune left, Rune right) => left.Value >= right.Value;

        public static bool IsValid(int value) => IsValid((uint)value);
        public static bool IsValid(uint value) => value <= 0x10FFFF && (value < 0xD800 || value > 0xDFFF);
        public static bool TryCreate(char ch, out Rune result) => TryCreate((int)ch, out result);
        public static bool TryCreate(uint value, out Rune result) => TryCreate((int)value, out result);
        public static bool TryCreate(char highSurrogate, char lowSurrogate, out Rune result) =>
            TryCreate(char.IsSurrogatePair(highSurrogate, lowSurrogate)
            ? char.ConvertToUtf32(highSurrogate, lowSurrogate) : -1, out result);

        public static bool TryCreate(int value, out Rune result)
        {
            result = IsValid(value) ? new Rune(value) : default(Rune);
            return IsValid(value);
        }

        public static Rune GetRuneAt(string input, int index) =>
            TryGetRuneAt(input, index, out Rune value) ? value : throw new ArgumentException(
            "A surrogate at that index lacks its partner.", nameof(index));
        public static bool TryGetRuneAt(string input, int index, out Rune value) => TryCreate(
            char.IsSurrogatePair(input, index) ? char.ConvertToUtf32(input, index) : input[index], out value);

        public static OperationStatus DecodeFromUtf16(ReadOnlySpan<char> source, out Rune result, out int charsConsumed)
        {
            charsConsumed = source.Length > 1 && char.IsSurrogatePair(source[0], source[1]) ? 2
                : Math.Min(source.Length, 1);
            int value = charsConsumed == 2 ? char.ConvertToUtf32(source[0], source[1]) : source.IsEmpty ? -1
                : source[0];
            return Decoded(value, source.IsEmpty || (source.Length == 1 && char.IsHighSurrogate(source[0])),
                out result);
        }

        public static OperationStatus DecodeLastFromUtf16(ReadOnlySpan<char> source, out Rune result,
            out int charsConsumed)
        {
            int length = source.Length;
            bool endsInPair = length > 1 && char.IsSurrogatePair(source[length - 2], source[length - 1]);
            return DecodeFromUtf16(source.Slice(Math.Max(length - (endsInPair ? 2 : 1), 0)), out result,
                out charsConsumed);
        }

        public static OperationStatus DecodeFromUtf8(ReadOnlySpan<byte> source, out Rune result, out int bytesConsumed)
        {
            int value = source.IsEmpty ? -1 : source[0];
            int size = value < 0x80 ? Math.Min(source.Length, 1)
                : Encoding.UTF8.ReadScalar((byte*)source.Pointer, source.Length, out value);
            bytesConsumed = size == 0 ? source.Length : size;
            return Decoded(value, size == 0, out result);
        }

        public static UnicodeCategory GetUnicodeCategory(Rune value) => CharUnicodeInfo.GetUnicodeCategory(value.Value);
        public static double GetNumericValue(Rune value) => CharUnicodeInfo.NumericValue(value.Value);
        public static bool IsControl(Rune value) => GetUnicodeCategory(value) == UnicodeCategory.Control;
        public static bool IsDigit(Rune value) => GetUnicodeCategory(value) == UnicodeCategory.DecimalDigitNumber;
        public static bool IsUpper(Rune value) => GetUnicodeCategory(value) == UnicodeCategory.UppercaseLetter;
        public static bool IsLower(Rune value) => GetUnicodeCategory(value) == UnicodeCategory.LowercaseLetter;
        public static bool IsLetter(Rune value) =>
            value.IsIn(UnicodeCategory.UppercaseLetter, UnicodeCategory.OtherLetter);
        public static bool IsNumber(Rune value) =>
            value.IsIn(UnicodeCategory.DecimalDigitNumber, UnicodeCategory.OtherNumber);
        public static bool IsPunctuation(Rune value) =>
            value.IsIn(UnicodeCategory.ConnectorPunctuation, UnicodeCategory.OtherPunctuation);
        public static bool IsSeparator(Rune value) =>
            value.IsIn(UnicodeCategory.SpaceSeparator, UnicodeCategory.ParagraphSeparator);
        public static bool IsSymbol(Rune value) => value.IsIn(UnicodeCategory.MathSymbol, UnicodeCategory.OtherSymbol);
        public static bool IsLetterOrDigit(Rune value) => IsLetter(value) || IsDigit(value);
        public static bool IsWhiteSpace(Rune value) => value.IsBmp && char.IsWhiteSpace((char)value.Value);
        public static Rune ToUpperInvariant(Rune value) => new Rune(CharUnicodeInfo.ToUpper(value.Value));
        public static Rune ToLowerInvariant(Rune value) => new Rune(CharUnicodeInfo.ToLower(value.Value));
        public static Rune ToUpper(Rune value, CultureInfo culture) => ToUpperInvariant(value);
        public static Rune ToLower(Rune value, CultureInfo culture) => ToLowerInvariant(value);

        public int EncodeToUtf16(Span<char> destination)
        {
            ToString().CopyTo(destination);
            return Utf16SequenceLength;
        }

        public int EncodeToUtf8(Span<byte> destination) => Encoding.UTF8.GetBytes(ToString(), destination);
        public bool TryEncodeToUtf16(Span<char> destination, out int charsWritten) =>
            ToString().TryCopyTo(destination, out charsWritten);
        public bool TryEncodeToUtf8(Span<byte> destination, out int bytesWritten) =>
            Encoding.UTF8.TryGetBytes(ToString(), destination, out bytesWritten);
        public int CompareTo(Rune other) => Value - other.Value;
        public bool Equals(Rune other) => this == other;
        public override bool Equals(object obj) => obj is Rune && this == (Rune)obj;
        public override int GetHashCode() => Value;
        public override string ToString() => char.ConvertFromUtf32(Value);

        int IComparable.CompareTo(object obj) => obj == null ? 1 : CompareTo(Throw.UnlessOfType<Rune>(obj));
        string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString();
        bool ISpanFormattable.TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format,
            IFormatProvider provider) => TryEncodeToUtf16(destination, out charsWritten);

        private static OperationStatus Decoded(int value, bool isCutShort, out Rune result)
        {
            result = IsValid(value) ? new Rune(value) : ReplacementChar;
            return isCutShort ? OperationStatus.NeedMoreData : IsValid(value) ? OperationStatus.Done
                : OperationStatus.InvalidData;
        }

        private bool IsIn(UnicodeCategory first, UnicodeCategory last) =>
            (uint)(GetUnicodeCategory(this) - first) <= (uint)(last - first);
    }
}
