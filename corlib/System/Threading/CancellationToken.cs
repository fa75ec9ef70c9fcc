using System.Runtime.CompilerServices;

namespace System.Threading
{
    public struct CancellationToken : IEquatable<CancellationToken>
    {
        private readonly CancellationTokenSource _source;

        public CancellationToken(bool canceled) => _source = canceled ? CancellationTokenSource.Canceled : null;
        internal CancellationToken(CancellationTokenSource source) => _source = source;

        public static CancellationToken None => default(CancellationToken);
        public bool CanBeCanceled => _source != null;
        public bool IsCancellationRequested => _source != null && _source.IsCancellationRequested;

        public WaitHandle WaitHandle => _source == null ? new ManualResetEvent(false) : _source.WaitHandle;

        public static bool operator ==(CancellationToken left, CancellationToken right) =>
            left._source == right._source;

        public static bool operator !=(CancellationToken left, CancellationToken right) =>
            left._source != right._source;

        public void ThrowIfCancellationRequested()
        {
            if (IsCancellationRequested)
            {
                throw new OperationCanceledException(this);
            }
        }

        public CancellationTokenRegistration Register(Action callback) =>
            RegisterPlain(ExecutionContext.Flow(Throw.NotNull(callback, nameof(callback))));

        public CancellationTokenRegistration Register(Action<object> callback, object state)
        {
            Throw.IfNull(callback, nameof(callback));
            return Register(() => callback(state));
        }

        public CancellationTokenRegistration UnsafeRegister(Action<object> callback, object state) =>
            Register(callback, state);

        public bool Equals(CancellationToken other) => this == other;
        public override bool Equals(object other) => other is CancellationToken && this == (CancellationToken)other;
        public override int GetHashCode() => RuntimeHelpers.GetHashCode(_source);

        public CancellationTokenRegistration Register(Action<object, CancellationToken> callback, object state)
        {
            CancellationToken token = this;
            return Register(() => callback(state, token));
        }

        /// <summary>Registers a callback that needs no execution context, and so keeps none alive.</summary>
        internal CancellationTokenRegistration RegisterPlain(Action callback) => _source == null
            ? default(CancellationTokenRegistration)
            : new CancellationTokenRegistration(_source, _source.Add(callback));
    }
}
