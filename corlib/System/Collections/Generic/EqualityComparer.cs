namespace System.Collections.Generic
{
    [Serializable]
    public abstract class EqualityComparer<T> : IEqualityComparer, IEqualityComparer<T>
    {
        private static DefaultEqualityComparer<T> s_default;

        public static EqualityComparer<T> Default => s_default ?? (s_default = new DefaultEqualityComparer<T>());

        public static EqualityComparer<T> Create(Func<T, T, bool> equals, Func<T, int> getHashCode = null) =>
            new ByDelegates { AreEqual = Throw.NotNull(equals, nameof(equals)), Hash = getHashCode };

        public abstract bool Equals(T x, T y);
        public abstract int GetHashCode(T obj);
        int IEqualityComparer.GetHashCode(object obj) => obj == null ? 0 : GetHashCode(Throw.UnlessOfType<T>(obj));

        bool IEqualityComparer.Equals(object x, object y) =>
            x == y || (x != null && y != null && Equals(Throw.UnlessOfType<T>(x), Throw.UnlessOfType<T>(y)));

        private sealed class ByDelegates : EqualityComparer<T>
        {
            public Func<T, T, bool> AreEqual;
            public Func<T, int> Hash;

            public override bool Equals(T x, T y) => AreEqual(x, y);
            public override int GetHashCode(T obj) => Hash != null ? Hash(obj) : throw new NotSupportedException();
        }
    }
}
