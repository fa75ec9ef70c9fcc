using System.Collections.Generic;

namespace System.Collections.Immutable
{
    public static class ImmutableArray
    {
        public static ImmutableArray<T> Create<T>() => CreateRange(Array.Empty<T>());
        public static ImmutableArray<T> Create<T>(T item) => CreateRange(new[] { item });
        public static ImmutableArray<T> Create<T>(params T[] items) => CreateRange(items ?? Array.Empty<T>());
        public static ImmutableArray<T> Create<T>(ReadOnlySpan<T> items) => CreateRange(items.ToArray());
        public static ImmutableArray<T> Create<T>(T item1, T item2) => new ImmutableArray<T>(new[] { item1, item2 });
        public static ImmutableArray<T> Create<T>(T item1, T item2, T item3) =>
            new ImmutableArray<T>(new[] { item1, item2, item3 });
        public static ImmutableArray<T> Create<T>(T item1, T item2, T item3, T item4) =>
            new ImmutableArray<T>(new[] { item1, item2, item3, item4 });
        public static ImmutableArray<T> Create<T>(Span<T> items) => new ImmutableArray<T>(items.ToArray());
        public static ImmutableArray<T> Create<T>(T[] items, int start, int length) =>
            Create(new ReadOnlySpan<T>(items, start, length));
        public static ImmutableArray<T> CreateRange<T>(IEnumerable<T> items) =>
            new ImmutableArray<T>(new List<T>(items).ToArray());
        public static ImmutableArray<T>.Builder CreateBuilder<T>() => CreateBuilder<T>(8);
        public static ImmutableArray<T>.Builder CreateBuilder<T>(int initialCapacity) =>
            new ImmutableArray<T>.Builder(initialCapacity);
        public static ImmutableArray<T> ToImmutableArray<T>(this IEnumerable<T> items) => CreateRange(items);
        public static ImmutableArray<T> ToImmutableArray<T>(this ReadOnlySpan<T> items) => Create(items);
        public static ImmutableArray<T> ToImmutableArray<T>(this Span<T> items) => Create(items);
        public static ImmutableArray<T> ToImmutableArray<T>(this ImmutableArray<T>.Builder builder) =>
            builder.ToImmutable();
        public static int BinarySearch<T>(this ImmutableArray<T> array, T value) =>
            Array.BinarySearch(array.Items, value);
    }
}
