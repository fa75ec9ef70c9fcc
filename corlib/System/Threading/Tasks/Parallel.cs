using System.Collections.Concurrent;
using System.Collections.Generic;

namespace System.Threading.Tasks
{
    public static partial class Parallel
    {
        public static void Invoke(params Action[] actions) =>
            Run(null, Throw.NotNull(actions, nameof(actions)).Length, index => actions[index]());

        public static ParallelLoopResult For(int fromInclusive, int toExclusive, Action<int> body) =>
            Run(null, (long)toExclusive - fromInclusive, index => body((int)(fromInclusive + index)));

        public static ParallelLoopResult For(long fromInclusive, long toExclusive, Action<long> body) =>
            Run(null, toExclusive - fromInclusive, index => body(fromInclusive + index));

        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, Action<TSource> body) =>
            ForEach(source, null, body);
        public static ParallelLoopResult ForEach<TSource>(Partitioner<TSource> source, Action<TSource> body) =>
            ForEach(source, null, body);
        public static ParallelLoopResult ForEach<TSource>(Partitioner<TSource> source, ParallelOptions parallelOptions,
            Action<TSource> body) => ForEach(Throw.NotNull(source, nameof(source)).Items, parallelOptions, body);
        public static ParallelLoopResult ForEach<TSource>(Partitioner<TSource> source,
            Action<TSource, ParallelLoopState> body) => ForEach(Throw.NotNull(source, nameof(source)).Items, body);
        public static ParallelLoopResult ForEach<TSource, TLocal>(Partitioner<TSource> source, Func<TLocal> localInit,
            Func<TSource, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
            ForEach(Throw.NotNull(source, nameof(source)).Items, localInit, body, localFinally);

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

        public static ParallelLoopResult For(int fromInclusive, int toExclusive, Action<int, ParallelLoopState> body) =>
            Run<Nothing>(null, fromInclusive, toExclusive, null, (index, state, local) =>
        {
            body((int)index, state);
            return local;
        }, null);

        public static ParallelLoopResult For<TLocal>(int fromInclusive, int toExclusive, Func<TLocal> localInit,
            Func<int, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) => Run(null, fromInclusive,
            toExclusive, localInit, (index, state, local) => body((int)index, state, local), localFinally);

        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source,
            Action<TSource, ParallelLoopState> body) => ForEach(source, null, body);
        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source,
            Action<TSource, ParallelLoopState, long> body) => ForEach(source, null, body);
        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, ParallelOptions parallelOptions,
            Action<TSource, ParallelLoopState, long> body) =>
            ForEach(source, parallelOptions, (item, state) => body(item, state, state.Index));

        public static ParallelLoopResult ForEach<TSource, TLocal>(IEnumerable<TSource> source, Func<TLocal> localInit,
            Func<TSource, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally) =>
            ForEach(source, null, localInit, body, localFinally);

        public static ParallelLoopResult For(int fromInclusive, int toExclusive, ParallelOptions parallelOptions,
            Action<int, ParallelLoopState> body) =>
            Run<Nothing>(parallelOptions, fromInclusive, toExclusive, null, (index, state, local) =>
        {
            body((int)index, state);
            return local;
        }, null);

        public static ParallelLoopResult For<TLocal>(int fromInclusive, int toExclusive,
            ParallelOptions parallelOptions, Func<TLocal> localInit, Func<int, ParallelLoopState, TLocal, TLocal> body,
            Action<TLocal> localFinally) => Run(parallelOptions, fromInclusive, toExclusive, localInit,
            (index, state, local) => body((int)index, state, local), localFinally);

        public static ParallelLoopResult ForEach<TSource>(IEnumerable<TSource> source, ParallelOptions parallelOptions,
            Action<TSource, ParallelLoopState> body)
        {
            var items = new List<TSource>(source);
            return For(0, items.Count, parallelOptions, (index, state) => body(items[index], state));
        }

        public static ParallelLoopResult ForEach<TSource, TLocal>(IEnumerable<TSource> source,
            ParallelOptions parallelOptions, Func<TLocal> localInit,
            Func<TSource, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> localFinally)
        {
            var items = new List<TSource>(source);
            return For(0, items.Count, parallelOptions, localInit,
                (index, state, local) => body(items[index], state, local), localFinally);
        }

        private static int WorkerCount(ParallelOptions options) =>
            options?.MaxDegreeOfParallelism > 0 ? options.MaxDegreeOfParallelism : Environment.ProcessorCount;

        private static ParallelLoopResult Run(ParallelOptions options, long count, Action<long> body) =>
            Run<Nothing>(options, 0, count, null, (index, state, local) =>
        {
            body(index);
            return local;
        }, null);

        private static ParallelLoopResult Run<TLocal>(ParallelOptions options, long from, long to, Func<TLocal> begin,
            Func<long, ParallelLoopState, TLocal, TLocal> body, Action<TLocal> end)
        {
            CancellationToken token = options?.CancellationToken ?? default(CancellationToken);
            var workers = new Task[Math.Min(WorkerCount(options), 64)];
            var loop = new ParallelLoopState.Shared();
            long step = Math.Max((to - from) / (16 * workers.Length), 1);
            long next = from;
            Action work = () =>
            {
                var state = new ParallelLoopState(loop);
                TLocal local = begin == null ? default(TLocal) : begin();
                try
                {
                    for (long limit = state.Index = 0; !token.IsCancellationRequested; state.Index++)
                    {
                        if (state.Index == limit)
                        {
                            state.Index = (limit = Interlocked.Add(ref next, step)) - step;
                        }
                        if (state.Index >= to || state.ShouldExitCurrentIteration)
                        {
                            break;
                        }
                        local = body(state.Index, state, local);
                    }
                }
                catch (Exception)
                {
                    loop.HasFailed = true;
                    throw;
                }
                finally
                {
                    end?.Invoke(local);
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
            long? lowest = new ParallelLoopState(loop).LowestBreakIteration;
            return new ParallelLoopResult { IsCompleted = !loop.IsStopped &&
                lowest == null, LowestBreakIteration = lowest };
        }
    }
}
