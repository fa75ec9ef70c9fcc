using System.Runtime.CompilerServices;
using System.Threading.Tasks.Sources;

namespace System.Threading.Tasks
{
    [AsyncMethodBuilder(typeof(AsyncValueTaskMethodBuilder))]
    public struct ValueTask : IEquatable<ValueTask>
    {
        private readonly object _source;
        private readonly short _token;

        public ValueTask(Task task) : this() => _source = Throw.NotNull(task, nameof(task));

        public ValueTask(IValueTaskSource source, short token)
        {
            _source = Throw.NotNull(source, nameof(source));
            _token = token;
        }

        public static ValueTask CompletedTask => default(ValueTask);

        public bool IsCompleted => Status != ValueTaskSourceStatus.Pending;
        public bool IsCompletedSuccessfully => Status == ValueTaskSourceStatus.Succeeded;
        public bool IsFaulted => Status == ValueTaskSourceStatus.Faulted;
        public bool IsCanceled => Status == ValueTaskSourceStatus.Canceled;

        private ValueTaskSourceStatus Status =>
            (_source as IValueTaskSource)?.GetStatus(_token) ?? ValueTask.StatusOf((Task)_source);

        public static ValueTask<TResult> FromResult<TResult>(TResult result) => new ValueTask<TResult>(result);

        public static ValueTask FromException(Exception exception) => new ValueTask(Task.FromException(exception));

        public static ValueTask<TResult> FromException<TResult>(Exception exception) =>
            new ValueTask<TResult>(Task.FromException<TResult>(exception));

        public static ValueTask FromCanceled(CancellationToken cancellationToken) =>
            new ValueTask(Task.FromCanceled(cancellationToken));

        public ValueTaskAwaiter GetAwaiter() => new ValueTaskAwaiter(this);

        public ConfiguredValueTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) =>
            new ConfiguredValueTaskAwaitable(this, continueOnCapturedContext);

        public Task AsTask() => _source == null ? Task.CompletedTask : _source as Task ?? Awaited(this);
        public bool Equals(ValueTask other) => _source == other._source && _token == other._token;
        public override bool Equals(object obj) => obj is ValueTask && Equals((ValueTask)obj);
        public override int GetHashCode() => RuntimeHelpers.GetHashCode(_source);

        public static ValueTask<TResult> FromCanceled<TResult>(CancellationToken cancellationToken) =>
            new ValueTask<TResult>(Task.FromCanceled<TResult>(cancellationToken));

        public ValueTask Preserve() => new ValueTask(AsTask());

        internal static ValueTaskSourceStatus StatusOf(Task task) => task == null || task.IsCompletedSuccessfully
            ? ValueTaskSourceStatus.Succeeded : !task.IsCompleted ? ValueTaskSourceStatus.Pending : task.IsFaulted
            ? ValueTaskSourceStatus.Faulted : ValueTaskSourceStatus.Canceled;

        internal void Finish()
        {
            if (_source is Task)
            {
                ((Task)_source).Finish();
            }
            else
            {
                ((IValueTaskSource)_source)?.GetResult(_token);
            }
        }

        internal void Await(Action continuation, bool keepsContext)
        {
            if (_source is IValueTaskSource source)
            {
                source.OnCompleted(state => continuation(), null, _token, keepsContext
                    ? ValueTaskSourceOnCompletedFlags.UseSchedulingContext : 0);
            }
            else
            {
                AsTask().Await(continuation, keepsContext);
            }
        }

        private static async Task Awaited(ValueTask task) => await task.ConfigureAwait(false);
    }
}
