using System.Collections.Generic;

namespace System.Collections.Immutable
{
    public sealed partial class ImmutableDictionary<TKey, TValue>
    {
        public static readonly ImmutableDictionary<TKey, TValue> Empty = new ImmutableDictionary<TKey, TValue>(null);

        internal ImmutableDictionary(IEqualityComparer<TKey> comparer) =>
            Store = KeyedTree<TKey, TValue>.Hashed(comparer);

        public IEqualityComparer<TKey> KeyComparer => Store.Equality;

        public ImmutableDictionary<TKey, TValue> WithComparers(IEqualityComparer<TKey> keyComparer) =>
            new ImmutableDictionary<TKey, TValue>(keyComparer).AddRange(this);
        public Builder ToBuilder() => new Builder(this);
        public Enumerator GetEnumerator() => new Enumerator(Pairs());

        public sealed partial class Builder
        {
            public IEqualityComparer<TKey> KeyComparer
            {
                get => Content.KeyComparer;
                set => Content = Content.WithComparers(Throw.NotNull(value, nameof(value)));
            }

            public ImmutableDictionary<TKey, TValue> ToImmutable() => Content;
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
