using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    /// <summary>One lock guards it. Factories run outside that lock.</summary>
    public partial class ConcurrentDictionary<TKey, TValue>
    {
        private readonly Dictionary<TKey, TValue> _pairs;

        public ConcurrentDictionary() : this(1, 0) { }
        public ConcurrentDictionary(int concurrencyLevel, int capacity) : this(concurrencyLevel, capacity, null) { }
        public ConcurrentDictionary(IEqualityComparer<TKey> comparer) : this(1, 0, comparer) { }

        public ConcurrentDictionary(int concurrencyLevel, int capacity, IEqualityComparer<TKey> comparer) =>
            _pairs = new Dictionary<TKey, TValue>(capacity, comparer);

        public ConcurrentDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection) : this(collection, null) { }

        public ConcurrentDictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection,
            IEqualityComparer<TKey> comparer) => _pairs = new Dictionary<TKey, TValue>(collection, comparer);

        public int Count
        {
            get
            {
                lock (_pairs)
                {
                    return _pairs.Count;
                }
            }
        }

        public bool IsEmpty => Count == 0;
        public IEqualityComparer<TKey> Comparer => _pairs.Comparer;
        public ICollection<TKey> Keys => Array.AsReadOnly(Array.ConvertAll(ToArray(), pair => pair.Key));
        public ICollection<TValue> Values => Array.AsReadOnly(Array.ConvertAll(ToArray(), pair => pair.Value));

        public bool TryGetValue(TKey key, out TValue value)
        {
            lock (_pairs)
            {
                return _pairs.TryGetValue(key, out value);
            }
        }

        public bool TryRemove(TKey key, out TValue value)
        {
            lock (_pairs)
            {
                return _pairs.Remove(key, out value);
            }
        }

        public bool TryRemove(KeyValuePair<TKey, TValue> item)
        {
            lock (_pairs)
            {
                return Holds(item) && _pairs.Remove(item.Key);
            }
        }

        public void Clear()
        {
            lock (_pairs)
            {
                _pairs.Clear();
            }
        }

        public bool TryUpdate(TKey key, TValue newValue, TValue comparisonValue)
        {
            lock (_pairs)
            {
                return Holds(KeyValuePair.Create(key, comparisonValue)) && !Put(key, newValue, true);
            }
        }

        public KeyValuePair<TKey, TValue>[] ToArray()
        {
            lock (_pairs)
            {
                return new List<KeyValuePair<TKey, TValue>>(_pairs).ToArray();
            }
        }

        public TValue GetOrAdd(TKey key, TValue value)
        {
            lock (_pairs)
            {
                return _pairs.TryAdd(key, value) ? value : _pairs[key];
            }
        }

        public bool TryAdd(TKey key, TValue value) => Put(key, value, false);
        public bool Remove(TKey key) => TryRemove(key, out TValue _);

        public TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory) => TryGetValue(key, out TValue value) ? value
            : GetOrAdd(key, Throw.NotNull(valueFactory, nameof(valueFactory))(key));

        public TValue GetOrAdd<TArg>(TKey key, Func<TKey, TArg, TValue> valueFactory, TArg factoryArgument) =>
            GetOrAdd(key, same => valueFactory(same, factoryArgument));

        public TValue AddOrUpdate(TKey key, TValue addValue, Func<TKey, TValue, TValue> updateValueFactory) =>
            AddOrUpdate(key, same => addValue, updateValueFactory);
        public TValue AddOrUpdate<TArg>(TKey key, Func<TKey, TArg, TValue> addValueFactory,
            Func<TKey, TValue, TArg, TValue> updateValueFactory, TArg factoryArgument) => AddOrUpdate(key, same =>
            addValueFactory(same, factoryArgument), (same, old) => updateValueFactory(same, old, factoryArgument));

        public TValue AddOrUpdate(TKey key, Func<TKey, TValue> addValueFactory,
            Func<TKey, TValue, TValue> updateValueFactory)
        {
            Throw.IfNull(addValueFactory, nameof(addValueFactory));
            Throw.IfNull(updateValueFactory, nameof(updateValueFactory));
            while (true)
            {
                bool exists = TryGetValue(key, out TValue old);
                TValue value = exists ? updateValueFactory(key, old) : addValueFactory(key);
                if (exists ? TryUpdate(key, value, old) : TryAdd(key, value))
                {
                    return value;
                }
            }
        }

        /// <summary>Reads each pair as it reaches it. It stops where the dictionary ended when it began, so a loop
        /// that adds pairs still ends.</summary>
        public IEnumerator<KeyValuePair<TKey, TValue>> GetEnumerator()
        {
            int end = _pairs.PlaceCount;
            for (int place = -1; ;)
            {
                KeyValuePair<TKey, TValue> pair;
                lock (_pairs)
                {
                    if (!_pairs.TryAdvance(ref place, out pair) || place >= end)
                    {
                        break;
                    }
                }
                yield return pair;
            }
        }

        internal IEnumerator<KeyValuePair<TKey, TValue>> Pairs() => GetEnumerator();

        internal bool Put(TKey key, TValue value, bool replaces)
        {
            lock (_pairs)
            {
                ref TValue slot = ref _pairs.Slot(key, out bool exists);
                slot = exists && !replaces ? slot : value;
                return !exists;
            }
        }
    }
}
