using System.Collections.Generic;

namespace System.Collections.ObjectModel
{
    [Serializable]
    public class Collection<T> : IList<T>, IList, IReadOnlyList<T>
    {
        public Collection() : this(new List<T>()) { }
        public Collection(IList<T> list) => Items = Throw.NotNull(list, nameof(list));

        public int Count => Items.Count;
        protected IList<T> Items { get; }
        bool ICollection<T>.IsReadOnly => Items.IsReadOnly;
        bool IList.IsReadOnly => Items.IsReadOnly;
        bool IList.IsFixedSize => Items.IsReadOnly;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;

        public T this[int index]
        {
            get => Items[index];
            set => SetItem(Writable(index, Count), value);
        }

        object IList.this[int index]
        {
            get => this[index];
            set => this[index] = Throw.UnlessElement<T>(value);
        }

        public void Add(T item) => Insert(Count, item);
        public void Insert(int index, T item) => InsertItem(Writable(index, Count + 1), item);
        public void RemoveAt(int index) => RemoveItem(Writable(index, Count));
        public bool Contains(T item) => Items.Contains(item);
        public int IndexOf(T item) => Items.IndexOf(item);
        public void CopyTo(T[] array, int index) => Items.CopyTo(array, index);
        public IEnumerator<T> GetEnumerator() => Items.GetEnumerator();

        public void Clear()
        {
            Writable(0, 1);
            ClearItems();
        }

        public bool Remove(T item)
        {
            int index = IndexOf(item);
            if (index >= 0)
            {
                RemoveAt(index);
            }
            return index >= 0;
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection.CopyTo(Array array, int index) => Copier.CopyUntyped(this, Count, array, index);
        bool IList.Contains(object value) => ((IList)this).IndexOf(value) >= 0;
        int IList.IndexOf(object value) => Defaults.IsElement<T>(value) ? IndexOf((T)value) : -1;
        void IList.Insert(int index, object value) => Insert(index, Throw.UnlessElement<T>(value));

        int IList.Add(object value)
        {
            Add(Throw.UnlessElement<T>(value));
            return Count - 1;
        }

        void IList.Remove(object value)
        {
            if (Defaults.IsElement<T>(value))
            {
                Remove((T)value);
            }
        }

        protected virtual void ClearItems() => Items.Clear();
        protected virtual void InsertItem(int index, T item) => Items.Insert(index, item);
        protected virtual void RemoveItem(int index) => Items.RemoveAt(index);
        protected virtual void SetItem(int index, T item) => Items[index] = item;

        private int Writable(int index, int limit) => Items.IsReadOnly ? throw Throw.ReadOnly()
            : (uint)index < (uint)limit ? index : throw new ArgumentOutOfRangeException(nameof(index));
    }
}
