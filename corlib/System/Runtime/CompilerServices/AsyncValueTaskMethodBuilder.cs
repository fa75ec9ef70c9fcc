using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public struct AsyncValueTaskMethodBuilder
    {
        private AsyncTaskMethodBuilder<Nothing> _inner;

        public ValueTask Task => new ValueTask(_inner.Task);

        public static AsyncValueTaskMethodBuilder Create() => default(AsyncValueTaskMethodBuilder);
        public void SetResult() => _inner.SetResult(default(Nothing));
        public void SetException(Exception exception) => _inner.SetException(exception);

        public void Start<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
            AsyncRunner.Step(ref stateMachine, ExecutionContext.Current);

        public void SetStateMachine(IAsyncStateMachine stateMachine) =>
            Throw.IfNull(stateMachine, nameof(stateMachine));

        public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
            where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
            awaiter.OnCompleted(_inner.Suspend(ref stateMachine));

        public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter,
            ref TStateMachine stateMachine) where TAwaiter : ICriticalNotifyCompletion
            where TStateMachine : IAsyncStateMachine => awaiter.UnsafeOnCompleted(_inner.Suspend(ref stateMachine));
    }
}
