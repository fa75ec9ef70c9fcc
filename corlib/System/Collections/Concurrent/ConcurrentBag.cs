using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    public partial class ConcurrentBag<T>
    {
        private static bool IsQueue => false;

        public ConcurrentBag() { }
        public ConcurrentBag(IEnumerable<T> collection) => PutAll(Throw.NotNull(collection, nameof(collection)));

        public void Add(T item) => Put(item);
        public bool TryTake(out T result) => Take(out result, true);
    }
}
