namespace System.Collections
{
    public abstract class CollectionBase : IList
    {
        public int Count => InnerList.Count;
        protected ArrayList InnerList { get; } = new ArrayList();
        protected IList List => this;
        bool IList.IsFixedSize => false;
        bool IList.IsReadOnly => false;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => InnerList;

        object IList.this[int index]
        {
            get => InnerList[index];

            set
            {
                object old = InnerList[index];
                OnValidate(value);
                OnSet(index, old, value);
                InnerList[index] = value;
                OnSetComplete(index, old, value);
            }
        }

        public IEnumerator GetEnumerator() => InnerList.GetEnumerator();

        public void Clear()
        {
            OnClear();
            InnerList.Clear();
            OnClearComplete();
        }

        public void RemoveAt(int index)
        {
            object value = InnerList[index];
            OnValidate(value);
            OnRemove(index, value);
            InnerList.RemoveAt(index);
            OnRemoveComplete(index, value);
        }

        int IList.Add(object value)
        {
            List.Insert(Count, value);
            return Count - 1;
        }

        void IList.Insert(int index, object value)
        {
            OnValidate(value);
            OnInsert(index, value);
            InnerList.Insert(index, value);
            OnInsertComplete(index, value);
        }

        void IList.Remove(object value) => RemoveAt(InnerList.Contains(value) ? InnerList.IndexOf(value)
            : throw new ArgumentException("The collection does not hold that item."));

        bool IList.Contains(object value) => InnerList.Contains(value);
        int IList.IndexOf(object value) => InnerList.IndexOf(value);
        void ICollection.CopyTo(Array array, int index) => InnerList.CopyTo(array, index);
        protected virtual void OnValidate(object value) => Throw.IfNull(value, nameof(value));
        protected virtual void OnClear() { }
        protected virtual void OnClearComplete() { }
        protected virtual void OnInsert(int index, object value) { }
        protected virtual void OnInsertComplete(int index, object value) { }
        protected virtual void OnRemove(int index, object value) { }
        protected virtual void OnRemoveComplete(int index, object value) { }
        protected virtual void OnSet(int index, object oldValue, object newValue) { }
        protected virtual void OnSetComplete(int index, object oldValue, object newValue) { }
    }
}
