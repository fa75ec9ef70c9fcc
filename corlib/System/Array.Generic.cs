using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Runtime.CompilerServices;

namespace System
{
    public abstract unsafe partial class Array
    {
        public static T[] Empty<T>() => Shared<T>.Empty ?? (Shared<T>.Empty = new T[0]);

        public static ReadOnlyCollection<T> AsReadOnly<T>(T[] array) =>
            new ReadOnlyCollection<T>(Throw.NotNull(array, nameof(array)));

        public static void Resize<T>(ref T[] array, int newSize)
        {
            Throw.IfNegative(newSize, nameof(newSize));
            T[] old = array;
            if (old != null && old.Length == newSize)
            {
                return;
            }
            var resized = new T[newSize];
            if (old != null)
            {
                Buffer.Move(old, 0, resized, 0, Math.Min(old.Length, newSize));
            }
            array = resized;
        }

        public static void Fill<T>(T[] array, T value) =>
            Fill(array, value, 0, Throw.NotNull(array, nameof(array)).Length);

        public static void Fill<T>(T[] array, T value, int startIndex, int count)
        {
            Throw.IfOutside(Throw.NotNull(array, nameof(array)).Length, startIndex, count);
            for (int i = startIndex; i < startIndex + count; i++)
            {
                array[i] = value;
            }
        }

        public static TOutput[] ConvertAll<TInput, TOutput>(TInput[] array, Converter<TInput, TOutput> converter)
        {
            Throw.IfNull(array, nameof(array));
            Throw.IfNull(converter, nameof(converter));
            var converted = new TOutput[array.Length];
            for (int i = 0; i < array.Length; i++)
            {
                converted[i] = converter(array[i]);
            }
            return converted;
        }

        public static void ForEach<T>(T[] array, Action<T> action)
        {
            Throw.IfNull(array, nameof(array));
            Throw.IfNull(action, nameof(action));
            foreach (T item in array)
            {
                action(item);
            }
        }

        public static bool Exists<T>(T[] array, Predicate<T> match) => FindIndex(array, match) >= 0;

        public static bool TrueForAll<T>(T[] array, Predicate<T> match)
        {
            Throw.IfNull(match, nameof(match));
            return !Exists(array, item => !match(item));
        }

        public static T[] FindAll<T>(T[] array, Predicate<T> match)
        {
            Throw.IfNull(array, nameof(array));
            Throw.IfNull(match, nameof(match));
            var found = new List<T>();
            foreach (T item in array)
            {
                if (match(item))
                {
                    found.Add(item);
                }
            }
            return found.ToArray();
        }

        public static T Find<T>(T[] array, Predicate<T> match)
        {
            int index = FindIndex(array, match);
            return index < 0 ? default(T) : array[index];
        }

        public static int FindIndex<T>(T[] array, Predicate<T> match) => FindIndex(array, 0, match);

        public static int FindIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
            FindIndex(array, startIndex, Throw.NotNull(array, nameof(array)).Length - startIndex, match);

        public static int FindIndex<T>(T[] array, int startIndex, int count, Predicate<T> match)
        {
            Throw.IfNull(array, nameof(array));
            Throw.IfNull(match, nameof(match));
            Throw.IfOutside(array.Length, startIndex, count);
            for (int i = startIndex; count-- > 0; i++)
            {
                if (match(array[i]))
                {
                    return i;
                }
            }
            return -1;
        }

        public static int IndexOf<T>(T[] array, T value) => IndexOf(array, value, 0);

        public static int IndexOf<T>(T[] array, T value, int startIndex) =>
            IndexOf(array, value, startIndex, Throw.NotNull(array, nameof(array)).Length - startIndex);

        public static int IndexOf<T>(T[] array, T value, int startIndex, int count)
        {
            int index = new ReadOnlySpan<T>(Throw.NotNull(array, nameof(array)), startIndex, count).IndexOf(value);
            return index < 0 ? -1 : index + startIndex;
        }

        public static T FindLast<T>(T[] array, Predicate<T> match)
        {
            int index = FindLastIndex(array, match);
            return index < 0 ? default(T) : array[index];
        }

        public static int FindLastIndex<T>(T[] array, Predicate<T> match) =>
            FindLastIndex(array, Throw.NotNull(array, nameof(array)).Length - 1, match);

        public static int FindLastIndex<T>(T[] array, int startIndex, Predicate<T> match) =>
            FindLastIndex(array, startIndex, startIndex + 1, match);

