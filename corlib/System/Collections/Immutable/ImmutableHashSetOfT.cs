using System.Collections.Generic;

namespace System.Collections.Immutable
{
    public sealed partial class ImmutableHashSet<T>
    {
        public static readonly ImmutableHashSet<T> Empty = new ImmutableHashSet<T>(null);

        internal ImmutableHashSet(IEqualityComparer<T> comparer) => Store = KeyedTree<T, bool>.Hashed(comparer);

        public IEqualityComparer<T> KeyComparer => Store.Equality;

        public ImmutableHashSet<T> WithComparer(IEqualityComparer<T> comparer) =>
            new ImmutableHashSet<T>(comparer).Union(this);
        public Builder ToBuilder() => new Builder(this);
        public Enumerator GetEnumerator() => new Enumerator(Items());

        public sealed partial class Builder
        {
            public IEqualityComparer<T> KeyComparer
            {
                get => Content.KeyComparer;
                set => Content = Content.WithComparer(Throw.NotNull(value, nameof(value)));
            }

            public ImmutableHashSet<T> ToImmutable() => Content;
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
