using System.Collections.Generic;
using System.Threading.Tasks;

namespace System.Threading
{
    public class CancellationTokenSource : IDisposable
    {
        internal static readonly CancellationTokenSource Canceled = new CancellationTokenSource { _isCanceled = true };

        private readonly LinkedList<Action> _callbacks = new LinkedList<Action>();
        private CancellationTokenRegistration[] _links;
        private Timer _timer;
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

        private CancellationTokenSource Live => !_isDisposed ? this
            : throw new ObjectDisposedException(null, "The token's source has been disposed of.");

        public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token) =>
            CreateLinkedTokenSource(new[] { token });

        public static CancellationTokenSource CreateLinkedTokenSource(CancellationToken token1,
            CancellationToken token2) => CreateLinkedTokenSource(new[] { token1, token2 });

        public static CancellationTokenSource CreateLinkedTokenSource(params CancellationToken[] tokens)
        {
            var source = new CancellationTokenSource();
            source._links = Array.ConvertAll(tokens, token => token.Register(() => source.Notify(false)));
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
                _timer = _timer ?? new Timer(state => Notify(false));
            }
            _timer.Change(millisecondsDelay, Timeout.Infinite);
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
                    return _callbacks.AddLast(callback);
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

        protected virtual void Dispose(bool disposing)
        {
            _isDisposed = true;
            _timer?.Dispose();
            foreach (CancellationTokenRegistration link in _links.AsSpan())
            {
                link.Dispose();
            }
        }

        private void Notify(bool throwsAtOnce)
        {
            var failures = new List<Exception>();
            lock (_callbacks)
            {
                _isCanceled = true;
            }
            for (LinkedListNode<Action> node; (node = _callbacks.Last) != null;)
            {
                try
                {
                    if (Remove(node))
                    {
                        node.Value();
                    }
                }
                catch (Exception failure) when (!throwsAtOnce)
                {
                    failures.Add(failure);
                }
            }
            if (failures.Count != 0)
            {
                throw new AggregateException(failures);
            }
        }
    }
}
