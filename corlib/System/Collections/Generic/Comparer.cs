namespace System.Collections.Generic
{
    [Serializable]
    public abstract class Comparer<T> : IComparer, IComparer<T>
    {
        private static Comparer<T> s_default;

        public static Comparer<T> Default => s_default ?? (s_default = new DefaultComparer<T>());

        public static Comparer<T> Create(Comparison<T> comparison) =>
            new ByDelegate(Throw.NotNull(comparison, nameof(comparison)));

        public abstract int Compare(T x, T y);

        int IComparer.Compare(object x, object y) => x == null || y == null ? Comparer.CompareObjects(x, y)
            : Compare(Throw.UnlessOfType<T>(x), Throw.UnlessOfType<T>(y));

        private sealed class ByDelegate : Comparer<T>
        {
            private readonly Comparison<T> _comparison;

            public ByDelegate(Comparison<T> comparison) => _comparison = comparison;

            public override int Compare(T x, T y) => _comparison(x, y);
        }
    }
}
