using System.Runtime.CompilerServices;

namespace System
{
    public struct ReadOnlyMemory<T> : IEquatable<ReadOnlyMemory<T>>
    {
        private readonly object _owner;

        // An array or a string.
        private readonly int _start;

        private readonly int _length;

        public ReadOnlyMemory(T[] array) : this(array, 0, array?.Length ?? 0) { }

        public ReadOnlyMemory(T[] array, int start, int length)
        {
            _owner = array;
            _start = start;
            _length = new ReadOnlySpan<T>(array, start, length).Length;
        }

        internal ReadOnlyMemory(object owner, int start, int length)
        {
            _owner = owner;
            _start = start;
            _length = length;
        }

        public static ReadOnlyMemory<T> Empty => default(ReadOnlyMemory<T>);
        public int Length => _length;
        public bool IsEmpty => _length == 0;
        internal ArraySegment<T> Segment => _owner is T[] ? new ArraySegment<T>((T[])_owner, _start, _length)
            : _length == 0 ? ArraySegment<T>.Empty : default(ArraySegment<T>);

        public ReadOnlySpan<T> Span
        {
            get
            {
                if (typeof(T) != typeof(char) || !(_owner is string))
                {
                    return new ReadOnlySpan<T>((T[])_owner, _start, _length);
                }
                ReadOnlySpan<char> text = ((string)_owner).AsSpan(_start, _length);
                return new ReadOnlySpan<T>(ref Unsafe.As<char, T>(ref text.At(0)), text.Length);
            }
        }

        public static implicit operator ReadOnlyMemory<T>(T[] array) => new ReadOnlyMemory<T>(array);

        public static implicit operator ReadOnlyMemory<T>(ArraySegment<T> segment) =>
            new ReadOnlyMemory<T>(segment.Array, segment.Offset, segment.Count);

        public ReadOnlyMemory<T> Slice(int start) => Slice(start, _length - start);

        public ReadOnlyMemory<T> Slice(int start, int length) =>
            new ReadOnlyMemory<T>(_owner, _start + start, Span.Slice(start, length).Length);

        public void CopyTo(Memory<T> destination) => Span.CopyTo(destination.Span);
        public bool TryCopyTo(Memory<T> destination) => Span.TryCopyTo(destination.Span);
        public T[] ToArray() => Span.ToArray();

        public bool Equals(ReadOnlyMemory<T> other) =>
            _owner == other._owner && _start == other._start && _length == other._length;

        public override bool Equals(object obj) => obj is ReadOnlyMemory<T> && Equals((ReadOnlyMemory<T>)obj);
        public override int GetHashCode() => HashCode.Combine(RuntimeHelpers.GetHashCode(_owner), _start, _length);

        public override string ToString() => typeof(T) == typeof(char) ? Span.ToString()
            : "System.ReadOnlyMemory<" + typeof(T).Name + ">[" + _length.ToString() + "]";
    }
}
