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
            Locate<T>(span, item => (Defaults.Compare(item, lowInclusive) >= 0 &&
            Defaults.Compare(item, highInclusive) <= 0) == true, false);

        public static int IndexOfAnyExceptInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => (Defaults.Compare(item, lowInclusive) >= 0 &&
            Defaults.Compare(item, highInclusive) <= 0) == false, false);

        public static int LastIndexOfAnyExcept<T>(this Span<T> span, ReadOnlySpan<T> values) =>
            Locate(span, values, false, true);

        public static int LastIndexOfAnyExcept<T>(this Span<T> span, T value0, T value1) =>
            span.LastIndexOfAnyExcept(new[] { value0, value1 });

        public static int LastIndexOfAnyExcept<T>(this Span<T> span, T value0, T value1, T value2) =>
            span.LastIndexOfAnyExcept(new[] { value0, value1, value2 });

        public static int LastIndexOfAnyInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => (Defaults.Compare(item, lowInclusive) >= 0 &&
            Defaults.Compare(item, highInclusive) <= 0) == true, true);

        public static int LastIndexOfAnyExceptInRange<T>(this Span<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => (Defaults.Compare(item, lowInclusive) >= 0 &&
            Defaults.Compare(item, highInclusive) <= 0) == false, true);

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

        public static int CommonPrefixLength<T>(this Span<T> span, ReadOnlySpan<T> other)
        {
            int length = 0;
            while (length < span.Length && length < other.Length && Defaults.AreEqual(span[length], other[length]))
            {
                length++;
            }
            return length;
        }

        public static int BinarySearch<T>(this Span<T> span, IComparable<T> comparable) =>
            BinarySearch<T, IComparable<T>>(span, comparable);

        public static int BinarySearch<T, TComparer>(this Span<T> span, T value, TComparer comparer)
            where TComparer : IComparer<T> => Ordering.Search<T>(span, value, comparer);

        public static unsafe bool Overlaps<T>(this Span<T> span, ReadOnlySpan<T> other) =>
            !span.IsEmpty && !other.IsEmpty && span.Pointer < Unsafe.Add<T>(other.Pointer, other.Length) &&
            other.Pointer < Unsafe.Add<T>(span.Pointer, span.Length);

        public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) =>
            Locate(span, values, false, false);

        public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1) =>
            span.IndexOfAnyExcept(new[] { value0, value1 });

        public static int IndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) =>
            span.IndexOfAnyExcept(new[] { value0, value1, value2 });

        public static int IndexOfAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => (Defaults.Compare(item, lowInclusive) >= 0 &&
            Defaults.Compare(item, highInclusive) <= 0) == true, false);

        public static int IndexOfAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => (Defaults.Compare(item, lowInclusive) >= 0 &&
            Defaults.Compare(item, highInclusive) <= 0) == false, false);

        public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, ReadOnlySpan<T> values) =>
            Locate(span, values, false, true);

        public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1) =>
            span.LastIndexOfAnyExcept(new[] { value0, value1 });

        public static int LastIndexOfAnyExcept<T>(this ReadOnlySpan<T> span, T value0, T value1, T value2) =>
            span.LastIndexOfAnyExcept(new[] { value0, value1, value2 });

        public static int LastIndexOfAnyInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => (Defaults.Compare(item, lowInclusive) >= 0 &&
            Defaults.Compare(item, highInclusive) <= 0) == true, true);

        public static int LastIndexOfAnyExceptInRange<T>(this ReadOnlySpan<T> span, T lowInclusive, T highInclusive) =>
            Locate<T>(span, item => (Defaults.Compare(item, lowInclusive) >= 0 &&
            Defaults.Compare(item, highInclusive) <= 0) == false, true);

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

        public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items, Comparison<TKey> comparison) =>
            keys.Sort(items, Comparer<TKey>.Create(comparison));

        public static void Sort<TKey, TValue, TComparer>(this Span<TKey> keys, Span<TValue> items, TComparer comparer)
            where TComparer : IComparer<TKey>
        {
            if (keys.Length != items.Length)
            {
                Throw.Argument("Length of items must be same as length of keys.");
            }
            Ordering.Sort(keys, items, (IComparer<TKey>)comparer);
        }

        public static Span<T> AsSpan<T>(this ArraySegment<T> segment, int start) => segment.AsSpan().Slice(start);

        public static Span<T> AsSpan<T>(this ArraySegment<T> segment, int start, int length) =>
            segment.AsSpan().Slice(start, length);

        public static Memory<T> AsMemory<T>(this ArraySegment<T> segment, int start) => segment.AsMemory().Slice(start);

        public static Memory<T> AsMemory<T>(this ArraySegment<T> segment, int start, int length) =>
            segment.AsMemory().Slice(start, length);

        public static Memory<T> AsMemory<T>(this ArraySegment<T> segment) => segment;
        public static Span<char> Trim(this Span<char> text) => text.TrimStart().TrimEnd();

        public static Span<char> TrimStart(this Span<char> text) =>
            text.Slice(text.Length - ((ReadOnlySpan<char>)text).TrimStart().Length);

        public static Span<char> TrimEnd(this Span<char> text) =>
            text.Slice(0, ((ReadOnlySpan<char>)text).TrimEnd().Length);

        public static Memory<char> Trim(this Memory<char> text) => text.TrimStart().TrimEnd();

        public static Memory<char> TrimStart(this Memory<char> text) =>
            text.Slice(text.Length - ((ReadOnlySpan<char>)text.Span).TrimStart().Length);

        public static Memory<char> TrimEnd(this Memory<char> text) =>
            text.Slice(0, ((ReadOnlySpan<char>)text.Span).TrimEnd().Length);

        public static ReadOnlyMemory<char> Trim(this ReadOnlyMemory<char> text) => text.TrimStart().TrimEnd();

        public static ReadOnlyMemory<char> TrimStart(this ReadOnlyMemory<char> text) =>
            text.Slice(text.Length - ((ReadOnlySpan<char>)text.Span).TrimStart().Length);

        public static ReadOnlyMemory<char> TrimEnd(this ReadOnlyMemory<char> text) =>
            text.Slice(0, ((ReadOnlySpan<char>)text.Span).TrimEnd().Length);

        public static int ToLower(this ReadOnlySpan<char> source, Span<char> destination, CultureInfo culture) =>
            source.ToLowerInvariant(destination);

        public static int ToUpper(this ReadOnlySpan<char> source, Span<char> destination, CultureInfo culture) =>
            source.ToUpperInvariant(destination);

        public static SpanSplitEnumerator<T> Split<T>(this ReadOnlySpan<T> source, T separator) =>
            source.SplitAny(new[] { separator });

        public static SpanSplitEnumerator<T> Split<T>(this ReadOnlySpan<T> source, ReadOnlySpan<T> separator) =>
            new SpanSplitEnumerator<T>(source, separator, false);

        public static SpanSplitEnumerator<T> SplitAny<T>(this ReadOnlySpan<T> source, ReadOnlySpan<T> separators) =>
            new SpanSplitEnumerator<T>(source, separators, true);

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

        [IsByRefLike(implementsInterfaces: true)]
        public unsafe struct SpanSplitEnumerator<T> : IDisposable
        {
            private readonly void* _source;
            private readonly void* _separator;
            private readonly int _sourceLength;
            private readonly int _separatorLength;
            private readonly bool _isAnyOf;
            private int _next;

            internal SpanSplitEnumerator(ReadOnlySpan<T> source, ReadOnlySpan<T> separator, bool isAnyOf) : this()
            {
                _source = source.Pointer;
                _separator = separator.Pointer;
                _sourceLength = source.Length;
                _separatorLength = separator.Length;
                _isAnyOf = isAnyOf;
            }

            public ReadOnlySpan<T> Source => new ReadOnlySpan<T>(ref Unsafe.AsRef<T>(_source), _sourceLength);
            public Range Current { get; private set; }

            public SpanSplitEnumerator<T> GetEnumerator() => this;

            public bool MoveNext()
            {
                if (_next > _sourceLength)
                {
                    return false;
                }
                ReadOnlySpan<T> rest = Source.Slice(_next);
                var separator = new ReadOnlySpan<T>(ref Unsafe.AsRef<T>(_separator), _separatorLength);
                int length = separator.IsEmpty ? -1 : _isAnyOf ? rest.IndexOfAny(separator) : rest.IndexOf(separator);
                Current = new Range(_next, length < 0 ? _sourceLength : _next + length);
                _next = Current.End.Value + (_isAnyOf || length < 0 ? 1 : _separatorLength);
                return true;
            }

            void IDisposable.Dispose() { }
        }
    }
}
