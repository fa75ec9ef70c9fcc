using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    /// <summary>What the hashed and the sorted set share. TSelf is the derived class.</summary>
    public abstract class ImmutableSetBase<T, TSelf> : SetAdapter<T>, IImmutableSet<T>
        where TSelf : ImmutableSetBase<T, TSelf>
    {
        internal KeyedTree<T, bool> Store;

        internal ImmutableSetBase(KeyedTree<T, bool> store) => Store = store;

        public override int Count => Store.Entries.Count;
        public bool IsEmpty => Count == 0;

        public override bool Contains(T item) => Store.Find(item) >= 0;
        public TSelf Clear() => With(Store.Clear());
        public TSelf Remove(T item) => With(Store.Remove(item));
        public TSelf Union(IEnumerable<T> other) => other is TSelf ready && Store.CanBecome(ready.Store) ? ready
            : Throw.NotNull(other, nameof(other)).Aggregate((TSelf)this, (set, item) => set.Add(item));
        public TSelf Except(IEnumerable<T> other) =>
            Throw.NotNull(other, nameof(other)).Aggregate((TSelf)this, (set, item) => set.Remove(item));
        public TSelf Intersect(IEnumerable<T> other) =>
            Clear().Union(Throw.NotNull(other, nameof(other)).Where(Contains));
        public TSelf SymmetricExcept(IEnumerable<T> other) => Clear().Union(other)
            .Aggregate((TSelf)this, (set, item) => Contains(item) ? set.Remove(item) : set.Add(item));

        public TSelf Add(T item)
        {
            int found = Store.Find(item);
            return With(found >= 0 ? Store : Store.Put(found, item, true));
        }

        public bool TryGetValue(T equalValue, out T actualValue)
        {
            int found = Store.Find(equalValue);
            actualValue = found < 0 ? equalValue : Store.Entries.At(found).Key;
            return found >= 0;
        }

        IImmutableSet<T> IImmutableSet<T>.Add(T value) => Add(value);
        IImmutableSet<T> IImmutableSet<T>.Clear() => Clear();
        IImmutableSet<T> IImmutableSet<T>.Remove(T value) => Remove(value);
        IImmutableSet<T> IImmutableSet<T>.Except(IEnumerable<T> other) => Except(other);
        IImmutableSet<T> IImmutableSet<T>.Intersect(IEnumerable<T> other) => Intersect(other);
        IImmutableSet<T> IImmutableSet<T>.SymmetricExcept(IEnumerable<T> other) => SymmetricExcept(other);
        IImmutableSet<T> IImmutableSet<T>.Union(IEnumerable<T> other) => Union(other);

        internal override ISet<T> Comparable() =>
            Store.Order != null ? new SortedSet<T>(this, Store.Order) : (ISet<T>)new HashSet<T>(this, Store.Equality);

        internal override IEnumerator<T> Items()
        {
            foreach (KeyedTree<T, bool>.Entry entry in Store.Entries)
            {
                yield return entry.Key;
            }
        }

        internal TSelf With(KeyedTree<T, bool> store)
        {
            var other = (TSelf)(store == Store ? this : MemberwiseClone());
            other.Store = store;
            return other;
        }
    }
}
