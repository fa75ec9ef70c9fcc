using System.Runtime.CompilerServices;

namespace System.Threading
{
    public static unsafe class Interlocked
    {
        [Intrinsic]
        public static extern int CompareExchange(ref int location1, int value, int comparand);

        [Intrinsic]
        public static extern int Exchange(ref int location1, int value);

        [Intrinsic]
        public static extern long CompareExchange(ref long location1, long value, long comparand);

        [Intrinsic]
        public static extern long Exchange(ref long location1, long value);

        [Intrinsic]
        public static extern IntPtr CompareExchange(ref IntPtr location1, IntPtr value, IntPtr comparand);

        [Intrinsic]
        public static extern IntPtr Exchange(ref IntPtr location1, IntPtr value);

        [Intrinsic]
        public static extern object CompareExchange(ref object location1, object value, object comparand);

        [Intrinsic]
        public static extern object Exchange(ref object location1, object value);

        /// <summary>The engine replaces these two for references and for 32- and 64-bit integers.</summary>
        public static T CompareExchange<T>(ref T location1, T value, T comparand) =>
            Update(ref location1, value, comparand, true);

        public static T Exchange<T>(ref T location1, T value) => Update(ref location1, value, value, false);

        [Intrinsic]
        public static extern void MemoryBarrier();

        public static uint Exchange(ref uint location1, uint value) =>
            Unsafe.BitCast<int, uint>(Exchange(ref Unsafe.As<uint, int>(ref location1),
            Unsafe.BitCast<uint, int>(value)));

        public static uint CompareExchange(ref uint location1, uint value, uint comparand) =>
            Unsafe.BitCast<int, uint>(CompareExchange(ref Unsafe.As<uint, int>(ref location1),
            Unsafe.BitCast<uint, int>(value), Unsafe.BitCast<uint, int>(comparand)));

        public static ulong Exchange(ref ulong location1, ulong value) =>
            Unsafe.BitCast<long, ulong>(Exchange(ref Unsafe.As<ulong, long>(ref location1),
            Unsafe.BitCast<ulong, long>(value)));

        public static ulong CompareExchange(ref ulong location1, ulong value, ulong comparand) =>
            Unsafe.BitCast<long, ulong>(CompareExchange(ref Unsafe.As<ulong, long>(ref location1),
            Unsafe.BitCast<ulong, long>(value), Unsafe.BitCast<ulong, long>(comparand)));

        public static float Exchange(ref float location1, float value) =>
            Unsafe.BitCast<int, float>(Exchange(ref Unsafe.As<float, int>(ref location1),
            Unsafe.BitCast<float, int>(value)));

        public static float CompareExchange(ref float location1, float value, float comparand) =>
            Unsafe.BitCast<int, float>(CompareExchange(ref Unsafe.As<float, int>(ref location1),
            Unsafe.BitCast<float, int>(value), Unsafe.BitCast<float, int>(comparand)));

        public static double Exchange(ref double location1, double value) =>
            Unsafe.BitCast<long, double>(Exchange(ref Unsafe.As<double, long>(ref location1),
            Unsafe.BitCast<double, long>(value)));

        public static double CompareExchange(ref double location1, double value, double comparand) =>
            Unsafe.BitCast<long, double>(CompareExchange(ref Unsafe.As<double, long>(ref location1),
            Unsafe.BitCast<double, long>(value), Unsafe.BitCast<double, long>(comparand)));

        public static int Add(ref int location1, int value) => FetchAdd(ref location1, value) + value;
        public static int Increment(ref int location) => Add(ref location, 1);
        public static int Decrement(ref int location) => Add(ref location, -1);

        public static uint Add(ref uint location1, uint value) =>
            (uint)Add(ref Unsafe.As<uint, int>(ref location1), (int)value);

        public static uint Increment(ref uint location) => Add(ref location, 1);
        public static uint Decrement(ref uint location) => Add(ref location, uint.MaxValue);

        public static int And(ref int location1, int value)
        {
            int seen;
            do
            {
                seen = Volatile.Read(ref location1);
            }
            while (CompareExchange(ref location1, seen & value, seen) != seen);
            return seen;
        }

