namespace System.Collections.Generic
{
    [Serializable]
    public class LinkedList<T> : ICollection<T>, ICollection, IReadOnlyCollection<T>
    {
        private int _version;

        public LinkedList() { }

        public LinkedList(IEnumerable<T> collection)
        {
            foreach (T item in Throw.NotNull(collection, nameof(collection)))
            {
                AddLast(item);
            }
        }

        public int Count { get; private set; }
        public LinkedListNode<T> First { get; private set; }
        public LinkedListNode<T> Last { get; private set; }
        bool ICollection<T>.IsReadOnly => false;
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;

        public LinkedListNode<T> AddFirst(T value) => Link(new LinkedListNode<T>(value), null, First);
        public void AddFirst(LinkedListNode<T> newNode) => Link(newNode, null, First);
        public LinkedListNode<T> AddLast(T value) => Link(new LinkedListNode<T>(value), Last, null);
        public void AddLast(LinkedListNode<T> newNode) => Link(newNode, Last, null);

        public LinkedListNode<T> AddAfter(LinkedListNode<T> node, T value) =>
            Link(new LinkedListNode<T>(value), Own(node), node.Next);

        public void AddAfter(LinkedListNode<T> node, LinkedListNode<T> newNode) => Link(newNode, Own(node), node.Next);

        public LinkedListNode<T> AddBefore(LinkedListNode<T> node, T value) =>
            Link(new LinkedListNode<T>(value), Own(node).Previous, node);

        public void AddBefore(LinkedListNode<T> node, LinkedListNode<T> newNode) =>
            Link(newNode, Own(node).Previous, node);

        public LinkedListNode<T> Find(T value)
        {
            LinkedListNode<T> node = First;
            while (node != null && !Defaults.AreEqual(node.Value, value))
            {
                node = node.Next;
            }
            return node;
        }

        public LinkedListNode<T> FindLast(T value)
        {
            LinkedListNode<T> node = Last;
            while (node != null && !Defaults.AreEqual(node.Value, value))
            {
                node = node.Previous;
            }
            return node;
        }

        public bool Contains(T value) => Find(value) != null;
        public void RemoveFirst() => Remove(First ?? throw Empty());
        public void RemoveLast() => Remove(Last ?? throw Empty());

        public void Clear()
        {
            while (First != null)
            {
                RemoveFirst();
            }
        }

        public bool Remove(T value)
        {
            LinkedListNode<T> node = Find(value);
            if (node != null)
            {
                Remove(node);
            }
            return node != null;
        }

        public void Remove(LinkedListNode<T> node)
        {
            Join(Own(node).Previous, node.Next);
            node.List = null;
            node.Next = node.Previous = null;
            Count--;
        }

        public void CopyTo(T[] array, int index) => Copier.Copy(this, Count, array, index);
        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection<T>.Add(T value) => AddLast(value);
        void ICollection.CopyTo(Array array, int index) => Copier.CopyUntyped(this, Count, array, index);
        private static Exception Empty() => new InvalidOperationException("The list has no nodes.");

        private LinkedListNode<T> Own(LinkedListNode<T> node) => Throw.NotNull(node, nameof(node)).List == this ? node
            : throw new InvalidOperationException("The node is not in this list.");

        private LinkedListNode<T> Link(LinkedListNode<T> node, LinkedListNode<T> before, LinkedListNode<T> after)
        {
            node.List = Throw.NotNull(node, nameof(node)).List == null ? this
                : throw new InvalidOperationException("The node is in a list already.");
            Join(before, node);
            Join(node, after);
            Count++;
            return node;
        }

        private void Join(LinkedListNode<T> before, LinkedListNode<T> after)
        {
            if (before == null)
            {
                First = after;
            }
            else
            {
                before.Next = after;
            }
            if (after == null)
            {
                Last = before;
            }
            else
            {
                after.Previous = before;
            }
            _version++;
        }

        public struct Enumerator : IEnumerator<T>
        {
            private readonly LinkedList<T> _owner;
            private readonly int _version;
            private LinkedListNode<T> _next;

            internal Enumerator(LinkedList<T> owner) : this()
            {
                _owner = owner;
                _version = owner._version;
                _next = owner.First;
            }

            public T Current { get; private set; }
            object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                if (_version != _owner._version)
                {
                    Throw.Modified();
                }
                if (_next == null)
                {
                    return false;
                }
                Current = _next.Value;
                _next = _next.Next;
                return true;
            }

            public void Dispose() { }
            void IEnumerator.Reset() => this = new Enumerator(_owner);
        }
    }
}
