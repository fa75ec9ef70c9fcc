using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    public static class ImmutableQueue
    {
        public static ImmutableQueue<T> Create<T>() => CreateRange(Array.Empty<T>());
        public static ImmutableQueue<T> Create<T>(T item) => CreateRange(new[] { item });
        public static ImmutableQueue<T> Create<T>(params T[] items) => CreateRange(items);
        public static ImmutableQueue<T> Create<T>(ReadOnlySpan<T> items) => CreateRange(items.ToArray());
        public static ImmutableQueue<T> CreateRange<T>(IEnumerable<T> items) =>
            items.Aggregate(ImmutableQueue<T>.Empty, (all, item) => all.Enqueue(item));
    }
}
