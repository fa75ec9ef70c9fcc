using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace System.Linq
{
    /// <summary>The operators that give one result.</summary>
    public static partial class AsyncEnumerable
    {
        public static ValueTask<List<T>> ToListAsync<T>(this IAsyncEnumerable<T> source,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all, cancellationToken);
        public static ValueTask<T[]> ToArrayAsync<T>(this IAsyncEnumerable<T> source,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.ToArray(), cancellationToken);
        public static ValueTask<HashSet<T>> ToHashSetAsync<T>(this IAsyncEnumerable<T> source,
            IEqualityComparer<T> comparer = null, CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.ToHashSet(comparer), cancellationToken);
        public static ValueTask<Dictionary<TKey, T>> ToDictionaryAsync<T, TKey>(this IAsyncEnumerable<T> source,
            Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer = null,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.ToDictionary(keySelector, comparer), cancellationToken);
        public static ValueTask<Dictionary<TKey, TValue>> ToDictionaryAsync<T, TKey, TValue>(
            this IAsyncEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TValue> elementSelector,
            IEqualityComparer<TKey> comparer = null, CancellationToken cancellationToken =
            default(CancellationToken)) =>
            OnAll(source, all => all.ToDictionary(keySelector, elementSelector, comparer), cancellationToken);
        public static ValueTask<TSum> AggregateAsync<T, TSum>(this IAsyncEnumerable<T> source, TSum seed,
            Func<TSum, T, TSum> func, CancellationToken cancellationToken = default(CancellationToken)) =>
            new ValueTask<TSum>(Fold(Throw.NotNull(source, nameof(source)), seed, Throw.NotNull(func, nameof(func)),
            cancellationToken));
        public static ValueTask<int> CountAsync<T>(this IAsyncEnumerable<T> source,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            source.AggregateAsync(0, (count, item) => checked(count + 1), cancellationToken);
        public static ValueTask<int> CountAsync<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            source.Where(predicate).CountAsync(cancellationToken);
        public static ValueTask<T> AggregateAsync<T>(this IAsyncEnumerable<T> source, Func<T, T, T> func,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.Aggregate(func), cancellationToken);
        public static ValueTask<T> MinAsync<T>(this IAsyncEnumerable<T> source, IComparer<T> comparer = null,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.Min(comparer), cancellationToken);
        public static ValueTask<T> MaxAsync<T>(this IAsyncEnumerable<T> source, IComparer<T> comparer = null,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.Max(comparer), cancellationToken);
        public static ValueTask<int> SumAsync(this IAsyncEnumerable<int> source, CancellationToken cancellationToken =
            default(CancellationToken)) => OnAll(source, all => all.Sum(), cancellationToken);
        public static ValueTask<double> AverageAsync(this IAsyncEnumerable<int> source,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.Average(), cancellationToken);
        public static ValueTask<long> SumAsync(this IAsyncEnumerable<long> source, CancellationToken cancellationToken =
            default(CancellationToken)) => OnAll(source, all => all.Sum(), cancellationToken);
        public static ValueTask<double> AverageAsync(this IAsyncEnumerable<long> source,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.Average(), cancellationToken);
        public static ValueTask<double> SumAsync(this IAsyncEnumerable<double> source,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.Sum(), cancellationToken);
        public static ValueTask<double> AverageAsync(this IAsyncEnumerable<double> source,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.Average(), cancellationToken);
        public static ValueTask<decimal> SumAsync(this IAsyncEnumerable<decimal> source,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.Sum(), cancellationToken);
        public static ValueTask<decimal> AverageAsync(this IAsyncEnumerable<decimal> source,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.Average(), cancellationToken);
        public static ValueTask<bool> AnyAsync<T>(this IAsyncEnumerable<T> source, CancellationToken cancellationToken =
            default(CancellationToken)) => OnAll(source.Take(1), all => all.Any(), cancellationToken);
        public static ValueTask<bool> AnyAsync<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            source.Where(predicate).AnyAsync(cancellationToken);
        public static ValueTask<T> FirstAsync<T>(this IAsyncEnumerable<T> source, CancellationToken cancellationToken =
            default(CancellationToken)) => OnAll(source.Take(1), all => all.First(), cancellationToken);
        public static ValueTask<T> FirstAsync<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            source.Where(predicate).FirstAsync(cancellationToken);
        public static ValueTask<T> FirstOrDefaultAsync<T>(this IAsyncEnumerable<T> source,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source.Take(1), all => all.FirstOrDefault(), cancellationToken);
        public static ValueTask<T> FirstOrDefaultAsync<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            source.Where(predicate).FirstOrDefaultAsync(cancellationToken);
        public static ValueTask<T> SingleAsync<T>(this IAsyncEnumerable<T> source, CancellationToken cancellationToken =
            default(CancellationToken)) => OnAll(source.Take(2), all => all.Single(), cancellationToken);
        public static ValueTask<T> SingleAsync<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            source.Where(predicate).SingleAsync(cancellationToken);
        public static ValueTask<T> SingleOrDefaultAsync<T>(this IAsyncEnumerable<T> source,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source.Take(2), all => all.SingleOrDefault(), cancellationToken);
        public static ValueTask<T> SingleOrDefaultAsync<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            source.Where(predicate).SingleOrDefaultAsync(cancellationToken);
        public static ValueTask<T> LastAsync<T>(this IAsyncEnumerable<T> source, CancellationToken cancellationToken =
            default(CancellationToken)) => OnAll(source, all => all.Last(), cancellationToken);
        public static ValueTask<T> LastAsync<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            source.Where(predicate).LastAsync(cancellationToken);
        public static ValueTask<T> LastOrDefaultAsync<T>(this IAsyncEnumerable<T> source,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source, all => all.LastOrDefault(), cancellationToken);
        public static ValueTask<T> LastOrDefaultAsync<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            source.Where(predicate).LastOrDefaultAsync(cancellationToken);
        public static ValueTask<bool> AllAsync<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate,
            CancellationToken cancellationToken = default(CancellationToken)) =>
            OnAll(source.SkipWhile(predicate).Take(1), all => all.Count == 0, cancellationToken);
        public static ValueTask<bool> ContainsAsync<T>(this IAsyncEnumerable<T> source, T value,
            IEqualityComparer<T> comparer = null, CancellationToken cancellationToken = default(CancellationToken)) =>
            source.AnyAsync(item => Defaults.AreEqual(item, value, comparer), cancellationToken);
        private static ValueTask<TResult> OnAll<T, TResult>(IAsyncEnumerable<T> source, Func<List<T>, TResult> finish,
            CancellationToken token) =>
            new ValueTask<TResult>(Collect(Throw.NotNull(source, nameof(source)), finish, token));

        private static async Task<TResult> Collect<T, TResult>(IAsyncEnumerable<T> source,
            Func<List<T>, TResult> finish, CancellationToken token)
        {
            var all = new List<T>();
            await Fold(source, all, (same, item) =>
            {
                same.Add(item);
                return same;
            }, token).ConfigureAwait(false);
            return finish(all);
        }

        private static async Task<TSum> Fold<T, TSum>(IAsyncEnumerable<T> source, TSum sum, Func<TSum, T, TSum> add,
            CancellationToken token)
        {
            IAsyncEnumerator<T> items = source.GetAsyncEnumerator(token);
            try
            {
                while (await items.MoveNextAsync().ConfigureAwait(false))
                {
                    sum = add(sum, items.Current);
                }
            }
            finally
            {
                await items.DisposeAsync().ConfigureAwait(false);
            }
            return sum;
        }
    }
}
