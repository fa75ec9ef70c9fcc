using System.Threading.Tasks;

namespace System.Threading
{
    public sealed class PeriodicTimer : IDisposable
    {
        private readonly SemaphoreSlim _ticks = new SemaphoreSlim(0);
        private readonly object _gate = new object();
        private readonly Timer _timer;
        private volatile bool _isDisposed;

        public PeriodicTimer(TimeSpan period) => _timer = new Timer(state => Tick(), null, period.TotalMilliseconds >= 1
            ? period : throw new ArgumentOutOfRangeException(nameof(period)), period);

        public ValueTask<bool> WaitForNextTickAsync(CancellationToken cancellationToken = default(CancellationToken)) =>
            new ValueTask<bool>(Next(cancellationToken));

        public void Dispose()
        {
            _isDisposed = true;
            _timer.Dispose();
            Tick();
        }

        private void Tick()
        {
            lock (_gate)
            {
                if (_ticks.CurrentCount == 0)
                {
                    _ticks.Release();
                }
            }
        }

        private async Task<bool> Next(CancellationToken token) =>
            !_isDisposed && await _ticks.WaitAsync(Timeout.Infinite, token).ConfigureAwait(false) && !_isDisposed;
    }
}
