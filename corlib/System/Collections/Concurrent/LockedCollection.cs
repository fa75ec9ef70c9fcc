using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    /// <summary>A queue or a stack behind one lock. Enumeration is of a snapshot.</summary>
    public abstract class LockedCollection<T> : IProducerConsumerCollection<T>, IReadOnlyCollection<T>
    {
        private readonly LinkedList<T> _items = new LinkedList<T>();
        private readonly bool _isQueue;

        internal LockedCollection(bool isQueue, IEnumerable<T> collection)
        {
            _isQueue = isQueue;
            foreach (T item in Throw.NotNull(collection, nameof(collection)))
            {
                Put(item);
            }
        }

        public int Count => _items.Count;
        public bool IsEmpty => Count == 0;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => throw new NotSupportedException();

        public void Clear()
        {
            lock (_items)
            {
                _items.Clear();
            }
        }

        public T[] ToArray()
        {
            lock (_items)
            {
                return new List<T>(_items).ToArray();
            }
        }

        public bool TryPeek(out T result) => Take(out result, false);
        public void CopyTo(T[] array, int index) => ToArray().CopyTo(array, index);
        public IEnumerator<T> GetEnumerator() => ((IEnumerable<T>)ToArray()).GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection.CopyTo(Array array, int index) => ToArray().CopyTo(array, index);
        bool IProducerConsumerCollection<T>.TryAdd(T item) => Put(item);
        bool IProducerConsumerCollection<T>.TryTake(out T item) => Take(out item, true);

        internal bool Put(T item)
        {
            lock (_items)
            {
                return (_isQueue ? _items.AddLast(item) : _items.AddFirst(item)) != null;
            }
        }

        internal bool Take(out T item, bool removes)
        {
            lock (_items)
            {
                LinkedListNode<T> first = _items.First;
                item = first == null ? default(T) : first.Value;
                if (first != null && removes)
                {
                    _items.RemoveFirst();
                }
                return first != null;
            }
        }

        internal void PutAll(T[] items)
        {
            lock (_items)
            {
                Array.ForEach(items, item => Put(item));
            }
        }

        internal int TakeSome(T[] items)
        {
            lock (_items)
            {
                int count = 0;
                while (count < items.Length && Take(out T item, true))
                {
                    items[count++] = item;
                }
                return count;
            }
        }
    }
}
