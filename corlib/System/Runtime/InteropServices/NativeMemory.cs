using System.Runtime.CompilerServices;

namespace System.Runtime.InteropServices
{
    public static unsafe class NativeMemory
    {
        public static void* Alloc(UIntPtr byteCount) => Realloc(null, byteCount);

        public static void* Alloc(UIntPtr elementCount, UIntPtr elementSize) =>
            Alloc(Product(elementCount, elementSize));

        public static void* AllocZeroed(UIntPtr elementCount, UIntPtr elementSize) =>
            AllocZeroed(Product(elementCount, elementSize));

        public static void* AllocZeroed(UIntPtr byteCount)
        {
            void* memory = Alloc(byteCount);
            Clear(memory, byteCount);
            return memory;
        }

        public static void Clear(void* ptr, UIntPtr byteCount) => Buffer.Fill(ptr, 0, byteCount);
        public static void Fill(void* ptr, UIntPtr byteCount, byte value) => Buffer.Fill(ptr, value, byteCount);

        public static void Copy(void* source, void* destination, UIntPtr byteCount) =>
            Buffer.Move(destination, source, byteCount);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void* Realloc(void* ptr, UIntPtr byteCount);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern void Free(void* ptr);

        private static UIntPtr Product(UIntPtr count, UIntPtr size) => Math.MultiplyHigh((ulong)count, (ulong)size) == 0
            ? (UIntPtr)((ulong)count * (ulong)size) : throw new OutOfMemoryException();
    }
}
