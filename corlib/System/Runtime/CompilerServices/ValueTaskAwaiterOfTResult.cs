using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public struct ValueTaskAwaiter<TResult> : ICriticalNotifyCompletion
    {
        private readonly ValueTask<TResult> _task;

        internal ValueTaskAwaiter(ValueTask<TResult> task) => _task = task;

        public bool IsCompleted => _task.IsCompleted;

        public TResult GetResult() => _task.Result;

        public void OnCompleted(Action continuation) =>
            UnsafeOnCompleted(ExecutionContext.Flow(Throw.NotNull(continuation, nameof(continuation))));

        public void UnsafeOnCompleted(Action continuation) =>
            _task.Await(Throw.NotNull(continuation, nameof(continuation)), true);
    }
}
