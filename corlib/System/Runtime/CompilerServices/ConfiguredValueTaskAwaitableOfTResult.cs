using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public struct ConfiguredValueTaskAwaitable<TResult>
    {
        private readonly ConfiguredValueTaskAwaiter _awaiter;

        internal ConfiguredValueTaskAwaitable(ValueTask<TResult> task, bool keepsContext) =>
            _awaiter = new ConfiguredValueTaskAwaiter { Awaited = task, KeepsContext = keepsContext };

        public ConfiguredValueTaskAwaiter GetAwaiter() => _awaiter;

        public struct ConfiguredValueTaskAwaiter : ICriticalNotifyCompletion
        {
            internal ValueTask<TResult> Awaited;
            internal bool KeepsContext;

            public bool IsCompleted => Awaited.IsCompleted;

            public TResult GetResult() => Awaited.Result;

            public void OnCompleted(Action continuation) =>
                UnsafeOnCompleted(ExecutionContext.Flow(Throw.NotNull(continuation, nameof(continuation))));

            public void UnsafeOnCompleted(Action continuation) =>
                Awaited.Await(Throw.NotNull(continuation, nameof(continuation)), KeepsContext);
        }
    }
}
