using System.Collections;
using System.Collections.Generic;

namespace System.Runtime.CompilerServices
{
    /// <summary>A hash table of weak cells. A cell whose key has died is empty, and is dropped when the table is
    /// next rebuilt.</summary>
    public sealed class ConditionalWeakTable<TKey, TValue> : IEnumerable<KeyValuePair<TKey, TValue>>
        where TKey : class where TValue : class
    {
        private const int SmallestCapacity = 8;

        private readonly object _lock = new object();
        private int[] _buckets = new int[SmallestCapacity]; // Each holds an index into _entries, from 1.
        private Entry[] _entries = new Entry[SmallestCapacity]; // In the order in which they were added.
        private int _count;
        private long _addedCount;

        public delegate TValue CreateValueCallback(TKey key);

        public TValue GetOrCreateValue(TKey key) => GetValue(key, same => Activator.CreateInstance<TValue>());

        public void Clear()
        {
            lock (_lock)
            {
                _buckets = new int[SmallestCapacity];
                _entries = new Entry[SmallestCapacity];
                _count = 0;
            }
        }

        public void Add(TKey key, TValue value)
        {
            if (!TryAdd(key, value))
            {
                Throw.DuplicateKey(key);
            }
        }

        public void AddOrUpdate(TKey key, TValue value)
        {
            lock (_lock)
            {
                int index = Find(key, out TValue _);
                if (index < 0)
                {
                    Append(key, value);
                }
                else
                {
                    _entries[index].Cell = WeakCell.New(key, value, true);
                }
            }
        }

        public bool TryGetValue(TKey key, out TValue value)
        {
            lock (_lock)
            {
                return Find(key, out value) >= 0;
            }
        }

        public bool TryAdd(TKey key, TValue value)
        {
            lock (_lock)
            {
                bool isNew = Find(key, out TValue _) < 0;
                if (isNew)
                {
                    Append(key, value);
                }
                return isNew;
            }
        }

        public bool Remove(TKey key) => Remove(key, out TValue _);

        public bool Remove(TKey key, out TValue value)
        {
            lock (_lock)
            {
                int index = Find(key, out value);
                if (index < 0)
                {
                    return false;
                }
                ref int link = ref _buckets[_entries[index].Hash & (_buckets.Length - 1)];
                if (link == index + 1)
                {
                    link = _entries[index].Next;
                }
                _entries[index].Cell = null;
                return true;
            }
        }

        public TValue GetValue(TKey key, CreateValueCallback createValueCallback)
        {
            Throw.IfNull(createValueCallback, nameof(createValueCallback));
            TValue value;
            return TryGetValue(key, out value) ? value : GetOrAdd(key, createValueCallback(key));
        }

        public TValue GetOrAdd(TKey key, TValue value)
        {
            lock (_lock)
            {
                TValue known;
                if (Find(key, out known) >= 0)
                {
                    return known;
                }
                Append(key, value);
                return value;
            }
        }

        public TValue GetOrAdd(TKey key, Func<TKey, TValue> valueFactory)
        {
            Throw.IfNull(valueFactory, nameof(valueFactory));
            TValue value;
            return TryGetValue(key, out value) ? value : GetOrAdd(key, valueFactory(key));
        }

        public TValue GetOrAdd<TArg>(TKey key, Func<TKey, TArg, TValue> valueFactory, TArg factoryArgument)
        {
            Throw.IfNull(valueFactory, nameof(valueFactory));
            TValue value;
            return TryGetValue(key, out value) ? value : GetOrAdd(key, valueFactory(key, factoryArgument));
        }

        IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator()
        {
            lock (_lock)
            {
                return Enumerate(_addedCount);
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => ((IEnumerable<KeyValuePair<TKey, TValue>>)this).GetEnumerator();

        /// <summary>Gives those of the first so many entries ever added that are still there.</summary>
        private IEnumerator<KeyValuePair<TKey, TValue>> Enumerate(long end)
        {
            long serial = 0;
            KeyValuePair<TKey, TValue> pair;
            while (TryGetNext(ref serial, end, out pair))
            {
                yield return pair;
            }
        }

        private bool TryGetNext(ref long serial, long end, out KeyValuePair<TKey, TValue> pair)
        {
            lock (_lock)
            {
                int index = 0;
                for (int high = _count; index < high;)
                {
                    int middle = (index + high) / 2;
                    index = _entries[middle].Serial < serial ? middle + 1 : index;
                    high = _entries[middle].Serial < serial ? high : middle;
                }
                for (; index < _count && _entries[index].Serial < end; index++)
                {
                    object value = null;
                    object key = _entries[index].Cell?.Read(out value);
                    if (key != null)
                    {
                        serial = _entries[index].Serial + 1;
                        pair = KeyValuePair.Create((TKey)key, (TValue)value);
                        return true;
                    }
                }
                pair = default(KeyValuePair<TKey, TValue>);
                return false;
            }
        }

        private int Find(TKey key, out TValue value)
        {
            int hash = RuntimeHelpers.GetHashCode(Throw.NotNull(key, nameof(key)));
            for (int i = _buckets[hash & (_buckets.Length - 1)] - 1; i >= 0; i = _entries[i].Next - 1)
            {
                object found = null;
                if (_entries[i].Hash == hash && _entries[i].Cell?.Read(out found) == (object)key)
                {
                    value = (TValue)found;
                    return i;
                }
            }
            value = null;
            return -1;
        }

        private void Append(TKey key, TValue value)
        {
            if (_count == _entries.Length)
            {
                Rebuild();
            }
            Link(new Entry
            {
                Cell = WeakCell.New(key, value, true),
                Hash = RuntimeHelpers.GetHashCode(key),
                Serial = _addedCount++,
            });
        }

        private void Link(Entry entry)
        {
            ref int bucket = ref _buckets[entry.Hash & (_buckets.Length - 1)];
            entry.Next = bucket;
            _entries[_count] = entry;
            bucket = ++_count;
        }

        private void Rebuild()
        {
            Entry[] alive = Array.FindAll(_entries, entry => entry.Cell?.Key != null);
            int capacity = SmallestCapacity;
            while (capacity < 2 * alive.Length)
            {
                capacity *= 2;
            }
            int[] buckets = new int[capacity];
            _entries = new Entry[capacity];
            _buckets = buckets;
            _count = 0;
            foreach (Entry entry in alive)
            {
                Link(entry);
            }
        }

        private struct Entry
        {
            public WeakCell Cell; // Null once it has been removed.
            public int Hash;
            public int Next;
            public long Serial;
        }
    }
}
