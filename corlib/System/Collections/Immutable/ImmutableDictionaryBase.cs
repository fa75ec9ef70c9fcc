using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    /// <summary>What the hashed and the sorted dictionary share. TSelf is the derived class.</summary>
    public abstract class ImmutableDictionaryBase<TKey, TValue, TSelf> : FixedDictionary<TKey, TValue>,
        IImmutableDictionary<TKey, TValue> where TSelf : ImmutableDictionaryBase<TKey, TValue, TSelf>
    {
        internal KeyedTree<TKey, TValue> Store;

        internal ImmutableDictionaryBase(KeyedTree<TKey, TValue> store) => Store = store;

        public override int Count => Store.Entries.Count;
        public bool IsEmpty => Count == 0;
        public IEnumerable<TKey> Keys => KeyView;
        public IEnumerable<TValue> Values => ValueView;

        public new TSelf Add(TKey key, TValue value) => Assign(key, value, false);
        public TSelf SetItem(TKey key, TValue value) => Assign(key, value, true);
        public new TSelf Remove(TKey key) => With(Store.Remove(Throw.NotNull(key, nameof(key))));
        public new TSelf Clear() => With(Store.Clear());
        public bool Contains(KeyValuePair<TKey, TValue> pair) => Holds(pair);
        public TSelf AddRange(IEnumerable<KeyValuePair<TKey, TValue>> pairs) =>
            pairs is TSelf ready && Store.CanBecome(ready.Store) ? ready
            : Throw.NotNull(pairs, nameof(pairs)).Aggregate((TSelf)this, (map, pair) => map.Add(pair.Key, pair.Value));
        public TSelf SetItems(IEnumerable<KeyValuePair<TKey, TValue>> items) => Throw.NotNull(items, nameof(items))
            .Aggregate((TSelf)this, (map, pair) => map.SetItem(pair.Key, pair.Value));
        public TSelf RemoveRange(IEnumerable<TKey> keys) =>
            Throw.NotNull(keys, nameof(keys)).Aggregate((TSelf)this, (map, key) => map.Remove(key));

        public override bool TryGetValue(TKey key, out TValue value)
        {
            int found = Store.Find(Throw.NotNull(key, nameof(key)));
            value = found < 0 ? default(TValue) : Store.Entries.At(found).Value;
            return found >= 0;
        }

        public bool TryGetKey(TKey equalKey, out TKey actualKey)
        {
            int found = Store.Find(Throw.NotNull(equalKey, nameof(equalKey)));
            actualKey = found < 0 ? equalKey : Store.Entries.At(found).Key;
            return found >= 0;
        }

        IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.Add(TKey key, TValue value) =>
            Add(key, value);
        IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.AddRange(
            IEnumerable<KeyValuePair<TKey, TValue>> pairs) => AddRange(pairs);
        IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.Clear() => Clear();
        IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.Remove(TKey key) => Remove(key);
        IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.RemoveRange(IEnumerable<TKey> keys) =>
            RemoveRange(keys);
        IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.SetItem(TKey key, TValue value) =>
            SetItem(key, value);
        IImmutableDictionary<TKey, TValue> IImmutableDictionary<TKey, TValue>.SetItems(
            IEnumerable<KeyValuePair<TKey, TValue>> items) => SetItems(items);

        internal override IEnumerator<KeyValuePair<TKey, TValue>> Pairs()
        {
            foreach (KeyedTree<TKey, TValue>.Entry entry in Store.Entries)
            {
                yield return KeyValuePair.Create(entry.Key, entry.Value);
            }
        }

        internal TSelf With(KeyedTree<TKey, TValue> store)
        {
            var other = (TSelf)(store == Store ? this : MemberwiseClone());
            other.Store = store;
            return other;
        }

        private TSelf Assign(TKey key, TValue value, bool replaces)
        {
            int found = Store.Find(Throw.NotNull(key, nameof(key)));
            if (found >= 0 && Defaults.AreEqual(Store.Entries.At(found).Value, value))
            {
                return (TSelf)this;
            }
            return found < 0 || replaces ? With(Store.Put(found, key, value)) : throw new ArgumentException(
                "The dictionary already has another value for the key '" + key + "'.");
        }
    }
}
