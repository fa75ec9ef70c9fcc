namespace System.Collections.Generic
{
    public partial class Stack<T>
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
                Throw.InvalidOperation("Stack empty.");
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

        private T At(int index) => _items[_size - 1 - index];
    }
}
