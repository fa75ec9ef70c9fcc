using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Immutable
{
    public static class ImmutableDictionary
    {
        public static ImmutableDictionary<TKey, TValue> Create<TKey, TValue>() =>
            ImmutableDictionary<TKey, TValue>.Empty;
        public static ImmutableDictionary<TKey, TValue> Create<TKey, TValue>(IEqualityComparer<TKey> keyComparer) =>
            new ImmutableDictionary<TKey, TValue>(keyComparer);
        public static ImmutableDictionary<TKey, TValue> CreateRange<TKey, TValue>(
            IEnumerable<KeyValuePair<TKey, TValue>> items) => ImmutableDictionary<TKey, TValue>.Empty.AddRange(items);
        public static ImmutableDictionary<TKey, TValue> CreateRange<TKey, TValue>(IEqualityComparer<TKey> keyComparer,
            IEnumerable<KeyValuePair<TKey, TValue>> items) =>
            new ImmutableDictionary<TKey, TValue>(keyComparer).AddRange(items);
        public static ImmutableDictionary<TKey, TValue>.Builder CreateBuilder<TKey, TValue>() =>
            ImmutableDictionary<TKey, TValue>.Empty.ToBuilder();
        public static ImmutableDictionary<TKey, TValue>.Builder CreateBuilder<TKey, TValue>(
            IEqualityComparer<TKey> keyComparer) => new ImmutableDictionary<TKey, TValue>(keyComparer).ToBuilder();
        public static ImmutableDictionary<TKey, TValue> ToImmutableDictionary<TKey, TValue>(
            this ImmutableDictionary<TKey, TValue>.Builder builder) => builder.ToImmutable();
        public static ImmutableDictionary<TKey, TValue> ToImmutableDictionary<TKey, TValue>(
            this IEnumerable<KeyValuePair<TKey, TValue>> source) => CreateRange(source);
        public static ImmutableDictionary<TKey, TValue> ToImmutableDictionary<TKey, TValue>(
            this IEnumerable<KeyValuePair<TKey, TValue>> source, IEqualityComparer<TKey> keyComparer) =>
            CreateRange(keyComparer, source);
        public static ImmutableDictionary<TKey, TValue> ToImmutableDictionary<T, TKey, TValue>(
            this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TValue> elementSelector) =>
            source.ToImmutableDictionary(keySelector, elementSelector, null);
        public static ImmutableDictionary<TKey, TValue> ToImmutableDictionary<T, TKey, TValue>(
            this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TValue> elementSelector,
            IEqualityComparer<TKey> keyComparer) => CreateRange(keyComparer,
            source.Select(item => KeyValuePair.Create(keySelector(item), elementSelector(item))));
        public static ImmutableDictionary<TKey, T> ToImmutableDictionary<T, TKey>(this IEnumerable<T> source,
            Func<T, TKey> keySelector) => source.ToImmutableDictionary(keySelector, item => item, null);
        public static ImmutableDictionary<TKey, T> ToImmutableDictionary<T, TKey>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, IEqualityComparer<TKey> keyComparer) =>
            source.ToImmutableDictionary(keySelector, item => item, keyComparer);
        public static ImmutableDictionary<TKey, TValue> CreateRangeWithOverwrite<TKey, TValue>(
            ReadOnlySpan<KeyValuePair<TKey, TValue>> items) =>
            ImmutableDictionary<TKey, TValue>.Empty.SetItems(items.ToArray());
        public static TValue GetValueOrDefault<TKey, TValue>(this IImmutableDictionary<TKey, TValue> dictionary,
            TKey key) => GetValueOrDefault(dictionary, key, default(TValue));
        public static TValue GetValueOrDefault<TKey, TValue>(this IImmutableDictionary<TKey, TValue> dictionary,
            TKey key, TValue defaultValue) => CollectionExtensions.GetValueOrDefault(dictionary, key, defaultValue);
    }
}
