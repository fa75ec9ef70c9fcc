using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System
{
    public static unsafe partial class MemoryExtensions
    {
        public static Span<T> AsSpan<T>(this T[] array) => new Span<T>(array);
        public static Span<T> AsSpan<T>(this ArraySegment<T> segment) => segment;
        public static Memory<T> AsMemory<T>(this T[] array) => new Memory<T>(array);
        public static Span<T> AsSpan<T>(this ArraySegment<T> segment, int start) => segment.AsSpan().Slice(start);
        public static Span<T> AsSpan<T>(this ArraySegment<T> segment, int start, int length) =>
            segment.AsSpan().Slice(start, length);
        public static Memory<T> AsMemory<T>(this ArraySegment<T> segment, int start) => segment.AsMemory().Slice(start);
        public static Memory<T> AsMemory<T>(this ArraySegment<T> segment, int start, int length) =>
            segment.AsMemory().Slice(start, length);
        public static Memory<T> AsMemory<T>(this ArraySegment<T> segment) => segment;
        public static Span<T> AsSpan<T>(this T[] array, int start) => array.AsSpan().Slice(start);
        public static Span<T> AsSpan<T>(this T[] array, int start, int length) => array.AsSpan().Slice(start, length);

        public static Span<T> AsSpan<T>(this T[] array, Index startIndex) =>
            array.AsSpan(startIndex.GetOffset(array?.Length ?? 0));

        public static Span<T> AsSpan<T>(this T[] array, Range range)
        {
            ValueTuple<int, int> slice = range.GetOffsetAndLength(array?.Length ?? 0);
            return array.AsSpan(slice.Item1, slice.Item2);
        }

        public static ReadOnlySpan<char> AsSpan(this string text, int start) => text.AsSpan().Slice(start);

        public static ReadOnlySpan<char> AsSpan(this string text, int start, int length) =>
            text.AsSpan().Slice(start, length);

        public static ReadOnlySpan<char> AsSpan(this string text, Index startIndex) =>
            text.AsSpan(startIndex.GetOffset(text?.Length ?? 0));

        public static ReadOnlySpan<char> AsSpan(this string text, Range range)
        {
            ValueTuple<int, int> slice = range.GetOffsetAndLength(text?.Length ?? 0);
            return text.AsSpan(slice.Item1, slice.Item2);
        }

        public static Memory<T> AsMemory<T>(this T[] array, int start) => array.AsMemory().Slice(start);

        public static Memory<T> AsMemory<T>(this T[] array, int start, int length) =>
            array.AsMemory().Slice(start, length);

        public static Memory<T> AsMemory<T>(this T[] array, Index startIndex) =>
            array.AsMemory(startIndex.GetOffset(array?.Length ?? 0));

        public static Memory<T> AsMemory<T>(this T[] array, Range range)
        {
            ValueTuple<int, int> slice = range.GetOffsetAndLength(array?.Length ?? 0);
            return array.AsMemory(slice.Item1, slice.Item2);
        }

        public static ReadOnlyMemory<char> AsMemory(this string text, int start) => text.AsMemory().Slice(start);

        public static ReadOnlyMemory<char> AsMemory(this string text, int start, int length) =>
            text.AsMemory().Slice(start, length);

        public static ReadOnlyMemory<char> AsMemory(this string text, Index startIndex) =>
            text.AsMemory(startIndex.GetOffset(text?.Length ?? 0));

        public static ReadOnlyMemory<char> AsMemory(this string text, Range range)
        {
            ValueTuple<int, int> slice = range.GetOffsetAndLength(text?.Length ?? 0);
            return text.AsMemory(slice.Item1, slice.Item2);
        }

        // Steps over words of four characters that lack the value. Subtracting one from each
        // character borrows only where it is zero.
        private static int SkipOthers(char* text, int length, char value)
        {
            const ulong Ones = 0x0001000100010001;
            ulong pattern = value * Ones;
            int i = 0;
            for (; i <= length - 4; i += 4)
            {
                ulong difference = *(ulong*)(text + i) ^ pattern;
                if (((difference - Ones) & ~difference & (Ones << 15)) != 0)
                {
                    break;
                }
            }
            return i;
        }

        public static int IndexOf<T>(this ReadOnlySpan<T> span, T value)
        {
            int start = typeof(T) == typeof(char) && span.Length >= 16
                ? SkipOthers((char*)Unsafe.AsPointer(ref span.At(0)), span.Length, (char)(object)value)
                : 0;
            for (int i = start; i < span.Length; i++)
            {
                if (Defaults.AreEqual(span.At(i), value))
                {
                    return i;
                }
            }
            return -1;
        }

        public static int LastIndexOf<T>(this ReadOnlySpan<T> span, T value)
        {
            int i = span.Length - 1;
            while (i >= 0 && !Defaults.AreEqual(span.At(i), value))
            {
                i--;
            }
            return i;
        }

        public static int IndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value)
        {
            if (value.IsEmpty)
            {
                return 0;
            }
            T first = value.At(0);
            for (int i = 0, last = span.Length - value.Length; i <= last; i++)
            {
                int distance = span.Slice(i, last - i + 1).IndexOf(first);
                if (distance < 0)
                {
                    break;
                }
                i += distance;
                if (span.Slice(i, value.Length).SequenceEqual(value))
                {
                    return i;
                }
            }
            return -1;
        }

        public static int LastIndexOf<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value)
        {
            for (int i = span.Length - value.Length; i >= 0; i--)
            {
                if (span.Slice(i, value.Length).SequenceEqual(value))
                {
                    return i;
                }
            }
            return -1;
        }

        public static int IndexOfAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values)
        {
            if (values.Length == 1)
            {
                return span.IndexOf(values.At(0));
            }
            for (int i = 0; i < span.Length; i++)
            {
                if (values.Contains(span.At(i)))
                {
                    return i;
                }
            }
            return -1;
        }

        public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values)
        {
            int i = span.Length - 1;
            while (i >= 0 && !values.Contains(span.At(i)))
            {
                i--;
            }
            return i;
        }

        public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value)
        {
            for (int i = 0; i < span.Length; i++)
            {
                if (!Defaults.AreEqual(span.At(i), value))
                {
                    return i;
                }
            }
            return -1;
        }

        public static int IndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1) =>
            span.IndexOfAny(new ReadOnlySpan<T>(new[] { value0, value1 }));

        public static int IndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) =>
            span.IndexOfAny(new ReadOnlySpan<T>(new[] { value0, value1, value2 }));

        public static bool Contains<T>(this ReadOnlySpan<T> span, T value) => span.IndexOf(value) >= 0;

        public static bool Contains<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer)
        {
            for (int i = 0; i < span.Length; i++)
            {
                if (Defaults.AreEqual(span.At(i), value, comparer))
                {
                    return true;
                }
            }
            return false;
        }

        public static int Count<T>(this ReadOnlySpan<T> span, T value)
        {
            int count = 0;
            for (int i = 0; i < span.Length; i++)
            {
                count += Defaults.AreEqual(span.At(i), value) ? 1 : 0;
            }
            return count;
        }

        public static bool SequenceEqual<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other)
        {
            if (typeof(T) == typeof(char) || typeof(T) == typeof(byte))
            {
                return span.Length == other.Length &&
                    Buffer.AreEqual(span.Pointer, other.Pointer, Buffer.SizeOf<T>(span.Length));
            }
            return span.SequenceEqual(other, null);
        }

        public static bool SequenceEqual<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other,
            IEqualityComparer<T> comparer)
        {
            if (span.Length != other.Length)
            {
                return false;
            }
            for (int i = 0; i < span.Length; i++)
            {
                if (!Defaults.AreEqual(span.At(i), other.At(i), comparer))
                {
                    return false;
                }
            }
            return true;
        }

        public static int SequenceCompareTo<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other)
        {
            for (int i = 0; i < span.Length && i < other.Length; i++)
            {
                int order = Defaults.Compare(span.At(i), other.At(i));
                if (order != 0)
                {
                    return order;
                }
            }
            return span.Length - other.Length;
        }

        public static bool StartsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) =>
            value.Length <= span.Length && span.Slice(0, value.Length).SequenceEqual(value);

        public static bool EndsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value) =>
            value.Length <= span.Length && span.Slice(span.Length - value.Length).SequenceEqual(value);

        public static bool StartsWith<T>(this ReadOnlySpan<T> span, T value) =>
            !span.IsEmpty && Defaults.AreEqual(span.At(0), value);

        public static bool EndsWith<T>(this ReadOnlySpan<T> span, T value) =>
            !span.IsEmpty && Defaults.AreEqual(span.At(span.Length - 1), value);

        public static int BinarySearch<T, TComparable>(this ReadOnlySpan<T> span, TComparable comparable)
            where TComparable : IComparable<T> =>
            Ordering.Search(span, default(T), Comparer<T>.Create((item, unused) =>
            -Math.Sign(comparable.CompareTo(item))));

        public static int IndexOf<T>(this Span<T> span, T value) => IndexOf((ReadOnlySpan<T>)span, value);

        public static int IndexOf<T>(this Span<T> span, ReadOnlySpan<T> value) =>
            IndexOf((ReadOnlySpan<T>)span, value);

        public static int LastIndexOf<T>(this Span<T> span, T value) => LastIndexOf((ReadOnlySpan<T>)span, value);

        public static int IndexOfAny<T>(this Span<T> span, ReadOnlySpan<T> value) =>
            IndexOfAny((ReadOnlySpan<T>)span, value);

        public static int Count<T>(this Span<T> span, T value) => Count((ReadOnlySpan<T>)span, value);
        public static bool Contains<T>(this Span<T> span, T value) => Contains((ReadOnlySpan<T>)span, value);

        public static bool SequenceEqual<T>(this Span<T> span, ReadOnlySpan<T> value) =>
            SequenceEqual((ReadOnlySpan<T>)span, value);

        public static bool StartsWith<T>(this Span<T> span, ReadOnlySpan<T> value) =>
            StartsWith((ReadOnlySpan<T>)span, value);

        public static bool EndsWith<T>(this Span<T> span, ReadOnlySpan<T> value) =>
            EndsWith((ReadOnlySpan<T>)span, value);

        public static void CopyTo<T>(this T[] source, Span<T> destination) =>
            new ReadOnlySpan<T>(source).CopyTo(destination);

        public static void CopyTo<T>(this T[] source, Memory<T> destination) => source.CopyTo(destination.Span);

        public static void Replace<T>(this Span<T> span, T oldValue, T newValue)
        {
            for (int i = 0; i < span.Length; i++)
            {
                if (Defaults.AreEqual(span.At(i), oldValue))
                {
                    span.At(i) = newValue;
                }
            }
        }

        public static void Reverse<T>(this Span<T> span)
        {
            for (int low = 0, high = span.Length - 1; low < high; low++, high--)
            {
                Ordering.Swap(ref span.At(low), ref span.At(high));
            }
        }

        public static Span<T> Trim<T>(this Span<T> span, T trimElement) =>
            span.TrimStart(trimElement).TrimEnd(trimElement);
        public static Span<T> TrimStart<T>(this Span<T> span, T trimElement) =>
            span.TrimStart(new ReadOnlySpan<T>(new[] { trimElement }));
        public static Span<T> TrimEnd<T>(this Span<T> span, T trimElement) =>
            span.Slice(0, span.LastIndexOfAnyExcept(trimElement) + 1);
        public static Span<T> Trim<T>(this Span<T> span, ReadOnlySpan<T> trimElements) =>
            span.TrimStart(trimElements).TrimEnd(trimElements);
        public static Span<T> TrimStart<T>(this Span<T> span, ReadOnlySpan<T> trimElements) =>
            span.Slice((int)Math.Min((uint)span.IndexOfAnyExcept(trimElements), (uint)span.Length));
        public static Span<T> TrimEnd<T>(this Span<T> span, ReadOnlySpan<T> trimElements) =>
            span.Slice(0, span.LastIndexOfAnyExcept(trimElements) + 1);

        public static ReadOnlySpan<T> Trim<T>(this ReadOnlySpan<T> span, T trimElement) =>
            span.TrimStart(trimElement).TrimEnd(trimElement);
        public static ReadOnlySpan<T> TrimStart<T>(this ReadOnlySpan<T> span, T trimElement) =>
            span.TrimStart(new ReadOnlySpan<T>(new[] { trimElement }));
        public static ReadOnlySpan<T> TrimEnd<T>(this ReadOnlySpan<T> span, T trimElement) =>
            span.Slice(0, span.LastIndexOfAnyExcept(trimElement) + 1);
        public static ReadOnlySpan<T> Trim<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> trimElements) =>
            span.TrimStart(trimElements).TrimEnd(trimElements);
        public static ReadOnlySpan<T> TrimStart<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> trimElements) =>
            span.Slice((int)Math.Min((uint)span.IndexOfAnyExcept(trimElements), (uint)span.Length));
        public static ReadOnlySpan<T> TrimEnd<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> trimElements) =>
            span.Slice(0, span.LastIndexOfAnyExcept(trimElements) + 1);

        public static void Sort<T>(this Span<T> span) => Ordering.Sort(span, (IComparer<T>)null);

        public static void Sort<T>(this Span<T> span, Comparison<T> comparison) =>
            Ordering.Sort(span, Throw.NotNull(comparison, nameof(comparison)));

        public static void Sort<T, TComparer>(this Span<T> span, TComparer comparer) where TComparer : IComparer<T> =>
            Ordering.Sort(span, comparer);

        public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items) =>
            keys.Sort(items, (IComparer<TKey>)null);

        public static void Sort<TKey, TValue, TComparer>(this Span<TKey> keys, Span<TValue> items, TComparer comparer)
            where TComparer : IComparer<TKey>
        {
            if (keys.Length != items.Length)
            {
                Throw.Argument("The keys and the items differ in number.");
            }
            Ordering.Sort(keys, items, (IComparer<TKey>)comparer);
        }

        public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items, Comparison<TKey> comparison) =>
            keys.Sort(items, Comparer<TKey>.Create(comparison));
    }
}
