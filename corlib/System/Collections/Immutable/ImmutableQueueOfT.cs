using System.Collections.Generic;

namespace System.Collections.Immutable
{
    public sealed class ImmutableQueue<T> : IEnumerable<T>
    {
        private readonly Tree<T> _items;

        private ImmutableQueue(Tree<T> items) => _items = items;

        public static ImmutableQueue<T> Empty { get; } = new ImmutableQueue<T>(Tree<T>.Empty);
        public bool IsEmpty => _items.Count == 0;
        private Tree<T> Filled => !IsEmpty ? _items
            : throw new InvalidOperationException("The collection has no items.");

        public ImmutableQueue<T> Enqueue(T value) => new ImmutableQueue<T>(_items.Insert(_items.Count, value));
        public ImmutableQueue<T> Dequeue() => new ImmutableQueue<T>(Filled.RemoveAt(0));
        public T Peek() => Filled.At(0);
        public ImmutableQueue<T> Clear() => Empty;
        public Enumerator GetEnumerator() => new Enumerator(Items());

        public ImmutableQueue<T> Dequeue(out T value)
        {
            value = Peek();
            return Dequeue();
        }

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => Items();
        IEnumerator IEnumerable.GetEnumerator() => Items();

        private IEnumerator<T> Items()
        {
            for (ImmutableQueue<T> rest = this; !rest.IsEmpty; rest = rest.Dequeue())
            {
                yield return rest.Peek();
            }
        }

        public struct Enumerator : IEnumerator<T>
        {
            private readonly IEnumerator<T> _items;

            internal Enumerator(IEnumerator<T> items) => _items = items;

            public T Current => _items.Current;
            object IEnumerator.Current => Current;

            public bool MoveNext() => _items.MoveNext();
            public void Reset() => _items.Reset();
            public void Dispose() { }
        }
    }
}
