using System.Collections.Generic;
using System.Linq;

namespace System.Threading.Tasks
{
    public static partial class Parallel
    {
        private const int AsyncWorkerLimit = 4096;

        public static Task ForAsync<T>(T fromInclusive, T toExclusive, Func<T, CancellationToken, ValueTask> body) =>
            ForAsync(fromInclusive, toExclusive, new ParallelOptions(), body);
        public static Task ForAsync<T>(T fromInclusive, T toExclusive, CancellationToken cancellationToken,
            Func<T, CancellationToken, ValueTask> body) =>
            ForAsync(fromInclusive, toExclusive, new ParallelOptions { CancellationToken = cancellationToken }, body);
        public static Task ForAsync<T>(T fromInclusive, T toExclusive, ParallelOptions parallelOptions,
            Func<T, CancellationToken, ValueTask> body) => ForEachAsync(Between<T>(Convert.ToInt64(fromInclusive),
            Convert.ToInt64(toExclusive)), parallelOptions, body);
        public static Task ForEachAsync<T>(IEnumerable<T> source, Func<T, CancellationToken, ValueTask> body) =>
            ForEachAsync(source, new ParallelOptions(), body);
        public static Task ForEachAsync<T>(IEnumerable<T> source, CancellationToken cancellationToken,
            Func<T, CancellationToken, ValueTask> body) =>
            ForEachAsync(source, new ParallelOptions { CancellationToken = cancellationToken }, body);
        public static Task ForEachAsync<T>(IEnumerable<T> source, ParallelOptions parallelOptions, Func<T,
            CancellationToken, ValueTask> body) => ForEachAsync(source.ToAsyncEnumerable(), parallelOptions, body);
        public static Task ForEachAsync<T>(IAsyncEnumerable<T> source, Func<T, CancellationToken, ValueTask> body) =>
            ForEachAsync(source, new ParallelOptions(), body);
        public static Task ForEachAsync<T>(IAsyncEnumerable<T> source, CancellationToken cancellationToken,
            Func<T, CancellationToken, ValueTask> body) =>
            ForEachAsync(source, new ParallelOptions { CancellationToken = cancellationToken }, body);
        public static Task ForEachAsync<T>(IAsyncEnumerable<T> source, ParallelOptions parallelOptions,
            Func<T, CancellationToken, ValueTask> body) => Share(Throw.NotNull(source, nameof(source)),
            Throw.NotNull(parallelOptions, nameof(parallelOptions)), Throw.NotNull(body, nameof(body)));

        private static IEnumerable<T> Between<T>(long from, long to)
        {
            for (; from < to; from++)
            {
                yield return (T)Convert.ChangeType(from, typeof(T));
            }
        }

        /// <summary>Workers take turns at one enumerator. The first failure cancels the token that the others
        /// see.</summary>
        private static Task Share<T>(IAsyncEnumerable<T> source, ParallelOptions options,
            Func<T, CancellationToken, ValueTask> body)
        {
            var stop = CancellationTokenSource.CreateLinkedTokenSource(options.CancellationToken);
            IAsyncEnumerator<T> items = source.GetAsyncEnumerator(stop.Token);
            var turn = new SemaphoreSlim(1);
            Task all = Task.WhenAll(Array.ConvertAll(new Task[Math.Min(WorkerCount(options), AsyncWorkerLimit)], none =>
                Task.Run(() => Drain(items, turn, body, stop))));
            return all.ContinueWith(done => Close(items, stop, done.IsFaulted ||
                !options.CancellationToken.IsCancellationRequested ? done
                : Task.FromCanceled(options.CancellationToken)), TaskScheduler.Default).Unwrap().Unwrap();
        }

        private static async Task<Task> Close<T>(IAsyncEnumerator<T> items, CancellationTokenSource stop, Task outcome)
        {
            stop.Dispose();
            await items.DisposeAsync().ConfigureAwait(false);
            return outcome;
        }

        private static async Task Drain<T>(IAsyncEnumerator<T> items, SemaphoreSlim turn,
            Func<T, CancellationToken, ValueTask> body, CancellationTokenSource stop)
        {
            try
            {
                while (true)
                {
                    T item;
                    await turn.WaitAsync().ConfigureAwait(false);
                    try
                    {
                        if (stop.IsCancellationRequested || !await items.MoveNextAsync().ConfigureAwait(false))
                        {
                            return;
                        }
                        item = items.Current;
                    }
                    finally
                    {
                        turn.Release();
                    }
                    await body(item, stop.Token).ConfigureAwait(false);
                }
            }
            catch (Exception)
            {
                stop.Cancel();
                throw;
            }
        }
    }
}
