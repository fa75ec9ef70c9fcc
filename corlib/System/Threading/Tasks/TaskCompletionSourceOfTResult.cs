using System.Collections.Generic;

namespace System.Threading.Tasks
{
    public class TaskCompletionSource<TResult>
    {
        private readonly Task<TResult> _task;

        public TaskCompletionSource() : this(null, 0) { }
        public TaskCompletionSource(object state) : this(state, 0) { }
        public TaskCompletionSource(TaskCreationOptions creationOptions) : this(null, creationOptions) { }

        public TaskCompletionSource(object state, TaskCreationOptions creationOptions) =>
            _task = new Task<TResult>(creationOptions, state);

        public Task<TResult> Task => _task;

        public bool TrySetResult(TResult result) => _task.TrySetResult(result);

        public bool TrySetException(Exception exception) =>
            TrySetException(new[] { Throw.NotNull(exception, nameof(exception)) });

        public bool TrySetException(IEnumerable<Exception> exceptions) => _task.TrySetException(exceptions);
        public bool TrySetCanceled() => TrySetCanceled(default(CancellationToken));
        public bool TrySetCanceled(CancellationToken cancellationToken) => _task.TrySetCanceled(cancellationToken);
        public void SetResult(TResult result) => TaskExtensions.RequireFirst(TrySetResult(result));
        public void SetException(Exception exception) => TaskExtensions.RequireFirst(TrySetException(exception));

        public void SetException(IEnumerable<Exception> exceptions) =>
            TaskExtensions.RequireFirst(TrySetException(exceptions));

        public void SetCanceled() => TaskExtensions.RequireFirst(TrySetCanceled());

        public void SetCanceled(CancellationToken cancellationToken) =>
            TaskExtensions.RequireFirst(TrySetCanceled(cancellationToken));
    }
}
