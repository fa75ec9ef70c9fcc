using System.Runtime.CompilerServices;

namespace System.Threading
{
    public static class Volatile
    {
        [Intrinsic]
        public static extern bool Read(ref bool location);

        [Intrinsic]
        public static extern void Write(ref bool location, bool value);

        [Intrinsic]
        public static extern byte Read(ref byte location);

        [Intrinsic]
        public static extern void Write(ref byte location, byte value);

        [Intrinsic]
        public static extern sbyte Read(ref sbyte location);

        [Intrinsic]
        public static extern void Write(ref sbyte location, sbyte value);

        [Intrinsic]
        public static extern short Read(ref short location);

        [Intrinsic]
        public static extern void Write(ref short location, short value);

        [Intrinsic]
        public static extern ushort Read(ref ushort location);

        [Intrinsic]
        public static extern void Write(ref ushort location, ushort value);

        [Intrinsic]
        public static extern int Read(ref int location);

        [Intrinsic]
        public static extern void Write(ref int location, int value);

        [Intrinsic]
        public static extern uint Read(ref uint location);

        [Intrinsic]
        public static extern void Write(ref uint location, uint value);

        [Intrinsic]
        public static extern long Read(ref long location);

        [Intrinsic]
        public static extern void Write(ref long location, long value);

        [Intrinsic]
        public static extern ulong Read(ref ulong location);

        [Intrinsic]
        public static extern void Write(ref ulong location, ulong value);

        [Intrinsic]
        public static extern float Read(ref float location);

        [Intrinsic]
        public static extern void Write(ref float location, float value);

        [Intrinsic]
        public static extern double Read(ref double location);

        [Intrinsic]
        public static extern void Write(ref double location, double value);

        [Intrinsic]
        public static extern IntPtr Read(ref IntPtr location);

        [Intrinsic]
        public static extern void Write(ref IntPtr location, IntPtr value);

        [Intrinsic]
        public static extern UIntPtr Read(ref UIntPtr location);

        [Intrinsic]
        public static extern void Write(ref UIntPtr location, UIntPtr value);

        [Intrinsic]
        public static extern T Read<T>(ref T location) where T : class;

        [Intrinsic]
        public static extern void Write<T>(ref T location, T value) where T : class;
    }
}
