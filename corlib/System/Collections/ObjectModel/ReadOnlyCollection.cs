using System.Collections.Generic;

namespace System.Collections.ObjectModel
{
    [Serializable]
    public class ReadOnlyCollection<T> : IList<T>, IList, IReadOnlyList<T>
    {
        public ReadOnlyCollection(IList<T> list) => Items = Throw.NotNull(list, nameof(list));

        public static ReadOnlyCollection<T> Empty => new ReadOnlyCollection<T>(Array.Empty<T>());
        public int Count => Items.Count;
        protected IList<T> Items { get; }
        bool ICollection<T>.IsReadOnly => true;
        bool IList.IsReadOnly => true;
        bool IList.IsFixedSize => true;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;
        public T this[int index] => Items[index];

        T IList<T>.this[int index]
        {
            get => Items[index];
            set => throw Throw.ReadOnly();
        }

        object IList.this[int index]
        {
            get => Items[index];
            set => throw Throw.ReadOnly();
        }

        public bool Contains(T value) => Items.Contains(value);
        public int IndexOf(T value) => Items.IndexOf(value);
        public void CopyTo(T[] array, int index) => Items.CopyTo(array, index);
        public IEnumerator<T> GetEnumerator() => Items.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection.CopyTo(Array array, int index) => Copier.CopyUntyped(this, Count, array, index);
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
    }
}
