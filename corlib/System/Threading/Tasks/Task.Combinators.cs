using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace System.Threading.Tasks
{
    public partial class Task
    {
        public static YieldAwaitable Yield() => default(YieldAwaitable);
        public static Task FromException(Exception exception) => FromException<Nothing>(exception);

        public static Task FromCanceled(CancellationToken cancellationToken) =>
            FromCanceled<Nothing>(cancellationToken);

        public static Task<TResult> FromResult<TResult>(TResult result) => new Task<TResult>(result);

        public static Task<TResult> FromException<TResult>(Exception exception)
        {
            var task = new Task<TResult>();
            task.TrySetException(new[] { Throw.NotNull(exception, nameof(exception)) });
            return task;
        }

        public static Task<TResult> FromCanceled<TResult>(CancellationToken cancellationToken)
        {
            var task = new Task<TResult>();
            task.TrySetCanceled(cancellationToken.IsCancellationRequested ? cancellationToken
                : throw new ArgumentOutOfRangeException(nameof(cancellationToken)));
            return task;
        }

        public static Task Run(Action function) => Run(function, default(CancellationToken));

        public static Task Run(Action function, CancellationToken cancellationToken) =>
            Factory.StartNew(function, cancellationToken, TaskCreationOptions.DenyChildAttach, TaskScheduler.Default);

        public static Task<TResult> Run<TResult>(Func<TResult> function) => Run(function, default(CancellationToken));

        public static Task<TResult> Run<TResult>(Func<TResult> function, CancellationToken cancellationToken) =>
            Factory.StartNew(function, cancellationToken, TaskCreationOptions.DenyChildAttach, TaskScheduler.Default);

        public static Task Run(Func<Task> function) => Run(function, default(CancellationToken));

        public static Task Run(Func<Task> function, CancellationToken cancellationToken) => Factory.StartNew(function,
            cancellationToken, TaskCreationOptions.DenyChildAttach, TaskScheduler.Default).Unwrap();

        public static Task<TResult> Run<TResult>(Func<Task<TResult>> function) =>
            Run(function, default(CancellationToken));

        public static Task<TResult> Run<TResult>(Func<Task<TResult>> function, CancellationToken cancellationToken) =>
            Factory.StartNew(function, cancellationToken, TaskCreationOptions.DenyChildAttach,
            TaskScheduler.Default).Unwrap();

        public static Task Delay(int millisecondsDelay) => Delay(millisecondsDelay, default(CancellationToken));
        public static Task Delay(TimeSpan delay) => Delay(Timeout.From(delay));

        public static Task Delay(TimeSpan delay, CancellationToken cancellationToken) =>
            Delay(Timeout.From(delay), cancellationToken);

        public static Task Delay(int millisecondsDelay, CancellationToken cancellationToken)
        {
            if (cancellationToken.IsCancellationRequested || millisecondsDelay == 0)
            {
                return cancellationToken.IsCancellationRequested ? FromCanceled(cancellationToken) : CompletedTask;
            }
            var task = new Task<Nothing>();
            task.Bound(millisecondsDelay, () => task.TrySetResult(default(Nothing)), cancellationToken);
            return task;
        }

        public static Task WhenAll(params Task[] tasks) => WhenAll((IEnumerable<Task>)tasks);
        public static Task WhenAll(ReadOnlySpan<Task> tasks) => WhenAll(tasks.ToArray());

        public static Task WhenAll(IEnumerable<Task> tasks)
        {
            Task[] all = Listed(tasks);
            return Gather(all, () => default(Nothing));
        }

        public static Task<Task> WhenAny(params Task[] tasks) => FirstOf(Listed(tasks));
        public static Task<Task> WhenAny(IEnumerable<Task> tasks) => FirstOf(Listed(tasks));
        public static Task<Task> WhenAny(ReadOnlySpan<Task> tasks) => WhenAny(tasks.ToArray());
        public static Task<Task> WhenAny(Task task1, Task task2) => WhenAny(new[] { task1, task2 });

        public static Task<TResult[]> WhenAll<TResult>(params Task<TResult>[] tasks) =>
            WhenAll((IEnumerable<Task<TResult>>)tasks);

        public static Task<TResult[]> WhenAll<TResult>(ReadOnlySpan<Task<TResult>> tasks) => WhenAll(tasks.ToArray());

        public static Task<TResult[]> WhenAll<TResult>(IEnumerable<Task<TResult>> tasks)
        {
            Task<TResult>[] all = Listed(tasks);
            return Gather(all, () => Array.ConvertAll(all, task => task.Result));
        }

        public static Task<Task<TResult>> WhenAny<TResult>(params Task<TResult>[] tasks) => FirstOf(Listed(tasks));
        public static Task<Task<TResult>> WhenAny<TResult>(IEnumerable<Task<TResult>> tasks) => FirstOf(Listed(tasks));

        public static Task<Task<TResult>> WhenAny<TResult>(ReadOnlySpan<Task<TResult>> tasks) =>
            WhenAny(tasks.ToArray());

        public static Task<Task<TResult>> WhenAny<TResult>(Task<TResult> task1, Task<TResult> task2) =>
            WhenAny(new[] { task1, task2 });

        public static void WaitAll(params Task[] tasks) => WaitAll(tasks, Timeout.Infinite);
        public static void WaitAll(ReadOnlySpan<Task> tasks) => WaitAll(tasks.ToArray());

        public static void WaitAll(Task[] tasks, CancellationToken cancellationToken) =>
            WaitAll(tasks, Timeout.Infinite, cancellationToken);

        public static void WaitAll(IEnumerable<Task> tasks, CancellationToken cancellationToken =
            default(CancellationToken)) => WaitAll(Listed(tasks), cancellationToken);

        public static int WaitAny(params Task[] tasks) => WaitAny(tasks, Timeout.Infinite);

        public static int WaitAny(Task[] tasks, CancellationToken cancellationToken) =>
            WaitAny(tasks, Timeout.Infinite, cancellationToken);

        public static bool WaitAll(Task[] tasks, TimeSpan timeout) => WaitAll(tasks, Timeout.From(timeout));

        public static bool WaitAll(Task[] tasks, int millisecondsTimeout) =>
            WaitAll(tasks, millisecondsTimeout, default(CancellationToken));

        public static int WaitAny(Task[] tasks, TimeSpan timeout) => WaitAny(tasks, Timeout.From(timeout));

        public static int WaitAny(Task[] tasks, int millisecondsTimeout) =>
            WaitAny(tasks, millisecondsTimeout, default(CancellationToken));

        public static bool WaitAll(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken)
        {
            if (!WhenAll(tasks).BlockOnce(millisecondsTimeout, cancellationToken))
            {
                return false;
            }
            var failures = new List<Exception>();
            Array.ForEach(tasks, task => failures.AddRange(task.Failures()));
            return failures.Count == 0 ? true : throw new AggregateException(failures);
        }

        public static int WaitAny(Task[] tasks, int millisecondsTimeout, CancellationToken cancellationToken)
        {
            Task<Task> first = Throw.NotNull(tasks, nameof(tasks)).Length == 0 ? null : WhenAny(tasks);
            return first?.BlockOnce(millisecondsTimeout, cancellationToken) == true
                ? Array.IndexOf(tasks, first.Result) : -1;
        }

        public Task WaitAsync(CancellationToken cancellationToken) =>
            WaitAsync(Timeout.InfiniteTimeSpan, cancellationToken);

        public Task WaitAsync(TimeSpan timeout) => WaitAsync(timeout, default(CancellationToken));

        public Task WaitAsync(TimeSpan timeout, CancellationToken cancellationToken) =>
            Limited(() => default(Nothing), timeout, cancellationToken);

        public Task ContinueWith(Action<Task> action) =>
            ContinueWith(action, default(CancellationToken), 0, TaskScheduler.Current);

        public Task ContinueWith(Action<Task> action, CancellationToken cancellationToken) =>
            ContinueWith(action, cancellationToken, 0, TaskScheduler.Current);

        public Task ContinueWith(Action<Task> action, TaskScheduler scheduler) =>
            ContinueWith(action, default(CancellationToken), 0, scheduler);

        public Task ContinueWith(Action<Task> action, TaskContinuationOptions options) =>
            ContinueWith(action, default(CancellationToken), options, TaskScheduler.Current);

        public Task ContinueWith(Action<Task> action, CancellationToken cancellationToken,
            TaskContinuationOptions options, TaskScheduler scheduler) =>
            Then(new Task(() => action(this), null, cancellationToken, Creation(options)), options, scheduler);

        public Task ContinueWith(Action<Task, object> action, object state) =>
            ContinueWith(action, state, default(CancellationToken), 0, TaskScheduler.Current);

        public Task ContinueWith(Action<Task, object> action, object state, CancellationToken cancellationToken) =>
            ContinueWith(action, state, cancellationToken, 0, TaskScheduler.Current);

        public Task ContinueWith(Action<Task, object> action, object state, TaskScheduler scheduler) =>
            ContinueWith(action, state, default(CancellationToken), 0, scheduler);

        public Task ContinueWith(Action<Task, object> action, object state, TaskContinuationOptions options) =>
            ContinueWith(action, state, default(CancellationToken), options, TaskScheduler.Current);

        public Task ContinueWith(Action<Task, object> action, object state, CancellationToken cancellationToken,
            TaskContinuationOptions options, TaskScheduler scheduler) =>
            Then(new Task(() => action(this, state), state, cancellationToken, Creation(options)), options, scheduler);

        public Task<TNew> ContinueWith<TNew>(Func<Task, TNew> function) =>
            ContinueWith(function, default(CancellationToken), 0, TaskScheduler.Current);

        public Task<TNew> ContinueWith<TNew>(Func<Task, TNew> function, CancellationToken cancellationToken) =>
            ContinueWith(function, cancellationToken, 0, TaskScheduler.Current);

        public Task<TNew> ContinueWith<TNew>(Func<Task, TNew> function, TaskScheduler scheduler) =>
            ContinueWith(function, default(CancellationToken), 0, scheduler);

        public Task<TNew> ContinueWith<TNew>(Func<Task, TNew> function, TaskContinuationOptions options) =>
            ContinueWith(function, default(CancellationToken), options, TaskScheduler.Current);

        public Task<TNew> ContinueWith<TNew>(Func<Task, TNew> function, CancellationToken cancellationToken,
            TaskContinuationOptions options, TaskScheduler scheduler) =>
            Then(new Task<TNew>(() => function(this), null, cancellationToken, Creation(options)), options, scheduler);

        public static IAsyncEnumerable<Task> WhenEach(IEnumerable<Task> tasks) => new Arrivals<Task>(Listed(tasks));
        public static IAsyncEnumerable<Task> WhenEach(params Task[] tasks) => WhenEach((IEnumerable<Task>)tasks);
        public static IAsyncEnumerable<Task> WhenEach(ReadOnlySpan<Task> tasks) => WhenEach(tasks.ToArray());

        public static IAsyncEnumerable<Task<TResult>> WhenEach<TResult>(IEnumerable<Task<TResult>> tasks) =>
            new Arrivals<Task<TResult>>(Listed(tasks));

        public static IAsyncEnumerable<Task<TResult>> WhenEach<TResult>(params Task<TResult>[] tasks) =>
            WhenEach((IEnumerable<Task<TResult>>)tasks);

        public static IAsyncEnumerable<Task<TResult>> WhenEach<TResult>(ReadOnlySpan<Task<TResult>> tasks) =>
            WhenEach(tasks.ToArray());

        internal Task<TResult> Limited<TResult>(Func<TResult> result, TimeSpan timeout, CancellationToken token)
        {
            Task<TResult> task = Gather(new[] { this }, result);
            task.Bound(Timeout.From(timeout), () => task.TrySetException(new[] { new TimeoutException() }), token);
            return task;
        }

        internal T Then<T>(T next, TaskContinuationOptions options, TaskScheduler scheduler) where T : Task
        {
            next.Follow(this, options, scheduler);
            return next;
        }

        internal static TaskCreationOptions Creation(TaskContinuationOptions options) =>
            (TaskCreationOptions)(options & (TaskContinuationOptions)0x7F);

        /// <summary>Waits for a promise that nobody else knows of, and then detaches it from its tasks.</summary>
        private bool BlockOnce(int timeout, CancellationToken token)
        {
            try
            {
                return Block(timeout, token);
            }
            finally
            {
                TrySetCanceled(default(CancellationToken));
            }
        }

        private static T[] Listed<T>(IEnumerable<T> tasks) where T : Task
        {
            var all = new List<T>(Throw.NotNull(tasks, nameof(tasks)));
            return !all.Contains(null) ? all.ToArray()
                : throw new ArgumentException("One of the tasks is null.", nameof(tasks));
        }

        private static Task<T> FirstOf<T>(T[] tasks) where T : Task
        {
            var first = tasks.Length != 0 ? new Task<T>()
                : throw new ArgumentException("There is no task to wait for.", nameof(tasks));
            Array.ForEach(tasks, task => first.Watch(task, () => first.TrySetResult(task)));
            return first;
        }

        private static Task<TResult> Gather<TResult>(Task[] tasks, Func<TResult> result)
        {
            var whole = new Task<TResult>();
            int left = tasks.Length + 1;
            Action onDone = () =>
            {
                if (Interlocked.Decrement(ref left) != 0)
                {
                    return;
                }
                var failures = new List<Exception>();
                Array.ForEach(Array.FindAll(tasks, task => task.IsFaulted), task => failures.AddRange(task.Failures()));
                if (failures.Count != 0)
                {
                    whole.TrySetException(failures);
                }
                else if (!Array.Exists(tasks, whole.FailsLike))
                {
                    whole.TrySetResult(result());
                }
            };
            Array.ForEach(tasks, task => whole.Watch(task, onDone));
            onDone();
            return whole;
        }
    }
}
