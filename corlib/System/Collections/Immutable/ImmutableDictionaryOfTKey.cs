using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    public sealed class ImmutableDictionary<TKey, TValue>
        : ImmutableDictionaryBase<TKey, TValue, ImmutableDictionary<TKey, TValue>>
    {
        public static readonly ImmutableDictionary<TKey, TValue> Empty = new ImmutableDictionary<TKey, TValue>(null);

        internal ImmutableDictionary(IEqualityComparer<TKey> comparer)
            : base(KeyedTree<TKey, TValue>.Hashed(comparer)) { }

        public IEqualityComparer<TKey> KeyComparer => Store.Equality;

        public ImmutableDictionary<TKey, TValue> WithComparers(IEqualityComparer<TKey> keyComparer) =>
            new ImmutableDictionary<TKey, TValue>(keyComparer).AddRange(this);
        public Builder ToBuilder() => new Builder(this);
        public Enumerator GetEnumerator() => new Enumerator(Pairs());

        public sealed class Builder : Dictionary<TKey, TValue>
        {
            internal Builder(ImmutableDictionary<TKey, TValue> pairs) : base(pairs, pairs.KeyComparer) { }

            public new IEnumerable<TKey> Keys => ((IReadOnlyDictionary<TKey, TValue>)this).Keys;
            public new IEnumerable<TValue> Values => ((IReadOnlyDictionary<TKey, TValue>)this).Values;

            public ImmutableDictionary<TKey, TValue> ToImmutable() =>
                new ImmutableDictionary<TKey, TValue>(Comparer).AddRange(this);
            public TValue GetValueOrDefault(TKey key) => GetValueOrDefault(key, default(TValue));
            public TValue GetValueOrDefault(TKey key, TValue defaultValue) =>
                TryGetValue(key, out TValue value) ? value : defaultValue;
            public void Add(KeyValuePair<TKey, TValue> item) => Add(item.Key, item.Value);
            public void AddRange(IEnumerable<KeyValuePair<TKey, TValue>> items) => items.ToList().ForEach(Add);
            public void RemoveRange(IEnumerable<TKey> keys) => keys.ToList().ForEach(key => Remove(key));
            public new ImmutableDictionary<TKey, TValue>.Enumerator GetEnumerator() =>
                new ImmutableDictionary<TKey, TValue>.Enumerator(base.GetEnumerator());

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
