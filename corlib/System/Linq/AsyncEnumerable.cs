using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace System.Linq
{
    /// <summary>The operators on async streams that yield items as they are asked for.</summary>
    public static partial class AsyncEnumerable
    {
        public static IAsyncEnumerable<T> Empty<T>() => Array.Empty<T>().ToAsyncEnumerable();
        public static IAsyncEnumerable<int> Range(int start, int count) =>
            Enumerable.Range(start, count).ToAsyncEnumerable();

        public static IAsyncEnumerable<T> ToAsyncEnumerable<T>(this IEnumerable<T> source)
        {
            Throw.IfNull(source, nameof(source));
            return new AsyncSequence<T>(run =>
            {
                IEnumerator<T> items = source.GetEnumerator();
                run.Next = () => Task.FromResult(items.MoveNext() && run.Yield(items.Current));
                run.Close = () => new ValueTask(Promptly.Run(items.Dispose));
            });
        }

        public static IAsyncEnumerable<TResult> Select<T, TResult>(this IAsyncEnumerable<T> source,
            Func<T, TResult> selector) => Stage<T, TResult>(source, selector, (items, run) => async () =>
            await Step(items) && run.Yield(selector(items.Current)));
        public static IAsyncEnumerable<TResult> Select<T, TResult>(this IAsyncEnumerable<T> source,
            Func<T, CancellationToken, ValueTask<TResult>> selector) =>
            Stage<T, TResult>(source, selector, (items, run) => async () =>
            await Step(items) && run.Yield(await selector(items.Current, run.Token).ConfigureAwait(false)));

        public static IAsyncEnumerable<TResult> Select<T, TResult>(this IAsyncEnumerable<T> source,
            Func<T, int, TResult> selector) => Stage<T, TResult>(source, selector, (items, run) =>
        {
            int index = 0;
            return async () => await Step(items) && run.Yield(selector(items.Current, checked(index++)));
        });

        public static IAsyncEnumerable<T> Where<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate) =>
            Sift(source, predicate, () => predicate);

        public static IAsyncEnumerable<T> Skip<T>(this IAsyncEnumerable<T> source, int count) =>
            Sift(source, source, () =>
        {
            long index = 0;
            return item => index++ >= count;
        });

        public static IAsyncEnumerable<T> SkipWhile<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate) =>
            Sift(source, predicate, () =>
        {
            bool hasBegun = false;
            return item => hasBegun = hasBegun || !predicate(item);
        });

        public static IAsyncEnumerable<T> Distinct<T>(this IAsyncEnumerable<T> source,
            IEqualityComparer<T> comparer = null) => Sift<T>(source, source, () => new HashSet<T>(comparer).Add);
        public static IAsyncEnumerable<T> TakeWhile<T>(this IAsyncEnumerable<T> source, Func<T, bool> predicate) =>
            Stage<T, T>(source, predicate, (items, run) => async () =>
            await Step(items) && predicate(items.Current) && run.Yield(items.Current));

        public static IAsyncEnumerable<T> Take<T>(this IAsyncEnumerable<T> source, int count) =>
            Stage<T, T>(source, source, (items, run) =>
        {
            long taken = 0;
            return async () => taken++ < count && await Step(items) && run.Yield(items.Current);
        });

        public static IAsyncEnumerable<T[]> Chunk<T>(this IAsyncEnumerable<T> source, int size)
        {
            ArgumentOutOfRangeException.ThrowIfLessThan(size, 1, nameof(size));
            return Stage<T, T[]>(source, source, (items, run) => async () =>
            {
                var chunk = new List<T>();
                while (chunk.Count < size && await Step(items))
                {
                    chunk.Add(items.Current);
                }
                return chunk.Count != 0 && run.Yield(chunk.ToArray());
            });
        }

        private static ConfiguredValueTaskAwaitable<bool> Step<T>(IAsyncEnumerator<T> items) =>
            items.MoveNextAsync().ConfigureAwait(false);

        /// <summary>Each enumeration gets a test of its own from makeTest.</summary>
        private static IAsyncEnumerable<T> Sift<T>(IAsyncEnumerable<T> source, object function,
            Func<Func<T, bool>> makeTest) => Stage<T, T>(source, function, (items, run) =>
        {
            Func<T, bool> test = makeTest();
            return async () =>
            {
                while (await Step(items))
                {
                    if (test(items.Current))
                    {
                        return run.Yield(items.Current);
                    }
                }
                return false;
            };
        });

        /// <summary>function is the caller's argument, which must not be null.</summary>
        private static IAsyncEnumerable<TResult> Stage<T, TResult>(IAsyncEnumerable<T> source, object function,
            Func<IAsyncEnumerator<T>, AsyncSequence<TResult>.Run, Func<Task<bool>>> makeNext)
        {
            Throw.IfNull(source, nameof(source));
            Throw.IfNull(function, nameof(function));
            return new AsyncSequence<TResult>(run =>
            {
                IAsyncEnumerator<T> items = source.GetAsyncEnumerator(run.Token);
                run.Next = makeNext(items, run);
                run.Close = items.DisposeAsync;
            });
        }
    }
}
