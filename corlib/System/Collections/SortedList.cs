using System.Collections.Generic;

namespace System.Collections
{
    [Serializable]
    public class SortedList : IDictionary
    {
        private readonly SortedList<object, object> _pairs;

        public SortedList() : this(null) { }
        public SortedList(IComparer comparer) => _pairs = new SortedList<object, object>(Comparer.Typed(comparer));

        public virtual int Count => _pairs.Count;
        public virtual ICollection Keys => (ICollection)_pairs.Keys;
        public virtual ICollection Values => (ICollection)_pairs.Values;
        public virtual bool IsFixedSize => false;
        public virtual bool IsReadOnly => false;
        public virtual bool IsSynchronized => false;
        public virtual object SyncRoot => this;

        public virtual object this[object key]
        {
            get => ((IDictionary)_pairs)[key];
            set => _pairs[key] = value;
        }

        public virtual void Add(object key, object value) => _pairs.Add(key, value);
        public virtual void Clear() => _pairs.Clear();
        public virtual bool Contains(object key) => _pairs.ContainsKey(key);
        public virtual bool ContainsKey(object key) => _pairs.ContainsKey(key);
        public virtual bool ContainsValue(object value) => _pairs.ContainsValue(value);
        public virtual object GetByIndex(int index) => _pairs.GetValueAtIndex(index);
        public virtual object GetKey(int index) => _pairs.GetKeyAtIndex(index);
        public virtual int IndexOfKey(object key) => _pairs.IndexOfKey(key);
        public virtual int IndexOfValue(object value) => _pairs.IndexOfValue(value);
        public virtual void Remove(object key) => _pairs.Remove(key);
        public virtual void RemoveAt(int index) => _pairs.RemoveAt(index);
        public virtual void SetByIndex(int index, object value) => _pairs.SetValueAtIndex(index, value);
        public virtual void CopyTo(Array array, int arrayIndex) => Copier.CopyUntyped(this, Count, array, arrayIndex);
        public virtual IDictionaryEnumerator GetEnumerator() => ((IDictionary)_pairs).GetEnumerator();

        public virtual IList GetKeyList() => (IList)_pairs.Keys;
        public virtual IList GetValueList() => (IList)_pairs.Values;

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
