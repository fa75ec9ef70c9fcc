using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    public sealed partial class ImmutableSortedSet<T> : IReadOnlyList<T>
    {
        public static readonly ImmutableSortedSet<T> Empty = new ImmutableSortedSet<T>(null);

        internal ImmutableSortedSet(IComparer<T> comparer) => Store = KeyedTree<T, bool>.Sorted(comparer);

        public IComparer<T> KeyComparer => Store.Order;
        public T Min => IsEmpty ? default(T) : this[0];
        public T Max => IsEmpty ? default(T) : this[Count - 1];
        public T this[int index] => (uint)index < (uint)Count ? Store.Entries.At(index).Key
            : throw new ArgumentOutOfRangeException(nameof(index));

        public int IndexOf(T item) => Store.Find(item);
        public IEnumerable<T> Reverse() => Enumerable.Range(1, Count).Select(back => this[Count - back]);
        public ImmutableSortedSet<T> WithComparer(IComparer<T> comparer) =>
            new ImmutableSortedSet<T>(comparer).Union(this);
        public Builder ToBuilder() => new Builder(this);
        public Enumerator GetEnumerator() => new Enumerator(Items());

        public sealed partial class Builder
        {
            public IComparer<T> KeyComparer
            {
                get => Content.KeyComparer;
                set => Content = Content.WithComparer(Throw.NotNull(value, nameof(value)));
            }

            public T Min => Content.Min;
            public T Max => Content.Max;
            public T this[int index] => Content[index];

            public int IndexOf(T item) => Content.IndexOf(item);
            public IEnumerable<T> Reverse() => Content.Reverse();
            public ImmutableSortedSet<T> ToImmutable() => Content;
            public Enumerator GetEnumerator() => new Enumerator(Items());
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
