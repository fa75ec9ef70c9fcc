using System.Collections.Generic;

namespace System.Collections
{
    [Serializable]
    public class ArrayList : IList, ICloneable
    {
        private readonly List<object> _items;

        public ArrayList() : this(0) { }
        public ArrayList(int capacity) => _items = new List<object>(capacity);
        public ArrayList(ICollection c) => _items = new List<object>(Boxes(c));

        public virtual int Count => _items.Count;

        public virtual int Capacity
        {
            get => _items.Capacity;
            set => _items.Capacity = value;
        }

        public virtual bool IsFixedSize => false;
        public virtual bool IsReadOnly => false;
        public virtual bool IsSynchronized => false;
        public virtual object SyncRoot => this;

        public virtual object this[int index]
        {
            get => _items[index];
            set => _items[index] = value;
        }

        public static ArrayList Repeat(object value, int count)
        {
            var list = new ArrayList(count);
            while (list.Count < count)
            {
                list.Add(value);
            }
            return list;
        }

        public virtual int Add(object value) => ((IList)_items).Add(value);
        public virtual void AddRange(ICollection c) => InsertRange(Count, c);
        public virtual void InsertRange(int index, ICollection c) => _items.InsertRange(index, Boxes(c));
        public virtual object Clone() => new ArrayList(this);
        public virtual ArrayList GetRange(int index, int count) => new ArrayList(_items.GetRange(index, count));
        public virtual void TrimToSize() => Capacity = Count;
        public virtual void Clear() => _items.Clear();
        public virtual bool Contains(object item) => _items.Contains(item);
        public virtual int IndexOf(object value) => _items.IndexOf(value);
        public virtual int IndexOf(object value, int startIndex) => _items.IndexOf(value, startIndex);
        public virtual int LastIndexOf(object value) => _items.LastIndexOf(value);
        public virtual void Insert(int index, object value) => _items.Insert(index, value);
        public virtual void Remove(object obj) => _items.Remove(obj);
        public virtual void RemoveAt(int index) => _items.RemoveAt(index);
        public virtual void RemoveRange(int index, int count) => _items.RemoveRange(index, count);
        public virtual void Reverse() => _items.Reverse();
        public virtual void Reverse(int index, int count) => _items.Reverse(index, count);
        public virtual void Sort() => _items.Sort();
        public virtual void Sort(IComparer comparer) => _items.Sort(Comparer.Typed(comparer));

        public virtual void Sort(int index, int count, IComparer comparer) =>
            _items.Sort(index, count, Comparer.Typed(comparer));

        public virtual int BinarySearch(object value) => _items.BinarySearch(value);

        public virtual int BinarySearch(object value, IComparer comparer) =>
            _items.BinarySearch(value, Comparer.Typed(comparer));

        public virtual object[] ToArray() => _items.ToArray();
        public virtual IEnumerator GetEnumerator() => _items.GetEnumerator();
        public virtual void CopyTo(Array array) => CopyTo(array, 0);
        public virtual void CopyTo(Array array, int arrayIndex) => ((ICollection)_items).CopyTo(array, arrayIndex);

        public virtual void CopyTo(int index, Array array, int arrayIndex, int count) =>
            GetRange(index, count).CopyTo(array, arrayIndex);

        public virtual Array ToArray(Type type)
        {
            Array array = Array.CreateInstance(type, Count);
            CopyTo(array);
            return array;
        }

        public virtual int IndexOf(object value, int startIndex, int count) => _items.IndexOf(value, startIndex, count);
        public virtual int LastIndexOf(object value, int startIndex) => _items.LastIndexOf(value, startIndex);

        public virtual void SetRange(int index, ICollection c)
        {
            Throw.IfOutside(Count, index, Throw.NotNull(c, nameof(c)).Count);
            foreach (object item in Boxes(c))
            {
                this[index++] = item;
            }
        }

        internal static object[] Boxes(ICollection c)
        {
            var items = new object[Throw.NotNull(c, nameof(c)).Count];
            c.CopyTo(items, 0);
            return items;
        }
    }
}
