using System.Globalization;

namespace System
{
    public sealed partial class String
    {
        public bool Contains(char value) => IndexOf(value) >= 0;
        public bool Contains(string value) => IndexOf(value) >= 0;
        public bool Contains(char value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;
        public bool Contains(string value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;
        public bool StartsWith(char value) => Length != 0 && _first == value;
        public bool EndsWith(char value) => Length != 0 && this[Length - 1] == value;
        public bool StartsWith(string value) => this.AsSpan().StartsWith(Throw.NotNull(value, nameof(value)).AsSpan());

        public bool StartsWith(string value, StringComparison comparisonType) =>
            this.AsSpan().StartsWith(Throw.NotNull(value, nameof(value)).AsSpan(), comparisonType);

        public bool StartsWith(string value, bool ignoreCase, CultureInfo culture) =>
            StartsWith(value, Cultural(ignoreCase));

        public bool EndsWith(string value) => this.AsSpan().EndsWith(Throw.NotNull(value, nameof(value)).AsSpan());

        public bool EndsWith(string value, StringComparison comparisonType) =>
            this.AsSpan().EndsWith(Throw.NotNull(value, nameof(value)).AsSpan(), comparisonType);

        public bool EndsWith(string value, bool ignoreCase, CultureInfo culture) =>
            EndsWith(value, Cultural(ignoreCase));

        public int IndexOf(char value, StringComparison comparisonType) => IndexOf(value.ToString(), comparisonType);

        public int IndexOf(char value) => this.AsSpan().IndexOf(value);
        public int IndexOf(char value, int startIndex) => IndexOf(value, startIndex, Length - startIndex);

        public int IndexOf(char value, int startIndex, int count)
        {
            Throw.IfOutside(Length, startIndex, count);
            return Shift(this.AsSpan(startIndex, count).IndexOf(value), startIndex);
        }

        public int LastIndexOf(char value) => this.AsSpan().LastIndexOf(value);
        public int LastIndexOf(char value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);

        public int LastIndexOf(char value, int startIndex, int count) =>
            Shift(Backwards(Within(startIndex), count, out int start).LastIndexOf(value), start);

        public int IndexOf(string value) => this.AsSpan().IndexOf(Throw.NotNull(value, nameof(value)).AsSpan());
        public int IndexOf(string value, int startIndex) => IndexOf(value, startIndex, Length - startIndex);

        public int IndexOf(string value, int startIndex, int count)
        {
            Throw.IfOutside(Length, startIndex, count);
            return Shift(this.AsSpan(startIndex, count).IndexOf(Throw.NotNull(value, nameof(value)).AsSpan()),
                startIndex);
        }

        public int LastIndexOf(string value) => this.AsSpan().LastIndexOf(Throw.NotNull(value, nameof(value)).AsSpan());

        public int LastIndexOf(string value, int startIndex) => LastIndexOf(value, startIndex, startIndex + 1);

        public int LastIndexOf(string value, int startIndex, int count) => Shift(Backwards(startIndex, count,
            out int start).LastIndexOf(Throw.NotNull(value, nameof(value)).AsSpan()), start);

        public int IndexOfAny(char[] anyOf) =>
            this.AsSpan().IndexOfAny(new ReadOnlySpan<char>(Throw.NotNull(anyOf, nameof(anyOf))));

        public int IndexOfAny(char[] anyOf, int startIndex) => IndexOfAny(anyOf, startIndex, Length - startIndex);

        public int IndexOfAny(char[] anyOf, int startIndex, int count)
        {
            Throw.IfOutside(Length, startIndex, count);
            return Shift(this.AsSpan(startIndex,
                count).IndexOfAny(new ReadOnlySpan<char>(Throw.NotNull(anyOf, nameof(anyOf)))), startIndex);
        }

        public int LastIndexOfAny(char[] anyOf) =>
            this.AsSpan().LastIndexOfAny(new ReadOnlySpan<char>(Throw.NotNull(anyOf, nameof(anyOf))));

        public int LastIndexOfAny(char[] anyOf, int startIndex) => LastIndexOfAny(anyOf, startIndex, startIndex + 1);

        public int LastIndexOfAny(char[] anyOf, int startIndex, int count) => Shift(Backwards(Within(startIndex), count,
            out int start).LastIndexOfAny(new ReadOnlySpan<char>(Throw.NotNull(anyOf, nameof(anyOf)))), start);

        public int IndexOf(string value, StringComparison comparisonType) =>
            this.AsSpan().IndexOf(Throw.NotNull(value, nameof(value)).AsSpan(), comparisonType);

        public int IndexOf(string value, int startIndex, StringComparison comparisonType) =>
            IndexOf(value, startIndex, Length - startIndex, comparisonType);

        public int IndexOf(string value, int startIndex, int count, StringComparison comparisonType)
        {
            Throw.IfOutside(Length, startIndex, count);
            return Shift(this.AsSpan(startIndex, count).IndexOf(Throw.NotNull(value, nameof(value)).AsSpan(),
                comparisonType), startIndex);
        }

        public int LastIndexOf(string value, StringComparison comparisonType) =>
            this.AsSpan().LastIndexOf(Throw.NotNull(value, nameof(value)).AsSpan(), comparisonType);

        public int LastIndexOf(string value, int startIndex, StringComparison comparisonType) =>
            LastIndexOf(value, startIndex, startIndex + 1, comparisonType);

        public int LastIndexOf(string value, int startIndex, int count, StringComparison comparisonType) =>
            Shift(Backwards(startIndex, count, out int start).LastIndexOf(Throw.NotNull(value, nameof(value)).AsSpan(),
            comparisonType), start);

        /// <summary>A search for a string may start at the end, and one for a character may not.</summary>
        private int Within(int startIndex) => Length == 0 ? 0 : startIndex < Length ? startIndex
            : throw new ArgumentOutOfRangeException(nameof(startIndex));

        private static int Shift(int index, int start) => index < 0 ? -1 : index + start;

        /// <summary>Returns the count characters that end with the one at last, which may be just past the
        /// end.</summary>
        private ReadOnlySpan<char> Backwards(int last, int count, out int start)
        {
            start = 0;
            if (Length == 0 && (last == 0 || last == -1))
            {
                return this;
            }
            if ((uint)last > (uint)Length)
            {
                Throw.OutOfRange("startIndex");
            }
            if ((uint)count > (uint)last + 1)
            {
                Throw.OutOfRange(nameof(count));
            }
            start = Math.Min(last + 1 - count, Length);
            return AtMost(start, count);
        }
    }
}
