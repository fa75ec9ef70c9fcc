using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    public sealed partial class ImmutableList<T> : IImmutableList<T>
    {
        public static readonly ImmutableList<T> Empty = new ImmutableList<T>(Tree<T>.Empty);

        private readonly Tree<T> _tree;

        private ImmutableList(Tree<T> tree) => _tree = tree;

        public int Count => _tree.Count;
        public bool IsEmpty => Count == 0;

        public ImmutableList<T> Add(T value) => Insert(Count, value);
        public ImmutableList<T> Insert(int index, T item) =>
            new ImmutableList<T>(_tree.Insert(Checked(index, Count + 1), item));
        public ImmutableList<T> RemoveAt(int index) =>
            Count == 1 && index == 0 ? Empty : new ImmutableList<T>(_tree.RemoveAt(Checked(index, Count)));
        public ImmutableList<T> SetItem(int index, T value) =>
            new ImmutableList<T>(_tree.Replace(Checked(index, Count), value));
        public ImmutableList<T> Reverse() => Edited(list => list.Reverse());
        public ImmutableList<T> Reverse(int index, int count) =>
            Edited(index, count, list => list.Reverse(index, count));
        public ImmutableList<T> FindAll(Predicate<T> match) => Of(Copy().FindAll(match));
        public ImmutableList<TOutput> ConvertAll<TOutput>(Func<T, TOutput> converter) =>
            ImmutableList<TOutput>.Of(this.Select(converter));
        public bool Exists(Predicate<T> match) => FindIndex(match) >= 0;
        public bool TrueForAll(Predicate<T> match) => this.All(Throw.NotNull(match, nameof(match)).Invoke);
        public T Find(Predicate<T> match) => AtOrDefault(FindIndex(match));
        public T FindLast(Predicate<T> match) => AtOrDefault(FindLastIndex(match));
        public int FindIndex(Predicate<T> match) => FindIndex(0, match);
        public int FindIndex(int startIndex, Predicate<T> match) => FindIndex(startIndex, Count - startIndex, match);
        public int FindIndex(int startIndex, int count, Predicate<T> match) => Search(startIndex, count, 1, match);
        public int FindLastIndex(Predicate<T> match) => Search(Count - 1, Count, -1, match);
        public int FindLastIndex(int startIndex, Predicate<T> match) => Search(startIndex, startIndex + 1, -1, match);
        public int FindLastIndex(int startIndex, int count, Predicate<T> match) => Search(startIndex, count, -1, match);
        public void ForEach(Action<T> action) => Copy().ForEach(action);
        public int BinarySearch(T item) => BinarySearch(item, null);
        public int BinarySearch(T item, IComparer<T> comparer) => BinarySearch(0, Count, item, comparer);
        public void CopyTo(int index, T[] array, int arrayIndex, int count) =>
            GetRange(index, count).CopyTo(array, arrayIndex);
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
        public ImmutableList<T> Sort() => Edited(list => list.Sort());
        public ImmutableList<T> Sort(Comparison<T> comparison) => Edited(list => list.Sort(comparison));
        public ImmutableList<T> Sort(IComparer<T> comparer) => Edited(list => list.Sort(comparer));
        public ImmutableList<T> Sort(int index, int count, IComparer<T> comparer) =>
            Edited(index, count, list => list.Sort(index, count, comparer));
        public int IndexOf(T item, int index, int count, IEqualityComparer<T> equalityComparer) =>
            ImmutableList.Find(this, item, index, count, 1, equalityComparer);
        public int LastIndexOf(T item, int index, int count, IEqualityComparer<T> equalityComparer) =>
            ImmutableList.Find(this, item, index, count, -1, equalityComparer);

        public ImmutableList<T> GetRange(int index, int count)
        {
            Throw.IfOutside(Count, index, count);
            return Of(Enumerable.Range(index, count).Select(At));
        }

        public ImmutableList<T> RemoveRange(int index, int count)
        {
            Throw.IfOutside(Count, index, count);
            return Enumerable.Range(0, count).Aggregate(this, (rest, removed) => rest.RemoveAt(index));
        }

        public int BinarySearch(int index, int count, T item, IComparer<T> comparer)
        {
            Throw.IfOutside(Count, index, count);
            for (int last = index + count - 1; index <= last;)
            {
                int middle = index + (last - index) / 2;
                int order = Defaults.Compare(At(middle), item, comparer);
                if (order == 0)
                {
                    return middle;
                }
                index = order < 0 ? middle + 1 : index;
                last = order < 0 ? last : middle - 1;
            }
            return ~index;
        }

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

        internal T At(int index) => _tree.At(index);
        internal IEnumerator<T> Items() => _tree.GetEnumerator();
        private static int Checked(int index, int limit) =>
            (uint)index < (uint)limit ? index : throw new ArgumentOutOfRangeException(nameof(index));
        private List<T> Copy() => new List<T>(this);
        private T AtOrDefault(int index) => index >= 0 ? At(index) : default(T);

        private int Search(int index, int count, int step, Predicate<T> match)
        {
            Throw.IfNull(match, nameof(match));
            Throw.IfOutside(Count, step > 0 ? index : index + 1 - count, count);
            for (; count-- > 0; index += step)
            {
                if (match(At(index)))
                {
                    return index;
                }
            }
            return -1;
        }

        private ImmutableList<T> Edited(int index, int count, Action<List<T>> edit)
        {
            Throw.IfOutside(Count, index, count);
            return Edited(edit);
        }

        private ImmutableList<T> Edited(Action<List<T>> edit)
        {
            List<T> list = Copy();
            edit(list);
            return Of(list);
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
