using System.Collections.Generic;
using System.Threading;

namespace System.Collections.Concurrent
{
    public class BlockingCollection<T> : IReadOnlyCollection<T>, IDisposable
    {
        private readonly IProducerConsumerCollection<T> _items;
        private readonly object _gate = new object();

        public BlockingCollection() : this(new ConcurrentQueue<T>()) { }
        public BlockingCollection(int boundedCapacity) : this(new ConcurrentQueue<T>(), boundedCapacity) { }

        public BlockingCollection(IProducerConsumerCollection<T> collection) =>
            _items = Throw.NotNull(collection, nameof(collection));

        public BlockingCollection(IProducerConsumerCollection<T> collection, int boundedCapacity) : this(collection) =>
            BoundedCapacity = boundedCapacity > 0 ? boundedCapacity
            : throw new ArgumentOutOfRangeException(nameof(boundedCapacity));

        public int BoundedCapacity { get; } = -1;
        public int Count => _items.Count;
        public bool IsAddingCompleted { get; private set; }
        public bool IsCompleted => IsAddingCompleted && Count == 0;

        public void Add(T item) => Add(item, default(CancellationToken));

        public void Add(T item, CancellationToken cancellationToken) =>
            TryAdd(item, Timeout.Infinite, cancellationToken);

        public bool TryAdd(T item) => TryAdd(item, 0);

        public bool TryAdd(T item, int millisecondsTimeout) =>
            TryAdd(item, millisecondsTimeout, default(CancellationToken));

        public bool TryAdd(T item, int millisecondsTimeout, CancellationToken cancellationToken) =>
            Waiting.Until(_gate, () => IsAddingCompleted ? throw Completed() : Count != BoundedCapacity &&
            _items.TryAdd(item) && Waiting.Wake(_gate), millisecondsTimeout, cancellationToken);

        public T Take() => Take(default(CancellationToken));

        public T Take(CancellationToken cancellationToken) =>
            TryTake(out T item, Timeout.Infinite, cancellationToken) ? item : throw Completed();

        public bool TryTake(out T item) => TryTake(out item, 0);
        public bool TryTake(out T item, TimeSpan timeout) => TryTake(out item, Timeout.From(timeout));

        public bool TryTake(out T item, int millisecondsTimeout) =>
            TryTake(out item, millisecondsTimeout, default(CancellationToken));

        public bool TryTake(out T item, int millisecondsTimeout, CancellationToken cancellationToken)
        {
            T taken = default(T);
            bool found = false;
            Waiting.Until(_gate, () => (found = _items.TryTake(out taken) && Waiting.Wake(_gate)) ||
                IsAddingCompleted, millisecondsTimeout, cancellationToken);
            item = taken;
            return found;
        }

        public void CompleteAdding()
        {
            lock (_gate)
            {
                IsAddingCompleted = Waiting.Wake(_gate);
            }
        }

        public IEnumerable<T> GetConsumingEnumerable() => GetConsumingEnumerable(default(CancellationToken));

        public IEnumerable<T> GetConsumingEnumerable(CancellationToken cancellationToken)
        {
            T item;
            while (TryTake(out item, Timeout.Infinite, cancellationToken))
            {
                yield return item;
            }
        }

        public T[] ToArray() => _items.ToArray();
        public void Dispose() { }

        public bool TryAdd(T item, TimeSpan timeout) => TryAdd(item, Timeout.From(timeout));

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => _items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => _items.GetEnumerator();

        private static Exception Completed() =>
            new InvalidOperationException("CompleteAdding has been called on the collection.");
    }
}
