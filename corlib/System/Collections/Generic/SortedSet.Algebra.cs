namespace System.Collections.Generic
{
    public partial class SortedSet<T> : ISet<T>, IReadOnlySet<T>
    {
        bool ICollection<T>.IsReadOnly => false;

        public void UnionWith(IEnumerable<T> other) => SetAlgebra.Add(this, other);
        public void ExceptWith(IEnumerable<T> other) => SetAlgebra.Subtract(this, other);
        public void SymmetricExceptWith(IEnumerable<T> other) => SetAlgebra.Toggle(this, Like(other));

        public void IntersectWith(IEnumerable<T> other)
        {
            SortedSet<T> kept = Like(other);
            RemoveWhere(item => !kept.Contains(item));
        }

        public int RemoveWhere(Predicate<T> match) => SetAlgebra.RemoveWhere(this, match);
        public bool Overlaps(IEnumerable<T> other) => SetAlgebra.Overlaps(this, other);
        public bool IsSupersetOf(IEnumerable<T> other) => SetAlgebra.Includes(this, other);
        public bool IsSubsetOf(IEnumerable<T> other) => Like(other).IsSupersetOf(this);
        public bool IsProperSubsetOf(IEnumerable<T> other) => Like(other).Exceeds(this);
        public bool IsProperSupersetOf(IEnumerable<T> other) => Exceeds(Like(other));

        public bool SetEquals(IEnumerable<T> other)
        {
            SortedSet<T> set = Like(other);
            return set.Count == Count && IsSupersetOf(set);
        }

        public void CopyTo(T[] array) => CopyTo(array, 0);
        public void CopyTo(T[] array, int arrayIndex) => Copier.Copy(this, Count, array, arrayIndex);

        public void CopyTo(T[] array, int index, int count)
        {
            Throw.IfBadSlice(Throw.NotNull(array, nameof(array)).Length, index, count);
            new List<T>(this).CopyTo(0, array, index, Math.Min(count, Count));
        }

        void ICollection<T>.Add(T item) => Add(item);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private SortedSet<T> Like(IEnumerable<T> other) =>
            new SortedSet<T>(Throw.NotNull(other, nameof(other)), Comparer);

        private bool Exceeds(SortedSet<T> other) => Count > other.Count && IsSupersetOf(other);
    }
}
