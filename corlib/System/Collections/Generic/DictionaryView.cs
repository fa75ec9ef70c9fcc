namespace System.Collections.Generic
{
    /// <summary>The keys or the values of a dictionary other than Dictionary.</summary>
    internal sealed class DictionaryView<TKey, TValue, T> : ICollection<T>, ICollection, IReadOnlyCollection<T>
    {
        private readonly IReadOnlyDictionary<TKey, TValue> _owner;
        private readonly bool _holdsKeys;

        public DictionaryView(IReadOnlyDictionary<TKey, TValue> owner, bool holdsKeys)
        {
            _owner = Throw.NotNull(owner, nameof(owner));
            _holdsKeys = holdsKeys;
        }

        public int Count => _owner.Count;
        bool ICollection<T>.IsReadOnly => true;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => _owner;

        public bool Contains(T item)
        {
            if (_holdsKeys)
            {
                return _owner.ContainsKey((TKey)(object)item);
            }
            foreach (T other in this)
            {
                if (Defaults.AreEqual(other, item))
                {
                    return true;
                }
            }
            return false;
        }

        public IEnumerator<T> GetEnumerator()
        {
            foreach (KeyValuePair<TKey, TValue> pair in _owner)
            {
                yield return _holdsKeys ? (T)(object)pair.Key : (T)(object)pair.Value;
            }
        }

        public void CopyTo(T[] array, int index) => Copier.Copy(this, Count, array, index);
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection.CopyTo(Array array, int index) => Copier.CopyUntyped(this, Count, array, index);
        void ICollection<T>.Add(T item) => throw Throw.ReadOnly();
        bool ICollection<T>.Remove(T item) => throw Throw.ReadOnly();
        void ICollection<T>.Clear() => throw Throw.ReadOnly();
    }
}
