using System.Collections.Generic;

namespace System.Linq
{
    /// <summary>The operators that compare keys: ordering, grouping, joins and sets.</summary>
    public static partial class Enumerable
    {
        public static IOrderedEnumerable<T> Order<T>(this IEnumerable<T> source) => source.Order(null);

        public static IOrderedEnumerable<T> Order<T>(this IEnumerable<T> source, IComparer<T> comparer) =>
            source.OrderBy(item => item, comparer);

        public static IOrderedEnumerable<T> OrderBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) =>
            source.OrderBy(keySelector, null);

        public static IOrderedEnumerable<T> OrderBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector,
            IComparer<TKey> comparer) => new OrderedSequence<T>(source, null).ThenBy(keySelector, comparer);

        public static IOrderedEnumerable<T> ThenBy<T, TKey>(this IOrderedEnumerable<T> source,
            Func<T, TKey> keySelector) => source.ThenBy(keySelector, null);

        public static IOrderedEnumerable<T> ThenBy<T, TKey>(this IOrderedEnumerable<T> source,
            Func<T, TKey> keySelector, IComparer<TKey> comparer) =>
            Throw.NotNull(source, nameof(source)).CreateOrderedEnumerable(keySelector, comparer, false);

        public static IOrderedEnumerable<T> OrderDescending<T>(this IEnumerable<T> source) =>
            source.OrderDescending(null);

        public static IOrderedEnumerable<T> OrderDescending<T>(this IEnumerable<T> source, IComparer<T> comparer) =>
            source.OrderByDescending(item => item, comparer);

        public static IOrderedEnumerable<T> OrderByDescending<T, TKey>(this IEnumerable<T> source,
            Func<T, TKey> keySelector) => source.OrderByDescending(keySelector, null);

        public static IOrderedEnumerable<T> OrderByDescending<T, TKey>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, IComparer<TKey> comparer) =>
            new OrderedSequence<T>(source, null).ThenByDescending(keySelector, comparer);

        public static IOrderedEnumerable<T> ThenByDescending<T, TKey>(this IOrderedEnumerable<T> source,
            Func<T, TKey> keySelector) => source.ThenByDescending(keySelector, null);

        public static IOrderedEnumerable<T> ThenByDescending<T, TKey>(this IOrderedEnumerable<T> source,
            Func<T, TKey> keySelector, IComparer<TKey> comparer) =>
            Throw.NotNull(source, nameof(source)).CreateOrderedEnumerable(keySelector, comparer, true);

        public static ILookup<TKey, T> ToLookup<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) =>
            source.ToLookup(keySelector, item => item, null);

        public static Dictionary<TKey, T> ToDictionary<T, TKey>(this IEnumerable<T> source,
            Func<T, TKey> keySelector) => source.ToDictionary(keySelector, item => item, null);

        public static IEnumerable<IGrouping<TKey, T>> GroupBy<T, TKey>(this IEnumerable<T> source,
            Func<T, TKey> keySelector) => source.GroupBy(keySelector, item => item, null);

        public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
            this IEnumerable<KeyValuePair<TKey, TValue>> source) => source.ToDictionary(pair => pair.Key, pair =>
            pair.Value, null);

        public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
            this IEnumerable<ValueTuple<TKey, TValue>> source) => source.ToDictionary(pair => pair.Item1, pair =>
            pair.Item2, null);

        public static IEnumerable<TResult> GroupBy<T, TKey, TResult>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, Func<TKey, IEnumerable<T>, TResult> resultSelector) =>
            source.GroupBy(keySelector, item => item, resultSelector, null);

        public static IEnumerable<T> UnionBy<T, TKey>(this IEnumerable<T> first, IEnumerable<T> second,
            Func<T, TKey> keySelector) => first.Concat(second).DistinctBy(keySelector, null);

        public static IEnumerable<T> DistinctBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) =>
            Sifted(Throw.NotNull(source, nameof(source)), Empty<TKey>(), keySelector, null, false);

        public static IEnumerable<T> ExceptBy<T, TKey>(this IEnumerable<T> first, IEnumerable<TKey> second,
            Func<T, TKey> keySelector) => Sifted(first, second, keySelector, null, false);

        public static IEnumerable<T> IntersectBy<T, TKey>(this IEnumerable<T> first, IEnumerable<TKey> second,
            Func<T, TKey> keySelector) => Sifted(first, second, keySelector, null, true);

        public static ILookup<TKey, T> ToLookup<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector,
            IEqualityComparer<TKey> comparer) => source.ToLookup(keySelector, item => item, comparer);

        public static Dictionary<TKey, T> ToDictionary<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector,
            IEqualityComparer<TKey> comparer) => source.ToDictionary(keySelector, item => item, comparer);

        public static IEnumerable<IGrouping<TKey, T>> GroupBy<T, TKey>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer) => source.GroupBy(keySelector, item =>
            item, comparer);

        public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
            this IEnumerable<KeyValuePair<TKey, TValue>> source, IEqualityComparer<TKey> comparer) =>
            source.ToDictionary(pair => pair.Key, pair => pair.Value, comparer);

        public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(
            this IEnumerable<ValueTuple<TKey, TValue>> source, IEqualityComparer<TKey> comparer) =>
            source.ToDictionary(pair => pair.Item1, pair => pair.Item2, comparer);

        public static IEnumerable<TResult> GroupBy<T, TKey, TResult>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, Func<TKey, IEnumerable<T>, TResult> resultSelector,
            IEqualityComparer<TKey> comparer) => source.GroupBy(keySelector, item => item, resultSelector, comparer);

        public static IEnumerable<T> UnionBy<T, TKey>(this IEnumerable<T> first, IEnumerable<T> second,
            Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
            first.Concat(second).DistinctBy(keySelector, comparer);

        public static IEnumerable<T> DistinctBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector,
            IEqualityComparer<TKey> comparer) =>
            Sifted(Throw.NotNull(source, nameof(source)), Empty<TKey>(), keySelector, comparer, false);

        public static IEnumerable<T> ExceptBy<T, TKey>(this IEnumerable<T> first, IEnumerable<TKey> second,
            Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
            Sifted(first, second, keySelector, comparer, false);

        public static IEnumerable<T> IntersectBy<T, TKey>(this IEnumerable<T> first, IEnumerable<TKey> second,
            Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
            Sifted(first, second, keySelector, comparer, true);

        public static HashSet<T> ToHashSet<T>(this IEnumerable<T> source) =>
            new HashSet<T>(Throw.NotNull(source, nameof(source)), null);

        public static IEnumerable<T> Distinct<T>(this IEnumerable<T> source) => source.DistinctBy(item => item, null);

        public static IEnumerable<T> Union<T>(this IEnumerable<T> first, IEnumerable<T> second) =>
            first.UnionBy(second, item => item, null);

        public static IEnumerable<T> Except<T>(this IEnumerable<T> first, IEnumerable<T> second) =>
            first.ExceptBy(second, item => item, null);

        public static IEnumerable<T> Intersect<T>(this IEnumerable<T> first, IEnumerable<T> second) =>
            first.IntersectBy(second, item => item, null);

        public static HashSet<T> ToHashSet<T>(this IEnumerable<T> source, IEqualityComparer<T> comparer) =>
            new HashSet<T>(Throw.NotNull(source, nameof(source)), comparer);

        public static IEnumerable<T> Distinct<T>(this IEnumerable<T> source, IEqualityComparer<T> comparer) =>
            source.DistinctBy(item => item, comparer);

        public static IEnumerable<T> Union<T>(this IEnumerable<T> first, IEnumerable<T> second,
            IEqualityComparer<T> comparer) => first.UnionBy(second, item => item, comparer);

        public static IEnumerable<T> Except<T>(this IEnumerable<T> first, IEnumerable<T> second,
            IEqualityComparer<T> comparer) => first.ExceptBy(second, item => item, comparer);

        public static IEnumerable<T> Intersect<T>(this IEnumerable<T> first, IEnumerable<T> second,
            IEqualityComparer<T> comparer) => first.IntersectBy(second, item => item, comparer);

        public static ILookup<TKey, TElement> ToLookup<T, TKey, TElement>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, Func<T, TElement> elementSelector) =>
            source.ToLookup(keySelector, elementSelector, (IEqualityComparer<TKey>)null);

        public static Dictionary<TKey, TElement> ToDictionary<T, TKey, TElement>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, Func<T, TElement> elementSelector) =>
            source.ToDictionary(keySelector, elementSelector, (IEqualityComparer<TKey>)null);

        public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<T, TKey, TElement>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, Func<T, TElement> elementSelector) =>
            source.GroupBy(keySelector, elementSelector, (IEqualityComparer<TKey>)null);

        public static ILookup<TKey, TElement> ToLookup<T, TKey, TElement>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, Func<T, TElement> elementSelector, IEqualityComparer<TKey> comparer)
        {
            Throw.IfNull(source, nameof(source));
            Throw.IfNull(keySelector, nameof(keySelector));
            Throw.IfNull(elementSelector, nameof(elementSelector));
            var result = new Lookup<TKey, TElement>(comparer);
            foreach (T item in source)
            {
                result.Add(keySelector(item), elementSelector(item));
            }
            return result;
        }

        public static Dictionary<TKey, TElement> ToDictionary<T, TKey, TElement>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, Func<T, TElement> elementSelector, IEqualityComparer<TKey> comparer)
        {
            Throw.IfNull(source, nameof(source));
            Throw.IfNull(keySelector, nameof(keySelector));
            Throw.IfNull(elementSelector, nameof(elementSelector));
            var result = new Dictionary<TKey, TElement>(comparer);
            foreach (T item in source)
            {
                result.Add(keySelector(item), elementSelector(item));
            }
            return result;
        }

        public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<T, TKey, TElement>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, Func<T, TElement> elementSelector, IEqualityComparer<TKey> comparer)
        {
            Throw.IfNull(source, nameof(source));
            Throw.IfNull(keySelector, nameof(keySelector));
            Throw.IfNull(elementSelector, nameof(elementSelector));
            return Deferred(() => source.ToLookup(keySelector, elementSelector, comparer));
        }

        public static IEnumerable<TResult> GroupBy<T, TKey, TElement, TResult>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, Func<T, TElement> elementSelector, Func<TKey, IEnumerable<TElement>,
            TResult> resultSelector) => source.GroupBy(keySelector, elementSelector, resultSelector, null);

        public static IEnumerable<TResult> GroupBy<T, TKey, TElement, TResult>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, Func<T, TElement> elementSelector,
            Func<TKey, IEnumerable<TElement>, TResult> resultSelector, IEqualityComparer<TKey> comparer)
        {
            Throw.IfNull(resultSelector, nameof(resultSelector));
            return source.GroupBy(keySelector, elementSelector,
                comparer).Select(group => resultSelector(group.Key, group));
        }

        public static IEnumerable<KeyValuePair<TKey, int>> CountBy<T, TKey>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, IEqualityComparer<TKey> keyComparer = null) =>
            source.AggregateBy(keySelector, 0, (count, item) => count + 1, keyComparer);

        public static IEnumerable<KeyValuePair<TKey, TSum>> AggregateBy<T, TKey, TSum>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, TSum seed, Func<TSum, T, TSum> func, IEqualityComparer<TKey> keyComparer =
            null) => source.GroupBy(keySelector, keyComparer).Select(group =>
            KeyValuePair.Create(group.Key, group.Aggregate(seed, func)));

        public static IEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer,
            IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
            Func<TOuter, TInner, TResult> resultSelector) =>
            outer.Join(inner, outerKeySelector, innerKeySelector, resultSelector, null);

        public static IEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer,
            IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
            Func<TOuter, IEnumerable<TInner>, TResult> resultSelector) =>
            outer.GroupJoin(inner, outerKeySelector, innerKeySelector, resultSelector, null);

        public static IEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer,
            IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
            Func<TOuter, TInner, TResult> resultSelector, IEqualityComparer<TKey> comparer)
        {
            Throw.IfNull(resultSelector, nameof(resultSelector));
            return Flattening(outer.GroupJoin(inner, outerKeySelector, innerKeySelector,
                (item, matches) => matches.Select(match => resultSelector(item, match)), comparer));
        }

        public static IEnumerable<TResult> LeftJoin<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer,
            IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
            Func<TOuter, TInner, TResult> resultSelector, IEqualityComparer<TKey> comparer = null)
        {
            Throw.IfNull(resultSelector, nameof(resultSelector));
            return Flattening(outer.GroupJoin(inner, outerKeySelector, innerKeySelector,
                (item, matches) => matches.DefaultIfEmpty().Select(match => resultSelector(item, match)), comparer));
        }

        public static IEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer,
            IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
            Func<TOuter, IEnumerable<TInner>, TResult> resultSelector, IEqualityComparer<TKey> comparer)
        {
            Throw.IfNull(outer, nameof(outer));
            Throw.IfNull(inner, nameof(inner));
            Throw.IfNull(outerKeySelector, nameof(outerKeySelector));
            Throw.IfNull(innerKeySelector, nameof(innerKeySelector));
            Throw.IfNull(resultSelector, nameof(resultSelector));
            return Deferred(() =>
            {
                ILookup<TKey, TInner> lookup = null;
                return outer.Select(item =>
                {
                    lookup = lookup ?? inner.ToLookup(innerKeySelector, comparer);
                    TKey key = outerKeySelector(item);
                    return resultSelector(item, key == null ? Empty<TInner>() : lookup[key]);
                });
            });
        }

        public static IEnumerable<TResult> RightJoin<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer,
            IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
            Func<TOuter, TInner, TResult> resultSelector, IEqualityComparer<TKey> comparer) => inner.LeftJoin(outer,
            innerKeySelector, outerKeySelector, (right, left) => resultSelector(left, right), comparer);

        public static IEnumerable<TResult> LeftJoin<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer,
            IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
            Func<TOuter, TInner, TResult> resultSelector) =>
            outer.LeftJoin(inner, outerKeySelector, innerKeySelector, resultSelector, null);

        public static IEnumerable<TResult> RightJoin<TOuter, TInner, TKey, TResult>(this IEnumerable<TOuter> outer,
            IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
            Func<TOuter, TInner, TResult> resultSelector) =>
            outer.RightJoin(inner, outerKeySelector, innerKeySelector, resultSelector, null);

        public static IEnumerable<KeyValuePair<TKey, TSum>> AggregateBy<T, TKey, TSum>(this IEnumerable<T> source,
            Func<T, TKey> keySelector, Func<TKey, TSum> seedSelector, Func<TSum, T, TSum> func,
            IEqualityComparer<TKey> keyComparer = null) => source.GroupBy(keySelector, keyComparer).Select(group =>
            KeyValuePair.Create(group.Key, group.Aggregate(seedSelector(group.Key), func)));

        /// <summary>Yields the first item with each key that is in the second sequence, or else with each that is
        /// not.</summary>
        private static IEnumerable<T> Sifted<T, TKey>(IEnumerable<T> first, IEnumerable<TKey> second,
            Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer, bool keepsShared)
        {
            Throw.IfNull(first, nameof(first));
            Throw.IfNull(second, nameof(second));
            Throw.IfNull(keySelector, nameof(keySelector));
            return Deferred(() =>
            {
                var keys = new HashSet<TKey>(second, comparer);
                return first.Where(item => keepsShared ? keys.Remove(keySelector(item)) : keys.Add(keySelector(item)));
            });
        }
    }
}