        public static int FindLastIndex<T>(T[] array, int startIndex, int count, Predicate<T> match)
        {
            Throw.IfNull(array, nameof(array));
            Throw.IfNull(match, nameof(match));
            Throw.IfOutsideBackwards(array.Length, startIndex, count);
            for (int i = startIndex; count-- > 0; i--)
            {
                if (match(array[i]))
                {
                    return i;
                }
            }
            return -1;
        }

        public static int LastIndexOf<T>(T[] array, T value) =>
            LastIndexOf(array, value, Throw.NotNull(array, nameof(array)).Length - 1);

        public static int LastIndexOf<T>(T[] array, T value, int startIndex) => LastIndexOf(array, value, startIndex,
            Throw.NotNull(array, nameof(array)).Length == 0 ? 0 : startIndex + 1);

        public static int LastIndexOf<T>(T[] array, T value, int startIndex, int count) =>
            FindLastIndex(array, Throw.NotNull(array, nameof(array)).Length == 0 && startIndex == 0 ? -1
            : startIndex, count, item => Defaults.AreEqual(item, value));

        public static void Reverse<T>(T[] array) => Reverse(array, 0, Throw.NotNull(array, nameof(array)).Length);
        public static void Reverse<T>(T[] array, int index, int length) => Permutable(array, index, length).Reverse();
        public static void Sort<T>(T[] array) => Sort(array, (IComparer<T>)null);

        public static void Sort<T>(T[] array, IComparer<T> comparer) =>
            Sort(array, 0, Throw.NotNull(array, nameof(array)).Length, comparer);

        public static void Sort<T>(T[] array, Comparison<T> comparison) =>
            Permutable(array, 0, Throw.NotNull(array, nameof(array)).Length).Sort(comparison);

        public static void Sort<T>(T[] array, int index, int length) => Sort(array, index, length, (IComparer<T>)null);

        public static void Sort<T>(T[] array, int index, int length, IComparer<T> comparer) =>
            Ordering.Sort(Permutable(array, index, length), comparer);

        public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items) => Sort(keys, items, (IComparer<TKey>)null);

        public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, IComparer<TKey> comparer) =>
            Sort(keys, items, 0, Throw.NotNull(keys, nameof(keys)).Length, comparer);

        public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, int index, int length) =>
            Sort(keys, items, index, length, (IComparer<TKey>)null);

        public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, int index, int length,
            IComparer<TKey> comparer)
        {
            if (items == null || (object)items == keys)
            {
                Sort(keys, index, length, comparer);
            }
            else
            {
                Ordering.Sort(Permutable(keys, index, length), Permutable(items, index, length), comparer);
            }
        }

        public static int BinarySearch<T>(T[] array, T value) => BinarySearch(array, value, (IComparer<T>)null);

        public static int BinarySearch<T>(T[] array, T value, IComparer<T> comparer) =>
            BinarySearch(array, 0, Throw.NotNull(array, nameof(array)).Length, value, comparer);

        public static int BinarySearch<T>(T[] array, int index, int length, T value) =>
            BinarySearch(array, index, length, value, (IComparer<T>)null);

        public static int BinarySearch<T>(T[] array, int index, int length, T value, IComparer<T> comparer) =>
            Ordering.Shift(Ordering.Search<T>(Permutable(array, index, length), value, comparer), index);

        /// <summary>Refuses an array of a derived type, into which a T cannot be stored unchecked.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static void RequireExact<T>(T[] array)
        {
            if (!RuntimeHelpers.IsValueType<T>() && array != null &&
                RuntimeHelpers.ClassOf(array) != RuntimeHelpers.ClassOf(Empty<T>()))
            {
                Throw.ArrayTypeMismatch();
            }
        }

        /// <summary>Returns the next size of a collection's storage.</summary>
        internal static int GrownLength(int length, int needed) =>
            Math.Max((int)Math.Min(Math.Max(2L * length, 4), MaxLength), needed);

        internal static T[] Concat<T>(ReadOnlySpan<T> head, ReadOnlySpan<T> tail)
        {
            var joined = new T[head.Length + tail.Length];
            head.CopyTo(joined);
            tail.CopyTo(joined.AsSpan(head.Length));
            return joined;
        }

        /// <summary>A view that is safe for moving an array's own elements about, whatever its exact type.</summary>
        private static Span<T> Permutable<T>(T[] array, int index, int length)
        {
            Throw.IfBadSlice(Throw.NotNull(array, nameof(array)).Length, index, length);
            return new Span<T>(ref Unsafe.AsRef<T>(Buffer.AddressOf(array, index)), length);
        }

        private static class Shared<T>
        {
            public static T[] Empty;
        }
    }
}
