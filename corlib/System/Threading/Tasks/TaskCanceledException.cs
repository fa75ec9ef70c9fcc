namespace System.Threading.Tasks
{
    [Serializable]
    public class TaskCanceledException : OperationCanceledException
    {
        private const string DefaultMessage = "The task was canceled before it finished.";

        public TaskCanceledException() : base(DefaultMessage) { }
        public TaskCanceledException(string message) : base(message) { }
        public TaskCanceledException(string message, Exception innerException) : base(message, innerException) { }
        public TaskCanceledException(string message, Exception innerException, CancellationToken token)
            : base(message, innerException, token) { }

        public TaskCanceledException(Task task) : base(DefaultMessage, task?.Token ?? default(CancellationToken)) =>
            Task = task;

        public Task Task { get; }
    }
}