        public static int Or(ref int location1, int value)
        {
            int seen;
            do
            {
                seen = Volatile.Read(ref location1);
            }
            while (CompareExchange(ref location1, seen | value, seen) != seen);
            return seen;
        }

        [Intrinsic]
        internal static extern int FetchAdd(ref int location, int value);

        public static long Add(ref long location1, long value) => FetchAdd(ref location1, value) + value;
        public static long Increment(ref long location) => Add(ref location, 1);
        public static long Decrement(ref long location) => Add(ref location, -1);

        public static ulong Add(ref ulong location1, ulong value) =>
            (ulong)Add(ref Unsafe.As<ulong, long>(ref location1), (long)value);

        public static ulong Increment(ref ulong location) => Add(ref location, 1);
        public static ulong Decrement(ref ulong location) => Add(ref location, ulong.MaxValue);

        public static long And(ref long location1, long value)
        {
            long seen;
            do
            {
                seen = Volatile.Read(ref location1);
            }
            while (CompareExchange(ref location1, seen & value, seen) != seen);
            return seen;
        }

        public static long Or(ref long location1, long value)
        {
            long seen;
            do
            {
                seen = Volatile.Read(ref location1);
            }
            while (CompareExchange(ref location1, seen | value, seen) != seen);
            return seen;
        }

        [Intrinsic]
        internal static extern long FetchAdd(ref long location, long value);

        public static long Read(ref long location) => CompareExchange(ref location, 0, 0);

        public static uint And(ref uint location1, uint value) =>
            (uint)And(ref Unsafe.As<uint, int>(ref location1), (int)value);

        public static uint Or(ref uint location1, uint value) =>
            (uint)Or(ref Unsafe.As<uint, int>(ref location1), (int)value);

        public static ulong And(ref ulong location1, ulong value) =>
            (ulong)And(ref Unsafe.As<ulong, long>(ref location1), (long)value);

        public static ulong Or(ref ulong location1, ulong value) =>
            (ulong)Or(ref Unsafe.As<ulong, long>(ref location1), (long)value);

        public static byte Exchange(ref byte location1, byte value) => Exchange<byte>(ref location1, value);

        public static byte CompareExchange(ref byte location1, byte value, byte comparand) =>
            CompareExchange<byte>(ref location1, value, comparand);

        public static short Exchange(ref short location1, short value) => Exchange<short>(ref location1, value);

        public static short CompareExchange(ref short location1, short value, short comparand) =>
            CompareExchange<short>(ref location1, value, comparand);

        public static ushort Exchange(ref ushort location1, ushort value) => Exchange<ushort>(ref location1, value);

        public static ushort CompareExchange(ref ushort location1, ushort value, ushort comparand) =>
            CompareExchange<ushort>(ref location1, value, comparand);

        public static ulong Read(ref ulong location) => CompareExchange(ref location, 0, 0);

        /// <summary>Changes a value of any size by changing the aligned word that holds it.</summary>
        private static T Update<T>(ref T location, T value, T comparand, bool compares)
        {
            if (!typeof(T).IsPrimitive && !typeof(T).IsEnum)
            {
                throw new NotSupportedException(
                    "Only a reference, a primitive or an enum can be exchanged atomically.");
            }
            var address = (byte*)Unsafe.AsPointer(ref location);
            int offset = (int)((long)address & (sizeof(long) - 1));
            var word = offset + Unsafe.SizeOf<T>() <= sizeof(long) ? (long*)(address - offset)
                : throw new DataMisalignedException();
            while (true)
            {
                long seen = Volatile.Read(ref *word);
                long changed = seen;
                T old = Unsafe.Read<T>((byte*)&seen + offset);
                Unsafe.Write((byte*)&changed + offset, value);
                if ((compares && !Buffer.AreEqual((byte*)&seen + offset, Unsafe.AsPointer(ref comparand),
                    Buffer.SizeOf<T>(1))) || CompareExchange(ref *word, changed, seen) == seen)
                {
                    return old;
                }
            }
        }
    }
}
