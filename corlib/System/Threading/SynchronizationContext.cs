namespace System.Threading
{
    public class SynchronizationContext
    {
        [ThreadStatic]
        private static SynchronizationContext t_current;

        public static SynchronizationContext Current => t_current;

        public static void SetSynchronizationContext(SynchronizationContext syncContext) => t_current = syncContext;
        public virtual void Post(SendOrPostCallback d, object state) => ThreadPool.QueueUserWorkItem(d.Invoke, state);
        public virtual void Send(SendOrPostCallback d, object state) => d(state);
        public virtual void OperationStarted() { }
        public virtual void OperationCompleted() { }
        public virtual SynchronizationContext CreateCopy() => new SynchronizationContext();
    }
}
