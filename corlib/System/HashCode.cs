using System.Collections.Generic;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace System
{
    public struct HashCode
    {
        private int _hash;

        public static int Combine<T1>(T1 value1) => Mix(0, Defaults.Hash(value1));
        public static int Combine<T1, T2>(T1 value1, T2 value2) => Mix(Combine(value1), Defaults.Hash(value2));

        public static int Combine<T1, T2, T3>(T1 value1, T2 value2, T3 value3) =>
            Mix(Combine(value1, value2), Defaults.Hash(value3));

        public static int Combine<T1, T2, T3, T4>(T1 value1, T2 value2, T3 value3, T4 value4) =>
            Mix(Combine(value1, value2, value3), Defaults.Hash(value4));

        public static int Combine<T1, T2, T3, T4, T5>(T1 value1, T2 value2, T3 value3, T4 value4, T5 value5) =>
            Mix(Combine(value1, value2, value3, value4), Defaults.Hash(value5));

        public static int Combine<T1, T2, T3, T4, T5, T6>(T1 value1, T2 value2, T3 value3, T4 value4, T5 value5,
            T6 value6) => Mix(Combine(value1, value2, value3, value4, value5), Defaults.Hash(value6));

        public static int Combine<T1, T2, T3, T4, T5, T6, T7>(T1 value1, T2 value2, T3 value3, T4 value4, T5 value5,
            T6 value6, T7 value7) =>
            Mix(Combine(value1, value2, value3, value4, value5, value6), Defaults.Hash(value7));

        public static int Combine<T1, T2, T3, T4, T5, T6, T7, T8>(T1 value1, T2 value2, T3 value3, T4 value4,
            T5 value5, T6 value6, T7 value7, T8 value8) =>
            Mix(Combine(value1, value2, value3, value4, value5, value6, value7), Defaults.Hash(value8));

        public void Add<T>(T value) => _hash = Mix(_hash, Defaults.Hash(value));

        public void Add<T>(T value, IEqualityComparer<T> comparer) =>
            Add(comparer == null || value == null ? Defaults.Hash(value) : comparer.GetHashCode(value));

        public void AddBytes(ReadOnlySpan<byte> value)
        {
            for (int i = 0; i < value.Length; i++)
            {
                Add(value[i]);
            }
        }

        public int ToHashCode() => _hash;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static int Mix(int hash, int value) =>
            (int)((BitOperations.RotateLeft((uint)hash, 13) + (uint)value + 1) * 0x9E3779B1);
    }
}
