using System.Numerics;

namespace System.Buffers
{
    /// <summary>The shared pool leaves reuse to the collector.</summary>
    public abstract class ArrayPool<T>
    {
        public static ArrayPool<T> Shared { get; } = new Allocating();

        public static ArrayPool<T> Create() => Shared;
        public static ArrayPool<T> Create(int maxArrayLength, int maxArraysPerBucket) => Shared;
        public abstract T[] Rent(int minimumLength);
        public abstract void Return(T[] array, bool clearArray = false);

        private sealed class Allocating : ArrayPool<T>
        {
            public override T[] Rent(int minimumLength)
            {
                Throw.IfNegative(minimumLength, nameof(minimumLength));
                return new T[minimumLength == 0 || minimumLength > 1 << 30 ? minimumLength
                    : 2 << BitOperations.Log2((uint)Math.Max(minimumLength, 16) - 1)];
            }

            public override void Return(T[] array, bool clearArray = false) =>
                Array.Clear(Throw.NotNull(array, nameof(array)), 0, clearArray ? array.Length : 0);
        }
    }
}
