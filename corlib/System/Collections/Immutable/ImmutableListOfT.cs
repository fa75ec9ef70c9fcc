using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    public sealed class ImmutableList<T> : ListAdapter<T>, IImmutableList<T>
    {
        public static readonly ImmutableList<T> Empty = new ImmutableList<T>(Tree<T>.Empty);

        private readonly Tree<T> _tree;

        private ImmutableList(Tree<T> tree) => _tree = tree;

        public override int Count => _tree.Count;
        public bool IsEmpty => Count == 0;

        public ImmutableList<T> Add(T value) => Insert(Count, value);
        public ImmutableList<T> Insert(int index, T item) =>
            new ImmutableList<T>(_tree.Insert(Checked(index, Count + 1), item));
        public ImmutableList<T> RemoveAt(int index) =>
            Count == 1 && index == 0 ? Empty : new ImmutableList<T>(_tree.RemoveAt(Checked(index, Count)));
        public ImmutableList<T> SetItem(int index, T value) =>
            new ImmutableList<T>(_tree.Replace(Checked(index, Count), value));
        public ImmutableList<T> Reverse() => Edited(list => list.Reverse());
        public ImmutableList<T> GetRange(int index, int count) => Of(Copy().GetRange(index, count));
        public ImmutableList<T> FindAll(Predicate<T> match) => Of(Copy().FindAll(match));
        public ImmutableList<TOutput> ConvertAll<TOutput>(Func<T, TOutput> converter) =>
            ImmutableList<TOutput>.Of(this.Select(converter));
        public bool Exists(Predicate<T> match) => Copy().Exists(match);
        public bool TrueForAll(Predicate<T> match) => Copy().TrueForAll(match);
        public T Find(Predicate<T> match) => Copy().Find(match);
        public T FindLast(Predicate<T> match) => Copy().FindLast(match);
        public int FindIndex(Predicate<T> match) => Copy().FindIndex(match);
        public int FindLastIndex(Predicate<T> match) => Copy().FindLastIndex(match);
        public void ForEach(Action<T> action) => Copy().ForEach(action);
        public int BinarySearch(T item) => BinarySearch(item, null);
        public int BinarySearch(T item, IComparer<T> comparer) => Copy().BinarySearch(item, comparer);
        public void CopyTo(T[] array) => CopyTo(array, 0);
        public Builder ToBuilder() => new Builder(this);
        public Enumerator GetEnumerator() => new Enumerator(Items());
        public ImmutableList<T> AddRange(IEnumerable<T> items) => InsertRange(Count, items);
        public ImmutableList<T> Clear() => Empty;
        public ImmutableList<T> Remove(T value) => Remove(value, null);
        public ImmutableList<T> Replace(T oldValue, T newValue) => Replace(oldValue, newValue, null);
        public ImmutableList<T> RemoveAll(Predicate<T> match) => Edited(list => list.RemoveAll(match));
        public ImmutableList<T> RemoveRange(IEnumerable<T> items) => RemoveRange(items, null);
        public ImmutableList<T> RemoveRange(IEnumerable<T> items, IEqualityComparer<T> equalityComparer) =>
            Throw.NotNull(items, nameof(items)).Aggregate(this, (rest, item) => rest.Remove(item, equalityComparer));
        public ImmutableList<T> RemoveRange(int index, int count) => Edited(list => list.RemoveRange(index, count));
        public ImmutableList<T> Sort() => Edited(list => list.Sort());
        public ImmutableList<T> Sort(Comparison<T> comparison) => Edited(list => list.Sort(comparison));
        public ImmutableList<T> Sort(IComparer<T> comparer) => Edited(list => list.Sort(comparer));
        public int IndexOf(T item, int index, int count, IEqualityComparer<T> equalityComparer) =>
            ImmutableList.Find(this, item, index, count, 1, equalityComparer);
        public int LastIndexOf(T item, int index, int count, IEqualityComparer<T> equalityComparer) =>
            ImmutableList.Find(this, item, index, count, -1, equalityComparer);

        public ImmutableList<T> Remove(T value, IEqualityComparer<T> equalityComparer)
        {
            int index = IndexOf(value, 0, Count, equalityComparer);
            return index < 0 ? this : RemoveAt(index);
        }

        public ImmutableList<T> Replace(T oldValue, T newValue, IEqualityComparer<T> equalityComparer)
        {
            int index = IndexOf(oldValue, 0, Count, equalityComparer);
            return index >= 0 ? SetItem(index, newValue)
                : throw new ArgumentException("The item to replace is not in the collection.", nameof(oldValue));
        }

        public ImmutableList<T> InsertRange(int index, IEnumerable<T> items)
        {
            Tree<T> tree = _tree;
            Checked(index, Count + 1);
            foreach (T item in Throw.NotNull(items, nameof(items)))
            {
                tree = tree.Insert(index++, item);
            }
            return tree == _tree ? this : new ImmutableList<T>(tree);
        }

        IImmutableList<T> IImmutableList<T>.Add(T value) => Add(value);
        IImmutableList<T> IImmutableList<T>.AddRange(IEnumerable<T> items) => AddRange(items);
        IImmutableList<T> IImmutableList<T>.Clear() => Clear();
        IImmutableList<T> IImmutableList<T>.Insert(int index, T element) => Insert(index, element);
        IImmutableList<T> IImmutableList<T>.InsertRange(int index, IEnumerable<T> items) => InsertRange(index, items);
        IImmutableList<T> IImmutableList<T>.Remove(T value, IEqualityComparer<T> equalityComparer) =>
            Remove(value, equalityComparer);
        IImmutableList<T> IImmutableList<T>.RemoveAll(Predicate<T> match) => RemoveAll(match);
        IImmutableList<T> IImmutableList<T>.RemoveAt(int index) => RemoveAt(index);
        IImmutableList<T> IImmutableList<T>.RemoveRange(int index, int count) => RemoveRange(index, count);
        IImmutableList<T> IImmutableList<T>.RemoveRange(IEnumerable<T> items, IEqualityComparer<T> equalityComparer) =>
            RemoveRange(items, equalityComparer);
        IImmutableList<T> IImmutableList<T>.Replace(T oldValue, T newValue, IEqualityComparer<T> equalityComparer) =>
            Replace(oldValue, newValue, equalityComparer);
        IImmutableList<T> IImmutableList<T>.SetItem(int index, T value) => SetItem(index, value);

        internal static ImmutableList<T> Of(IEnumerable<T> items)
        {
            T[] all = Enumerable.ToArray(items);
            return all.Length == 0 ? Empty : new ImmutableList<T>(Tree<T>.Of(all));
        }

        internal override T At(int index) => _tree.At(index);
        internal override IEnumerator<T> Items() => _tree.GetEnumerator();
        private static int Checked(int index, int limit) =>
            (uint)index < (uint)limit ? index : throw new ArgumentOutOfRangeException(nameof(index));
        private List<T> Copy() => new List<T>(this);

        private ImmutableList<T> Edited(Action<List<T>> edit)
        {
            List<T> list = Copy();
            edit(list);
            return Of(list);
        }

        public sealed class Builder : List<T>
        {
            internal Builder(IEnumerable<T> items) : base(items) { }

            public ImmutableList<T> ToImmutable() => Of(this);
            public new ImmutableList<T>.Enumerator GetEnumerator() =>
                new ImmutableList<T>.Enumerator(base.GetEnumerator());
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
