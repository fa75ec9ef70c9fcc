using System.Collections.Generic;
using System.Linq;

namespace System.Collections.Frozen
{
    public static class FrozenDictionary
    {
        public static FrozenDictionary<TKey, TValue> ToFrozenDictionary<TKey, TValue>(
            this IEnumerable<KeyValuePair<TKey, TValue>> source, IEqualityComparer<TKey> comparer = null)
        {
            var pairs = new Dictionary<TKey, TValue>(comparer);
            foreach (KeyValuePair<TKey, TValue> pair in Throw.NotNull(source, nameof(source)))
            {
                pairs[pair.Key] = pair.Value;
            }
            return new FrozenDictionary<TKey, TValue>(pairs);
        }

        public static FrozenDictionary<TKey, T> ToFrozenDictionary<T, TKey>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer = null) =>
            new FrozenDictionary<TKey, T>(Enumerable.ToDictionary(source, keySelector, comparer));
        public static FrozenDictionary<TKey, TValue> ToFrozenDictionary<T, TKey, TValue>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, Func<T, TValue> elementSelector, IEqualityComparer<TKey> comparer = null) =>
            new FrozenDictionary<TKey, TValue>(source.ToDictionary(keySelector, elementSelector, comparer));
    }
}
