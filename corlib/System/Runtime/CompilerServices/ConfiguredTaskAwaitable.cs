using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public struct ConfiguredTaskAwaitable
    {
        private readonly ConfiguredTaskAwaiter _awaiter;

        internal ConfiguredTaskAwaitable(Task task, bool keepsContext) =>
            _awaiter = new ConfiguredTaskAwaiter { Awaited = task, KeepsContext = keepsContext };

        public ConfiguredTaskAwaiter GetAwaiter() => _awaiter;

        public struct ConfiguredTaskAwaiter : ICriticalNotifyCompletion
        {
            internal Task Awaited;
            internal bool KeepsContext;

            public bool IsCompleted => Awaited.IsCompleted;

            public void GetResult() => Awaited.Finish();

            public void OnCompleted(Action continuation) =>
                UnsafeOnCompleted(ExecutionContext.Flow(Throw.NotNull(continuation, nameof(continuation))));

            public void UnsafeOnCompleted(Action continuation) =>
                Awaited.Await(Throw.NotNull(continuation, nameof(continuation)), KeepsContext);
        }
    }
}
