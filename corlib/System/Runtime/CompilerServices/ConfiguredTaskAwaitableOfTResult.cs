using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public struct ConfiguredTaskAwaitable<TResult>
    {
        private readonly ConfiguredTaskAwaiter _awaiter;

        internal ConfiguredTaskAwaitable(Task<TResult> task, bool keepsContext) =>
            _awaiter = new ConfiguredTaskAwaiter { Awaited = task, KeepsContext = keepsContext };

        public ConfiguredTaskAwaiter GetAwaiter() => _awaiter;

        public struct ConfiguredTaskAwaiter : ICriticalNotifyCompletion
        {
            internal Task<TResult> Awaited;
            internal bool KeepsContext;

            public bool IsCompleted => Awaited.IsCompleted;

            public TResult GetResult() => Awaited.AwaitedResult();

            public void OnCompleted(Action continuation) =>
                UnsafeOnCompleted(ExecutionContext.Flow(Throw.NotNull(continuation, nameof(continuation))));

            public void UnsafeOnCompleted(Action continuation) =>
                Awaited.Await(Throw.NotNull(continuation, nameof(continuation)), KeepsContext);
        }
    }
}
