namespace System.Threading.Tasks
{
    public class TaskFactory
    {
        public TaskFactory() { }
        public TaskFactory(TaskScheduler scheduler) => Scheduler = scheduler;
        public TaskFactory(CancellationToken cancellationToken) => CancellationToken = cancellationToken;

        public TaskScheduler Scheduler { get; }
        public CancellationToken CancellationToken { get; }
        private TaskScheduler Chosen => Scheduler ?? TaskScheduler.Current;

        public Task StartNew(Action action) => StartNew(action, CancellationToken, 0, Chosen);

        public Task StartNew(Action action, CancellationToken cancellationToken) =>
            StartNew(action, cancellationToken, 0, Chosen);

        public Task StartNew(Action action, TaskCreationOptions creationOptions) =>
            StartNew(action, CancellationToken, creationOptions, Chosen);

        public Task StartNew(Action action, CancellationToken cancellationToken, TaskCreationOptions creationOptions,
            TaskScheduler scheduler) => Started(new Task(action, cancellationToken, creationOptions), scheduler);

        public Task StartNew(Action<object> action, object state) =>
            StartNew(action, state, CancellationToken, 0, Chosen);

        public Task StartNew(Action<object> action, object state, CancellationToken cancellationToken) =>
            StartNew(action, state, cancellationToken, 0, Chosen);

        public Task StartNew(Action<object> action, object state, TaskCreationOptions creationOptions) =>
            StartNew(action, state, CancellationToken, creationOptions, Chosen);

        public Task StartNew(Action<object> action, object state, CancellationToken cancellationToken,
            TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
            Started(new Task(action, state, cancellationToken, creationOptions), scheduler);

        public Task<TResult> StartNew<TResult>(Func<TResult> function) =>
            StartNew(function, CancellationToken, 0, Chosen);

        public Task<TResult> StartNew<TResult>(Func<TResult> function, CancellationToken cancellationToken) =>
            StartNew(function, cancellationToken, 0, Chosen);

        public Task<TResult> StartNew<TResult>(Func<TResult> function, TaskCreationOptions creationOptions) =>
            StartNew(function, CancellationToken, creationOptions, Chosen);

        public Task<TResult> StartNew<TResult>(Func<TResult> function, CancellationToken cancellationToken,
            TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
            Started(new Task<TResult>(function, cancellationToken, creationOptions), scheduler);

        public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state) =>
            StartNew(function, state, CancellationToken, 0, Chosen);

        public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state,
            CancellationToken cancellationToken) => StartNew(function, state, cancellationToken, 0, Chosen);

        public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state,
            TaskCreationOptions creationOptions) =>
            StartNew(function, state, CancellationToken, creationOptions, Chosen);

        public Task<TResult> StartNew<TResult>(Func<object, TResult> function, object state,
            CancellationToken cancellationToken, TaskCreationOptions creationOptions, TaskScheduler scheduler) =>
            Started(new Task<TResult>(function, state, cancellationToken, creationOptions), scheduler);

        public Task ContinueWhenAll(Task[] tasks, Action<Task[]> continuationAction) =>
            Task.WhenAll(tasks).ContinueWith(all => continuationAction(tasks), Chosen);

        public Task ContinueWhenAny(Task[] tasks, Action<Task> continuationAction) =>
            Task.WhenAny(tasks).ContinueWith(first => continuationAction(first.Result), Chosen);

        public Task<TResult> ContinueWhenAll<TResult>(Task[] tasks, Func<Task[], TResult> continuationFunction) =>
            Task.WhenAll(tasks).ContinueWith(all => continuationFunction(tasks), Chosen);

        public Task ContinueWhenAll<TAntecedent>(Task<TAntecedent>[] tasks,
            Action<Task<TAntecedent>[]> continuationAction) => Task.WhenAll(tasks).ContinueWith(all =>
            continuationAction(tasks), Chosen);

        private static T Started<T>(T task, TaskScheduler scheduler) where T : Task
        {
            task.Schedule(Throw.NotNull(scheduler, nameof(scheduler)), false);
            return task;
        }
    }
}
