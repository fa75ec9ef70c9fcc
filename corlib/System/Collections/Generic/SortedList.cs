namespace System.Collections.Generic
{
    [Serializable]
    public partial class SortedList<TKey, TValue>
    {
        private readonly List<TKey> _keys;
        private readonly List<TValue> _values;

        public SortedList() : this(0) { }
        public SortedList(int capacity) : this(capacity, null) { }
        public SortedList(IComparer<TKey> comparer) : this(0, comparer) { }
        public SortedList(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }

        public SortedList(int capacity, IComparer<TKey> comparer)
        {
            _keys = new List<TKey>(capacity);
            _values = new List<TValue>(capacity);
            Comparer = comparer ?? Comparer<TKey>.Default;
        }

        public SortedList(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer) : this(comparer)
        {
            foreach (KeyValuePair<TKey, TValue> pair in Throw.NotNull(dictionary, nameof(dictionary)))
            {
                Add(pair.Key, pair.Value);
            }
        }

        public int Count => _keys.Count;
        public IComparer<TKey> Comparer { get; }
        public IList<TKey> Keys => _keys.AsReadOnly();
        public IList<TValue> Values => _values.AsReadOnly();

        public int Capacity
        {
            get => _keys.Capacity;
            set => _keys.Capacity = _values.Capacity = value;
        }

        public int IndexOfKey(TKey key) => Math.Max(_keys.BinarySearch(Throw.NotNull(key, nameof(key)), Comparer), -1);
        public int IndexOfValue(TValue value) => _values.IndexOf(value);
        public TKey GetKeyAtIndex(int index) => _keys[index];
        public TValue GetValueAtIndex(int index) => _values[index];
        public void SetValueAtIndex(int index, TValue value) => _values[index] = value;
        public void TrimExcess() => Capacity = Count;

        public bool TryGetValue(TKey key, out TValue value)
        {
            int index = IndexOfKey(key);
            value = index < 0 ? default(TValue) : _values[index];
            return index >= 0;
        }

        public bool Remove(TKey key)
        {
            int index = IndexOfKey(key);
            if (index >= 0)
            {
                RemoveAt(index);
            }
            return index >= 0;
        }

        public void RemoveAt(int index)
        {
            _keys.RemoveAt(index);
            _values.RemoveAt(index);
        }

        public void Clear()
        {
            _keys.Clear();
            _values.Clear();
        }

        public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator()
        {
            int index = 0;
            foreach (TKey key in _keys)
            {
                yield return KeyValuePair.Create(key, _values[index++]);
            }
        }

        internal IEnumerator<KeyValuePair<TKey, TValue>> Pairs() => GetEnumerator();

        internal bool Put(TKey key, TValue value, bool replaces)
        {
            int index = _keys.BinarySearch(key, Comparer);
            if (index < 0)
            {
                _keys.Insert(~index, key);
                _values.Insert(~index, value);
            }
            else if (replaces)
            {
                _values[index] = value;
            }
            return index < 0;
        }
    }
}
