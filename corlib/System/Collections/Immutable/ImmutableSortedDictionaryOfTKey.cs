using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    public sealed class ImmutableSortedDictionary<TKey, TValue>
        : ImmutableDictionaryBase<TKey, TValue, ImmutableSortedDictionary<TKey, TValue>>
    {
        public static readonly ImmutableSortedDictionary<TKey, TValue> Empty =
            new ImmutableSortedDictionary<TKey, TValue>(null);

        internal ImmutableSortedDictionary(IComparer<TKey> comparer)
            : base(KeyedTree<TKey, TValue>.Sorted(comparer)) { }

        public IComparer<TKey> KeyComparer => Store.Order;

        public ImmutableSortedDictionary<TKey, TValue> WithComparers(IComparer<TKey> keyComparer) =>
            new ImmutableSortedDictionary<TKey, TValue>(keyComparer).AddRange(this);
        public Builder ToBuilder() => new Builder(this);
        public Enumerator GetEnumerator() => new Enumerator(Pairs());

        public sealed class Builder : SortedDictionary<TKey, TValue>
        {
            internal Builder(ImmutableSortedDictionary<TKey, TValue> pairs) : base(pairs, pairs.KeyComparer) { }

            public new IEnumerable<TKey> Keys => ((IReadOnlyDictionary<TKey, TValue>)this).Keys;
            public new IEnumerable<TValue> Values => ((IReadOnlyDictionary<TKey, TValue>)this).Values;

            public ImmutableSortedDictionary<TKey, TValue> ToImmutable() =>
                new ImmutableSortedDictionary<TKey, TValue>(Comparer).AddRange(this);
            public TValue GetValueOrDefault(TKey key) => GetValueOrDefault(key, default(TValue));
            public TValue GetValueOrDefault(TKey key, TValue defaultValue) =>
                TryGetValue(key, out TValue value) ? value : defaultValue;
            public void Add(KeyValuePair<TKey, TValue> item) => Add(item.Key, item.Value);
            public void AddRange(IEnumerable<KeyValuePair<TKey, TValue>> items) => items.ToList().ForEach(Add);
            public void RemoveRange(IEnumerable<TKey> keys) => keys.ToList().ForEach(key => Remove(key));
            public new ImmutableSortedDictionary<TKey, TValue>.Enumerator GetEnumerator() =>
                new ImmutableSortedDictionary<TKey, TValue>.Enumerator(base.GetEnumerator());

            public new void Add(TKey key, TValue value)
            {
                if (!TryGetValue(key, out TValue old) || !Defaults.AreEqual(old, value))
                {
                    base.Add(key, value);
                }
            }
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
