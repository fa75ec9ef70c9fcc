using System.Collections;
using System.Collections.Generic;
using System.Globalization;

namespace System
{
    [Serializable]
    public abstract class StringComparer : IComparer, IEqualityComparer, IComparer<string>, IEqualityComparer<string>
    {
        public static StringComparer Ordinal { get; } = new Standard(StringComparison.Ordinal);
        public static StringComparer OrdinalIgnoreCase { get; } = new Standard(StringComparison.OrdinalIgnoreCase);
        public static StringComparer InvariantCulture { get; } = new Standard(StringComparison.InvariantCulture);

        public static StringComparer InvariantCultureIgnoreCase { get; } =
            new Standard(StringComparison.InvariantCultureIgnoreCase);

        public static StringComparer CurrentCulture { get; } = new Standard(StringComparison.CurrentCulture);

        public static StringComparer CurrentCultureIgnoreCase { get; } =
            new Standard(StringComparison.CurrentCultureIgnoreCase);

        public static StringComparer FromComparison(StringComparison comparisonType) => new Standard(comparisonType);

        public static StringComparer Create(CultureInfo culture, bool ignoreCase) =>
            ignoreCase ? InvariantCultureIgnoreCase : InvariantCulture;

        public abstract int Compare(string x, string y);
        public abstract bool Equals(string x, string y);
        public abstract int GetHashCode(string obj);

        public int Compare(object x, object y) => x is string && y is string ? Compare((string)x, (string)y)
            : Comparer.CompareObjects(x, y);

        public new bool Equals(object x, object y) => x is string && y is string ? Equals((string)x, (string)y)
            : object.Equals(x, y);

        public int GetHashCode(object obj) => Throw.NotNull(obj, nameof(obj)) is string ? GetHashCode((string)obj)
            : obj.GetHashCode();

        private sealed class Standard : StringComparer
        {
            private readonly StringComparison _comparison;
            private readonly bool _ignoresCase;

            public Standard(StringComparison comparison)
            {
                _comparison = comparison;
                _ignoresCase = string.IgnoresCase(comparison);
            }

            public override int Compare(string x, string y) => string.Compare(x, y, _comparison);
            public override bool Equals(string x, string y) => _ignoresCase ? Compare(x, y) == 0 : x == y;
            public override int GetHashCode(string obj) => Throw.NotNull(obj, nameof(obj)).GetHashCode(_comparison);
        }
    }
}
