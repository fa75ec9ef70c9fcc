using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    public class ConcurrentQueue<T> : LockedCollection<T>
    {
        public ConcurrentQueue() : this(Array.Empty<T>()) { }
        public ConcurrentQueue(IEnumerable<T> collection) : base(true, collection) { }

        public void Enqueue(T item) => Put(item);
        public bool TryDequeue(out T result) => Take(out result, true);
    }
}
