using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public struct TaskAwaiter<TResult> : ICriticalNotifyCompletion
    {
        private readonly Task<TResult> _task;

        internal TaskAwaiter(Task<TResult> task) => _task = task;

        public bool IsCompleted => _task.IsCompleted;

        public TResult GetResult() => _task.AwaitedResult();

        public void OnCompleted(Action continuation) =>
            UnsafeOnCompleted(ExecutionContext.Flow(Throw.NotNull(continuation, nameof(continuation))));

        public void UnsafeOnCompleted(Action continuation) =>
            _task.Await(Throw.NotNull(continuation, nameof(continuation)), true);
    }
}
