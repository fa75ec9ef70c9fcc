namespace System.Threading
{
    /// <summary>All handles share one lock, which makes waiting for several of them simple.</summary>
    public abstract class WaitHandle : MarshalByRefObject, IDisposable
    {
        public const int WaitTimeout = 258;
        internal static readonly object Gate = new object();
        private bool _isClosed;

        internal WaitHandle() { }

        internal abstract bool IsSignaled { get; }

        public static bool WaitAll(WaitHandle[] waitHandles) => WaitAll(waitHandles, Timeout.Infinite);

        public static bool WaitAll(WaitHandle[] waitHandles, TimeSpan timeout) =>
            WaitAll(waitHandles, Timeout.From(timeout));

        public static int WaitAny(WaitHandle[] waitHandles) => WaitAny(waitHandles, Timeout.Infinite);

        public static int WaitAny(WaitHandle[] waitHandles, TimeSpan timeout) =>
            WaitAny(waitHandles, Timeout.From(timeout));

        public static bool WaitAll(WaitHandle[] waitHandles, int millisecondsTimeout)
        {
            Check(waitHandles);
            return Waiting.Until(Gate, () => Array.TrueForAll(waitHandles, handle => handle.IsSignaled) &&
                Array.TrueForAll(waitHandles, handle => handle.TryTake()), millisecondsTimeout,
                default(CancellationToken));
        }

        public static int WaitAny(WaitHandle[] waitHandles, int millisecondsTimeout)
        {
            Check(waitHandles);
            int index = 0;
            return Waiting.Until(Gate, () => (index = Array.FindIndex(waitHandles, handle => handle.TryTake())) >= 0,
                millisecondsTimeout, default(CancellationToken)) ? index : WaitTimeout;
        }

        public virtual bool WaitOne() => WaitOne(Timeout.Infinite);
        public virtual bool WaitOne(TimeSpan timeout) => WaitOne(Timeout.From(timeout));
        public virtual bool WaitOne(int millisecondsTimeout, bool exitContext) => WaitOne(millisecondsTimeout);

        public virtual bool WaitOne(int millisecondsTimeout) =>
            Waiting.Until(Gate, TryTake, millisecondsTimeout, default(CancellationToken));

        public virtual void Close() => Dispose();
        public void Dispose() => _isClosed = true;
        internal abstract void Take();

        internal void RequireOpen() => ObjectDisposedException.ThrowIf(_isClosed, this);

        private static void Check(WaitHandle[] waitHandles)
        {
            if (Throw.NotNull(waitHandles, nameof(waitHandles)).Length == 0)
            {
                throw new ArgumentException("There is no handle to wait for.", nameof(waitHandles));
            }
            Array.ForEach(waitHandles, handle => Throw.NotNull(handle, nameof(waitHandles)).RequireOpen());
        }

        private bool TryTake()
        {
            RequireOpen();
            bool isSignaled = IsSignaled;
            if (isSignaled)
            {
                Take();
            }
            return isSignaled;
        }
    }
}
