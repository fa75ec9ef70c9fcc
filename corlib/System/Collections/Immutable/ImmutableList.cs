using System.Collections.Generic;

namespace System.Collections.Immutable
{
    public static class ImmutableList
    {
        public static ImmutableList<T> Create<T>() => CreateRange(Array.Empty<T>());
        public static ImmutableList<T> Create<T>(T item) => CreateRange(new[] { item });
        public static ImmutableList<T> Create<T>(params T[] items) => CreateRange(items);
        public static ImmutableList<T> Create<T>(ReadOnlySpan<T> items) => CreateRange(items.ToArray());
        public static ImmutableList<T> CreateRange<T>(IEnumerable<T> items) =>
            items as ImmutableList<T> ?? ImmutableList<T>.Of(Throw.NotNull(items, nameof(items)));
        public static ImmutableList<T>.Builder CreateBuilder<T>() => ImmutableList<T>.Empty.ToBuilder();
        public static ImmutableList<T> ToImmutableList<T>(this IEnumerable<T> source) => CreateRange(source);
        public static ImmutableList<T> ToImmutableList<T>(this ImmutableList<T>.Builder builder) =>
            builder.ToImmutable();
        public static IImmutableList<T> Remove<T>(this IImmutableList<T> list, T value) => list.Remove(value, null);
        public static IImmutableList<T> RemoveRange<T>(this IImmutableList<T> list, IEnumerable<T> items) =>
            list.RemoveRange(items, null);
        public static IImmutableList<T> Replace<T>(this IImmutableList<T> list, T oldValue, T newValue) =>
            list.Replace(oldValue, newValue, null);
        public static int IndexOf<T>(this IImmutableList<T> list, T item) => list.IndexOf(item, 0, list.Count, null);
        public static int IndexOf<T>(this IImmutableList<T> list, T item, int startIndex) =>
            list.IndexOf(item, startIndex, list.Count - startIndex, null);
        public static int LastIndexOf<T>(this IImmutableList<T> list, T item) =>
            list.Count == 0 ? -1 : list.LastIndexOf(item, list.Count - 1, list.Count, null);

        internal static int Find<T>(IReadOnlyList<T> list, T item, int index, int count, int step,
            IEqualityComparer<T> comparer)
        {
            Throw.IfOutside(list.Count, step > 0 || list.Count == 0 ? index : index + 1 - count, count);
            for (; count-- > 0; index += step)
            {
                if (Defaults.AreEqual(list[index], item, comparer))
                {
                    return index;
                }
            }
            return -1;
        }
    }
}
