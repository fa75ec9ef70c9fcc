using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace System
{
    public unsafe ref struct ReadOnlySpan<T>
    {
        [ByRef]
        internal readonly void* Pointer;

        private readonly int _length;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public ReadOnlySpan(T[] array)
        {
            Pointer = array == null ? null : Unsafe.AsPointer(ref MemoryMarshal.GetArrayDataReference(array));
            _length = array == null ? 0 : array.Length;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public ReadOnlySpan(T[] array, int start, int length) => this = new ReadOnlySpan<T>(array).Slice(start, length);

        public ReadOnlySpan(ref T reference) : this(ref reference, 1)
        {
            if (Pointer == null)
            {
                throw new NullReferenceException();
            }
        }

        public ReadOnlySpan(void* pointer, int length)
        {
            if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
            {
                Throw.Argument("The type holds references, so it cannot be treated as bytes.");
            }
            Throw.IfNegative(length, nameof(length));
            Pointer = pointer;
            _length = length;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal ReadOnlySpan(ref T first, int length)
        {
            Pointer = Unsafe.AsPointer(ref first);
            _length = length;
        }

        public static ReadOnlySpan<T> Empty => default(ReadOnlySpan<T>);
        public int Length => _length;
        public bool IsEmpty => _length == 0;

        public ref T this[int index]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                if ((uint)index >= (uint)_length)
                {
                    Throw.IndexOutOfRange();
                }
                return ref Unsafe.AsRef<T>((byte*)Pointer + (ulong)(uint)index * (uint)Unsafe.SizeOf<T>());
            }
        }

        public static implicit operator ReadOnlySpan<T>(T[] array) => new ReadOnlySpan<T>(array);

        public static implicit operator ReadOnlySpan<T>(ArraySegment<T> segment) =>
            new ReadOnlySpan<T>(segment.Array, segment.Offset, segment.Count);

        public static bool operator ==(ReadOnlySpan<T> left, ReadOnlySpan<T> right) =>
            left.Pointer == right.Pointer && left._length == right._length;

        public static bool operator !=(ReadOnlySpan<T> left, ReadOnlySpan<T> right) => !(left == right);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public ReadOnlySpan<T> Slice(int start)
        {
            if ((uint)start > (uint)_length)
            {
                Throw.OutOfRange(null);
            }
            return new ReadOnlySpan<T>(ref At(start), _length - start);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public ReadOnlySpan<T> Slice(int start, int length)
        {
            if ((ulong)(uint)start + (uint)length > (uint)_length)
            {
                Throw.OutOfRange(null);
            }
            return new ReadOnlySpan<T>(ref At(start), length);
        }

        public ref T GetPinnableReference() => ref Unsafe.AsRef<T>(_length == 0 ? null : Pointer);
        public Enumerator GetEnumerator() => new Enumerator(this);

        public static ReadOnlySpan<T> CastUp<TDerived>(ReadOnlySpan<TDerived> items) where TDerived : class, T =>
            new ReadOnlySpan<T>(ref Unsafe.AsRef<T>(items.Pointer), items.Length);

        public void CopyTo(Span<T> destination)
        {
            if (_length > destination.Length)
            {
                Throw.ShortDestination();
            }
            Buffer.MoveItems<T>(destination.Pointer, Pointer, _length);
        }

        public bool TryCopyTo(Span<T> destination)
        {
            if (_length > destination.Length)
            {
                return false;
            }
            CopyTo(destination);
            return true;
        }

        public T[] ToArray()
        {
            if (_length == 0)
            {
                return Array.Empty<T>();
            }
            var array = new T[_length];
            Buffer.MoveItems<T>(Buffer.AddressOf(array, 0), Pointer, _length);
            return array;
        }

        public override bool Equals(object obj) => throw new NotSupportedException("Use operator == to compare spans.");

        public override int GetHashCode() => throw new NotSupportedException("A span has no hash code.");

        public override string ToString() => typeof(T) == typeof(char) ? string.Copy((char*)Pointer, _length)
            : "System.ReadOnlySpan<" + typeof(T).Name + ">[" + _length.ToString() + "]";

        /// <summary>The indexer without its check.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal ref T At(int index) => ref Unsafe.AsRef<T>((byte*)Pointer + (long)index * Unsafe.SizeOf<T>());

        [StackOnly]
        public struct Enumerator : IDisposable
        {
            [ByRef]
            private readonly void* _first;

            private readonly int _length;
            private int _index;

            internal Enumerator(ReadOnlySpan<T> span)
            {
                _first = span.Pointer;
                _length = span._length;
                _index = -1;
            }

            public ref T Current => ref new ReadOnlySpan<T>(ref Unsafe.AsRef<T>(_first), _length)[_index];

            public bool MoveNext() => ++_index < _length;
            void IDisposable.Dispose() { }
        }
    }
}
