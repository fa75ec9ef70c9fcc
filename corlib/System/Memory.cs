using System.Runtime.CompilerServices;

namespace System
{
    public struct Memory<T> : IEquatable<Memory<T>>
    {
        private readonly T[] _owner;
        private readonly int _start;
        private readonly int _length;

        public Memory(T[] array) : this(array, 0, array?.Length ?? 0) { }

        public Memory(T[] array, int start, int length)
        {
            _owner = array;
            _start = start;
            _length = new Span<T>(array, start, length).Length;
        }

        public static Memory<T> Empty => default(Memory<T>);
        public int Length => _length;
        public bool IsEmpty => _length == 0;
        public Span<T> Span => new Span<T>(_owner, _start, _length);

        public static implicit operator ReadOnlyMemory<T>(Memory<T> memory) =>
            new ReadOnlyMemory<T>(memory._owner, memory._start, memory._length);

        public static implicit operator Memory<T>(T[] array) => new Memory<T>(array);

        public static implicit operator Memory<T>(ArraySegment<T> segment) =>
            new Memory<T>(segment.Array, segment.Offset, segment.Count);

        public Memory<T> Slice(int start) => Slice(start, _length - start);

        public Memory<T> Slice(int start, int length) =>
            new Memory<T>(_owner, _start + start, Span.Slice(start, length).Length);

        public void CopyTo(Memory<T> destination) => Span.CopyTo(destination.Span);
        public bool TryCopyTo(Memory<T> destination) => Span.TryCopyTo(destination.Span);
        public T[] ToArray() => Span.ToArray();

        public bool Equals(Memory<T> other) =>
            _owner == other._owner && _start == other._start && _length == other._length;

        public override bool Equals(object obj) => obj is Memory<T> && Equals((Memory<T>)obj);
        public override int GetHashCode() => HashCode.Combine(RuntimeHelpers.GetHashCode(_owner), _start, _length);

        public override string ToString() => typeof(T) == typeof(char) ? Span.ToString()
            : "System.Memory<" + typeof(T).Name + ">[" + _length.ToString() + "]";
    }
}
