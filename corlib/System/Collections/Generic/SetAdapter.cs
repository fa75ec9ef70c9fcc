namespace System.Collections.Generic
{
    /// <summary>All that follows for a set that cannot be changed from its few basic operations.</summary>
    public abstract class SetAdapter<T> : ISet<T>, IReadOnlySet<T>, ICollection
    {
        internal SetAdapter() { }

        public abstract int Count { get; }
        bool ICollection<T>.IsReadOnly => true;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;

        public abstract bool Contains(T item);
        public bool Overlaps(IEnumerable<T> other) => SetAlgebra.Overlaps(this, other);
        public bool IsSupersetOf(IEnumerable<T> other) => SetAlgebra.Includes(this, other);
        public bool IsSubsetOf(IEnumerable<T> other) => Comparable().IsSubsetOf(other);
        public bool IsProperSubsetOf(IEnumerable<T> other) => Comparable().IsProperSubsetOf(other);
        public bool IsProperSupersetOf(IEnumerable<T> other) => Comparable().IsProperSupersetOf(other);
        public bool SetEquals(IEnumerable<T> other) => Comparable().SetEquals(other);
        public void CopyTo(T[] destination, int destinationIndex) =>
            Copier.Copy(this, Count, destination, destinationIndex);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => Items();
        IEnumerator IEnumerable.GetEnumerator() => Items();
        void ICollection.CopyTo(Array array, int index) => Copier.CopyUntyped(this, Count, array, index);
        void ICollection<T>.Add(T item) => throw Throw.ReadOnly();
        void ICollection<T>.Clear() => throw Throw.ReadOnly();
        bool ICollection<T>.Remove(T item) => throw Throw.ReadOnly();
        bool ISet<T>.Add(T item) => throw Throw.ReadOnly();
        void ISet<T>.ExceptWith(IEnumerable<T> other) => throw Throw.ReadOnly();
        void ISet<T>.IntersectWith(IEnumerable<T> other) => throw Throw.ReadOnly();
        void ISet<T>.SymmetricExceptWith(IEnumerable<T> other) => throw Throw.ReadOnly();
        void ISet<T>.UnionWith(IEnumerable<T> other) => throw Throw.ReadOnly();

        internal abstract IEnumerator<T> Items();

        /// <summary>Returns an ordinary set with the same items and comparer, which the caller does not
        /// change.</summary>
        internal abstract ISet<T> Comparable();
    }
}
