using System.Threading;

namespace System.Runtime.CompilerServices
{
    public struct AsyncIteratorMethodBuilder
    {
        private AsyncRunner _runner;

        public static AsyncIteratorMethodBuilder Create() => default(AsyncIteratorMethodBuilder);
        public void Complete() => _runner = null;

        public void MoveNext<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
            AsyncRunner.Step(ref stateMachine, ExecutionContext.Current);

        public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
            where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
            awaiter.OnCompleted(AsyncRunner.Suspend(ref _runner, ref stateMachine));

        public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter,
            ref TStateMachine stateMachine) where TAwaiter : ICriticalNotifyCompletion where TStateMachine
            : IAsyncStateMachine => awaiter.UnsafeOnCompleted(AsyncRunner.Suspend(ref _runner, ref stateMachine));
    }
}
