using System.Threading.Tasks;

namespace System.Threading
{
    /// <summary>The timer's callback knows only the semaphore, so this object can be collected unless somebody is
    /// waiting for a tick.</summary>
    public sealed class PeriodicTimer : IDisposable
    {
        private readonly SemaphoreSlim _ticks = new SemaphoreSlim(0);
        private readonly Timer _timer;
        private volatile bool _isDisposed;

        public PeriodicTimer(TimeSpan period) => _timer = new Timer(Tick, _ticks, period.TotalMilliseconds >= 1
            ? period : throw new ArgumentOutOfRangeException(nameof(period)), period);

        public ValueTask<bool> WaitForNextTickAsync(CancellationToken cancellationToken = default(CancellationToken)) =>
            new ValueTask<bool>(Next(cancellationToken));

        public void Dispose()
        {
            _isDisposed = true;
            _timer.Dispose();
            Tick(_ticks);
        }

        private static void Tick(object state)
        {
            var ticks = (SemaphoreSlim)state;
            lock (ticks)
            {
                if (ticks.CurrentCount == 0)
                {
                    ticks.Release();
                }
            }
        }

        private async Task<bool> Next(CancellationToken token) =>
            !_isDisposed && await _ticks.WaitAsync(Timeout.Infinite, token).ConfigureAwait(false) && !_isDisposed;
    }
}
