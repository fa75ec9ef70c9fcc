using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    public partial class ConcurrentQueue<T>
    {
        private static bool IsQueue => true;

        public ConcurrentQueue() { }
        public ConcurrentQueue(IEnumerable<T> collection) => PutAll(Throw.NotNull(collection, nameof(collection)));

        public void Enqueue(T item) => Put(item);
        public bool TryDequeue(out T result) => Take(out result, true);
    }
}
