using System.Collections.Generic;

namespace System.Threading.Tasks
{
    public abstract class TaskScheduler
    {
        public static TaskScheduler Default { get; } = new Posting(null);

        public static TaskScheduler Current => Task.Running == null ||
            (Task.Running.CreationOptions & TaskCreationOptions.HideScheduler) != 0 ? Default
            : Task.Running.Scheduler ?? Default;

        public virtual int MaximumConcurrencyLevel => int.MaxValue;

        public static TaskScheduler FromCurrentSynchronizationContext() => new Posting(SynchronizationContext.Current ??
            throw new InvalidOperationException("There is no current SynchronizationContext."));

        protected internal abstract void QueueTask(Task task);
        protected internal virtual bool TryDequeue(Task task) => false;
        protected abstract bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued);
        protected abstract IEnumerable<Task> GetScheduledTasks();
        protected bool TryExecuteTask(Task task) => task.Execute();
        internal bool TryInline(Task task) => TryExecuteTaskInline(task, false);

        /// <summary>Posts to a context, or else to the pool.</summary>
        private sealed class Posting : TaskScheduler
        {
            private readonly SynchronizationContext _context;

            public Posting(SynchronizationContext context) => _context = context;

            protected internal override void QueueTask(Task task)
            {
                if (_context != null)
                {
                    _context.Post(state => task.Execute(), null);
                }
                else if ((task.CreationOptions & TaskCreationOptions.LongRunning) != 0)
                {
                    new Thread(() => task.Execute()) { IsBackground = true }.Start();
                }
                else
                {
                    ThreadPool.Post(() => task.Execute());
                }
            }

            protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued) =>
                (_context == null || _context == SynchronizationContext.Current) && task.Execute();

            protected override IEnumerable<Task> GetScheduledTasks() => throw new NotSupportedException();
        }
    }
}
