namespace System.Buffers
{
    /// <summary>The shared pool leaves reuse to the collector.</summary>
    public abstract class MemoryPool<T> : IDisposable
    {
        public static MemoryPool<T> Shared { get; } = new Allocating();
        public abstract int MaxBufferSize { get; }

        public abstract IMemoryOwner<T> Rent(int minBufferSize = -1);
        public void Dispose() => Dispose(true);
        protected abstract void Dispose(bool disposing);

        private sealed class Allocating : MemoryPool<T>
        {
            private const int UsualSize = 4096;

            public override int MaxBufferSize => Array.MaxLength;

            public override IMemoryOwner<T> Rent(int minBufferSize = -1) =>
                new Owner { Items = ArrayPool<T>.Shared.Rent(minBufferSize == -1 ? UsualSize : minBufferSize) };
            protected override void Dispose(bool disposing) { }
        }

        private sealed class Owner : IMemoryOwner<T>
        {
            public T[] Items;

            public Memory<T> Memory => Items ?? throw new ObjectDisposedException(nameof(IMemoryOwner<T>));

            public void Dispose() => Items = null;
        }
    }
}
