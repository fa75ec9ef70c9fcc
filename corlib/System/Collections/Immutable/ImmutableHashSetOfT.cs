using System.Collections.Generic;

namespace System.Collections.Immutable
{
    public sealed class ImmutableHashSet<T> : ImmutableSetBase<T, ImmutableHashSet<T>>
    {
        public static readonly ImmutableHashSet<T> Empty = new ImmutableHashSet<T>(null);

        internal ImmutableHashSet(IEqualityComparer<T> comparer) : base(KeyedTree<T, bool>.Hashed(comparer)) { }

        public IEqualityComparer<T> KeyComparer => Store.Equality;

        public ImmutableHashSet<T> WithComparer(IEqualityComparer<T> comparer) =>
            new ImmutableHashSet<T>(comparer).Union(this);
        public Builder ToBuilder() => new Builder(this);
        public Enumerator GetEnumerator() => new Enumerator(Items());

        public sealed class Builder : HashSet<T>
        {
            internal Builder(ImmutableHashSet<T> items) : base(items, items.KeyComparer) { }

            public ImmutableHashSet<T> ToImmutable() => new ImmutableHashSet<T>(Comparer).Union(this);
            public new ImmutableHashSet<T>.Enumerator GetEnumerator() =>
                new ImmutableHashSet<T>.Enumerator(base.GetEnumerator());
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
