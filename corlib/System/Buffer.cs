using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace System
{
    public static unsafe class Buffer
    {
        public static int ByteLength(Array array)
        {
            if (!Array.HoldsPrimitives(Throw.NotNull(array, nameof(array))))
            {
                Throw.Argument("The array's elements have to be of a primitive type.", nameof(array));
            }
            return checked(array.Length * Array.ElementSize(array));
        }

        public static void BlockCopy(Array src, int srcOffset, Array dst, int dstOffset, int count)
        {
            Throw.IfBadSlice(ByteLength(Throw.NotNull(src, nameof(src))), srcOffset, count);
            Throw.IfBadSlice(ByteLength(Throw.NotNull(dst, nameof(dst))), dstOffset, count);
            Move(Array.Elements(dst) + dstOffset, Array.Elements(src) + srcOffset, (UIntPtr)(uint)count);
        }

        public static byte GetByte(Array array, int index) => *ByteAt(array, index);
        public static void SetByte(Array array, int index, byte value) => *ByteAt(array, index) = value;

        public static void MemoryCopy(void* source, void* destination, long destinationSizeInBytes,
            long sourceBytesToCopy) =>
            MemoryCopy(source, destination, (ulong)destinationSizeInBytes, checked((ulong)sourceBytesToCopy));

        public static void MemoryCopy(void* source, void* destination, ulong destinationSizeInBytes,
            ulong sourceBytesToCopy)
        {
            if (sourceBytesToCopy > destinationSizeInBytes)
            {
                Throw.OutOfRange(nameof(sourceBytesToCopy));
            }
            Move(destination, source, (UIntPtr)sourceBytesToCopy);
        }

        [Intrinsic]
        internal static extern void Move(void* to, void* from, UIntPtr size);

        [Intrinsic]
        internal static extern void Fill(void* to, byte value, UIntPtr size);

        /// <summary>Moves whole words, any of which may be a reference.</summary>
        [Intrinsic]
        internal static extern void MoveReferences(void* to, void* from, UIntPtr size);

        [Intrinsic]
        internal static extern void ClearReferences(void* to, UIntPtr size);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static void MoveItems<T>(void* to, void* from, int count)
        {
            if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
            {
                MoveReferences(to, from, SizeOf<T>(count));
            }
            else
            {
                Move(to, from, SizeOf<T>(count));
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static void ClearItems<T>(void* to, int count)
        {
            if (RuntimeHelpers.IsReferenceOrContainsReferences<T>())
            {
                ClearReferences(to, SizeOf<T>(count));
            }
            else
            {
                Fill(to, 0, SizeOf<T>(count));
            }
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern bool AreEqual(void* first, void* second, UIntPtr size);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static UIntPtr SizeOf<T>(int count) => (UIntPtr)((ulong)(uint)count * (uint)Unsafe.SizeOf<T>());

        /// <summary>Returns where an element is, without checking the index or the array's exact type.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static void* AddressOf<T>(T[] array, int index) =>
            Unsafe.Add<T>(Unsafe.AsPointer(ref MemoryMarshal.GetArrayDataReference(array)), index);

        /// <summary>Copies between arrays whose element type is exactly T. A race on a collection can give a bad
        /// range.</summary>
        internal static void Move<T>(T[] from, int fromIndex, T[] to, int toIndex, int count)
        {
            Throw.IfOutside(from.Length, fromIndex, count);
            Throw.IfOutside(to.Length, toIndex, count);
            MoveItems<T>(AddressOf(to, toIndex), AddressOf(from, fromIndex), count);
        }

        private static byte* ByteAt(Array array, int index) => (uint)index < (uint)ByteLength(array)
            ? Array.Elements(array) + index : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Returns an element of an array whose element type is exactly T, which saves testing what is
        /// stored.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static ref T Element<T>(T[] array, int index)
        {
            if ((uint)index >= (uint)array.Length)
            {
                Throw.IndexOutOfRange();
            }
            return ref Unsafe.AsRef<T>(AddressOf(array, index));
        }
    }
}
