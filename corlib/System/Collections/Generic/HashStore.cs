using System.Numerics;
using System.Runtime.CompilerServices;

namespace System.Collections.Generic
{
    /// <summary>The storage of dictionaries and sets: chains of entries in one array, in the order of insertion. A
    /// removed entry is the next to be reused.</summary>
    internal struct HashStore<TKey, TValue>
    {
        public Entry[] Entries;
        public int Used;
        public int Version;

        /// <summary>Null for the default comparer, whose calls are direct.</summary>
        public IEqualityComparer<TKey> Comparer;

        // Links hold an index plus one, so that zero ends a chain. A free entry's link is complemented.
        private int[] _buckets;

        private int _shift;
        private int _free;
        private int _freeCount;

        public HashStore(int capacity, IEqualityComparer<TKey> comparer) : this()
        {
            Throw.IfNegative(capacity, nameof(capacity));
            Comparer = comparer is DefaultEqualityComparer<TKey> ? null : comparer;
            Reserve(capacity);
        }

        public int Count => Used - _freeCount;

        public int Reserve(int capacity)
        {
            Throw.IfNegative(capacity, nameof(capacity));
            if (capacity > (Entries?.Length ?? 0))
            {
                Resize(capacity);
            }
            return Entries?.Length ?? 0;
        }

        /// <summary>Returns the index of the key's entry, or -1.</summary>
        public int Find(TKey key) => _buckets == null ? -1 : Find(key, Hash(key));

        /// <summary>Returns the index of the key's entry, or the complement of that of a new one.</summary>
        public int FindOrAdd(TKey key)
        {
            if (_buckets == null)
            {
                Resize(4);
            }
            uint hash = Hash(key);
            int index = Find(key, hash);
            if (index >= 0)
            {
                return index;
            }
            if (_freeCount > 0)
            {
                index = _free - 1;
                _free = ~Entries[index].Next;
                _freeCount--;
            }
            else
            {
                if (Used == Entries.Length)
                {
                    Resize(2 * Used);
                }
                index = Used++;
            }
            ref Entry entry = ref Entries[index];
            ref int bucket = ref _buckets[hash >> _shift];
            entry.Hash = hash;
            entry.Key = key;
            entry.Next = bucket;
            bucket = index + 1;
            Version++;
            return ~index;
        }

        public void RemoveAt(int index)
        {
            Entry[] entries = Entries;
            int next = entries[index].Next;
            uint bucket = entries[index].Hash >> _shift;
            int before = _buckets[bucket] - 1;
            if (before == index)
            {
                _buckets[bucket] = next;
            }
            else
            {
                while (entries[before].Next != index + 1)
                {
                    before = entries[before].Next - 1;
                }
                entries[before].Next = next;
            }
            entries[index] = default(Entry);
            entries[index].Next = ~_free;
            _free = index + 1;
            _freeCount++;
        }

        public bool Remove(TKey key)
        {
            int index = Find(key);
            if (index >= 0)
            {
                RemoveAt(index);
            }
            return index >= 0;
        }

        public void Clear()
        {
            if (Used > 0)
            {
                new Span<int>(_buckets).Clear();
                new Span<Entry>(Entries, 0, Used).Clear();
                Used = _free = _freeCount = 0;
            }
        }

        public void Trim()
        {
            HashStore<TKey, TValue> old = this;
            this = new HashStore<TKey, TValue>(Count, Comparer) { Version = old.Version + 1 };
            for (int i = -1; old.Advance(ref i, old.Version);)
            {
                Entries[~FindOrAdd(old.Entries[i].Key)].Value = old.Entries[i].Value;
            }
        }

        /// <summary>Moves index to the next entry in use.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Advance(ref int index, int version)
        {
            if (version != Version)
            {
                Throw.Modified();
            }
            while (index + 1 < Used)
            {
                if (Entries[++index].Next >= 0)
                {
                    return true;
                }
            }
            return false;
        }

        // Knuth's Fibonacci hashing: multiplying by 2^32 over the golden ratio spreads every bit into the top ones,
        // which choose the bucket.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private uint Hash(TKey key) =>
            (uint)(Comparer == null || key == null ? Defaults.Hash(key) : Comparer.GetHashCode(key)) * 0x9E3779B9;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private int Find(TKey key, uint hash)
        {
            Entry[] entries = Entries;
            int steps = entries.Length;
            for (int index = _buckets[hash >> _shift] - 1; (uint)index < (uint)entries.Length;)
            {
                ref Entry entry = ref entries[index];
                if (entry.Hash == hash && Defaults.AreEqual(entry.Key, key, Comparer))
                {
                    return index;
                }
                index = entry.Next - 1;
                if (--steps < 0)
                {
                    Throw.InvalidOperation("The collection was corrupted by changes from several threads at once.");
                }
            }
            return -1;
        }

        private void Resize(int capacity)
        {
            int bits = BitOperations.Log2((uint)Math.Max(capacity, 4) - 1) + 1;
            var entries = new Entry[Math.Max(capacity, 4)];
            var buckets = new int[1L << bits];
            if (Used > 0)
            {
                Buffer.Move(Entries, 0, entries, 0, Used);
            }
            for (int i = 0; i < Used; i++)
            {
                if (entries[i].Next >= 0)
                {
                    ref int bucket = ref buckets[entries[i].Hash >> (32 - bits)];
                    entries[i].Next = bucket;
                    bucket = i + 1;
                }
            }
            Entries = entries;
            _buckets = buckets;
            _shift = 32 - bits;
        }

        public struct Entry
        {
            public uint Hash;
            public int Next;
            public TKey Key;
            public TValue Value;
        }
    }
}
