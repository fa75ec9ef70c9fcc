namespace System.Threading.Tasks
{
    /// <summary>Where an await carries on.</summary>
    internal static class Resumption
    {
        /// <summary>Returns how to get back to the present context or scheduler; null if any thread of the pool will
        /// do.</summary>
        public static Action<Action> Capture()
        {
            SynchronizationContext context = SynchronizationContext.Current;
            if (context != null && context.GetType() != typeof(SynchronizationContext))
            {
                return action => context.Post(state => action(), null);
            }
            TaskScheduler scheduler = Task.Running == null ? null : TaskScheduler.Current;
            if (scheduler != null && scheduler != TaskScheduler.Default)
            {
                return action => new Task(action).Start(scheduler);
            }
            return null;
        }

        public static void Post(Action<Action> post, Action continuation)
        {
            if (post == null)
            {
                ThreadPool.Post(continuation);
            }
            else
            {
                post(continuation);
            }
        }

        public static void RunOutsideTask(Action continuation)
        {
            Task outer = Task.Running;
            Task.Running = null;
            try
            {
                continuation();
            }
            finally
            {
                Task.Running = outer;
            }
        }
    }
}
