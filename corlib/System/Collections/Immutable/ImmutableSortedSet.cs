using System.Collections.Generic;

namespace System.Collections.Immutable
{
    public static class ImmutableSortedSet
    {
        public static ImmutableSortedSet<T> Create<T>() => CreateRange(Array.Empty<T>());
        public static ImmutableSortedSet<T> Create<T>(T item) => CreateRange(new[] { item });
        public static ImmutableSortedSet<T> Create<T>(params T[] items) => CreateRange(items);
        public static ImmutableSortedSet<T> Create<T>(ReadOnlySpan<T> items) => CreateRange(items.ToArray());
        public static ImmutableSortedSet<T> Create<T>(IComparer<T> comparer) => CreateRange(comparer, Array.Empty<T>());
        public static ImmutableSortedSet<T> Create<T>(IComparer<T> comparer, T item) =>
            CreateRange(comparer, new[] { item });
        public static ImmutableSortedSet<T> Create<T>(IComparer<T> comparer, params T[] items) =>
            CreateRange(comparer, items);
        public static ImmutableSortedSet<T> Create<T>(IComparer<T> comparer, ReadOnlySpan<T> items) =>
            CreateRange(comparer, items.ToArray());
        public static ImmutableSortedSet<T> CreateRange<T>(IEnumerable<T> items) =>
            ImmutableSortedSet<T>.Empty.Union(items);
        public static ImmutableSortedSet<T> CreateRange<T>(IComparer<T> comparer, IEnumerable<T> items) =>
            new ImmutableSortedSet<T>(comparer).Union(items);
        public static ImmutableSortedSet<T>.Builder CreateBuilder<T>() => ImmutableSortedSet<T>.Empty.ToBuilder();
        public static ImmutableSortedSet<T>.Builder CreateBuilder<T>(IComparer<T> comparer) =>
            new ImmutableSortedSet<T>(comparer).ToBuilder();
        public static ImmutableSortedSet<T> ToImmutableSortedSet<T>(this IEnumerable<T> source) => CreateRange(source);
        public static ImmutableSortedSet<T> ToImmutableSortedSet<T>(this IEnumerable<T> source,
            IComparer<T> comparer) => CreateRange(comparer, source);
        public static ImmutableSortedSet<T> ToImmutableSortedSet<T>(this ImmutableSortedSet<T>.Builder builder) =>
            builder.ToImmutable();
    }
}
