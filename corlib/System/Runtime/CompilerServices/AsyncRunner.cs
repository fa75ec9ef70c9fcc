using System.Threading;
using System.Threading.Tasks;

namespace System.Runtime.CompilerServices
{
    /// <summary>What all builders share: the state machine's home on the heap, which it gets when it first has to
    /// wait.</summary>
    internal sealed class AsyncRunner
    {
        private IAsyncStateMachine _machine;
        private ExecutionContext _context;
        private Action _resume;

        /// <summary>The task that the method completes, if it has one.</summary>
        public Task Promise;

        /// <summary>Runs one step, and undoes any change that it makes to the thread's contexts.</summary>
        public static void Step<TStateMachine>(ref TStateMachine stateMachine, ExecutionContext context)
            where TStateMachine : IAsyncStateMachine
        {
            ExecutionContext outer = ExecutionContext.Current;
            SynchronizationContext synchronization = SynchronizationContext.Current;
            ExecutionContext.Current = context;
            try
            {
                stateMachine.MoveNext();
            }
            finally
            {
                ExecutionContext.Current = outer;
                SynchronizationContext.SetSynchronizationContext(synchronization);
            }
        }

        /// <summary>runner is a field within stateMachine, and so is set before that is copied.</summary>
        public static Action Suspend<TStateMachine>(ref AsyncRunner runner, ref TStateMachine stateMachine)
            where TStateMachine : IAsyncStateMachine
        {
            if (runner == null)
            {
                runner = new AsyncRunner();
                runner._resume = runner.Resume;
                runner._machine = stateMachine;
            }
            runner._context = ExecutionContext.Current;
            return runner._resume;
        }

        private void Resume()
        {
            bool hasReturned = false;
            try
            {
                Step(ref _machine, _context);
                hasReturned = true;
            }
            finally
            {
                if (!hasReturned && Promise?.IsCompleted == false)
                {
                    Promise.Abandon();
                }
            }
        }
    }
}
