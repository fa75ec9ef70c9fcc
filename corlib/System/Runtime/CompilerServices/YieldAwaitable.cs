using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public struct YieldAwaitable
    {
        public YieldAwaiter GetAwaiter() => default(YieldAwaiter);

        public struct YieldAwaiter : ICriticalNotifyCompletion
        {
            public bool IsCompleted => false;

            public void GetResult() { }

            public void OnCompleted(Action continuation) =>
                UnsafeOnCompleted(ExecutionContext.Flow(Throw.NotNull(continuation, nameof(continuation))));

            public void UnsafeOnCompleted(Action continuation) =>
                Resumption.Post(Resumption.Capture(), Throw.NotNull(continuation, nameof(continuation)));
        }
    }
}
