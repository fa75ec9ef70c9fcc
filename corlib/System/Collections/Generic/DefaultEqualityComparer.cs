namespace System.Collections.Generic
{
    internal sealed class DefaultEqualityComparer<T> : EqualityComparer<T>
    {
        public override bool Equals(T x, T y) => Defaults.AreEqual(x, y);
        public override int GetHashCode(T obj) => Defaults.Hash(obj);
    }
}
