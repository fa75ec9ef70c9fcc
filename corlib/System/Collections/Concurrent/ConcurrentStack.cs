using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    public partial class ConcurrentStack<T>
    {
        private static bool IsQueue => false;

        public ConcurrentStack() { }
        public ConcurrentStack(IEnumerable<T> collection) => PutAll(Throw.NotNull(collection, nameof(collection)));

        public void Push(T item) => Put(item);
        public bool TryPop(out T result) => Take(out result, true);

        public void PushRange(T[] items) => PutAll(Throw.NotNull(items, nameof(items)));

        public int TryPopRange(T[] items)
        {
            Throw.IfNull(items, nameof(items));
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
