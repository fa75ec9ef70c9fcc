using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    public struct AsyncTaskMethodBuilder<TResult>
    {
        private Task<TResult> _task;
        private AsyncRunner _runner;

        public Task<TResult> Task => _task ?? (_task = new Task<TResult>());

        public static AsyncTaskMethodBuilder<TResult> Create() => default(AsyncTaskMethodBuilder<TResult>);
        public void SetException(Exception exception) => TaskExtensions.RequireFirst(Task.TryFail(exception));

        public void SetResult(TResult result)
        {
            if (_task == null)
            {
                _task = new Task<TResult>(result);
            }
            else
            {
                TaskExtensions.RequireFirst(_task.TrySetResult(result));
            }
        }

        public void Start<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine =>
            AsyncRunner.Step(ref stateMachine, ExecutionContext.Current);

        public void SetStateMachine(IAsyncStateMachine stateMachine) =>
            Throw.IfNull(stateMachine, nameof(stateMachine));

        public void AwaitOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter, ref TStateMachine stateMachine)
            where TAwaiter : INotifyCompletion where TStateMachine : IAsyncStateMachine =>
            awaiter.OnCompleted(Suspend(ref stateMachine));

        public void AwaitUnsafeOnCompleted<TAwaiter, TStateMachine>(ref TAwaiter awaiter,
            ref TStateMachine stateMachine) where TAwaiter : ICriticalNotifyCompletion
            where TStateMachine : IAsyncStateMachine => awaiter.UnsafeOnCompleted(Suspend(ref stateMachine));

        internal Action Suspend<TStateMachine>(ref TStateMachine stateMachine) where TStateMachine : IAsyncStateMachine
        {
            _task = Task;
            Action resume = AsyncRunner.Suspend(ref _runner, ref stateMachine);
            _runner.Promise = _task;
            return resume;
        }
    }
}
