namespace System.Collections.Generic
{
    /// <summary>All that follows for a list that cannot be changed from its length and its items.</summary>
    public abstract class ListAdapter<T> : IList<T>, IList, IReadOnlyList<T>
    {
        internal ListAdapter() { }

        public abstract int Count { get; }
        public T this[int index] =>
            (uint)index < (uint)Count ? At(index) : throw new ArgumentOutOfRangeException(nameof(index));
        bool ICollection<T>.IsReadOnly => true;
        bool IList.IsReadOnly => true;
        bool IList.IsFixedSize => true;
        bool ICollection.IsSynchronized => true;
        object ICollection.SyncRoot => this;
        T IList<T>.this[int index] { get => this[index]; set => throw Throw.ReadOnly(); }
        object IList.this[int index] { get => this[index]; set => throw Throw.ReadOnly(); }

        public bool Contains(T value) => IndexOf(value) >= 0;
        public void CopyTo(T[] array, int arrayIndex) => Copier.Copy(this, Count, array, arrayIndex);

        public int IndexOf(T value)
        {
            for (int i = 0; i < Count; i++)
            {
                if (Defaults.AreEqual(At(i), value))
                {
                    return i;
                }
            }
            return -1;
        }

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => Items();
        IEnumerator IEnumerable.GetEnumerator() => Items();
        void ICollection.CopyTo(Array array, int index) => Copier.CopyUntyped(this, Count, array, index);
        bool IList.Contains(object value) => ((IList)this).IndexOf(value) >= 0;
        int IList.IndexOf(object value) => Defaults.IsElement<T>(value) ? IndexOf((T)value) : -1;
        void ICollection<T>.Add(T item) => throw Throw.ReadOnly();
        void ICollection<T>.Clear() => throw Throw.ReadOnly();
        bool ICollection<T>.Remove(T item) => throw Throw.ReadOnly();
        void IList<T>.Insert(int index, T item) => throw Throw.ReadOnly();
        void IList<T>.RemoveAt(int index) => throw Throw.ReadOnly();
        int IList.Add(object value) => throw Throw.ReadOnly();
        void IList.Clear() => throw Throw.ReadOnly();
        void IList.Insert(int index, object value) => throw Throw.ReadOnly();
        void IList.Remove(object value) => throw Throw.ReadOnly();
        void IList.RemoveAt(int index) => throw Throw.ReadOnly();

        internal abstract T At(int index);

        internal virtual IEnumerator<T> Items()
        {
            for (int i = 0; i < Count; i++)
            {
                yield return At(i);
            }
        }
    }
}
