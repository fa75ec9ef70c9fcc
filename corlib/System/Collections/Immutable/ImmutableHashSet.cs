using System.Collections.Generic;

namespace System.Collections.Immutable
{
    public static class ImmutableHashSet
    {
        public static ImmutableHashSet<T> Create<T>() => CreateRange(Array.Empty<T>());
        public static ImmutableHashSet<T> Create<T>(T item) => CreateRange(new[] { item });
        public static ImmutableHashSet<T> Create<T>(params T[] items) => CreateRange(items);
        public static ImmutableHashSet<T> Create<T>(ReadOnlySpan<T> items) => CreateRange(items.ToArray());
        public static ImmutableHashSet<T> Create<T>(IEqualityComparer<T> comparer) =>
            CreateRange(comparer, Array.Empty<T>());
        public static ImmutableHashSet<T> Create<T>(IEqualityComparer<T> comparer, T item) =>
            CreateRange(comparer, new[] { item });
        public static ImmutableHashSet<T> Create<T>(IEqualityComparer<T> comparer, params T[] items) =>
            CreateRange(comparer, items);
        public static ImmutableHashSet<T> Create<T>(IEqualityComparer<T> comparer, ReadOnlySpan<T> items) =>
            CreateRange(comparer, items.ToArray());
        public static ImmutableHashSet<T> CreateRange<T>(IEnumerable<T> items) =>
            ImmutableHashSet<T>.Empty.Union(items);
        public static ImmutableHashSet<T> CreateRange<T>(IEqualityComparer<T> comparer, IEnumerable<T> items) =>
            new ImmutableHashSet<T>(comparer).Union(items);
        public static ImmutableHashSet<T>.Builder CreateBuilder<T>() => ImmutableHashSet<T>.Empty.ToBuilder();
        public static ImmutableHashSet<T>.Builder CreateBuilder<T>(IEqualityComparer<T> comparer) =>
            new ImmutableHashSet<T>(comparer).ToBuilder();
        public static ImmutableHashSet<T> ToImmutableHashSet<T>(this IEnumerable<T> source) => CreateRange(source);
        public static ImmutableHashSet<T> ToImmutableHashSet<T>(this IEnumerable<T> source,
            IEqualityComparer<T> comparer) => CreateRange(comparer, source);
        public static ImmutableHashSet<T> ToImmutableHashSet<T>(this ImmutableHashSet<T>.Builder builder) =>
            builder.ToImmutable();
    }
}
