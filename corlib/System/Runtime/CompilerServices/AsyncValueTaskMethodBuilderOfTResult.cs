using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public struct AsyncValueTaskMethodBuilder<TResult>
    {
        private AsyncTaskMethodBuilder<TResult> _inner;

        public ValueTask<TResult> Task => new ValueTask<TResult>(_inner.Task);

        public static AsyncValueTaskMethodBuilder<TResult> Create() => default(AsyncValueTaskMethodBuilder<TResult>);
        public void SetResult(TResult result) => _inner.SetResult(result);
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
