namespace System.Runtime.CompilerServices
{
    public static unsafe class Unsafe
    {
        [Intrinsic]
        public static extern T As<T>(object o) where T : class;

        [Intrinsic]
        public static extern ref TTo As<TFrom, TTo>(ref TFrom source);

        [Intrinsic]
        public static extern ref T AsRef<T>(void* source);

        [Intrinsic]
        public static extern void* AsPointer<T>(ref T value);

        [Intrinsic]
        public static extern int SizeOf<T>();

        public static ref T AsRef<T>(ref T source) => ref source;
        public static ref T NullRef<T>() => ref AsRef<T>(null);
        public static bool IsNullRef<T>(ref T source) => AsPointer(ref source) == null;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void* Add<T>(void* source, int elementOffset) =>
            (byte*)source + (long)elementOffset * SizeOf<T>();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ref T Add<T>(ref T source, int elementOffset) =>
            ref AsRef<T>((byte*)AsPointer(ref source) + (long)elementOffset * SizeOf<T>());

        public static ref T Add<T>(ref T source, IntPtr elementOffset) =>
            ref AsRef<T>((byte*)AsPointer(ref source) + (long)elementOffset * SizeOf<T>());

        public static ref T AddByteOffset<T>(ref T source, IntPtr byteOffset) =>
            ref AsRef<T>((byte*)AsPointer(ref source) + (long)byteOffset);

        public static ref T Add<T>(ref T source, UIntPtr elementOffset) =>
            ref AsRef<T>((byte*)AsPointer(ref source) + (long)(ulong)elementOffset * SizeOf<T>());

        public static ref T AddByteOffset<T>(ref T source, UIntPtr byteOffset) =>
            ref AsRef<T>((byte*)AsPointer(ref source) + (long)(ulong)byteOffset);

        public static ref T Subtract<T>(ref T source, int elementOffset) => ref Add(ref source, -elementOffset);

        public static IntPtr ByteOffset<T>(ref T origin, ref T target) =>
            (IntPtr)((byte*)AsPointer(ref target) - (byte*)AsPointer(ref origin));

        public static bool AreSame<T>(ref T left, ref T right) => AsPointer(ref left) == AsPointer(ref right);
        public static bool IsAddressLessThan<T>(ref T left, ref T right) => AsPointer(ref left) < AsPointer(ref right);

        public static bool IsAddressGreaterThan<T>(ref T left, ref T right) =>
            AsPointer(ref left) > AsPointer(ref right);

        public static void SkipInit<T>(out T value) => value = default(T);
        public static ref T Unbox<T>(object box) where T : struct => ref As<byte, T>(ref RuntimeHelpers.DataOf(box));

        public static TTo BitCast<TFrom, TTo>(TFrom source) =>
            SizeOf<TFrom>() == SizeOf<TTo>() ? As<TFrom, TTo>(ref source) : throw new NotSupportedException();

        public static T Read<T>(void* source) => AsRef<T>(source);
        public static void Write<T>(void* destination, T value) => AsRef<T>(destination) = value;

        public static void CopyBlock(void* destination, void* source, uint byteCount) =>
            Buffer.Move(destination, source, (UIntPtr)byteCount);

        public static void CopyBlock(ref byte destination, ref byte source, uint byteCount) =>
            CopyBlock(AsPointer(ref destination), AsPointer(ref source), byteCount);

        public static void InitBlock(void* startAddress, byte value, uint byteCount) =>
            Buffer.Fill(startAddress, value, (UIntPtr)byteCount);

        public static void InitBlock(ref byte startAddress, byte value, uint byteCount) =>
            InitBlock(AsPointer(ref startAddress), value, byteCount);

        public static T ReadUnaligned<T>(void* source) => AsRef<T>(source);
        public static void WriteUnaligned<T>(void* destination, T value) => AsRef<T>(destination) = value;

        public static void CopyBlockUnaligned(void* destination, void* source, uint byteCount) =>
            Buffer.Move(destination, source, (UIntPtr)byteCount);

        public static void CopyBlockUnaligned(ref byte destination, ref byte source, uint byteCount) =>
            CopyBlock(AsPointer(ref destination), AsPointer(ref source), byteCount);

        public static void InitBlockUnaligned(void* startAddress, byte value, uint byteCount) =>
            Buffer.Fill(startAddress, value, (UIntPtr)byteCount);

        public static void InitBlockUnaligned(ref byte startAddress, byte value, uint byteCount) =>
            InitBlock(AsPointer(ref startAddress), value, byteCount);

        public static T ReadUnaligned<T>(ref byte source) => As<byte, T>(ref source);
        public static void WriteUnaligned<T>(ref byte destination, T value) => As<byte, T>(ref destination) = value;
    }
}
