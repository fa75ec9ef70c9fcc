using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    public struct ImmutableArray<T> : IList<T>, IList, IImmutableList<T>, IEquatable<ImmutableArray<T>>
    {
        public static readonly ImmutableArray<T> Empty = new ImmutableArray<T>(Array.Empty<T>());

        internal readonly T[] Items;

        internal ImmutableArray(T[] items) => Items = items;

        public int Length => Items.Length;
        public bool IsEmpty => Length == 0;
        public bool IsDefault => Items == null;
        public bool IsDefaultOrEmpty => IsDefault || IsEmpty;
        public T this[int index] => Items[index];
        int ICollection<T>.Count => Initialized.Length;
        int ICollection.Count => Initialized.Length;
        int IReadOnlyCollection<T>.Count => Initialized.Length;
        bool ICollection<T>.IsReadOnly => true;
        bool IList.IsReadOnly => true;
        bool IList.IsFixedSize => true;
        bool ICollection.IsSynchronized => true;
        object ICollection.SyncRoot => this;
        T IList<T>.this[int index] { get => this[index]; set => throw Throw.ReadOnly(); }
        object IList.this[int index] { get => this[index]; set => throw Throw.ReadOnly(); }
        private T[] Initialized => Items ?? throw new InvalidOperationException(
            "The ImmutableArray was never initialised: IsDefault is true.");

        public static bool operator ==(ImmutableArray<T> left, ImmutableArray<T> right) => left.Equals(right);
        public static bool operator !=(ImmutableArray<T> left, ImmutableArray<T> right) => !left.Equals(right);
        public ReadOnlySpan<T> AsSpan() => Items;
        public ReadOnlySpan<T> AsSpan(int start, int length) => AsSpan().Slice(start, length);
        public ReadOnlyMemory<T> AsMemory() => Items;
        public ImmutableArray<T> Slice(int start, int length) => ImmutableArray.Create(AsSpan(start, length));
        public bool Contains(T item) => IndexOf(item) >= 0;
        public int IndexOf(T item) => Array.IndexOf(Items, item);
        public int IndexOf(T item, int startIndex) => Array.IndexOf(Items, item, startIndex);
        public int LastIndexOf(T item) => Array.LastIndexOf(Items, item);
        public void CopyTo(T[] destination) => CopyTo(destination, 0);
        public void CopyTo(T[] destination, int destinationIndex) => Items.CopyTo(destination, destinationIndex);
        public void CopyTo(Span<T> destination) => AsSpan().CopyTo(destination);
        public IEnumerable<TResult> OfType<TResult>() => (Items ?? Empty.Items).OfType<TResult>();
        public ImmutableArray<T> Add(T item) => new ImmutableArray<T>(Array.Concat<T>(Initialized, new[] { item }));
        public ImmutableArray<T> AddRange(ImmutableArray<T> items) => AddRange(items.Items);
        public ImmutableArray<T> AddRange(params T[] items) => InsertRange(Length, items);
        public ImmutableArray<T> AddRange(ReadOnlySpan<T> items) => AddRange(items.ToArray());
        public ImmutableArray<T> Insert(int index, T item) => Edited(list => list.Insert(index, item));
        public ImmutableArray<T> InsertRange(int index, IEnumerable<T> items) =>
            Edited(list => list.InsertRange(index, items));
        public ImmutableArray<T> RemoveAt(int index) => Edited(list => list.RemoveAt(index));
        public ImmutableArray<T> SetItem(int index, T item) => Edited(list => list[index] = item);
        public Builder ToBuilder() => new Builder(Items);
        public Enumerator GetEnumerator() => new Enumerator(Initialized);
        public bool Equals(ImmutableArray<T> other) => Items == other.Items;
        public override bool Equals(object obj) => obj is ImmutableArray<T> && Equals((ImmutableArray<T>)obj);
        public override int GetHashCode() => Items?.GetHashCode() ?? 0;
        public ImmutableArray<T> AddRange(IEnumerable<T> items) => InsertRange(Length, items);
        public ImmutableArray<T> Clear() => Empty;
        public ImmutableArray<T> Remove(T value) => Remove(value, null);
        public ImmutableArray<T> Replace(T oldValue, T newValue) => Replace(oldValue, newValue, null);
        public ImmutableArray<T> RemoveAll(Predicate<T> match) => Edited(list => list.RemoveAll(match));
        public ImmutableArray<T> RemoveRange(IEnumerable<T> items) => RemoveRange(items, null);
        public ImmutableArray<T> RemoveRange(IEnumerable<T> items, IEqualityComparer<T> equalityComparer) =>
            Throw.NotNull(items, nameof(items)).Aggregate(this, (rest, item) => rest.Remove(item, equalityComparer));
        public ImmutableArray<T> RemoveRange(int index, int count) => Edited(list => list.RemoveRange(index, count));
        public ImmutableArray<T> Sort() => Edited(list => list.Sort());
        public ImmutableArray<T> Sort(Comparison<T> comparison) => Edited(list => list.Sort(comparison));
        public ImmutableArray<T> Sort(IComparer<T> comparer) => Edited(list => list.Sort(comparer));
        public int IndexOf(T item, int index, int count, IEqualityComparer<T> equalityComparer) =>
            ImmutableList.Find(this, item, index, count, 1, equalityComparer);
        public int LastIndexOf(T item, int index, int count, IEqualityComparer<T> equalityComparer) =>
            ImmutableList.Find(this, item, index, count, -1, equalityComparer);

        public ImmutableArray<T> Remove(T value, IEqualityComparer<T> equalityComparer)
        {
            int index = IndexOf(value, 0, Length, equalityComparer);
            return index < 0 ? this : RemoveAt(index);
        }

        public ImmutableArray<T> Replace(T oldValue, T newValue, IEqualityComparer<T> equalityComparer)
        {
            int index = IndexOf(oldValue, 0, Length, equalityComparer);
            return index >= 0 ? SetItem(index, newValue)
                : throw new ArgumentException("The item to replace is not in the collection.", nameof(oldValue));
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
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => ((IEnumerable<T>)Initialized).GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => Initialized.GetEnumerator();
        void ICollection.CopyTo(Array array, int index) => Copier.CopyUntyped(this, Length, array, index);
        bool IList.Contains(object value) => ((IList)this).IndexOf(value) >= 0;
        int IList.IndexOf(object value) => Defaults.IsElement<T>(value) ? IndexOf((T)value) : -1;
        void ICollection<T>.Add(T item) => throw Throw.ReadOnly();
        void ICollection<T>.Clear() => throw Throw.ReadOnly();
        bool ICollection<T>.Remove(T item) => throw Throw.ReadOnly();
        void IList<T>.Insert(int index, T item) => throw Throw.ReadOnly();
        void IList<T>.RemoveAt(int index) => throw Throw.ReadOnly();
        int IList.Add(object value) => throw Throw.ReadOnly();
        void IList.Clear() => throw Throw.ReadOnly();
        void IList.Insert(int index, object value) => throw Throw.ReadOnly();
        void IList.Remove(object value) => throw Throw.ReadOnly();
        void IList.RemoveAt(int index) => throw Throw.ReadOnly();

        private ImmutableArray<T> Edited(Action<List<T>> edit)
        {
            var list = new List<T>(Initialized);
            edit(list);
            return new ImmutableArray<T>(list.ToArray());
        }

        public sealed class Builder : List<T>
        {
            internal Builder(int capacity) : base(capacity) { }
            internal Builder(T[] items) : base(items) { }

            public new int Count { get => base.Count; set => Resize(value); }

            public ImmutableArray<T> ToImmutable() => new ImmutableArray<T>(ToArray());
            public void AddRange(ImmutableArray<T> items) => AddRange(items.Items);
            public void AddRange(params T[] items) => InsertRange(Count, items);
            public void AddRange(ReadOnlySpan<T> items) => AddRange(items.ToArray());
            public new IEnumerator<T> GetEnumerator() => base.GetEnumerator();
            public ImmutableArray<T> MoveToImmutable() => Count == Capacity ? DrainToImmutable()
                : throw new InvalidOperationException(
                "MoveToImmutable needs a builder that is filled exactly to its capacity.");

            public ImmutableArray<T> DrainToImmutable()
            {
                ImmutableArray<T> all = ToImmutable();
                Clear();
                Capacity = 0;
                return all;
            }

            private void Resize(int value)
            {
                Throw.IfNegative(value, nameof(value));
                AddRange(new T[Math.Max(value - Count, 0)]);
                SetCount(value);
            }
        }

        public struct Enumerator
        {
            private readonly T[] _items;
            private int _next;

            internal Enumerator(T[] items) : this() => _items = items;

            public T Current => _items[_next - 1];

            public bool MoveNext() => _next++ < _items.Length;
        }
    }
}
