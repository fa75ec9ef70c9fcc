namespace System.Threading
{
    public class CountdownEvent : IDisposable
    {
        private readonly ManualResetEventSlim _event = new ManualResetEventSlim();

        public CountdownEvent(int initialCount) => Reset(initialCount);

        public int InitialCount { get; private set; }
        public int CurrentCount { get; private set; }
        public bool IsSet => _event.IsSet;
        public WaitHandle WaitHandle => _event.WaitHandle;

        public bool Signal() => Signal(1);
        public void AddCount() => AddCount(1);
        public bool TryAddCount() => TryAddCount(1);
        public void Reset() => Reset(InitialCount);
        public void Dispose() => _event.Dispose();

        public bool Signal(int signalCount)
        {
            ArgumentOutOfRangeException.ThrowIfNegativeOrZero(signalCount, nameof(signalCount));
            lock (_event)
            {
                return SetCount(signalCount <= CurrentCount ? CurrentCount - signalCount
                    : throw new InvalidOperationException(
                    "There are more signals than the event was waiting for."));
            }
        }

        public void AddCount(int signalCount)
        {
            if (!TryAddCount(signalCount))
            {
                throw new InvalidOperationException("The count has reached zero, so it cannot rise again.");
            }
        }

        public bool TryAddCount(int signalCount)
        {
            ArgumentOutOfRangeException.ThrowIfNegativeOrZero(signalCount, nameof(signalCount));
            lock (_event)
            {
                return !IsSet && !SetCount(checked(CurrentCount + signalCount));
            }
        }

        public void Reset(int count)
        {
            Throw.IfNegative(count, nameof(count));
            SetCount(InitialCount = count);
        }

        public void Wait() => Wait(Timeout.Infinite);
        public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
        public bool Wait(TimeSpan timeout) => Wait(Timeout.From(timeout));

        public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) =>
            Wait(Timeout.From(timeout), cancellationToken);

        public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default(CancellationToken));

        public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken) =>
            _event.Wait(millisecondsTimeout, cancellationToken);

        private bool SetCount(int count)
        {
            CurrentCount = count;
            if (count == 0)
            {
                _event.Set();
            }
            else
            {
                _event.Reset();
            }
            return count == 0;
        }
    }
}
