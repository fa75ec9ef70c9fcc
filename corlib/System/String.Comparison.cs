using System.Globalization;

namespace System
{
    // The invariant culture is the only one, and it compares by code unit.
    public sealed unsafe partial class String
    {
        public static bool Equals(string a, string b) => (object)a == (object)b ||
            ((object)a != null && (object)b != null && a.Length == b.Length && HaveSameContent(a, b));

        public static bool Equals(string a, string b, StringComparison comparisonType) =>
            Compare(a, b, comparisonType) == 0;

        public bool Equals(string value) => Equals(this, value);
        public bool Equals(string value, StringComparison comparisonType) => Equals(this, value, comparisonType);
        public override bool Equals(object obj) => Equals(this, obj as string);
        public override int GetHashCode() => GetHashCode(this.AsSpan());

        public int GetHashCode(StringComparison comparisonType) =>
            (IgnoresCase(comparisonType) ? ToUpperInvariant() : this).GetHashCode();

        public static int GetHashCode(ReadOnlySpan<char> value) => TextHash.Of((char*)value.Pointer, value.Length);

        public int CompareTo(string strB) => Compare(this, strB);
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<string>(value));

        public static int CompareOrdinal(string strA, string strB) => (object)strA == null || (object)strB == null
            ? CompareNulls(strA, strB) : CompareUnits(strA.Data, strA.Length, strB.Data, strB.Length);

        public static int CompareOrdinal(string strA, int indexA, string strB, int indexB, int length) =>
            Compare(strA, indexA, strB, indexB, length, StringComparison.Ordinal);

        public static int Compare(string strA, string strB) => CompareOrdinal(strA, strB);

        public static int Compare(string strA, string strB, StringComparison comparisonType) =>
            strA == null || strB == null ? CompareNulls(strA, strB) : strA.AsSpan().CompareTo(strB, comparisonType);

        public static int Compare(string strA, int indexA, string strB, int indexB, int length) =>
            Compare(strA, indexA, strB, indexB, length, false);

        public static int Compare(string strA, int indexA, string strB, int indexB, int length,
            StringComparison comparisonType) => strA == null || strB == null ? CompareNulls(strA, strB)
            : strA.AtMost(indexA, length).CompareTo(strB.AtMost(indexB, length), comparisonType);

        public static int Compare(string strA, string strB, bool ignoreCase) =>
            Compare(strA, strB, Cultural(ignoreCase));

        public static int Compare(string strA, string strB, bool ignoreCase, CultureInfo culture) =>
            Compare(strA, strB, ignoreCase);

        public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase)
        {
            int order = Compare(strA, indexA, strB, indexB, length, Cultural(ignoreCase));

            // Unlike the forms that take a StringComparison, this checks its ranges even beside a null.
            (strA ?? "").AtMost(indexA, length);
            (strB ?? "").AtMost(indexB, length);
            return order;
        }

        public static int Compare(string strA, int indexA, string strB, int indexB, int length, bool ignoreCase,
            CultureInfo culture) => Compare(strA, indexA, strB, indexB, length, ignoreCase);

        public static int Compare(string strA, string strB, CultureInfo culture, CompareOptions options) =>
            Compare(strA, strB, CompareInfo.Comparison(options));

        public static int GetHashCode(ReadOnlySpan<char> value, StringComparison comparisonType) =>
            value.ToString().GetHashCode(comparisonType);

        internal static bool IgnoresCase(StringComparison comparisonType)
        {
            if ((uint)comparisonType > (uint)StringComparison.OrdinalIgnoreCase)
            {
                Throw.Argument("The number is not a StringComparison.", nameof(comparisonType));
            }
            return ((int)comparisonType & 1) != 0;
        }

        internal static int CompareUnits(char* a, int lengthA, char* b, int lengthB)
        {
            int common = Math.Min(lengthA, lengthB);
            int i = 0;
            while (i <= common - 4 && *(ulong*)(a + i) == *(ulong*)(b + i))
            {
                i += 4;
            }
            for (; i < common; i++)
            {
                if (a[i] != b[i])
                {
                    return a[i] - b[i];
                }
            }
            return lengthA - lengthB;
        }

        private static bool HaveSameContent(string a, string b)
        {
            const int ShortLength = 24;
            int length = a.Length;
            if (length > ShortLength)
            {
                return Buffer.AreEqual(a.Data, b.Data, Buffer.SizeOf<char>(length));
            }

            // Two characters at a time: the terminator pads an odd length.
            var x = (uint*)a.Data;
            var y = (uint*)b.Data;
            for (; length > 0; length -= 2)
            {
                if (*x++ != *y++)
                {
                    return false;
                }
            }
            return true;
        }

        private static StringComparison Cultural(bool ignoreCase) =>
            ignoreCase ? StringComparison.CurrentCultureIgnoreCase : StringComparison.CurrentCulture;

        private static int CompareNulls(object a, object b) => (a == null ? 0 : 1) - (b == null ? 0 : 1);

        private ReadOnlySpan<char> AtMost(int start, int length) =>
            this.AsSpan(start, Math.Min(length, Length - start));
    }
}
