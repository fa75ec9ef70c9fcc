using System.Buffers;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace System
{
    /// <summary>Searches for sets and ranges of values, and the forms that take a comparer.</summary>
    public static partial class MemoryExtensions
    {
        public static int IndexOfAnyExcept<T>(this Span<T> span, ReadOnlySpan<T> values) =>
            Locate(span, values, false, false);

        public static int IndexOfAnyExcept<T>(this Span<T> span, T value0, T value1) =>
            span.IndexOfAnyExcept(new[] { value0, value1 });

        public static int IndexOfAnyExcept<T>(this Span<T> span, T value0, T value1, T value2) =>
            span.IndexOfAnyExcept(new[] { value0, value1, value2 });

        public static int IndexOfAnyInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => IsWithin(item, lowInclusive, highInclusive), false);

        public static int IndexOfAnyExceptInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => !IsWithin(item, lowInclusive, highInclusive), false);

        public static int LastIndexOfAnyExcept<T>(this Span<T> span, ReadOnlySpan<T> values) =>
            Locate(span, values, false, true);

        public static int LastIndexOfAnyExcept<T>(this Span<T> span, T value0, T value1) =>
            span.LastIndexOfAnyExcept(new[] { value0, value1 });

        public static int LastIndexOfAnyExcept<T>(this Span<T> span, T value0, T value1, T value2) =>
            span.LastIndexOfAnyExcept(new[] { value0, value1, value2 });

        public static int LastIndexOfAnyInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => IsWithin(item, lowInclusive, highInclusive), true);

        public static int LastIndexOfAnyExceptInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => !IsWithin(item, lowInclusive, highInclusive), true);

        public static int LastIndexOfAnyExcept<T>(this Span<T> span, T value) =>
            span.LastIndexOfAnyExcept(new[] { value });

        public static int LastIndexOfAny<T>(this Span<T> span, T value0, T value1) =>
            Locate<T>(span, new[] { value0, value1 }, true, true);

        public static int LastIndexOfAny<T>(this Span<T> span, T value0, T value1, T value2) =>
            Locate<T>(span, new[] { value0, value1, value2 }, true, true);

        public static bool ContainsAny<T>(this Span<T> span, ReadOnlySpan<T> values) => span.IndexOfAny(values) >= 0;

        public static bool ContainsAny<T>(this Span<T> span, T value0, T value1) =>
            span.ContainsAny(new[] { value0, value1 });

        public static bool ContainsAny<T>(this Span<T> span, T value0, T value1, T value2) =>
            span.ContainsAny(new[] { value0, value1, value2 });

        public static bool ContainsAnyInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) =>
            span.IndexOfAnyInRange(lowInclusive, highInclusive) >= 0;

        public static bool ContainsAnyExcept<T>(this Span<T> span, ReadOnlySpan<T> values) =>
            span.IndexOfAnyExcept(values) >= 0;

        public static bool ContainsAnyExcept<T>(this Span<T> span, T value0, T value1) =>
            span.ContainsAnyExcept(new[] { value0, value1 });

        public static bool ContainsAnyExcept<T>(this Span<T> span, T value0, T value1, T value2) =>
            span.ContainsAnyExcept(new[] { value0, value1, value2 });

        public static bool ContainsAnyExceptInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) =>
            span.IndexOfAnyExceptInRange(lowInclusive, highInclusive) >= 0;

        public static bool ContainsAnyExcept<T>(this Span<T> span, T value) => span.IndexOfAnyExcept(value) >= 0;
        public static int IndexOfAny<T>(this Span<T> span, SearchValues<T> values) => values.Find(span, true, false);
        public static int IndexOfAnyExcept<T>(this Span<T> span, SearchValues<T> values) =>
            values.Find(span, false, false);
        public static int LastIndexOfAny<T>(this Span<T> span, SearchValues<T> values) => values.Find(span, true, true);
        public static int LastIndexOfAnyExcept<T>(this Span<T> span, SearchValues<T> values) =>
            values.Find(span, false, true);
        public static bool ContainsAny<T>(this Span<T> span, SearchValues<T> values) => span.IndexOfAny(values) >= 0;
        public static bool ContainsAnyExcept<T>(this Span<T> span, SearchValues<T> values) =>
            span.IndexOfAnyExcept(values) >= 0;
        public static int IndexOfAny(this Span<char> span, SearchValues<string> values) =>
            SearchValues.FindText(span, values);
        public static bool ContainsAny(this Span<char> span, SearchValues<string> values) =>
            SearchValues.FindText(span, values) >= 0;

        public static int CommonPrefixLength<T>(this Span<T> span, ReadOnlySpan<T> other) =>
            ((ReadOnlySpan<T>)span).CommonPrefixLength(other);

        public static int BinarySearch<T>(this Span<T> span, IComparable<T> comparable) =>
            BinarySearch<T, IComparable<T>>(span, comparable);

        public static int BinarySearch<T, TComparer>(this Span<T> span, T value, TComparer comparer)
            where TComparer : IComparer<T> => Ordering.Search<T>(span, value, comparer);

        public static bool Overlaps<T>(this Span<T> span, ReadOnlySpan<T> other) =>
            ((ReadOnlySpan<T>)span).Overlaps(other);

        public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) =>
            Locate(span, values, false, false);

        public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1) =>
            span.IndexOfAnyExcept(new[] { value0, value1 });

        public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) =>
            span.IndexOfAnyExcept(new[] { value0, value1, value2 });

        public static int IndexOfAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => IsWithin(item, lowInclusive, highInclusive), false);

        public static int IndexOfAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => !IsWithin(item, lowInclusive, highInclusive), false);

        public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) =>
            Locate(span, values, false, true);

        public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1) =>
            span.LastIndexOfAnyExcept(new[] { value0, value1 });

        public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) =>
            span.LastIndexOfAnyExcept(new[] { value0, value1, value2 });

        public static int LastIndexOfAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => IsWithin(item, lowInclusive, highInclusive), true);

        public static int LastIndexOfAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => !IsWithin(item, lowInclusive, highInclusive), true);

        public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value) =>
            span.LastIndexOfAnyExcept(new[] { value });

        public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1) =>
            Locate<T>(span, new[] { value0, value1 }, true, true);

        public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) =>
            Locate<T>(span, new[] { value0, value1, value2 }, true, true);

        public static bool ContainsAny<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) =>
            span.IndexOfAny(values) >= 0;

        public static bool ContainsAny<T>(this ReadOnlySpan<T> span, T value0, T value1) =>
            span.ContainsAny(new[] { value0, value1 });

        public static bool ContainsAny<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) =>
            span.ContainsAny(new[] { value0, value1, value2 });

        public static bool ContainsAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
            span.IndexOfAnyInRange(lowInclusive, highInclusive) >= 0;

        public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) =>
            span.IndexOfAnyExcept(values) >= 0;

        public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1) =>
            span.ContainsAnyExcept(new[] { value0, value1 });

        public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) =>
            span.ContainsAnyExcept(new[] { value0, value1, value2 });

        public static bool ContainsAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
            span.IndexOfAnyExceptInRange(lowInclusive, highInclusive) >= 0;

        public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, T value) =>
            span.IndexOfAnyExcept(value) >= 0;
        public static int IndexOfAny<T>(this ReadOnlySpan<T> span, SearchValues<T> values) =>
            values.Find(span, true, false);
        public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, SearchValues<T> values) =>
            values.Find(span, false, false);
        public static int LastIndexOfAny<T>(this ReadOnlySpan<T> span, SearchValues<T> values) =>
            values.Find(span, true, true);
        public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, SearchValues<T> values) =>
            values.Find(span, false, true);
        public static bool ContainsAny<T>(this ReadOnlySpan<T> span, SearchValues<T> values) =>
            span.IndexOfAny(values) >= 0;
        public static bool ContainsAnyExcept<T>(this ReadOnlySpan<T> span, SearchValues<T> values) =>
            span.IndexOfAnyExcept(values) >= 0;
        public static int IndexOfAny(this ReadOnlySpan<char> span, SearchValues<string> values) =>
            SearchValues.FindText(span, values);
        public static bool ContainsAny(this ReadOnlySpan<char> span, SearchValues<string> values) =>
            SearchValues.FindText(span, values) >= 0;

        public static int CommonPrefixLength<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other)
        {
            int length = 0;
            while (length < span.Length && length < other.Length && Defaults.AreEqual(span[length], other[length]))
            {
                length++;
            }
            return length;
        }

        public static int BinarySearch<T>(this ReadOnlySpan<T> span, IComparable<T> comparable) =>
            BinarySearch<T, IComparable<T>>(span, comparable);

        public static int BinarySearch<T, TComparer>(this ReadOnlySpan<T> span, T value, TComparer comparer)
            where TComparer : IComparer<T> => Ordering.Search<T>(span, value, comparer);

        public static unsafe bool Overlaps<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> other) =>
            !span.IsEmpty && !other.IsEmpty && span.Pointer < Unsafe.Add<T>(other.Pointer, other.Length) &&
            other.Pointer < Unsafe.Add<T>(span.Pointer, span.Length);

        public static int IndexOfAny<T>(this Span<T> span, T value0, T value1) =>
            ((ReadOnlySpan<T>)span).IndexOfAny(value0, value1);

        public static int IndexOfAny<T>(this Span<T> span, T value0, T value1, T value2) =>
            ((ReadOnlySpan<T>)span).IndexOfAny(value0, value1, value2);

        public static int IndexOfAnyExcept<T>(this Span<T> span, T value) =>
            ((ReadOnlySpan<T>)span).IndexOfAnyExcept(value);

        public static int LastIndexOf<T>(this Span<T> span, ReadOnlySpan<T> value) =>
            ((ReadOnlySpan<T>)span).LastIndexOf(value);

        public static int LastIndexOfAny<T>(this Span<T> span, ReadOnlySpan<T> values) =>
            ((ReadOnlySpan<T>)span).LastIndexOfAny(values);

        public static int SequenceCompareTo<T>(this Span<T> span, ReadOnlySpan<T> other) =>
            ((ReadOnlySpan<T>)span).SequenceCompareTo(other);

        public static bool SequenceEqual<T>(this Span<T> span, ReadOnlySpan<T> other, IEqualityComparer<T> comparer) =>
            ((ReadOnlySpan<T>)span).SequenceEqual(other, comparer);

        public static int BinarySearch<T, TComparable>(this Span<T> span, TComparable comparable)
            where TComparable : IComparable<T> => BinarySearch<T, TComparable>((ReadOnlySpan<T>)span, comparable);

        public static int IndexOf<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer) =>
            Locate(span, item => Defaults.AreEqual(item, value, comparer), false);

        public static int LastIndexOf<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer) =>
            Locate(span, item => Defaults.AreEqual(item, value, comparer), true);

        public static int Count<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer) =>
            Array.FindAll(span.ToArray(), item => Defaults.AreEqual(item, value, comparer)).Length;

        public static int Count<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value)
        {
            int count = 0;
            for (int index; !value.IsEmpty &&
                (index = span.IndexOf(value)) >= 0; span = span.Slice(index + value.Length))
            {
                count++;
            }
            return count;
        }

        public static bool StartsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value,
            IEqualityComparer<T> comparer) => value.Length <= span.Length &&
            span.Slice(0, value.Length).SequenceEqual(value, comparer);

        public static bool EndsWith<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> value,
            IEqualityComparer<T> comparer) => value.Length <= span.Length &&
            span.Slice(span.Length - value.Length).SequenceEqual(value, comparer);

        private static int Locate<T>(ReadOnlySpan<T> span, ReadOnlySpan<T> values, bool isAmong, bool isBackward)
        {
            T[] set = values.ToArray();
            return Locate(span, item => (Array.IndexOf(set, item) >= 0) == isAmong, isBackward);
        }

        private static int Locate<T>(ReadOnlySpan<T> span, Predicate<T> match, bool isBackward)
        {
            for (int i = isBackward ? span.Length - 1 : 0; (uint)i < (uint)span.Length; i += isBackward ? -1 : 1)
            {
                if (match(span[i]))
                {
                    return i;
                }
            }
            return -1;
        }

        private static bool IsWithin<T>(T item, T low, T high) =>
            Defaults.Compare(item, low) >= 0 && Defaults.Compare(item, high) <= 0;
    }
}
