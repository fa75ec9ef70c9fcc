using System.Runtime.InteropServices;

namespace System.Buffers.Binary
{
    /// <summary>The engine runs only on little-endian processors.</summary>
    public static class BinaryPrimitives
    {
        public static short ReadInt16LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<short>(source);

        public static short ReadInt16BigEndian(ReadOnlySpan<byte> source) =>
            Reversed(MemoryMarshal.Read<short>(source));

        public static void WriteInt16LittleEndian(Span<byte> destination, short value) =>
            MemoryMarshal.Write(destination, ref value);

        public static void WriteInt16BigEndian(Span<byte> destination, short value) =>
            WriteInt16LittleEndian(destination, Reversed(value));

        public static ushort ReadUInt16LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<ushort>(source);

        public static ushort ReadUInt16BigEndian(ReadOnlySpan<byte> source) =>
            Reversed(MemoryMarshal.Read<ushort>(source));

        public static void WriteUInt16LittleEndian(Span<byte> destination, ushort value) =>
            MemoryMarshal.Write(destination, ref value);

        public static void WriteUInt16BigEndian(Span<byte> destination, ushort value) =>
            WriteUInt16LittleEndian(destination, Reversed(value));

        public static int ReadInt32LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<int>(source);
        public static int ReadInt32BigEndian(ReadOnlySpan<byte> source) => Reversed(MemoryMarshal.Read<int>(source));

        public static void WriteInt32LittleEndian(Span<byte> destination, int value) =>
            MemoryMarshal.Write(destination, ref value);

        public static void WriteInt32BigEndian(Span<byte> destination, int value) =>
            WriteInt32LittleEndian(destination, Reversed(value));

        public static uint ReadUInt32LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<uint>(source);
        public static uint ReadUInt32BigEndian(ReadOnlySpan<byte> source) => Reversed(MemoryMarshal.Read<uint>(source));

        public static void WriteUInt32LittleEndian(Span<byte> destination, uint value) =>
            MemoryMarshal.Write(destination, ref value);

        public static void WriteUInt32BigEndian(Span<byte> destination, uint value) =>
            WriteUInt32LittleEndian(destination, Reversed(value));

        public static long ReadInt64LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<long>(source);
        public static long ReadInt64BigEndian(ReadOnlySpan<byte> source) => Reversed(MemoryMarshal.Read<long>(source));

        public static void WriteInt64LittleEndian(Span<byte> destination, long value) =>
            MemoryMarshal.Write(destination, ref value);

        public static void WriteInt64BigEndian(Span<byte> destination, long value) =>
            WriteInt64LittleEndian(destination, Reversed(value));

        public static ulong ReadUInt64LittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<ulong>(source);

        public static ulong ReadUInt64BigEndian(ReadOnlySpan<byte> source) =>
            Reversed(MemoryMarshal.Read<ulong>(source));

        public static void WriteUInt64LittleEndian(Span<byte> destination, ulong value) =>
            MemoryMarshal.Write(destination, ref value);

        public static void WriteUInt64BigEndian(Span<byte> destination, ulong value) =>
            WriteUInt64LittleEndian(destination, Reversed(value));

        public static float ReadSingleLittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<float>(source);

        public static float ReadSingleBigEndian(ReadOnlySpan<byte> source) =>
            Reversed(MemoryMarshal.Read<float>(source));

        public static void WriteSingleLittleEndian(Span<byte> destination, float value) =>
            MemoryMarshal.Write(destination, ref value);

        public static void WriteSingleBigEndian(Span<byte> destination, float value) =>
            WriteSingleLittleEndian(destination, Reversed(value));

        public static double ReadDoubleLittleEndian(ReadOnlySpan<byte> source) => MemoryMarshal.Read<double>(source);

        public static double ReadDoubleBigEndian(ReadOnlySpan<byte> source) =>
            Reversed(MemoryMarshal.Read<double>(source));

        public static void WriteDoubleLittleEndian(Span<byte> destination, double value) =>
            MemoryMarshal.Write(destination, ref value);

        public static void WriteDoubleBigEndian(Span<byte> destination, double value) =>
            WriteDoubleLittleEndian(destination, Reversed(value));

        public static short ReverseEndianness(short value) => Reversed(value);
        public static ushort ReverseEndianness(ushort value) => Reversed(value);
        public static int ReverseEndianness(int value) => Reversed(value);
        public static uint ReverseEndianness(uint value) => Reversed(value);
        public static long ReverseEndianness(long value) => Reversed(value);
        public static ulong ReverseEndianness(ulong value) => Reversed(value);
        public static bool TryReadInt16LittleEndian(ReadOnlySpan<byte> source, out short value) =>
            MemoryMarshal.TryRead(source, out value);
        public static bool TryReadInt16BigEndian(ReadOnlySpan<byte> source, out short value) =>
            TryReadReversed(source, out value);
        public static bool TryWriteInt16LittleEndian(Span<byte> destination, short value) =>
            MemoryMarshal.TryWrite(destination, ref value);
        public static bool TryWriteInt16BigEndian(Span<byte> destination, short value) =>
            TryWriteInt16LittleEndian(destination, Reversed(value));

