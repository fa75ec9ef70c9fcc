using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    public class ConcurrentBag<T> : LockedCollection<T>
    {
        public ConcurrentBag() : this(Array.Empty<T>()) { }
        public ConcurrentBag(IEnumerable<T> collection) : base(false, collection) { }

        public void Add(T item) => Put(item);
        public bool TryTake(out T result) => Take(out result, true);
    }
}
