using System.Collections.Generic;

namespace System.Collections.ObjectModel
{
    [Serializable]
    public abstract class KeyedCollection<TKey, TItem> : Collection<TItem>
    {
        private readonly Dictionary<TKey, TItem> _byKey;

        protected KeyedCollection() : this(null) { }
        protected KeyedCollection(IEqualityComparer<TKey> comparer) => _byKey = new Dictionary<TKey, TItem>(comparer);

        public IEqualityComparer<TKey> Comparer => _byKey.Comparer;
        public TItem this[TKey key] => _byKey[key];
        protected IDictionary<TKey, TItem> Dictionary => _byKey;

        public bool Contains(TKey key) => _byKey.ContainsKey(key);
        public bool TryGetValue(TKey key, out TItem item) => _byKey.TryGetValue(key, out item);
        public bool Remove(TKey key) => TryGetValue(key, out TItem item) && Remove(item);
        protected abstract TKey GetKeyForItem(TItem item);

        protected override void ClearItems()
        {
            _byKey.Clear();
            Items.Clear();
        }

        protected override void InsertItem(int index, TItem item)
        {
            _byKey.Add(GetKeyForItem(item), item);
            Items.Insert(index, item);
        }

        protected override void RemoveItem(int index)
        {
            _byKey.Remove(GetKeyForItem(Items[index]));
            Items.RemoveAt(index);
        }

        protected override void SetItem(int index, TItem item)
        {
            TKey oldKey = GetKeyForItem(Items[index]);
            TKey key = GetKeyForItem(item);
            if (!Comparer.Equals(oldKey, key))
            {
                _byKey.Add(key, item);
                _byKey.Remove(oldKey);
            }
            Items[index] = _byKey[key] = item;
        }
    }
}
