using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public struct ConfiguredTaskAwaitable
    {
        private readonly ConfiguredTaskAwaiter _awaiter;

        internal ConfiguredTaskAwaitable(Task task, ConfigureAwaitOptions options) =>
            _awaiter = new ConfiguredTaskAwaiter { Awaited = task, Options = options };

        public ConfiguredTaskAwaiter GetAwaiter() => _awaiter;

        public struct ConfiguredTaskAwaiter : ICriticalNotifyCompletion
        {
            internal Task Awaited;
            internal ConfigureAwaitOptions Options;

            public bool IsCompleted => Awaited.IsCompleted && (Options & ConfigureAwaitOptions.ForceYielding) == 0;

            public void GetResult()
            {
                if ((Options & ConfigureAwaitOptions.SuppressThrowing) == 0)
                {
                    Awaited.Finish();
                }
                else
                {
                    Awaited.Block(Timeout.Infinite, default(CancellationToken));
                }
            }

            public void OnCompleted(Action continuation) =>
                UnsafeOnCompleted(ExecutionContext.Flow(Throw.NotNull(continuation, nameof(continuation))));

            public void UnsafeOnCompleted(Action continuation) =>
                Awaited.Await(Throw.NotNull(continuation, nameof(continuation)),
                    (Options & ConfigureAwaitOptions.ContinueOnCapturedContext) != 0);
        }
    }
}
