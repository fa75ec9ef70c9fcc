namespace System.Buffers
{
    public sealed class ArrayBufferWriter<T> : IBufferWriter<T>
    {
        private const int FirstSize = 256;

        private T[] _buffer = Array.Empty<T>();

        public ArrayBufferWriter() { }
        public ArrayBufferWriter(int initialCapacity) => _buffer =
            new T[initialCapacity > 0 ? initialCapacity : throw new ArgumentException(null, nameof(initialCapacity))];

        public int WrittenCount { get; private set; }
        public int Capacity => _buffer.Length;
        public int FreeCapacity => Capacity - WrittenCount;
        public ReadOnlyMemory<T> WrittenMemory => _buffer.AsMemory(0, WrittenCount);
        public ReadOnlySpan<T> WrittenSpan => WrittenMemory.Span;

        public Span<T> GetSpan(int sizeHint = 0) => GetMemory(sizeHint).Span;
        public void ResetWrittenCount() => WrittenCount = 0;
        public void Advance(int count) => WrittenCount += count < 0 ? throw new ArgumentException(null, nameof(count))
            : count <= FreeCapacity ? count
            : throw new InvalidOperationException("The count is more than the room left in the buffer.");

        public void Clear()
        {
            Array.Clear(_buffer, 0, WrittenCount);
            WrittenCount = 0;
        }

        public Memory<T> GetMemory(int sizeHint = 0)
        {
            int needed = sizeHint >= 0 ? Math.Max(sizeHint, 1) : throw new ArgumentException(null, nameof(sizeHint));
            if (needed > FreeCapacity)
            {
                Array.Resize(ref _buffer, checked(Capacity + Math.Max(needed, Capacity == 0 ? FirstSize : Capacity)));
            }
            return _buffer.AsMemory(WrittenCount);
        }
    }
}
