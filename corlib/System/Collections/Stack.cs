using System.Collections.Generic;

namespace System.Collections
{
    [Serializable]
    public class Stack : ICollection, ICloneable
    {
        private readonly Stack<object> _items;

        public Stack() : this(0) { }
        public Stack(int capacity) => _items = new Stack<object>(capacity);
        public Stack(ICollection col) => _items = new Stack<object>(ArrayList.Boxes(col));

        public virtual int Count => _items.Count;
        public virtual bool IsSynchronized => false;
        public virtual object SyncRoot => this;

        public virtual void Push(object obj) => _items.Push(obj);
        public virtual object Pop() => _items.Pop();
        public virtual object Peek() => _items.Peek();
        public virtual void Clear() => _items.Clear();
        public virtual bool Contains(object obj) => _items.Contains(obj);
        public virtual object[] ToArray() => _items.ToArray();
        public virtual void CopyTo(Array array, int index) => Copier.CopyUntyped(this, Count, array, index);
        public virtual IEnumerator GetEnumerator() => _items.GetEnumerator();
        public virtual object Clone() => new Stack(new Stack(this));
    }
}
