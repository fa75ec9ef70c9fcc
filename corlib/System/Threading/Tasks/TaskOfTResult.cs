using System.Runtime.CompilerServices;

namespace System.Threading.Tasks
{
    public class Task<TResult> : Task
    {
        private TResult _result;

        public Task(Func<TResult> function) : this(function, null, default(CancellationToken), 0) { }

        public Task(Func<TResult> function, CancellationToken cancellationToken)
            : this(function, null, cancellationToken, 0) { }

        public Task(Func<TResult> function, TaskCreationOptions creationOptions)
            : this(function, null, default(CancellationToken), creationOptions) { }

        public Task(Func<TResult> function, CancellationToken cancellationToken, TaskCreationOptions creationOptions)
            : this(function, null, cancellationToken, creationOptions) { }

        public Task(Func<object, TResult> function, object state)
            : this(Bind(function, state), state, default(CancellationToken), 0) { }

        public Task(Func<object, TResult> function, object state, CancellationToken cancellationToken)
            : this(Bind(function, state), state, cancellationToken, 0) { }

        public Task(Func<object, TResult> function, object state, TaskCreationOptions creationOptions)
            : this(Bind(function, state), state, default(CancellationToken), creationOptions) { }

        public Task(Func<object, TResult> function, object state, CancellationToken cancellationToken,
            TaskCreationOptions creationOptions)
            : this(Bind(function, state), state, cancellationToken, creationOptions) { }

        internal Task(Func<TResult> function, object state, CancellationToken token, TaskCreationOptions options)
            : base(options, state)
        {
            Throw.IfNull(function, nameof(function));
            SetBody(() => _result = function(), token);
        }

        internal Task() : base(0, null) { }
        internal Task(TaskCreationOptions options, object state) : base(options, state) { }

        internal Task(TResult result) : this()
        {
            _result = result;
            Advance(TaskStatus.Running, TaskStatus.RanToCompletion);
        }

        public static new TaskFactory<TResult> Factory => new TaskFactory<TResult>();

        public TResult Result
        {
            get
            {
                if (!IsCompletedSuccessfully)
                {
                    Wait();
                }
                return _result;
            }
        }

        public new TaskAwaiter<TResult> GetAwaiter() => new TaskAwaiter<TResult>(this);

        public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) =>
            ConfigureAwait(continueOnCapturedContext ? ConfigureAwaitOptions.ContinueOnCapturedContext : 0);
        public new ConfiguredTaskAwaitable<TResult> ConfigureAwait(ConfigureAwaitOptions options) =>
            (options & ConfigureAwaitOptions.SuppressThrowing) == 0 ? new ConfiguredTaskAwaitable<TResult>(this,
            options) : throw new ArgumentOutOfRangeException(nameof(options));

        public new Task<TResult> WaitAsync(CancellationToken cancellationToken) =>
            WaitAsync(Timeout.InfiniteTimeSpan, cancellationToken);

        public new Task<TResult> WaitAsync(TimeSpan timeout) => WaitAsync(timeout, default(CancellationToken));

        public new Task<TResult> WaitAsync(TimeSpan timeout, CancellationToken cancellationToken) =>
            Limited(() => _result, timeout, cancellationToken);

        public Task ContinueWith(Action<Task<TResult>> action) =>
            ContinueWith(action, default(CancellationToken), 0, TaskScheduler.Current);

        public Task ContinueWith(Action<Task<TResult>> action, CancellationToken cancellationToken) =>
            ContinueWith(action, cancellationToken, 0, TaskScheduler.Current);

        public Task ContinueWith(Action<Task<TResult>> action, TaskScheduler scheduler) =>
            ContinueWith(action, default(CancellationToken), 0, scheduler);

        public Task ContinueWith(Action<Task<TResult>> action, TaskContinuationOptions options) =>
            ContinueWith(action, default(CancellationToken), options, TaskScheduler.Current);

        public Task ContinueWith(Action<Task<TResult>> action, CancellationToken cancellationToken,
            TaskContinuationOptions options, TaskScheduler scheduler) =>
            Then(new Task(() => action(this), null, cancellationToken, Creation(options)), options, scheduler);

        public Task ContinueWith(Action<Task<TResult>, object> action, object state) =>
            ContinueWith(action, state, default(CancellationToken), 0, TaskScheduler.Current);

        public Task ContinueWith(Action<Task<TResult>, object> action, object state,
            CancellationToken cancellationToken) =>
            ContinueWith(action, state, cancellationToken, 0, TaskScheduler.Current);

        public Task ContinueWith(Action<Task<TResult>, object> action, object state, TaskScheduler scheduler) =>
            ContinueWith(action, state, default(CancellationToken), 0, scheduler);

        public Task ContinueWith(Action<Task<TResult>, object> action, object state, TaskContinuationOptions options) =>
            ContinueWith(action, state, default(CancellationToken), options, TaskScheduler.Current);

        public Task ContinueWith(Action<Task<TResult>, object> action, object state,
            CancellationToken cancellationToken, TaskContinuationOptions options, TaskScheduler scheduler) =>
            Then(new Task(() => action(this, state), state, cancellationToken, Creation(options)), options, scheduler);

        public Task<TNew> ContinueWith<TNew>(Func<Task<TResult>, TNew> function) =>
            ContinueWith(function, default(CancellationToken), 0, TaskScheduler.Current);

        public Task<TNew> ContinueWith<TNew>(Func<Task<TResult>, TNew> function, CancellationToken cancellationToken) =>
            ContinueWith(function, cancellationToken, 0, TaskScheduler.Current);

        public Task<TNew> ContinueWith<TNew>(Func<Task<TResult>, TNew> function, TaskScheduler scheduler) =>
            ContinueWith(function, default(CancellationToken), 0, scheduler);

        public Task<TNew> ContinueWith<TNew>(Func<Task<TResult>, TNew> function, TaskContinuationOptions options) =>
            ContinueWith(function, default(CancellationToken), options, TaskScheduler.Current);

        public Task<TNew> ContinueWith<TNew>(Func<Task<TResult>, TNew> function, CancellationToken cancellationToken,
            TaskContinuationOptions options, TaskScheduler scheduler) =>
            Then(new Task<TNew>(() => function(this), null, cancellationToken, Creation(options)), options, scheduler);

        internal static Func<TResult> Bind(Func<object, TResult> function, object state)
        {
            Throw.IfNull(function, nameof(function));
            return () => function(state);
        }

        internal TResult AwaitedResult()
        {
            Finish();
            return _result;
        }

        internal bool TrySetResult(TResult result)
        {
            lock (Gate)
            {
                if (IsCompleted)
                {
                    return false;
                }
                _result = result;
                Advance(TaskStatus.Running, TaskStatus.RanToCompletion);
            }
            return Announce();
        }
    }
}
