using System.Collections.ObjectModel;

namespace System.Collections.Generic
{
    public static class CollectionExtensions
    {
        public static TValue GetValueOrDefault<TKey, TValue>(this IReadOnlyDictionary<TKey, TValue> dictionary,
            TKey key) => dictionary.GetValueOrDefault(key, default(TValue));

        public static TValue GetValueOrDefault<TKey, TValue>(this IReadOnlyDictionary<TKey, TValue> dictionary,
            TKey key, TValue defaultValue) =>
            Throw.NotNull(dictionary, nameof(dictionary)).TryGetValue(key, out TValue value) ? value : defaultValue;

        public static bool TryAdd<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, TValue value)
        {
            bool isNew = !Throw.NotNull(dictionary, nameof(dictionary)).ContainsKey(key);
            if (isNew)
            {
                dictionary.Add(key, value);
            }
            return isNew;
        }

        public static bool Remove<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key,
            out TValue value) => Throw.NotNull(dictionary, nameof(dictionary)).TryGetValue(key, out value) &&
            dictionary.Remove(key);

        public static ReadOnlyCollection<T> AsReadOnly<T>(this IList<T> list) => new ReadOnlyCollection<T>(list);
        public static ReadOnlySet<T> AsReadOnly<T>(this ISet<T> set) => new ReadOnlySet<T>(set);

        public static ReadOnlyDictionary<TKey, TValue> AsReadOnly<TKey,
            TValue>(this IDictionary<TKey, TValue> dictionary) => new ReadOnlyDictionary<TKey, TValue>(dictionary);

        public static void AddRange<T>(this List<T> list, ReadOnlySpan<T> source) => list.AddRange(source.ToArray());

        public static void InsertRange<T>(this List<T> list, int index, ReadOnlySpan<T> source) =>
            list.InsertRange(index, source.ToArray());

        public static void CopyTo<T>(this List<T> list, Span<T> destination) =>
            Throw.NotNull(list, nameof(list)).Content.CopyTo(destination);
    }
}
