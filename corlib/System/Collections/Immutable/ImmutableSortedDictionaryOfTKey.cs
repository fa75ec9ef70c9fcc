using System.Collections.Generic;

namespace System.Collections.Immutable
{
    public sealed partial class ImmutableSortedDictionary<TKey, TValue>
    {
        public static readonly ImmutableSortedDictionary<TKey, TValue> Empty =
            new ImmutableSortedDictionary<TKey, TValue>(null);

        internal ImmutableSortedDictionary(IComparer<TKey> comparer) =>
            Store = KeyedTree<TKey, TValue>.Sorted(comparer);

        public IComparer<TKey> KeyComparer => Store.Order;

        public ImmutableSortedDictionary<TKey, TValue> WithComparers(IComparer<TKey> keyComparer) =>
            new ImmutableSortedDictionary<TKey, TValue>(keyComparer).AddRange(this);
        public Builder ToBuilder() => new Builder(this);
        public Enumerator GetEnumerator() => new Enumerator(Pairs());

        public sealed partial class Builder
        {
            public IComparer<TKey> KeyComparer
            {
                get => Content.KeyComparer;
                set => Content = Content.WithComparers(Throw.NotNull(value, nameof(value)));
            }

            public ImmutableSortedDictionary<TKey, TValue> ToImmutable() => Content;
            public Enumerator GetEnumerator() => new Enumerator(Pairs());
        }

        public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
        {
            private readonly IEnumerator<KeyValuePair<TKey, TValue>> _items;

            internal Enumerator(IEnumerator<KeyValuePair<TKey, TValue>> items) => _items = items;

            public KeyValuePair<TKey, TValue> Current => _items.Current;
            object IEnumerator.Current => Current;

            public bool MoveNext() => _items.MoveNext();
            public void Reset() => _items.Reset();
            public void Dispose() { }
        }
    }
}
