using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text;

namespace System
{
    public static unsafe partial class MemoryExtensions
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ReadOnlySpan<char> AsSpan(this string text) => (object)text == null ? default(ReadOnlySpan<char>)
            : new ReadOnlySpan<char>(ref text.GetPinnableReference(), text.Length);

        public static ReadOnlyMemory<char> AsMemory(this string text) =>
            new ReadOnlyMemory<char>(text, 0, text?.Length ?? 0);

        public static bool IsWhiteSpace(this ReadOnlySpan<char> span) => span.TrimStart().IsEmpty;
        public static SpanLineEnumerator EnumerateLines(this ReadOnlySpan<char> span) => new SpanLineEnumerator(span);
        public static SpanLineEnumerator EnumerateLines(this Span<char> span) => new SpanLineEnumerator(span);
        public static SpanRuneEnumerator EnumerateRunes(this ReadOnlySpan<char> span) => new SpanRuneEnumerator(span);
        public static SpanRuneEnumerator EnumerateRunes(this Span<char> span) => new SpanRuneEnumerator(span);
        public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span) => span.TrimStart().TrimEnd();

        public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span)
        {
            int start = 0;
            while (start < span.Length && char.IsWhiteSpace(span.At(start)))
            {
                start++;
            }
            return span.Slice(start);
        }

        public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span)
        {
            int end = span.Length;
            while (end > 0 && char.IsWhiteSpace(span.At(end - 1)))
            {
                end--;
            }
            return span.Slice(0, end);
        }

        public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, char trimChar) =>
            span.TrimStart(trimChar).TrimEnd(trimChar);

        public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, char trimChar)
        {
            int start = 0;
            while (start < span.Length && span.At(start) == trimChar)
            {
                start++;
            }
            return span.Slice(start);
        }

        public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, char trimChar)
        {
            int end = span.Length;
            while (end > 0 && span.At(end - 1) == trimChar)
            {
                end--;
            }
            return span.Slice(0, end);
        }

        public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars) =>
            span.TrimStart(trimChars).TrimEnd(trimChars);

        public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars)
        {
            int start = 0;
            while (start < span.Length && IsTrimmed(span.At(start), trimChars))
            {
                start++;
            }
            return span.Slice(start);
        }

        public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars)
        {
            int end = span.Length;
            while (end > 0 && IsTrimmed(span.At(end - 1), trimChars))
            {
                end--;
            }
            return span.Slice(0, end);
        }

        public static int CompareTo(this ReadOnlySpan<char> span, ReadOnlySpan<char> other,
            StringComparison comparisonType) => string.IgnoresCase(comparisonType) ? CompareIgnoringCase(span, other)
            : string.CompareUnits((char*)span.Pointer, span.Length, (char*)other.Pointer, other.Length);

        public static bool Equals(this ReadOnlySpan<char> span, ReadOnlySpan<char> other,
            StringComparison comparisonType) => span.Length == other.Length &&
            span.CompareTo(other, comparisonType) == 0;

        public static bool StartsWith(this ReadOnlySpan<char> span, ReadOnlySpan<char> value,
            StringComparison comparisonType) => value.Length <= span.Length &&
            span.Slice(0, value.Length).Equals(value, comparisonType);

        public static bool EndsWith(this ReadOnlySpan<char> span, ReadOnlySpan<char> value,
            StringComparison comparisonType) => value.Length <= span.Length &&
            span.Slice(span.Length - value.Length).Equals(value, comparisonType);

        public static bool Contains(this ReadOnlySpan<char> span, ReadOnlySpan<char> value,
            StringComparison comparisonType) => span.IndexOf(value, comparisonType) >= 0;

        public static int IndexOf(this ReadOnlySpan<char> span, ReadOnlySpan<char> value,
            StringComparison comparisonType) =>
            string.IgnoresCase(comparisonType) ? FindIgnoringCase(span, value, 0, 1) : span.IndexOf(value);

        public static int LastIndexOf(this ReadOnlySpan<char> span, ReadOnlySpan<char> value,
            StringComparison comparisonType) => string.IgnoresCase(comparisonType)
            ? FindIgnoringCase(span, value, span.Length - value.Length, -1) : span.LastIndexOf(value);

        public static int ToUpperInvariant(this ReadOnlySpan<char> source, Span<char> destination) =>
            source.ToString().ToUpperInvariant().TryCopyTo(destination) ? source.Length : -1;

        public static int ToLowerInvariant(this ReadOnlySpan<char> source, Span<char> destination) =>
            source.ToString().ToLowerInvariant().TryCopyTo(destination) ? source.Length : -1;
        public static Span<char> Trim(this Span<char> text) => text.TrimStart().TrimEnd();
        public static Span<char> TrimStart(this Span<char> text) =>
            text.Slice(text.Length - ((ReadOnlySpan<char>)text).TrimStart().Length);
        public static Span<char> TrimEnd(this Span<char> text) =>
            text.Slice(0, ((ReadOnlySpan<char>)text).TrimEnd().Length);
        public static Memory<char> Trim(this Memory<char> text) => text.TrimStart().TrimEnd();
        public static Memory<char> TrimStart(this Memory<char> text) =>
            text.Slice(text.Length - ((ReadOnlySpan<char>)text.Span).TrimStart().Length);
        public static Memory<char> TrimEnd(this Memory<char> text) =>
            text.Slice(0, ((ReadOnlySpan<char>)text.Span).TrimEnd().Length);
        public static ReadOnlyMemory<char> Trim(this ReadOnlyMemory<char> text) => text.TrimStart().TrimEnd();
        public static ReadOnlyMemory<char> TrimStart(this ReadOnlyMemory<char> text) =>
            text.Slice(text.Length - ((ReadOnlySpan<char>)text.Span).TrimStart().Length);
        public static ReadOnlyMemory<char> TrimEnd(this ReadOnlyMemory<char> text) =>
            text.Slice(0, ((ReadOnlySpan<char>)text.Span).TrimEnd().Length);
        public static int ToLower(this ReadOnlySpan<char> source, Span<char> destination, CultureInfo culture) =>
            source.ToLowerInvariant(destination);
        public static int ToUpper(this ReadOnlySpan<char> source, Span<char> destination, CultureInfo culture) =>
            source.ToUpperInvariant(destination);

        private static bool IsTrimmed(char c, ReadOnlySpan<char> set) =>
            set.IsEmpty ? char.IsWhiteSpace(c) : set.Contains(c);

        private static ReadOnlySpan<char> Fold(ReadOnlySpan<char> text) => text.ToString().ToUpperInvariant();

        private static int FindIgnoringCase(ReadOnlySpan<char> span, ReadOnlySpan<char> value, int start, int step)
        {
            // No other character has an ASCII one as its case, so one bit sets aside most places.
            int first = value.IsEmpty || value.At(0) > 0x7F ? 0 : value.At(0) | 0x20;
            for (int i = start; i >= 0 && i <= span.Length - value.Length; i += step)
            {
                if ((first == 0 || (span.At(i) | 0x20) == first)
                    && CompareIgnoringCase(span.Slice(i, value.Length), value) == 0)
                {
                    return i;
                }
            }
            return -1;
        }

        private static int CompareIgnoringCase(ReadOnlySpan<char> a, ReadOnlySpan<char> b)
        {
            for (int i = 0; i < a.Length && i < b.Length; i++)
            {
                int order = char.ToUpperInvariant(a.At(i)) - char.ToUpperInvariant(b.At(i));
                if (order != 0)
                {
                    return char.IsSurrogate(a.At(i)) ? Fold(a).SequenceCompareTo(Fold(b)) : order;
                }
            }
            return a.Length - b.Length;
        }
    }
}
