namespace System.Collections.Generic
{
    public partial class OrderedDictionary<TKey, TValue> : IReadOnlyList<KeyValuePair<TKey, TValue>>
    {
        private readonly List<TKey> _order;
        private readonly Dictionary<TKey, TValue> _pairs;

        public OrderedDictionary() : this(0) { }
        public OrderedDictionary(int capacity) : this(capacity, null) { }
        public OrderedDictionary(IEqualityComparer<TKey> comparer) : this(0, comparer) { }
        public OrderedDictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }
        public OrderedDictionary(IDictionary<TKey, TValue> dictionary, IEqualityComparer<TKey> comparer)
            : this((IEnumerable<KeyValuePair<TKey, TValue>>)dictionary, comparer) { }
        public OrderedDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection) : this(collection, null) { }

        public OrderedDictionary(int capacity, IEqualityComparer<TKey> comparer)
        {
            _order = new List<TKey>(capacity);
            _pairs = new Dictionary<TKey, TValue>(capacity, comparer);
        }

        public OrderedDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer)
        {
            _pairs = new Dictionary<TKey, TValue>(collection, comparer);
            _order = new List<TKey>(_pairs.Keys);
        }

        public int Count => _order.Count;
        public IEqualityComparer<TKey> Comparer => _pairs.Comparer;
        public KeyCollection Keys => new KeyCollection(this);
        public ValueCollection Values => new ValueCollection(this);
        KeyValuePair<TKey, TValue> IReadOnlyList<KeyValuePair<TKey, TValue>>.this[int index] => GetAt(index);

        public bool TryGetValue(TKey key, out TValue value) => _pairs.TryGetValue(key, out value);
        public bool TryAdd(TKey key, TValue value) => Put(key, value, false);
        public KeyValuePair<TKey, TValue> GetAt(int index) => KeyValuePair.Create(_order[index], _pairs[_order[index]]);
        public void SetAt(int index, TValue value) => _pairs[_order[index]] = value;
        public int IndexOf(TKey key) => ContainsKey(key) ? _order.FindIndex(other => Comparer.Equals(other, key)) : -1;
        public bool Remove(TKey key, out TValue value) => TryGetValue(key, out value) && Remove(key);
        public Enumerator GetEnumerator() => new Enumerator(Pairs());

        public void Insert(int index, TKey key, TValue value)
        {
            Throw.IfOutside(Count, index, 0);
            _pairs.Add(key, value);
            _order.Insert(index, key);
        }

        public void SetAt(int index, TKey key, TValue value)
        {
            if (!Comparer.Equals(key, _order[index]) && ContainsKey(key))
            {
                Throw.DuplicateKey(key);
            }
            RemoveAt(index);
            Insert(index, key, value);
        }

        public bool Remove(TKey key)
        {
            int index = IndexOf(key);
            if (index >= 0)
            {
                RemoveAt(index);
            }
            return index >= 0;
        }

        public void RemoveAt(int index)
        {
            _pairs.Remove(_order[index]);
            _order.RemoveAt(index);
        }

        public void Clear()
        {
            _pairs.Clear();
            _order.Clear();
        }

        internal bool Put(TKey key, TValue value, bool replaces)
        {
            ref TValue slot = ref _pairs.Slot(key, out bool exists);
            slot = exists && !replaces ? slot : value;
            if (!exists)
            {
                _order.Add(key);
            }
            return !exists;
        }

        internal IEnumerator<KeyValuePair<TKey, TValue>> Pairs()
        {
            foreach (TKey key in _order)
            {
                yield return KeyValuePair.Create(key, _pairs[key]);
            }
        }

        public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
        {
            private readonly IEnumerator<KeyValuePair<TKey, TValue>> _items;

            internal Enumerator(IEnumerator<KeyValuePair<TKey, TValue>> items) => _items = items;

            public KeyValuePair<TKey, TValue> Current => _items.Current;
            object IEnumerator.Current => Current;

            public bool MoveNext() => _items.MoveNext();
            public void Reset() => _items.Reset();
            public void Dispose() { }
        }

        public sealed partial class KeyCollection
        {
            internal KeyCollection(OrderedDictionary<TKey, TValue> owner) =>
                _view = new DictionaryView<TKey, TValue, TKey>(owner, true);

            public Enumerator GetEnumerator() => new Enumerator(_view.GetEnumerator());

            public struct Enumerator : IEnumerator<TKey>
            {
                private readonly IEnumerator<TKey> _items;

                internal Enumerator(IEnumerator<TKey> items) => _items = items;

                public TKey Current => _items.Current;
                object IEnumerator.Current => Current;

                public bool MoveNext() => _items.MoveNext();
                public void Reset() => _items.Reset();
                public void Dispose() { }
            }
        }

        public sealed partial class ValueCollection
        {
            internal ValueCollection(OrderedDictionary<TKey, TValue> owner) =>
                _view = new DictionaryView<TKey, TValue, TValue>(owner, false);

            public Enumerator GetEnumerator() => new Enumerator(_view.GetEnumerator());

            public struct Enumerator : IEnumerator<TValue>
            {
                private readonly IEnumerator<TValue> _items;

                internal Enumerator(IEnumerator<TValue> items) => _items = items;

                public TValue Current => _items.Current;
                object IEnumerator.Current => Current;

                public bool MoveNext() => _items.MoveNext();
                public void Reset() => _items.Reset();
                public void Dispose() { }
            }
        }
    }
}
