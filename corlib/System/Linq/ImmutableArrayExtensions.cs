using System.Collections.Generic;
using System.Collections.Immutable;

namespace System.Linq
{
    /// <summary>Compilers prefer these to the operators of Enumerable.</summary>
    public static class ImmutableArrayExtensions
    {
        public static IEnumerable<TResult> Select<T, TResult>(this ImmutableArray<T> source,
            Func<T, TResult> selector) => source.Items.Select(selector);
        public static IEnumerable<T> Where<T>(this ImmutableArray<T> source, Func<T, bool> predicate) =>
            source.Items.Where(predicate);
        public static bool Any<T>(this ImmutableArray<T> source) => source.Items.Any();
        public static bool Any<T>(this ImmutableArray<T> source, Func<T, bool> predicate) =>
            source.Items.Any(predicate);
        public static bool All<T>(this ImmutableArray<T> source, Func<T, bool> predicate) =>
            source.Items.All(predicate);
        public static T[] ToArray<T>(this ImmutableArray<T> source) => source.Items.ToArray();
        public static T ElementAt<T>(this ImmutableArray<T> source, int index) => source.Items.ElementAt(index);
        public static T ElementAtOrDefault<T>(this ImmutableArray<T> source, int index) =>
            source.Items.ElementAtOrDefault(index);
        public static T Aggregate<T>(this ImmutableArray<T> source, Func<T, T, T> func) =>
            source.IsEmpty ? default(T) : source.Items.Aggregate(func);
        public static TSum Aggregate<TSum, T>(this ImmutableArray<T> source, TSum seed, Func<TSum, T, TSum> func) =>
            source.Items.Aggregate(seed, func);
        public static Dictionary<TKey, T> ToDictionary<TKey, T>(this ImmutableArray<T> source,
            Func<T, TKey> keySelector) => source.Items.ToDictionary(keySelector);
        public static Dictionary<TKey, TElement> ToDictionary<TKey, TElement, T>(this ImmutableArray<T> source,
            Func<T, TKey> keySelector, Func<T, TElement> elementSelector) =>
            source.Items.ToDictionary(keySelector, elementSelector);
        public static IEnumerable<TResult> SelectMany<T, TPart, TResult>(this ImmutableArray<T> source,
            Func<T, IEnumerable<TPart>> collectionSelector, Func<T, TPart, TResult> resultSelector) =>
            source.Items.SelectMany(collectionSelector, resultSelector);
        public static T First<T>(this ImmutableArray<T> source) => source.Items.First();
        public static T First<T>(this ImmutableArray<T> source, Func<T, bool> predicate) =>
            source.Items.First(predicate);
        public static T FirstOrDefault<T>(this ImmutableArray<T> source) => source.Items.FirstOrDefault();
        public static T FirstOrDefault<T>(this ImmutableArray<T> source, Func<T, bool> predicate) =>
            source.Items.FirstOrDefault(predicate);
        public static T Last<T>(this ImmutableArray<T> source) => source.Items.Last();
        public static T Last<T>(this ImmutableArray<T> source, Func<T, bool> predicate) => source.Items.Last(predicate);
        public static T LastOrDefault<T>(this ImmutableArray<T> source) => source.Items.LastOrDefault();
        public static T LastOrDefault<T>(this ImmutableArray<T> source, Func<T, bool> predicate) =>
            source.Items.LastOrDefault(predicate);
        public static T Single<T>(this ImmutableArray<T> source) => source.Items.Single();
        public static T Single<T>(this ImmutableArray<T> source, Func<T, bool> predicate) =>
            source.Items.Single(predicate);
        public static T SingleOrDefault<T>(this ImmutableArray<T> source) => source.Items.SingleOrDefault();
        public static T SingleOrDefault<T>(this ImmutableArray<T> source, Func<T, bool> predicate) =>
            source.Items.SingleOrDefault(predicate);
        public static bool SequenceEqual<TDerived, TBase>(this ImmutableArray<TBase> source,
            ImmutableArray<TDerived> items, IEqualityComparer<TBase> comparer = null) where TDerived : TBase =>
            source.Items.SequenceEqual(items.Select(item => (TBase)item), comparer);
        public static bool SequenceEqual<TDerived, TBase>(this ImmutableArray<TBase> source,
            IEnumerable<TDerived> items, IEqualityComparer<TBase> comparer = null) where TDerived : TBase =>
            source.Items.SequenceEqual(items.Select(item => (TBase)item), comparer);
    }
}
