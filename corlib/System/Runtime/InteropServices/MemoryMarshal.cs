using System.Runtime.CompilerServices;

namespace System.Runtime.InteropServices
{
    public static unsafe class MemoryMarshal
    {
        [Intrinsic]
        public static extern ref T GetArrayDataReference<T>(T[] array);

        public static ref byte GetArrayDataReference(Array array) => ref Unsafe.AsRef<byte>(Array.Elements(array));
        public static ref T GetReference<T>(Span<T> span) => ref span.At(0);
        public static Span<T> CreateSpan<T>(ref T reference, int length) => new Span<T>(ref reference, length);
        public static Span<byte> AsBytes<T>(Span<T> span) where T : struct => Cast<T, byte>(span);

        public static Span<TTo> Cast<TFrom, TTo>(Span<TFrom> span) where TFrom : struct where TTo : struct =>
            new Span<TTo>(span.Pointer, CastLength<TFrom, TTo>(span.Length));

        public static ref T AsRef<T>(Span<byte> span) where T : struct =>
            ref Cast<byte, T>(span.Slice(0, Unsafe.SizeOf<T>())).At(0);

        public static ref T GetReference<T>(ReadOnlySpan<T> span) => ref span.At(0);

        public static ReadOnlySpan<T> CreateReadOnlySpan<T>(ref T reference, int length) =>
            new ReadOnlySpan<T>(ref reference, length);

        public static bool TryRead<T>(ReadOnlySpan<byte> source, out T value) where T : struct
        {
            bool fits = source.Length >= Unsafe.SizeOf<T>();
            value = fits ? Read<T>(source) : default(T);
            return fits;
        }

        public static ReadOnlySpan<byte> AsBytes<T>(ReadOnlySpan<T> span) where T : struct => Cast<T, byte>(span);

        public static ReadOnlySpan<TTo> Cast<TFrom, TTo>(ReadOnlySpan<TFrom> span) where TFrom : struct
            where TTo : struct => new ReadOnlySpan<TTo>(span.Pointer, CastLength<TFrom, TTo>(span.Length));

        public static ref T AsRef<T>(ReadOnlySpan<byte> span) where T : struct =>
            ref Cast<byte, T>(span.Slice(0, Unsafe.SizeOf<T>())).At(0);

        public static T Read<T>(ReadOnlySpan<byte> source) where T : struct => AsRef<T>(source);

        public static void Write<T>(Span<byte> destination, ref T value) where T : struct =>
            AsRef<T>(destination) = value;
        public static bool TryGetArray<T>(ReadOnlyMemory<T> memory, out ArraySegment<T> segment) =>
            (segment = memory.Segment).Array != null;

        private static int CastLength<TFrom, TTo>(int length)
        {
            if (RuntimeHelpers.IsReferenceOrContainsReferences<TFrom>() ||
                RuntimeHelpers.IsReferenceOrContainsReferences<TTo>())
            {
                Throw.Argument("The type holds references, so it cannot be treated as bytes.");
            }
            return checked((int)((long)length * Unsafe.SizeOf<TFrom>() / Unsafe.SizeOf<TTo>()));
        }

        public static bool TryWrite<T>(Span<byte> destination, ref T value) where T : struct =>
            AsBytes(new Span<T>(ref value)).TryCopyTo(destination);
    }
}
