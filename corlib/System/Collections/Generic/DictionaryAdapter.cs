namespace System.Collections.Generic
{
    /// <summary>What the dictionaries other than Dictionary share: all that follows from their few basic
    /// operations.</summary>
    public abstract class DictionaryAdapter<TKey, TValue>
        : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>
    {
        internal DictionaryAdapter() { }

        public abstract int Count { get; }
        ICollection<TKey> IDictionary<TKey, TValue>.Keys => KeyView;
        IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => KeyView;
        ICollection IDictionary.Keys => KeyView;
        internal View<TKey> KeyView => new View<TKey>(this, true);
        ICollection<TValue> IDictionary<TKey, TValue>.Values => ValueView;
        IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => ValueView;
        ICollection IDictionary.Values => ValueView;
        internal View<TValue> ValueView => new View<TValue>(this, false);
        bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => IsFrozen;
        bool IDictionary.IsReadOnly => IsFrozen;
        bool IDictionary.IsFixedSize => IsFrozen;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;
        internal virtual bool IsFrozen => false;

        public TValue this[TKey key]
        {
            get
            {
                if (!TryGetValue(key, out TValue value))
                {
                    Throw.KeyNotFound(key);
                }
                return value;
            }

            set => Put(Throw.NotNull(key, nameof(key)), value, true);
        }

        object IDictionary.this[object key]
        {
            get => Throw.NotNull(key, nameof(key)) is TKey && TryGetValue((TKey)key, out TValue value) ? (object)value
                : null;

            set => this[Throw.UnlessElement<TKey>(key)] = Throw.UnlessElement<TValue>(value);
        }

        public abstract bool TryGetValue(TKey key, out TValue value);
        public abstract bool Remove(TKey key);
        public abstract void Clear();
        public bool ContainsKey(TKey key) => TryGetValue(key, out TValue _);
        public bool ContainsValue(TValue value) => ValueView.Contains(value);
        public void CopyTo(KeyValuePair<TKey, TValue>[] array, int index) => Copier.Copy(this, Count, array, index);

        public void Add(TKey key, TValue value)
        {
            if (!Put(Throw.NotNull(key, nameof(key)), value, false))
            {
                Throw.DuplicateKey(key);
            }
        }

        IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() => Pairs();
        IEnumerator IEnumerable.GetEnumerator() => Pairs();
        IDictionaryEnumerator IDictionary.GetEnumerator() => new EntryEnumerator<TKey, TValue>(Pairs());
        void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> item) => Add(item.Key, item.Value);
        bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> item) => Holds(item);

        bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> item) =>
            Holds(item) && Remove(item.Key);

        void ICollection.CopyTo(Array array, int index) => Copier.CopyUntyped(this, Count, array, index);

        void IDictionary.Add(object key, object value) =>
            Add(Throw.UnlessElement<TKey>(key), Throw.UnlessElement<TValue>(value));

        bool IDictionary.Contains(object key) => Throw.NotNull(key, nameof(key)) is TKey && ContainsKey((TKey)key);

        void IDictionary.Remove(object key)
        {
            if (Throw.NotNull(key, nameof(key)) is TKey)
            {
                Remove((TKey)key);
            }
        }

        /// <summary>Says whether the key is new.</summary>
        internal abstract bool Put(TKey key, TValue value, bool replaces);

        internal abstract IEnumerator<KeyValuePair<TKey, TValue>> Pairs();

        internal bool Holds(KeyValuePair<TKey, TValue> item) =>
            TryGetValue(item.Key, out TValue value) && Defaults.AreEqual(value, item.Value);

        /// <summary>The keys or the values.</summary>
        public class View<T> : ICollection<T>, ICollection, IReadOnlyCollection<T>
        {
            private readonly DictionaryAdapter<TKey, TValue> _owner;
            private readonly bool _holdsKeys;

            internal View(DictionaryAdapter<TKey, TValue> owner, bool holdsKeys)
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
}
