using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public struct ValueTaskAwaiter : ICriticalNotifyCompletion
    {
        private readonly ValueTask _task;

        internal ValueTaskAwaiter(ValueTask task) => _task = task;

        public bool IsCompleted => _task.IsCompleted;

        public void GetResult() => _task.Finish();

        public void OnCompleted(Action continuation) =>
            UnsafeOnCompleted(ExecutionContext.Flow(Throw.NotNull(continuation, nameof(continuation))));

        public void UnsafeOnCompleted(Action continuation) =>
            _task.Await(Throw.NotNull(continuation, nameof(continuation)), true);
    }
}
