namespace System.Threading.Tasks
{
    public class TaskFactory<TResult>
    {
        public Task<TResult> StartNew(Func<TResult> function) => Task.Factory.StartNew(function);

        public Task<TResult> StartNew(Func<TResult> function, CancellationToken cancellationToken) =>
            Task.Factory.StartNew(function, cancellationToken);

        public Task<TResult> StartNew(Func<TResult> function, TaskCreationOptions creationOptions) =>
            Task.Factory.StartNew(function, creationOptions);

        public Task<TResult> StartNew(Func<object, TResult> function, object state) =>
            Task.Factory.StartNew(function, state);

        public Task<TResult> StartNew(Func<object, TResult> function, object state,
            CancellationToken cancellationToken) => Task.Factory.StartNew(function, state, cancellationToken);

        public Task<TResult> StartNew(Func<object, TResult> function, object state,
            TaskCreationOptions creationOptions) => Task.Factory.StartNew(function, state, creationOptions);
    }
}
