using System.Runtime.ExceptionServices;
using System.Threading;

namespace System.Runtime.CompilerServices
{
    public struct AsyncVoidMethodBuilder
    {
        private SynchronizationContext _context;
        private AsyncRunner _runner;

        public static AsyncVoidMethodBuilder Create()
        {
            SynchronizationContext.Current?.OperationStarted();
            return new AsyncVoidMethodBuilder { _context = SynchronizationContext.Current };
        }

        public void SetResult() => _context?.OperationCompleted();

        public void SetException(Exception exception)
        {
            ExceptionDispatchInfo failure = ExceptionDispatchInfo.Capture(exception);
            (_context ?? new SynchronizationContext()).Post(state => failure.Throw(), null);
            SetResult();
        }

        public void Start<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
            AsyncRunner.Step(ref stateMachine, ExecutionContext.Current);

        public void SetStateMachine(IAsyncStateMachine stateMachine) =>
            Throw.IfNull(stateMachine, nameof(stateMachine));

        public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
            where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
            awaiter.OnCompleted(AsyncRunner.Suspend(ref _runner, ref stateMachine));

        public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter,
            ref TStateMachine stateMachine) where TAwaiter : ICriticalNotifyCompletion where TStateMachine
            : IAsyncStateMachine => awaiter.UnsafeOnCompleted(AsyncRunner.Suspend(ref _runner, ref stateMachine));
    }
}