        public static bool TryReadUInt16LittleEndian(ReadOnlySpan<byte> source, out ushort value) =>
            MemoryMarshal.TryRead(source, out value);
        public static bool TryReadUInt16BigEndian(ReadOnlySpan<byte> source, out ushort value) =>
            TryReadReversed(source, out value);
        public static bool TryWriteUInt16LittleEndian(Span<byte> destination, ushort value) =>
            MemoryMarshal.TryWrite(destination, ref value);
        public static bool TryWriteUInt16BigEndian(Span<byte> destination, ushort value) =>
            TryWriteUInt16LittleEndian(destination, Reversed(value));

        public static bool TryReadInt32LittleEndian(ReadOnlySpan<byte> source, out int value) =>
            MemoryMarshal.TryRead(source, out value);
        public static bool TryReadInt32BigEndian(ReadOnlySpan<byte> source, out int value) =>
            TryReadReversed(source, out value);
        public static bool TryWriteInt32LittleEndian(Span<byte> destination, int value) =>
            MemoryMarshal.TryWrite(destination, ref value);
        public static bool TryWriteInt32BigEndian(Span<byte> destination, int value) =>
            TryWriteInt32LittleEndian(destination, Reversed(value));

        public static bool TryReadUInt32LittleEndian(ReadOnlySpan<byte> source, out uint value) =>
            MemoryMarshal.TryRead(source, out value);
        public static bool TryReadUInt32BigEndian(ReadOnlySpan<byte> source, out uint value) =>
            TryReadReversed(source, out value);
        public static bool TryWriteUInt32LittleEndian(Span<byte> destination, uint value) =>
            MemoryMarshal.TryWrite(destination, ref value);
        public static bool TryWriteUInt32BigEndian(Span<byte> destination, uint value) =>
            TryWriteUInt32LittleEndian(destination, Reversed(value));

        public static bool TryReadInt64LittleEndian(ReadOnlySpan<byte> source, out long value) =>
            MemoryMarshal.TryRead(source, out value);
        public static bool TryReadInt64BigEndian(ReadOnlySpan<byte> source, out long value) =>
            TryReadReversed(source, out value);
        public static bool TryWriteInt64LittleEndian(Span<byte> destination, long value) =>
            MemoryMarshal.TryWrite(destination, ref value);
        public static bool TryWriteInt64BigEndian(Span<byte> destination, long value) =>
            TryWriteInt64LittleEndian(destination, Reversed(value));

        public static bool TryReadUInt64LittleEndian(ReadOnlySpan<byte> source, out ulong value) =>
            MemoryMarshal.TryRead(source, out value);
        public static bool TryReadUInt64BigEndian(ReadOnlySpan<byte> source, out ulong value) =>
            TryReadReversed(source, out value);
        public static bool TryWriteUInt64LittleEndian(Span<byte> destination, ulong value) =>
            MemoryMarshal.TryWrite(destination, ref value);
        public static bool TryWriteUInt64BigEndian(Span<byte> destination, ulong value) =>
            TryWriteUInt64LittleEndian(destination, Reversed(value));

        public static bool TryReadSingleLittleEndian(ReadOnlySpan<byte> source, out float value) =>
            MemoryMarshal.TryRead(source, out value);
        public static bool TryReadSingleBigEndian(ReadOnlySpan<byte> source, out float value) =>
            TryReadReversed(source, out value);
        public static bool TryWriteSingleLittleEndian(Span<byte> destination, float value) =>
            MemoryMarshal.TryWrite(destination, ref value);
        public static bool TryWriteSingleBigEndian(Span<byte> destination, float value) =>
            TryWriteSingleLittleEndian(destination, Reversed(value));

        public static bool TryReadDoubleLittleEndian(ReadOnlySpan<byte> source, out double value) =>
            MemoryMarshal.TryRead(source, out value);
        public static bool TryReadDoubleBigEndian(ReadOnlySpan<byte> source, out double value) =>
            TryReadReversed(source, out value);
        public static bool TryWriteDoubleLittleEndian(Span<byte> destination, double value) =>
            MemoryMarshal.TryWrite(destination, ref value);
        public static bool TryWriteDoubleBigEndian(Span<byte> destination, double value) =>
            TryWriteDoubleLittleEndian(destination, Reversed(value));

        private static bool TryReadReversed<T>(ReadOnlySpan<byte> source, out T value) where T : struct
        {
            bool fits = MemoryMarshal.TryRead(source, out value);
            value = Reversed(value);
            return fits;
        }

        private static T Reversed<T>(T value) where T : struct
        {
            MemoryMarshal.AsBytes(new Span<T>(ref value)).Reverse();
            return value;
        }
    }
}
