using System.Collections.Generic;

namespace System.Collections.Immutable
{
    /// <summary>The storage of immutable sets and dictionaries, in the order of a comparer or else of hash
    /// codes.</summary>
    internal sealed class KeyedTree<TKey, TValue>
    {
        public readonly IComparer<TKey> Order;
        public readonly IEqualityComparer<TKey> Equality;
        public readonly Tree<Entry> Entries;

        private KeyedTree(IComparer<TKey> order, IEqualityComparer<TKey> equality, Tree<Entry> entries)
        {
            Order = order;
            Equality = equality;
            Entries = entries;
        }

        public static KeyedTree<TKey, TValue> Sorted(IComparer<TKey> order) =>
            new KeyedTree<TKey, TValue>(order ?? Comparer<TKey>.Default, null, Tree<Entry>.Empty);
        public static KeyedTree<TKey, TValue> Hashed(IEqualityComparer<TKey> equality) =>
            new KeyedTree<TKey, TValue>(null, equality ?? EqualityComparer<TKey>.Default, Tree<Entry>.Empty);
        public KeyedTree<TKey, TValue> Clear() => Entries.Count == 0 ? this : With(Tree<Entry>.Empty);

        /// <summary>Whether adding all of other to this tree would give just other.</summary>
        public bool CanBecome(KeyedTree<TKey, TValue> other) =>
            Entries.Count == 0 && other.Entries.Count != 0 && Order == other.Order && Equality == other.Equality;

        /// <summary>Returns the key's position, or the complement of the one that it would get.</summary>
        public int Find(TKey key)
        {
            int hash = Hash(key);
            int index =
                Entries.CountWhile(entry => Order != null ? Order.Compare(entry.Key, key) < 0 : entry.Hash < hash);
            if (Order != null)
            {
                return index < Entries.Count && Order.Compare(Entries.At(index).Key, key) == 0 ? index : ~index;
            }
            for (; index < Entries.Count && Entries.At(index).Hash == hash; index++)
            {
                if (Equality.Equals(Entries.At(index).Key, key))
                {
                    return index;
                }
            }
            return ~index;
        }

        /// <summary>found is what Find returned for the key.</summary>
        public KeyedTree<TKey, TValue> Put(int found, TKey key, TValue value)
        {
            var entry = new Entry { Hash = Hash(key), Key = key, Value = value };
            return With(found < 0 ? Entries.Insert(~found, entry) : Entries.Replace(found, entry));
        }

        public KeyedTree<TKey, TValue> Remove(TKey key)
        {
            int index = Find(key);
            return index < 0 ? this : With(Entries.RemoveAt(index));
        }

        private int Hash(TKey key) => Order != null || key == null ? 0 : Equality.GetHashCode(key);
        private KeyedTree<TKey, TValue> With(Tree<Entry> entries) =>
            new KeyedTree<TKey, TValue>(Order, Equality, entries);

        public struct Entry
        {
            public int Hash;
            public TKey Key;
            public TValue Value;
        }
    }
}
