using System.Runtime.CompilerServices;

namespace System.Collections.Generic
{
    [Serializable]
    public class Dictionary<TKey, TValue> : IDictionary<TKey, TValue>, IDictionary, IReadOnlyDictionary<TKey, TValue>
    {
        private HashStore<TKey, TValue> _store;
        private KeyCollection _keys;
        private ValueCollection _values;

        public Dictionary() { }
        public Dictionary(int capacity) : this(capacity, null) { }
        public Dictionary(IEqualityComparer<TKey> comparer) : this(0, comparer) { }

        public Dictionary(int capacity, IEqualityComparer<TKey> comparer) =>
            _store = new HashStore<TKey, TValue>(capacity, comparer);

        public Dictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }

        public Dictionary(IDictionary<TKey, TValue> dictionary, IEqualityComparer<TKey> comparer)
            : this((IEnumerable<KeyValuePair<TKey, TValue>>)Throw.NotNull(dictionary, nameof(dictionary)), comparer) { }

        public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection) : this(collection, null) { }

        public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer)
            : this(comparer)
        {
            foreach (KeyValuePair<TKey, TValue> pair in Throw.NotNull(collection, nameof(collection)))
            {
                Add(pair.Key, pair.Value);
            }
        }

        public int Count => _store.Count;
        public int Capacity => _store.Reserve(0);
        public IEqualityComparer<TKey> Comparer => _store.Comparer ?? EqualityComparer<TKey>.Default;
        public KeyCollection Keys => _keys ?? (_keys = new KeyCollection(this));
        public ValueCollection Values => _values ?? (_values = new ValueCollection(this));
        ICollection<TKey> IDictionary<TKey, TValue>.Keys => Keys;
        IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;
        ICollection IDictionary.Keys => Keys;
        ICollection<TValue> IDictionary<TKey, TValue>.Values => Values;
        IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;
        ICollection IDictionary.Values => Values;
        bool ICollection<KeyValuePair<TKey, TValue>>.IsReadOnly => false;
        bool IDictionary.IsReadOnly => false;
        bool IDictionary.IsFixedSize => false;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;

        public TValue this[TKey key]
        {
            get
            {
                int index = _store.Find(Throw.NotNull(key, nameof(key)));
                if (index < 0)
                {
                    Throw.KeyNotFound(key);
                }
                return _store.Entries[index].Value;
            }

            set => Slot(key, out bool _) = value;
        }

        object IDictionary.this[object key]
        {
            get => ((IDictionary)this).Contains(key) ? (object)this[(TKey)key] : null;
            set => this[Throw.UnlessElement<TKey>(key)] = Throw.UnlessElement<TValue>(value);
        }

        public void Add(TKey key, TValue value)
        {
            if (!TryAdd(key, value))
            {
                Throw.DuplicateKey(key);
            }
        }

        public bool TryAdd(TKey key, TValue value)
        {
            int index = _store.FindOrAdd(Throw.NotNull(key, nameof(key)));
            if (index < 0)
            {
                _store.Entries[~index].Value = value;
            }
            return index < 0;
        }

        public bool TryGetValue(TKey key, out TValue value)
        {
            int index = _store.Find(Throw.NotNull(key, nameof(key)));
            value = index < 0 ? default(TValue) : _store.Entries[index].Value;
            return index >= 0;
        }

        public bool ContainsKey(TKey key) => _store.Find(Throw.NotNull(key, nameof(key))) >= 0;

        public bool ContainsValue(TValue value)
        {
            foreach (TValue other in Values)
            {
                if (Defaults.AreEqual(other, value))
                {
                    return true;
                }
            }
            return false;
        }

        public bool Remove(TKey key) => _store.Remove(Throw.NotNull(key, nameof(key)));
        public bool Remove(TKey key, out TValue value) => TryGetValue(key, out value) && Remove(key);
        public void Clear() => _store.Clear();
        public int EnsureCapacity(int capacity) => _store.Reserve(capacity);
        public void TrimExcess() => _store.Trim();
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() =>
            GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        IDictionaryEnumerator IDictionary.GetEnumerator() => new EntryEnumerator<TKey, TValue>(GetEnumerator());
        void ICollection<KeyValuePair<TKey, TValue>>.Add(KeyValuePair<TKey, TValue> item) => Add(item.Key, item.Value);
        bool ICollection<KeyValuePair<TKey, TValue>>.Contains(KeyValuePair<TKey, TValue> item) => Holds(item);

        bool ICollection<KeyValuePair<TKey, TValue>>.Remove(KeyValuePair<TKey, TValue> item) =>
            Holds(item) && Remove(item.Key);

        void ICollection<KeyValuePair<TKey, TValue>>.CopyTo(KeyValuePair<TKey, TValue>[] array, int index) =>
            Copier.Copy(this, Count, array, index);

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

        internal ref TValue Slot(TKey key, out bool exists)
        {
            int index = _store.FindOrAdd(Throw.NotNull(key, nameof(key)));
            exists = index >= 0;
            return ref _store.Entries[exists ? index : ~index].Value;
        }

        internal ref TValue SlotOrNull(TKey key)
        {
            int index = _store.Find(Throw.NotNull(key, nameof(key)));
            if (index < 0)
            {
                return ref Unsafe.NullRef<TValue>();
            }
            return ref _store.Entries[index].Value;
        }

        /// <summary>Every pair has a place below this, which it keeps while others come and go.</summary>
        internal int PlaceCount => _store.Used;

        /// <summary>Moves place, which starts at -1, to the next pair. The dictionary may change between
        /// calls.</summary>
        internal bool TryAdvance(ref int place, out KeyValuePair<TKey, TValue> pair)
        {
            bool isFound = _store.Advance(ref place, _store.Version);
            pair = isFound ? KeyValuePair.Create(_store.Entries[place].Key, _store.Entries[place].Value)
                : default(KeyValuePair<TKey, TValue>);
            return isFound;
        }

        private bool Holds(KeyValuePair<TKey, TValue> item) =>
            TryGetValue(item.Key, out TValue value) && Defaults.AreEqual(value, item.Value);

        public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
        {
            private readonly Dictionary<TKey, TValue> _owner;
            private readonly int _version;
            private int _index;
            private KeyValuePair<TKey, TValue> _current;

            internal Enumerator(Dictionary<TKey, TValue> owner)
            {
                _owner = owner;
                _version = owner._store.Version;
                _index = -1;
                _current = default(KeyValuePair<TKey, TValue>);
            }

            public KeyValuePair<TKey, TValue> Current => _current;
            object IEnumerator.Current => _index >= 0 ? _current : throw Throw.NoCurrent();

            public bool MoveNext()
            {
                if (!_owner._store.Advance(ref _index, _version))
                {
                    _current = default(KeyValuePair<TKey, TValue>);
                    return false;
                }
                ref HashStore<TKey, TValue>.Entry entry = ref _owner._store.Entries[_index];
                _current = new KeyValuePair<TKey, TValue>(entry.Key, entry.Value);
                return true;
            }

            public void Dispose() { }
            void IEnumerator.Reset() => Restart();
            internal void Restart() => this = new Enumerator(_owner);
        }

        public sealed class KeyCollection : ICollection<TKey>, ICollection, IReadOnlyCollection<TKey>
        {
            private readonly Dictionary<TKey, TValue> _owner;

            public KeyCollection(Dictionary<TKey, TValue> dictionary) =>
                _owner = Throw.NotNull(dictionary, nameof(dictionary));

            public int Count => _owner.Count;
            bool ICollection<TKey>.IsReadOnly => true;
            bool ICollection.IsSynchronized => false;
            object ICollection.SyncRoot => _owner;

            public bool Contains(TKey item) => _owner.ContainsKey(item);
            public void CopyTo(TKey[] array, int index) => Copier.Copy(this, Count, array, index);
            public Enumerator GetEnumerator() => new Enumerator(_owner);
            IEnumerator<TKey> IEnumerable<TKey>.GetEnumerator() => GetEnumerator();
            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
            void ICollection.CopyTo(Array array, int index) => Copier.CopyUntyped(this, Count, array, index);
            void ICollection<TKey>.Add(TKey item) => throw Throw.ReadOnly();
            bool ICollection<TKey>.Remove(TKey item) => throw Throw.ReadOnly();
            void ICollection<TKey>.Clear() => throw Throw.ReadOnly();

            public struct Enumerator : IEnumerator<TKey>
            {
                private Dictionary<TKey, TValue>.Enumerator _pairs;

                internal Enumerator(Dictionary<TKey, TValue> owner) => _pairs = owner.GetEnumerator();

                public TKey Current => _pairs.Current.Key;
                object IEnumerator.Current => Current;

                public bool MoveNext() => _pairs.MoveNext();
                public void Dispose() { }
                void IEnumerator.Reset() => _pairs.Restart();
            }
        }

        public sealed class ValueCollection : ICollection<TValue>, ICollection, IReadOnlyCollection<TValue>
        {
            private readonly Dictionary<TKey, TValue> _owner;

            public ValueCollection(Dictionary<TKey, TValue> dictionary) =>
                _owner = Throw.NotNull(dictionary, nameof(dictionary));

            public int Count => _owner.Count;
            bool ICollection<TValue>.IsReadOnly => true;
            bool ICollection.IsSynchronized => false;
            object ICollection.SyncRoot => _owner;

            bool ICollection<TValue>.Contains(TValue item) => _owner.ContainsValue(item);
            public void CopyTo(TValue[] array, int index) => Copier.Copy(this, Count, array, index);
            public Enumerator GetEnumerator() => new Enumerator(_owner);
            IEnumerator<TValue> IEnumerable<TValue>.GetEnumerator() => GetEnumerator();
            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
            void ICollection.CopyTo(Array array, int index) => Copier.CopyUntyped(this, Count, array, index);
            void ICollection<TValue>.Add(TValue item) => throw Throw.ReadOnly();
            bool ICollection<TValue>.Remove(TValue item) => throw Throw.ReadOnly();
            void ICollection<TValue>.Clear() => throw Throw.ReadOnly();

            public struct Enumerator : IEnumerator<TValue>
            {
                private Dictionary<TKey, TValue>.Enumerator _pairs;

                internal Enumerator(Dictionary<TKey, TValue> owner) => _pairs = owner.GetEnumerator();

                public TValue Current => _pairs.Current.Value;
                object IEnumerator.Current => Current;

                public bool MoveNext() => _pairs.MoveNext();
                public void Dispose() { }
                void IEnumerator.Reset() => _pairs.Restart();
            }
        }
    }
}
