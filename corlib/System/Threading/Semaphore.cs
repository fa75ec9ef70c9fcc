namespace System.Threading
{
    public sealed class Semaphore : WaitHandle
    {
        private readonly SemaphoreSlim _count;

        public Semaphore(int initialCount, int maximumCount) => _count = new SemaphoreSlim(initialCount, maximumCount);

        internal override bool IsSignaled => _count.CurrentCount > 0;

        public int Release() => Release(1);

        public int Release(int releaseCount)
        {
            RequireOpen();
            lock (Gate)
            {
                Waiting.Wake(Gate);
                return _count.Release(releaseCount);
            }
        }

        internal override void Take() => _count.Wait();
    }
}
