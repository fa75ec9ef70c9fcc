namespace System.Collections.Generic
{
    [Serializable]
    public partial class SortedDictionary<TKey, TValue>
    {
        private readonly SortedTree<TKey, TValue> _tree;

        public SortedDictionary() : this((IComparer<TKey>)null) { }
        public SortedDictionary(IComparer<TKey> comparer) => _tree = new SortedTree<TKey, TValue>(comparer);
        public SortedDictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }

        public SortedDictionary(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer) : this(comparer)
        {
            foreach (KeyValuePair<TKey, TValue> pair in Throw.NotNull(dictionary, nameof(dictionary)))
            {
                Add(pair.Key, pair.Value);
            }
        }

        public int Count => _tree.Count;
        public IComparer<TKey> Comparer => _tree.Comparer;
        public KeyCollection Keys => new KeyCollection(this);
        public ValueCollection Values => new ValueCollection(this);

        public bool TryGetValue(TKey key, out TValue value)
        {
            SortedTree<TKey, TValue>.Node node = _tree.Find(Throw.NotNull(key, nameof(key)));
            value = node == null ? default(TValue) : node.Value;
            return node != null;
        }

        public bool Remove(TKey key) => _tree.Remove(Throw.NotNull(key, nameof(key)));
        public void Clear() => _tree.Clear();
        public Enumerator GetEnumerator() => new Enumerator(_tree);
        internal bool Put(TKey key, TValue value, bool replaces) => _tree.Put(key, value, replaces);
        internal IEnumerator<KeyValuePair<TKey, TValue>> Pairs() => GetEnumerator();

        public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
        {
            private readonly SortedTree<TKey, TValue> _tree;
            private readonly int _version;
            private int _index;

            internal Enumerator(SortedTree<TKey, TValue> tree) : this()
            {
                _tree = tree;
                _version = tree.Version;
            }

            public KeyValuePair<TKey, TValue> Current { get; private set; }
            object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                if (_version != _tree.Version)
                {
                    Throw.Modified();
                }
                SortedTree<TKey, TValue>.Node node = _index < _tree.Count ? _tree.At(_index++) : null;
                Current = node == null ? default(KeyValuePair<TKey, TValue>)
                    : KeyValuePair.Create(node.Key, node.Value);
                return node != null;
            }

            public void Dispose() { }
            void IEnumerator.Reset() => Restart();
            internal void Restart() => this = new Enumerator(_tree);
        }

        public sealed partial class KeyCollection
        {
            private readonly SortedDictionary<TKey, TValue> _owner;

            public KeyCollection(SortedDictionary<TKey, TValue> dictionary)
            {
                _view = new DictionaryView<TKey, TValue, TKey>(dictionary, true);
                _owner = dictionary;
            }

            public Enumerator GetEnumerator() => new Enumerator(_owner);

            public struct Enumerator : IEnumerator<TKey>
            {
                private SortedDictionary<TKey, TValue>.Enumerator _pairs;

                internal Enumerator(SortedDictionary<TKey, TValue> owner) => _pairs = owner.GetEnumerator();

                public TKey Current => _pairs.Current.Key;
                object IEnumerator.Current => Current;

                public bool MoveNext() => _pairs.MoveNext();
                public void Dispose() { }
                void IEnumerator.Reset() => _pairs.Restart();
            }
        }

        public sealed partial class ValueCollection
        {
            private readonly SortedDictionary<TKey, TValue> _owner;

            public ValueCollection(SortedDictionary<TKey, TValue> dictionary)
            {
                _view = new DictionaryView<TKey, TValue, TValue>(dictionary, false);
                _owner = dictionary;
            }

            public Enumerator GetEnumerator() => new Enumerator(_owner);

            public struct Enumerator : IEnumerator<TValue>
            {
                private SortedDictionary<TKey, TValue>.Enumerator _pairs;

                internal Enumerator(SortedDictionary<TKey, TValue> owner) => _pairs = owner.GetEnumerator();

                public TValue Current => _pairs.Current.Value;
                object IEnumerator.Current => Current;

                public bool MoveNext() => _pairs.MoveNext();
                public void Dispose() { }
                void IEnumerator.Reset() => _pairs.Restart();
            }
        }
    }
}
