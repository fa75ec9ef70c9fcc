namespace System.Threading.Tasks.Sources
{
    public struct ManualResetValueTaskSourceCore<TResult>
    {
        private Task<TResult> _task;

        public bool RunContinuationsAsynchronously { get; set; }
        public short Version { get; private set; }

        private Task<TResult> Promise
        {
            get
            {
                if (Volatile.Read(ref _task) == null)
                {
                    Interlocked.CompareExchange(ref _task, new Task<TResult>(RunContinuationsAsynchronously
                        ? TaskCreationOptions.RunContinuationsAsynchronously : 0, null), null);
                }
                return _task;
            }
        }

        public void Reset()
        {
            _task = null;
            Version++;
        }

        public void SetResult(TResult result) => TaskExtensions.RequireFirst(Promise.TrySetResult(result));
        public void SetException(Exception error) => TaskExtensions.RequireFirst(Promise.TryFail(error));

        public TResult GetResult(short token) =>
            Checked(token).IsCompleted ? _task.AwaitedResult() : throw new InvalidOperationException();

        public ValueTaskSourceStatus GetStatus(short token) => ValueTask.StatusOf(Checked(token));

        public void OnCompleted(Action<object> continuation, object state, short token,
            ValueTaskSourceOnCompletedFlags flags)
        {
            Action resume = Task.Bind(continuation, state);
            Checked(token).Await((flags & ValueTaskSourceOnCompletedFlags.FlowExecutionContext) != 0
                ? ExecutionContext.Flow(resume)
                : resume, (flags & ValueTaskSourceOnCompletedFlags.UseSchedulingContext) != 0);
        }

        private Task<TResult> Checked(short token) =>
            token == Version ? Promise : throw new InvalidOperationException();
    }
}
