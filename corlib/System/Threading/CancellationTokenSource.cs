using System.Collections.Generic;
using System.Threading.Tasks;

namespace System.Threading
{
    public class CancellationTokenSource : IDisposable
    {
        internal static readonly CancellationTokenSource Canceled = new CancellationTokenSource { _isCanceled = true };

        private readonly LinkedList<Action> _callbacks = new LinkedList<Action>();
        private CancellationTokenRegistration[] _links;
        private Alarm _timer;
        private ManualResetEvent _signal;

        // The one thread that runs the callbacks, the callback that it is at, and a promise of that one's end.
        private int _notifier;
        private LinkedListNode<Action> _running;
        private Task<Nothing> _runningEnd;
        private volatile bool _isCanceled;
        private bool _isDisposed;

        public CancellationTokenSource() { }
        public CancellationTokenSource(TimeSpan delay) : this(Timeout.From(delay)) { }

        public CancellationTokenSource(int millisecondsDelay)
        {
            _isCanceled = millisecondsDelay == 0;
            if (!_isCanceled)
            {
                CancelAfter(millisecondsDelay);
            }
        }

        public bool IsCancellationRequested => _isCanceled;
        public CancellationToken Token => new CancellationToken(Live);

        internal WaitHandle WaitHandle
        {
            get
            {
                lock (Live._callbacks)
                {
                    return _signal ?? (_signal = new ManualResetEvent(_isCanceled));
                }
            }
        }

        private CancellationTokenSource Live => !_isDisposed ? this
            : throw new ObjectDisposedException(null, "The token's source has been disposed of.");

        public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token) =>
            CreateLinkedTokenSource(new[] { token });

        public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token1,
            CancellationToken token2) => CreateLinkedTokenSource(new[] { token1, token2 });

        public static CancellationTokenSource CreateLinkedTokenSource(params CancellationToken[] tokens)
        {
            var source = new CancellationTokenSource();
            source._links = Array.ConvertAll(tokens, token => token.RegisterPlain(() => source.Notify(false)));
            return source;
        }

        public void Cancel() => Cancel(false);
        public void Cancel(bool throwOnFirstException) => Live.Notify(throwOnFirstException);

        public Task CancelAsync()
        {
            Live._isCanceled = true;
            return Task.Run(() => Notify(false));
        }

        public void CancelAfter(TimeSpan delay) => CancelAfter(Timeout.From(delay));

        public void CancelAfter(int millisecondsDelay)
        {
            lock (Live._callbacks)
            {
                Timeout.Check(millisecondsDelay);
                if (!_isCanceled)
                {
                    _timer = _timer ?? new Alarm(() => Notify(false));
                    _timer.Change(millisecondsDelay, Timeout.Infinite);
                }
            }
        }

        public bool TryReset()
        {
            lock (Live._callbacks)
            {
                if (!_isCanceled)
                {
                    _timer?.Change(Timeout.Infinite, Timeout.Infinite);
                    _callbacks.Clear();
                }
                return !_isCanceled;
            }
        }

        public void Dispose() => Dispose(true);

        public static CancellationTokenSource CreateLinkedTokenSource(ReadOnlySpan<CancellationToken> tokens) =>
            CreateLinkedTokenSource(tokens.ToArray());

        internal LinkedListNode<Action> Add(Action callback)
        {
            lock (_callbacks)
            {
                if (!_isCanceled)
                {
                    return _isDisposed ? null : _callbacks.AddLast(callback);
                }
            }
            callback();
            return null;
        }

        internal bool Remove(LinkedListNode<Action> node)
        {
            lock (_callbacks)
            {
                bool isWaiting = node?.List != null;
                if (isWaiting)
                {
                    _callbacks.Remove(node);
                }
                return isWaiting;
            }
        }

        /// <summary>Completes once that callback is not running on another thread.</summary>
        internal Task CallbackEnd(LinkedListNode<Action> node)
        {
            lock (_callbacks)
            {
                return _running != node || _notifier == Environment.CurrentManagedThreadId ? Task.CompletedTask
                    : _runningEnd ??
                    (_runningEnd = new Task<Nothing>(TaskCreationOptions.RunContinuationsAsynchronously, null));
            }
        }

        protected virtual void Dispose(bool disposing)
        {
            lock (_callbacks)
            {
                _isDisposed = true;
                _timer?.Dispose();

                // Copies of the token may live on, but nothing can cancel it now.
                if (!_isCanceled)
                {
                    _callbacks.Clear();
                }
            }
            Unlink();
        }

        private void Unlink()
        {
            foreach (CancellationTokenRegistration link in Interlocked.Exchange(ref _links, null).AsSpan())
            {
                link.Unregister();
            }
        }

        private void Notify(bool throwsAtOnce)
        {
            lock (_callbacks)
            {
                _isCanceled = true;
                if (_notifier != 0)
                {
                    return;
                }
                _notifier = Environment.CurrentManagedThreadId;
                _timer?.Dispose();
            }
            _signal?.Raise();
            Unlink();
            List<Exception> failures = null;
            for (Action callback; (callback = StartCallback()) != null;)
            {
                try
                {
                    callback();
                }
                catch (Exception failure) when (!throwsAtOnce)
                {
                    (failures = failures ?? new List<Exception>()).Add(failure);
                }
                finally
                {
                    EndCallback();
                }
            }
            if (failures != null)
            {
                throw new AggregateException(failures);
            }
        }

        /// <summary>Takes the latest callback that is left, or returns null.</summary>
        private Action StartCallback()
        {
            lock (_callbacks)
            {
                _running = _callbacks.Last;
                return Remove(_running) ? _running.Value : null;
            }
        }

        private void EndCallback()
        {
            lock (_callbacks)
            {
                _running = null;
                _runningEnd?.TrySetResult(default(Nothing));
                _runningEnd = null;
            }
        }
    }
}
