using System.Collections.Generic;

namespace System.Collections.Concurrent
{
    public class ConcurrentStack<T> : LockedCollection<T>
    {
        public ConcurrentStack() : this(Array.Empty<T>()) { }
        public ConcurrentStack(IEnumerable<T> collection) : base(false, collection) { }

        public void Push(T item) => Put(item);
        public bool TryPop(out T result) => Take(out result, true);

        public void PushRange(T[] items) => PutAll(Throw.NotNull(items, nameof(items)));
        public int TryPopRange(T[] items) => TakeSome(Throw.NotNull(items, nameof(items)));
    }
}
