using System.Runtime.CompilerServices;

namespace System.Collections.Generic
{
    public partial class Queue<T>
    {
        private T[] _items;
        private int _head;
        private int _size;
        private int _version;

        public Queue() => _items = Array.Empty<T>();

        public Queue(int capacity) =>
            _items = new T[capacity >= 0 ? capacity : throw new ArgumentOutOfRangeException(nameof(capacity))];

        public Queue(IEnumerable<T> collection) => _size = (_items = new List<T>(collection).ToArray()).Length;

        public int Count => _size;

        public void Enqueue(T item)
        {
            if (_size == _items.Length)
            {
                EnsureCapacity(_size + 1);
            }
            Buffer.Element(_items, Place(_size++)) = item;
            _version++;
        }

        public T Peek()
        {
            if (_size == 0)
            {
                Throw.InvalidOperation("Queue empty.");
            }
            return _items[_head];
        }

        public T Dequeue()
        {
            T item = Peek();
            Buffer.Element(_items, _head) = default(T);
            _head = Place(1);
            _size--;
            _version++;
            return item;
        }

        public bool TryPeek(out T result)
        {
            bool hasItem = _size != 0;
            result = hasItem ? Peek() : default(T);
            return hasItem;
        }

        public bool TryDequeue(out T result)
        {
            bool hasItem = _size != 0;
            result = hasItem ? Dequeue() : default(T);
            return hasItem;
        }

        public void Clear()
        {
            while (_size != 0 && RuntimeHelpers.IsReferenceOrContainsReferences<T>())
            {
                Dequeue();
            }
            _head = _size = 0;
            _version++;
        }

        public int EnsureCapacity(int capacity)
        {
            Throw.IfNegative(capacity, nameof(capacity));
            if (capacity > _items.Length)
            {
                Resize(Array.GrownLength(_items.Length, capacity));
            }
            return _items.Length;
        }

        public void TrimExcess() => Resize(_size);

        public int Capacity => _items.Length;

        private T At(int index) => _items[Place(index)];
        private int Place(int index) => index < _items.Length - _head ? _head + index : _head + index - _items.Length;

        private void Resize(int capacity)
        {
            var items = new T[capacity];
            int first = Math.Min(_size, _items.Length - _head);
            Buffer.Move(_items, _head, items, 0, first);
            Buffer.Move(_items, 0, items, first, _size - first);
            _items = items;
            _head = 0;
        }
    }
}
