using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    public static class ImmutableStack
    {
        public static ImmutableStack<T> Create<T>() => CreateRange(Array.Empty<T>());
        public static ImmutableStack<T> Create<T>(T item) => CreateRange(new[] { item });
        public static ImmutableStack<T> Create<T>(params T[] items) => CreateRange(items);
        public static ImmutableStack<T> Create<T>(ReadOnlySpan<T> items) => CreateRange(items.ToArray());
        public static ImmutableStack<T> CreateRange<T>(IEnumerable<T> items) =>
            items.Aggregate(ImmutableStack<T>.Empty, (all, item) => all.Push(item));
    }
}
