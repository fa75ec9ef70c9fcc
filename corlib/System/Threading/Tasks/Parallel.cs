using System.Collections.Generic;

namespace System.Threading.Tasks
{
    public static class Parallel
    {
        public static void Invoke(params Action[] actions) =>
            Run(null, Throw.NotNull(actions, nameof(actions)).Length, index => actions[index]());

        public static ParallelLoopResult For(int fromInclusive, int toExclusive, Action<int> body) =>
            Run(null, (long)toExclusive - fromInclusive, index => body((int)(fromInclusive + index)));

        public static ParallelLoopResult For(long fromInclusive, long toExclusive, Action<long> body) =>
            Run(null, toExclusive - fromInclusive, index => body(fromInclusive + index));

        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, Action<TSource> body)
        {
            var items = new List<TSource>(Throw.NotNull(source, nameof(source)));
            return Run(null, items.Count, index => body(items[(int)index]));
        }

        public static void Invoke(ParallelOptions parallelOptions, params Action[] actions) =>
            Run(parallelOptions, Throw.NotNull(actions, nameof(actions)).Length, index => actions[index]());

        public static ParallelLoopResult For(int fromInclusive, int toExclusive, ParallelOptions parallelOptions,
            Action<int> body) => Run(parallelOptions, (long)toExclusive - fromInclusive, index =>
            body((int)(fromInclusive + index)));

        public static ParallelLoopResult For(long fromInclusive, long toExclusive, ParallelOptions parallelOptions,
            Action<long> body) => Run(parallelOptions, toExclusive - fromInclusive, index =>
            body(fromInclusive + index));

        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, ParallelOptions parallelOptions,
            Action<TSource> body)
        {
            var items = new List<TSource>(Throw.NotNull(source, nameof(source)));
            return Run(parallelOptions, items.Count, index => body(items[(int)index]));
        }

        private static ParallelLoopResult Run(ParallelOptions options, long count, Action<long> body)
        {
            CancellationToken token = options?.CancellationToken ?? default(CancellationToken);
            var workers = new Task[options?.MaxDegreeOfParallelism > 0 ? Math.Min(options.MaxDegreeOfParallelism, 64)
                : Environment.ProcessorCount];
            long step = Math.Max(count / (16 * workers.Length), 1);
            long next = 0;
            bool hasFailed = false;
            Action work = () =>
            {
                try
                {
                    for (long start; !Volatile.Read(ref hasFailed) && !token.IsCancellationRequested &&
                        (start = Interlocked.Add(ref next, step) - step) < count;)
                    {
                        for (long i = start; i < Math.Min(start + step, count); i++)
                        {
                            body(i);
                        }
                    }
                }
                catch (Exception)
                {
                    hasFailed = true;
                    throw;
                }
            };
            for (int i = 1; i < workers.Length; i++)
            {
                workers[i] = Task.Run(work);
            }
            (workers[0] = new Task(work)).RunSynchronously(TaskScheduler.Default);
            Task.WhenAll(workers).Block(Timeout.Infinite, default(CancellationToken));
            token.ThrowIfCancellationRequested();
            Task.WaitAll(workers);
            return new ParallelLoopResult { IsCompleted = true };
        }
    }
}
