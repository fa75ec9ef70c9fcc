using System.Collections;
using System.Collections.Generic;

namespace System
{
    [Serializable]
    public struct ArraySegment<T> : IList<T>, IReadOnlyList<T>
    {
        public ArraySegment(T[] array) : this(array, 0, Throw.NotNull(array, nameof(array)).Length) { }

        public ArraySegment(T[] array, int offset, int count)
        {
            Throw.IfBadSlice(Throw.NotNull(array, nameof(array)).Length, offset, count);
            Array = array;
            Offset = offset;
            Count = count;
        }

        public static ArraySegment<T> Empty => new ArraySegment<T>(System.Array.Empty<T>());
        public T[] Array { get; }
        public int Offset { get; }
        public int Count { get; }
        bool ICollection<T>.IsReadOnly => true;

        public T this[int index]
        {
            get => Array[Position(index)];
            set => Array[Position(index)] = value;
        }

        public static implicit operator ArraySegment<T>(T[] array) => array == null ? default(ArraySegment<T>)
            : new ArraySegment<T>(array);

        public ArraySegment<T> Slice(int index) => Slice(index, Count - index);

        public ArraySegment<T> Slice(int index, int count)
        {
            Throw.IfOutside(Count, index, count);
            return new ArraySegment<T>(Array, Offset + index, count);
        }

        public T[] ToArray() => ((ReadOnlySpan<T>)this).ToArray();
        public void CopyTo(T[] destination) => CopyTo(destination, 0);

        public void CopyTo(T[] destination, int destinationIndex) =>
            System.Array.Copy(Array, Offset, destination, destinationIndex, Count);

        public bool Equals(ArraySegment<T> obj) => Array == obj.Array && Offset == obj.Offset && Count == obj.Count;
        public override bool Equals(object obj) => obj is ArraySegment<T> && Equals((ArraySegment<T>)obj);
        public static bool operator ==(ArraySegment<T> left, ArraySegment<T> right) => left.Equals(right);
        public static bool operator !=(ArraySegment<T> left, ArraySegment<T> right) => !left.Equals(right);
        public override int GetHashCode() => HashCode.Combine(Array, Offset, Count);
        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        int IList<T>.IndexOf(T item) => ((ReadOnlySpan<T>)this).IndexOf(item);
        bool ICollection<T>.Contains(T item) => ((ReadOnlySpan<T>)this).Contains(item);
        void IList<T>.Insert(int index, T item) => throw Throw.FixedSize();
        void IList<T>.RemoveAt(int index) => throw Throw.FixedSize();
        void ICollection<T>.Add(T item) => throw Throw.FixedSize();
        void ICollection<T>.Clear() => throw Throw.FixedSize();
        bool ICollection<T>.Remove(T item) => throw Throw.FixedSize();

        private int Position(int index)
        {
            if ((uint)index >= (uint)Count)
            {
                Throw.BadIndex();
            }
            return Offset + index;
        }

        public struct Enumerator : IEnumerator<T>
        {
            private readonly T[] _array;
            private readonly int _start;
            private readonly int _end;
            private int _index;

            internal Enumerator(ArraySegment<T> segment)
            {
                _array = segment.Array;
                _start = segment.Offset;
                _end = _start + segment.Count;
                _index = _start - 1;
            }

            public T Current => _index >= _start && _index < _end ? _array[_index] : throw Throw.NoCurrent();
            object IEnumerator.Current => Current;

            public bool MoveNext() => _index < _end && ++_index < _end;
            public void Dispose() { }
            void IEnumerator.Reset() => _index = _start - 1;
        }
    }
}
