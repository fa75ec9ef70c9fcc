namespace System.Collections.Generic
{
    [Serializable]
    public partial class HashSet<T>
    {
        private HashStore<T, Ordering.NoItem> _store;

        public HashSet() { }
        public HashSet(int capacity) : this(capacity, null) { }
        public HashSet(IEqualityComparer<T> comparer) : this(0, comparer) { }

        public HashSet(int capacity, IEqualityComparer<T> comparer) =>
            _store = new HashStore<T, Ordering.NoItem>(capacity, comparer);

        public HashSet(IEnumerable<T> collection) : this(collection, null) { }

        public HashSet(IEnumerable<T> collection, IEqualityComparer<T> comparer) : this(comparer) =>
            UnionWith(Throw.NotNull(collection, nameof(collection)));

        public int Count => _store.Count;
        public IEqualityComparer<T> Comparer => _store.Comparer ?? EqualityComparer<T>.Default;

        public bool Add(T item) => _store.FindOrAdd(item) < 0;
        public bool Contains(T item) => _store.Find(item) >= 0;
        public bool Remove(T item) => _store.Remove(item);
        public void Clear() => _store.Clear();
        public int EnsureCapacity(int capacity) => _store.Reserve(capacity);
        public void TrimExcess() => _store.Trim();
        public int Capacity => _store.Reserve(0);
        public Enumerator GetEnumerator() => new Enumerator(this);

        public bool TryGetValue(T equalValue, out T actualValue)
        {
            int index = _store.Find(equalValue);
            actualValue = index < 0 ? default(T) : _store.Entries[index].Key;
            return index >= 0;
        }

        public static IEqualityComparer<HashSet<T>> CreateSetComparer() => EqualityComparer<HashSet<T>>.Create((x, y) =>
            x == y || (x != null && y != null && x.SetEquals(y)), set => set?.Count ?? 0);

        public struct Enumerator : IEnumerator<T>
        {
            private readonly HashSet<T> _owner;
            private readonly int _version;
            private int _index;

            internal Enumerator(HashSet<T> owner) : this()
            {
                _owner = owner;
                _version = owner._store.Version;
                _index = -1;
            }

            public T Current { get; private set; }
            object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                bool hasMore = _owner._store.Advance(ref _index, _version);
                Current = hasMore ? _owner._store.Entries[_index].Key : default(T);
                return hasMore;
            }

            public void Dispose() { }
            void IEnumerator.Reset() => this = new Enumerator(_owner);
        }
    }
}
