using System.Runtime.CompilerServices;

namespace System.Numerics
{
    public static class BitOperations
    {
        [Intrinsic]
        public static extern int LeadingZeroCount(uint value);

        [Intrinsic]
        public static extern int TrailingZeroCount(uint value);

        [Intrinsic]
        public static extern int PopCount(uint value);

        [Intrinsic]
        public static extern uint RotateLeft(uint value, int offset);

        public static uint RotateRight(uint value, int offset) => RotateLeft(value, -offset);
        public static int Log2(uint value) => 31 - LeadingZeroCount(value | 1);
        public static int TrailingZeroCount(int value) => TrailingZeroCount((uint)value);
        public static bool IsPow2(uint value) => PopCount(value) == 1;
        public static bool IsPow2(int value) => value > 0 && IsPow2((uint)value);
        public static uint RoundUpToPowerOf2(uint value) => value <= 1 ? value : (uint)2 << Log2(value - 1);

        [Intrinsic]
        public static extern int LeadingZeroCount(ulong value);

        [Intrinsic]
        public static extern int TrailingZeroCount(ulong value);

        [Intrinsic]
        public static extern int PopCount(ulong value);

        [Intrinsic]
        public static extern ulong RotateLeft(ulong value, int offset);

        public static ulong RotateRight(ulong value, int offset) => RotateLeft(value, -offset);
        public static int Log2(ulong value) => 63 - LeadingZeroCount(value | 1);
        public static int TrailingZeroCount(long value) => TrailingZeroCount((ulong)value);
        public static bool IsPow2(ulong value) => PopCount(value) == 1;
        public static bool IsPow2(long value) => value > 0 && IsPow2((ulong)value);
        public static ulong RoundUpToPowerOf2(ulong value) => value <= 1 ? value : (ulong)2 << Log2(value - 1);
    }
}
