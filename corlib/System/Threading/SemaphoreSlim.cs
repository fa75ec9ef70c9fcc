using System.Threading.Tasks;

namespace System.Threading
{
    public class SemaphoreSlim : IDisposable
    {
        private readonly object _gate = new object();
        private readonly int _limit;
        private WaitQueue<Task<bool>> _waiters;

        public SemaphoreSlim(int initialCount) : this(initialCount, int.MaxValue) { }

        public SemaphoreSlim(int initialCount, int maxCount)
        {
            CurrentCount = initialCount >= 0 && initialCount <= maxCount ? initialCount
                : throw new ArgumentOutOfRangeException(nameof(initialCount));
            _limit = maxCount > 0 ? maxCount : throw new ArgumentOutOfRangeException(nameof(maxCount));
        }

        public int CurrentCount { get; private set; }

        public void Wait() => Wait(Timeout.Infinite);
        public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
        public bool Wait(TimeSpan timeout) => Wait(Timeout.From(timeout));

        public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) =>
            Wait(Timeout.From(timeout), cancellationToken);

        public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default(CancellationToken));

        public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken) =>
            Waiting.Until(_gate, TryTake, millisecondsTimeout, cancellationToken);

        public Task WaitAsync() => WaitAsync(Timeout.Infinite);
        public Task WaitAsync(CancellationToken cancellationToken) => WaitAsync(Timeout.Infinite, cancellationToken);

        public Task<bool> WaitAsync(int millisecondsTimeout) =>
            WaitAsync(millisecondsTimeout, default(CancellationToken));

        public Task<bool> WaitAsync(TimeSpan timeout) => WaitAsync(Timeout.From(timeout));

        public Task<bool> WaitAsync(TimeSpan timeout, CancellationToken cancellationToken) =>
            WaitAsync(Timeout.From(timeout), cancellationToken);

        public Task<bool> WaitAsync(int millisecondsTimeout, CancellationToken cancellationToken)
        {
            var waiter = new Task<bool>(TaskCreationOptions.RunContinuationsAsynchronously, null);
            lock (_gate)
            {
                if (cancellationToken.IsCancellationRequested)
                {
                    waiter.TrySetCanceled(cancellationToken);
                }
                else if (CurrentCount > 0 || Timeout.Check(millisecondsTimeout) == 0)
                {
                    waiter.TrySetResult(TryTake());
                }
                else
                {
                    (_waiters = _waiters ?? new WaitQueue<Task<bool>>(_gate)).Add(waiter, waiter);
                }
            }
            waiter.Bound(millisecondsTimeout, () => waiter.TrySetResult(false), cancellationToken);
            return waiter;
        }

        public int Release() => Release(1);
        public void Dispose() { }

        public int Release(int releaseCount)
        {
            lock (_gate)
            {
                int before = CurrentCount;
                CurrentCount += releaseCount < 1 ? throw new ArgumentOutOfRangeException(nameof(releaseCount))
                    : releaseCount <= _limit - before ? releaseCount : throw new SemaphoreFullException();
                while (CurrentCount > 0 && _waiters != null && _waiters.TryDequeue(out Task<bool> waiter))
                {
                    CurrentCount -= waiter.TrySetResult(true) ? 1 : 0;
                }
                Monitor.PulseAll(_gate);
                return before;
            }
        }

        private bool TryTake() => CurrentCount > 0 && CurrentCount-- > 0;
    }
}
