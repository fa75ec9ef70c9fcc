namespace System.Collections.Generic
{
    [Serializable]
    public partial class SortedSet<T>
    {
        private readonly SortedTree<T, bool> _tree;
        private readonly bool _isView;
        private readonly T _lower;
        private readonly T _upper;

        public SortedSet() : this((IComparer<T>)null) { }
        public SortedSet(IComparer<T> comparer) => _tree = new SortedTree<T, bool>(comparer);
        public SortedSet(IEnumerable<T> collection) : this(collection, null) { }

        public SortedSet(IEnumerable<T> collection, IComparer<T> comparer) : this(comparer) =>
            UnionWith(Throw.NotNull(collection, nameof(collection)));

        private SortedSet(SortedTree<T, bool> tree, T lower, T upper)
        {
            _tree = tree;
            _isView = true;
            _lower = lower;
            _upper = upper;
        }

        public IComparer<T> Comparer => _tree.Comparer;
        public int Count => End - Start;
        public T Min => Count == 0 ? default(T) : _tree.At(Start).Key;
        public T Max => Count == 0 ? default(T) : _tree.At(End - 1).Key;
        private int Start => _isView ? _tree.Rank(_lower, false) : 0;
        private int End => _isView ? _tree.Rank(_upper, true) : _tree.Count;

        public bool Add(T item) =>
            Covers(item) ? _tree.Put(item, true, false) : throw new ArgumentOutOfRangeException(nameof(item));

        public virtual bool Contains(T item) => Covers(item) && _tree.Find(item) != null;
        public bool Remove(T item) => Covers(item) && _tree.Remove(item);
        public Enumerator GetEnumerator() => new Enumerator(this);

        public virtual void Clear()
        {
            if (_isView)
            {
                ExceptWith(this);
            }
            else
            {
                _tree.Clear();
            }
        }

        public bool TryGetValue(T equalValue, out T actualValue)
        {
            bool found = Contains(equalValue);
            actualValue = found ? _tree.Find(equalValue).Key : default(T);
            return found;
        }

        public virtual SortedSet<T> GetViewBetween(T lowerValue, T upperValue)
        {
            if (Comparer.Compare(lowerValue, upperValue) > 0)
            {
                Throw.Argument("The lower bound is above the upper one.", nameof(lowerValue));
            }
            return Covers(lowerValue) && Covers(upperValue) ? new SortedSet<T>(_tree, lowerValue, upperValue)
                : throw new ArgumentOutOfRangeException(nameof(lowerValue));
        }

        public IEnumerable<T> Reverse()
        {
            int version = _tree.Version;
            for (int i = End - 1, start = Start; i >= start; i--)
            {
                yield return _tree.At(i).Key;
                if (version != _tree.Version)
                {
                    Throw.Modified();
                }
            }
        }

        private bool Covers(T item) =>
            !_isView || (Comparer.Compare(_lower, item) <= 0 && Comparer.Compare(item, _upper) <= 0);

        public struct Enumerator : IEnumerator<T>
        {
            private readonly SortedSet<T> _owner;
            private readonly int _version;
            private readonly int _end;
            private int _index;

            internal Enumerator(SortedSet<T> owner) : this()
            {
                _owner = owner;
                _version = owner._tree.Version;
                _index = owner.Start;
                _end = owner.End;
            }

            public T Current { get; private set; }
            object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                if (_version != _owner._tree.Version)
                {
                    Throw.Modified();
                }
                bool hasMore = _index < _end;
                Current = hasMore ? _owner._tree.At(_index++).Key : default(T);
                return hasMore;
            }

            public void Dispose() { }
            void IEnumerator.Reset() => this = new Enumerator(_owner);
        }
    }
}
