namespace System.Threading
{
    public class ManualResetEventSlim : IDisposable
    {
        private readonly ManualResetEvent _event;

        public ManualResetEventSlim() : this(false) { }
        public ManualResetEventSlim(bool initialState) => _event = new ManualResetEvent(initialState);
        public ManualResetEventSlim(bool initialState, int spinCount) : this(initialState) { }

        public bool IsSet => _event.IsSignaled;
        public WaitHandle WaitHandle => _event;

        public void Set() => _event.Raise();
        public void Reset() => _event.Reset();
        public void Dispose() => _event.Dispose();

        public void Wait() => Wait(Timeout.Infinite);
        public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
        public bool Wait(TimeSpan timeout) => Wait(Timeout.From(timeout));

        public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) =>
            Wait(Timeout.From(timeout), cancellationToken);

        public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default(CancellationToken));

        public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken) =>
            Waiting.Until(WaitHandle.Gate, () => IsSet, millisecondsTimeout, cancellationToken);
    }
}
