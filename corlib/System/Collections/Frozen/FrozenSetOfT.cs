using System.Collections.Generic;

namespace System.Collections.Frozen
{
    public sealed partial class FrozenSet<T>
    {
        private readonly HashSet<T> _items;

        internal FrozenSet(HashSet<T> items) => _items = items;

        public static FrozenSet<T> Empty { get; } = new FrozenSet<T>(new HashSet<T>());
        public int Count => _items.Count;
        public IEqualityComparer<T> Comparer => _items.Comparer;

        public bool Contains(T item) => _items.Contains(item);
        public bool TryGetValue(T equalValue, out T actualValue) => _items.TryGetValue(equalValue, out actualValue);
        public Enumerator GetEnumerator() => new Enumerator(Items());
        internal IEnumerator<T> Items() => _items.GetEnumerator();
        internal ISet<T> Comparable() => _items;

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
