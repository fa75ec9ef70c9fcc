using System.Collections;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace System
{
    /// <summary>Sorting and bisection. Each kind of comparer is a struct, so that its calls are inlined.</summary>
    internal static class Ordering
    {
        public static void Sort<T>(Span<T> keys, IComparer<T> comparer) => Sort(keys, default(Span<NoItem>), comparer);

        public static void Sort<T>(Span<T> keys, Comparison<T> comparison) =>
            Sort(keys, default(Span<NoItem>), new ByDelegate<T> { Comparison = comparison });

        public static void Sort<TKey, TItem>(Span<TKey> keys, Span<TItem> items, IComparer<TKey> comparer)
        {
            if (comparer == null || comparer is DefaultComparer<TKey>)
            {
                Sort(keys, items, default(ByDefault<TKey>));
            }
            else
            {
                Sort(keys, items, new ByComparer<TKey> { Comparer = comparer });
            }
        }

        public static int Search<T>(ReadOnlySpan<T> items, T value, IComparer<T> comparer)
        {
            int low = 0;
            for (int high = items.Length - 1; low <= high;)
            {
                int middle = low + ((high - low) >> 1);
                int order = Defaults.Compare(items.At(middle), value, comparer);
                if (order == 0)
                {
                    return middle;
                }
                if (order < 0)
                {
                    low = middle + 1;
                }
                else
                {
                    high = middle - 1;
                }
            }
            return ~low;
        }

        /// <summary>Turns the result of searching a slice into one for the whole.</summary>
        public static int Shift(int result, int start) => result < 0 ? result - start : result + start;
        public static Exception Failed(Exception cause) =>
            new InvalidOperationException("The comparer threw an exception while ordering two items.", cause);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Swap<T>(ref T a, ref T b)
        {
            T saved = a;
            a = b;
            b = saved;
        }

        public static void Sort<TKey, TItem, TOrder>(Span<TKey> keys, Span<TItem> items, TOrder order)
            where TOrder : struct, IOrder<TKey>
        {
            try
            {
                new IntroSort<TKey, TItem, TOrder>(keys, items, order).Sort(0, keys.Length - 1,
                    2 * (BitOperations.Log2((uint)keys.Length) + 1));
            }
            catch (Exception failure)
            {
                throw Failed(failure);
            }
        }

        public interface IOrder<T>
        {
            bool IsLess(T x, T y);
        }

        /// <summary>The item type of a sort that has only keys.</summary>
        public struct NoItem { }

        private struct ByDefault<T> : IOrder<T>
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool IsLess(T x, T y)
            {
                if (typeof(T) == typeof(int))
                {
                    return (int)(object)x < (int)(object)y;
                }
                if (typeof(T) == typeof(long))
                {
                    return (long)(object)x < (long)(object)y;
                }
                return Defaults.Compare(x, y) < 0;
            }
        }

        private struct ByComparer<T> : IOrder<T>
        {
            public IComparer<T> Comparer;

            public bool IsLess(T x, T y) => Comparer.Compare(x, y) < 0;
        }

        private struct ByDelegate<T> : IOrder<T>
        {
            public Comparison<T> Comparison;

            public bool IsLess(T x, T y) => Comparison(x, y) < 0;
        }
    }
}
