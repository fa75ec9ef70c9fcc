using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace System
{
    public static class BitConverter
    {
        public static readonly bool IsLittleEndian = true;

        [Intrinsic]
        public static extern long DoubleToInt64Bits(double value);

        [Intrinsic]
        public static extern double Int64BitsToDouble(long value);

        [Intrinsic]
        public static extern int SingleToInt32Bits(float value);

        [Intrinsic]
        public static extern float Int32BitsToSingle(int value);

        public static ulong DoubleToUInt64Bits(double value) => (ulong)DoubleToInt64Bits(value);
        public static double UInt64BitsToDouble(ulong value) => Int64BitsToDouble((long)value);
        public static uint SingleToUInt32Bits(float value) => (uint)SingleToInt32Bits(value);
        public static float UInt32BitsToSingle(uint value) => Int32BitsToSingle((int)value);

        public static byte[] GetBytes(bool value) => BytesOf(value);

        public static bool TryWriteBytes(Span<byte> destination, bool value) =>
            MemoryMarshal.TryWrite(destination, ref value);

        public static bool ToBoolean(byte[] value, int startIndex) => Read<byte>(value, startIndex) != 0;
        public static bool ToBoolean(ReadOnlySpan<byte> value) => MemoryMarshal.Read<byte>(value) != 0;

        public static byte[] GetBytes(char value) => BytesOf(value);

        public static bool TryWriteBytes(Span<byte> destination, char value) =>
            MemoryMarshal.TryWrite(destination, ref value);

        public static char ToChar(byte[] value, int startIndex) => Read<char>(value, startIndex);
        public static char ToChar(ReadOnlySpan<byte> value) => MemoryMarshal.Read<char>(value);

        public static byte[] GetBytes(short value) => BytesOf(value);

        public static bool TryWriteBytes(Span<byte> destination, short value) =>
            MemoryMarshal.TryWrite(destination, ref value);

        public static short ToInt16(byte[] value, int startIndex) => Read<short>(value, startIndex);
        public static short ToInt16(ReadOnlySpan<byte> value) => MemoryMarshal.Read<short>(value);

        public static byte[] GetBytes(ushort value) => BytesOf(value);

        public static bool TryWriteBytes(Span<byte> destination, ushort value) =>
            MemoryMarshal.TryWrite(destination, ref value);

        public static ushort ToUInt16(byte[] value, int startIndex) => Read<ushort>(value, startIndex);
        public static ushort ToUInt16(ReadOnlySpan<byte> value) => MemoryMarshal.Read<ushort>(value);

        public static byte[] GetBytes(int value) => BytesOf(value);

        public static bool TryWriteBytes(Span<byte> destination, int value) =>
            MemoryMarshal.TryWrite(destination, ref value);

        public static int ToInt32(byte[] value, int startIndex) => Read<int>(value, startIndex);
        public static int ToInt32(ReadOnlySpan<byte> value) => MemoryMarshal.Read<int>(value);

        public static byte[] GetBytes(uint value) => BytesOf(value);

        public static bool TryWriteBytes(Span<byte> destination, uint value) =>
            MemoryMarshal.TryWrite(destination, ref value);

        public static uint ToUInt32(byte[] value, int startIndex) => Read<uint>(value, startIndex);
        public static uint ToUInt32(ReadOnlySpan<byte> value) => MemoryMarshal.Read<uint>(value);

        public static byte[] GetBytes(long value) => BytesOf(value);

        public static bool TryWriteBytes(Span<byte> destination, long value) =>
            MemoryMarshal.TryWrite(destination, ref value);

        public static long ToInt64(byte[] value, int startIndex) => Read<long>(value, startIndex);
        public static long ToInt64(ReadOnlySpan<byte> value) => MemoryMarshal.Read<long>(value);

        public static byte[] GetBytes(ulong value) => BytesOf(value);

        public static bool TryWriteBytes(Span<byte> destination, ulong value) =>
            MemoryMarshal.TryWrite(destination, ref value);

        public static ulong ToUInt64(byte[] value, int startIndex) => Read<ulong>(value, startIndex);
        public static ulong ToUInt64(ReadOnlySpan<byte> value) => MemoryMarshal.Read<ulong>(value);

        public static byte[] GetBytes(float value) => BytesOf(value);

        public static bool TryWriteBytes(Span<byte> destination, float value) =>
            MemoryMarshal.TryWrite(destination, ref value);

        public static float ToSingle(byte[] value, int startIndex) => Read<float>(value, startIndex);
        public static float ToSingle(ReadOnlySpan<byte> value) => MemoryMarshal.Read<float>(value);

        public static byte[] GetBytes(double value) => BytesOf(value);

        public static bool TryWriteBytes(Span<byte> destination, double value) =>
            MemoryMarshal.TryWrite(destination, ref value);

        public static double ToDouble(byte[] value, int startIndex) => Read<double>(value, startIndex);
        public static double ToDouble(ReadOnlySpan<byte> value) => MemoryMarshal.Read<double>(value);

        public static string ToString(byte[] value) => ToString(value, 0);

        public static string ToString(byte[] value, int startIndex) =>
            ToString(value, startIndex, Throw.NotNull(value, nameof(value)).Length - startIndex);

        public static string ToString(byte[] value, int startIndex, int length)
        {
            Throw.IfBadSlice(Throw.NotNull(value, nameof(value)).Length, startIndex, length);
            var text = new StringBuilder();
            for (int i = 0; i < length; i++)
            {
                text.Append(i == 0 ? "" : "-").Append(value[startIndex + i].ToString("X2"));
            }
            return text.ToString();
        }

        private static byte[] BytesOf<T>(T value)
        {
            var bytes = new byte[Unsafe.SizeOf<T>()];
            Unsafe.WriteUnaligned(ref bytes[0], value);
            return bytes;
        }

        private static T Read<T>(byte[] value, int startIndex)
        {
            if ((uint)startIndex >= (uint)Throw.NotNull(value, nameof(value)).Length)
            {
                Throw.OutOfRange(nameof(startIndex));
            }
            Throw.IfBadSlice(value.Length, startIndex, Unsafe.SizeOf<T>());
            return Unsafe.ReadUnaligned<T>(ref value[startIndex]);
        }
    }
}
