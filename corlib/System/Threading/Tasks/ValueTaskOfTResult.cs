using System.Runtime.CompilerServices;
using System.Threading.Tasks.Sources;

namespace System.Threading.Tasks
{
    [AsyncMethodBuilder(typeof(AsyncValueTaskMethodBuilder<>))]
    public struct ValueTask<TResult> : IEquatable<ValueTask<TResult>>
    {
        private readonly object _source;
        private readonly TResult _result;
        private readonly short _token;

        public ValueTask(TResult result) : this() => _result = result;
        public ValueTask(Task<TResult> task) : this() => _source = Throw.NotNull(task, nameof(task));

        public ValueTask(IValueTaskSource<TResult> source, short token) : this()
        {
            _source = Throw.NotNull(source, nameof(source));
            _token = token;
        }

        public TResult Result => _source == null ? _result : _source is Task ? ((Task<TResult>)_source).AwaitedResult()
            : ((IValueTaskSource<TResult>)_source).GetResult(_token);

        public bool IsCompleted => Status != ValueTaskSourceStatus.Pending;
        public bool IsCompletedSuccessfully => Status == ValueTaskSourceStatus.Succeeded;
        public bool IsFaulted => Status == ValueTaskSourceStatus.Faulted;
        public bool IsCanceled => Status == ValueTaskSourceStatus.Canceled;

        private ValueTaskSourceStatus Status =>
            (_source as IValueTaskSource<TResult>)?.GetStatus(_token) ?? ValueTask.StatusOf((Task)_source);

        public ValueTaskAwaiter<TResult> GetAwaiter() => new ValueTaskAwaiter<TResult>(this);

        public ConfiguredValueTaskAwaitable<TResult> ConfigureAwait(bool continueOnCapturedContext) =>
            new ConfiguredValueTaskAwaitable<TResult>(this, continueOnCapturedContext);

        public Task<TResult> AsTask() =>
            _source == null ? Task.FromResult(_result) : _source as Task<TResult> ?? Awaited(this);

        public bool Equals(ValueTask<TResult> other) =>
            _source == other._source && _token == other._token && Defaults.AreEqual(_result, other._result);

        public override bool Equals(object obj) => obj is ValueTask<TResult> && Equals((ValueTask<TResult>)obj);
        public override int GetHashCode() => _source?.GetHashCode() ?? Defaults.Hash(_result);
        public override string ToString() => IsCompletedSuccessfully ? "" + Result : "";

        public ValueTask<TResult> Preserve() => new ValueTask<TResult>(AsTask());

        internal void Await(Action continuation, bool keepsContext)
        {
            if (_source is IValueTaskSource<TResult> source)
            {
                source.OnCompleted(state => continuation(), null, _token, keepsContext
                    ? ValueTaskSourceOnCompletedFlags.UseSchedulingContext : 0);
            }
            else
            {
                AsTask().Await(continuation, keepsContext);
            }
        }

        private static async Task<TResult> Awaited(ValueTask<TResult> task) => await task.ConfigureAwait(false);
    }
}
