using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    public static class ImmutableSortedDictionary
    {
        public static ImmutableSortedDictionary<TKey, TValue> Create<TKey, TValue>() =>
            ImmutableSortedDictionary<TKey, TValue>.Empty;
        public static ImmutableSortedDictionary<TKey, TValue> Create<TKey, TValue>(IComparer<TKey> keyComparer) =>
            new ImmutableSortedDictionary<TKey, TValue>(keyComparer);
        public static ImmutableSortedDictionary<TKey, TValue> CreateRange<TKey, TValue>(IEnumerable<KeyValuePair<TKey,
            TValue>> items) => ImmutableSortedDictionary<TKey, TValue>.Empty.AddRange(items);
        public static ImmutableSortedDictionary<TKey, TValue> CreateRange<TKey, TValue>(IComparer<TKey> keyComparer,
            IEnumerable<KeyValuePair<TKey, TValue>> items) =>
            new ImmutableSortedDictionary<TKey, TValue>(keyComparer).AddRange(items);
        public static ImmutableSortedDictionary<TKey, TValue>.Builder CreateBuilder<TKey, TValue>() =>
            ImmutableSortedDictionary<TKey, TValue>.Empty.ToBuilder();
        public static ImmutableSortedDictionary<TKey, TValue>.Builder CreateBuilder<TKey, TValue>(
            IComparer<TKey> keyComparer) => new ImmutableSortedDictionary<TKey, TValue>(keyComparer).ToBuilder();
        public static ImmutableSortedDictionary<TKey, TValue> ToImmutableSortedDictionary<TKey, TValue>(
            this ImmutableSortedDictionary<TKey, TValue>.Builder builder) => builder.ToImmutable();
        public static ImmutableSortedDictionary<TKey, TValue> ToImmutableSortedDictionary<TKey, TValue>(
            this IEnumerable<KeyValuePair<TKey, TValue>> source) => CreateRange(source);
        public static ImmutableSortedDictionary<TKey, TValue> ToImmutableSortedDictionary<TKey, TValue>(
            this IEnumerable<KeyValuePair<TKey, TValue>> source, IComparer<TKey> keyComparer) =>
            CreateRange(keyComparer, source);
        public static ImmutableSortedDictionary<TKey, TValue> ToImmutableSortedDictionary<T, TKey, TValue>(
            this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TValue> elementSelector) =>
            source.ToImmutableSortedDictionary(keySelector, elementSelector, null);
        public static ImmutableSortedDictionary<TKey, TValue> ToImmutableSortedDictionary<T, TKey, TValue>(
            this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TValue> elementSelector,
            IComparer<TKey> keyComparer) => CreateRange(keyComparer,
            source.Select(item => KeyValuePair.Create(keySelector(item), elementSelector(item))));
    }
}
