using System.Collections.Generic;

namespace System.Collections.Frozen
{
    public static class FrozenSet
    {
        public static FrozenSet<T> Create<T>(ReadOnlySpan<T> source) => Create(null, source);
        public static FrozenSet<T> Create<T>(IEqualityComparer<T> equalityComparer, ReadOnlySpan<T> source) =>
            source.ToArray().ToFrozenSet(equalityComparer);
        public static FrozenSet<T> ToFrozenSet<T>(this IEnumerable<T> source, IEqualityComparer<T> comparer = null) =>
            new FrozenSet<T>(new HashSet<T>(source, comparer));
    }
}
