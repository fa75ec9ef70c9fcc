namespace System.Collections.Generic
{
    [Serializable]
    public class Stack<T> : ICollection, IReadOnlyCollection<T>
    {
        private T[] _items;
        private int _size;
        private int _version;

        public Stack() => _items = Array.Empty<T>();

        public Stack(int capacity) =>
            _items = new T[capacity >= 0 ? capacity : throw new ArgumentOutOfRangeException(nameof(capacity))];

        public Stack(IEnumerable<T> collection) => _size = (_items = new List<T>(collection).ToArray()).Length;

        public int Count => _size;

        public void Push(T item)
        {
            if (_size == _items.Length)
            {
                EnsureCapacity(_size + 1);
            }
            Buffer.Element(_items, _size++) = item;
            _version++;
        }

        public T Peek()
        {
            if (_size == 0)
            {
                Throw.InvalidOperation("The stack has no items.");
            }
            return _items[_size - 1];
        }

        public T Pop()
        {
            T item = Peek();
            Buffer.Element(_items, --_size) = default(T);
            _version++;
            return item;
        }

        public bool TryPeek(out T result)
        {
            bool hasItem = _size != 0;
            result = hasItem ? Peek() : default(T);
            return hasItem;
        }

        public bool TryPop(out T result)
        {
            bool hasItem = _size != 0;
            result = hasItem ? Pop() : default(T);
            return hasItem;
        }

        public void Clear()
        {
            Array.Clear(_items, 0, _size);
            _size = 0;
            _version++;
        }

        public int EnsureCapacity(int capacity)
        {
            Throw.IfNegative(capacity, nameof(capacity));
            if (capacity > _items.Length)
            {
                Array.Resize(ref _items, Array.GrownLength(_items.Length, capacity));
            }
            return _items.Length;
        }

        public void TrimExcess() => Array.Resize(ref _items, _size);

        public int Capacity => _items.Length;

        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;

        public void CopyTo(T[] array, int arrayIndex) => Copier.Copy(this, _size, array, arrayIndex);

        public bool Contains(T item)
        {
            for (int i = 0; i < _size; i++)
            {
                if (Defaults.AreEqual(At(i), item))
                {
                    return true;
                }
            }
            return false;
        }

        public T[] ToArray()
        {
            var items = new T[_size];
            for (int i = 0; i < items.Length; i++)
            {
                items[i] = At(i);
            }
            return items;
        }

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection.CopyTo(Array array, int index) => Copier.CopyUntyped(this, _size, array, index);

        private T At(int index) => _items[_size - 1 - index];

        public struct Enumerator : IEnumerator<T>
        {
            private readonly Stack<T> _owner;
            private readonly int _version;
            private int _index;

            internal Enumerator(Stack<T> owner) : this()
            {
                _owner = owner;
                _version = owner._version;
            }

            public T Current { get; private set; }
            object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                if (_version != _owner._version)
                {
                    Throw.Modified();
                }
                bool hasMore = _index < _owner._size;
                Current = hasMore ? _owner.At(_index++) : default(T);
                return hasMore;
            }

            public void Dispose() { }
            void IEnumerator.Reset() => this = new Enumerator(_owner);
        }
    }
}
