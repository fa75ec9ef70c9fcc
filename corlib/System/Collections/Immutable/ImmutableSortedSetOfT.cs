using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    public sealed class ImmutableSortedSet<T> : ImmutableSetBase<T, ImmutableSortedSet<T>>, IReadOnlyList<T>
    {
        public static readonly ImmutableSortedSet<T> Empty = new ImmutableSortedSet<T>(null);

        internal ImmutableSortedSet(IComparer<T> comparer) : base(KeyedTree<T, bool>.Sorted(comparer)) { }

        public IComparer<T> KeyComparer => Store.Order;
        public T Min => IsEmpty ? default(T) : this[0];
        public T Max => IsEmpty ? default(T) : this[Count - 1];
        public T this[int index] => (uint)index < (uint)Count ? Store.Entries.At(index).Key
            : throw new ArgumentOutOfRangeException(nameof(index));

        public int IndexOf(T item) => Store.Find(item);
        public IEnumerable<T> Reverse() => Enumerable.Reverse(this);
        public ImmutableSortedSet<T> WithComparer(IComparer<T> comparer) =>
            new ImmutableSortedSet<T>(comparer).Union(this);
        public Builder ToBuilder() => new Builder(this);
        public Enumerator GetEnumerator() => new Enumerator(Items());

        public sealed class Builder : SortedSet<T>
        {
            internal Builder(ImmutableSortedSet<T> items) : base(items, items.KeyComparer) { }

            public ImmutableSortedSet<T> ToImmutable() => new ImmutableSortedSet<T>(Comparer).Union(this);
            public new ImmutableSortedSet<T>.Enumerator GetEnumerator() =>
                new ImmutableSortedSet<T>.Enumerator(base.GetEnumerator());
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
