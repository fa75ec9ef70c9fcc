namespace System.Collections.Generic
{
    public partial class Queue<T> : ICollection, IReadOnlyCollection<T>
    {
        bool ICollection.IsSynchronized => false;
        object ICollection.SyncRoot => this;

        public void CopyTo(T[] array, int arrayIndex) => Copier.Copy(this, _size, array, arrayIndex);
        public bool Contains(T item) => Array.IndexOf(ToArray(), item) >= 0;

        public T[] ToArray()
        {
            var items = new T[_size];
            for (int i = 0; i < items.Length; i++)
            {
                items[i] = At(i);
            }
            return items;
        }

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        void ICollection.CopyTo(Array array, int index) => Copier.CopyUntyped(this, _size, array, index);

        public struct Enumerator : IEnumerator<T>
        {
            private readonly Queue<T> _owner;
            private readonly int _version;
            private int _index;

            internal Enumerator(Queue<T> owner) : this()
            {
                _owner = owner;
                _version = owner._version;
            }

            public T Current { get; private set; }
            object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                if (_version != _owner._version)
                {
                    Throw.Modified();
                }
                bool hasMore = _index < _owner._size;
                Current = hasMore ? _owner.At(_index++) : default(T);
                return hasMore;
            }

            public void Dispose() { }
            void IEnumerator.Reset() => this = new Enumerator(_owner);
        }
    }
}
