using System.Collections.Concurrent;
using System.Collections.Generic;

namespace System.Threading
{
    public class ThreadLocal<T> : IDisposable
    {
        private readonly ConcurrentDictionary<Thread, T> _values = new ConcurrentDictionary<Thread, T>();
        private readonly Func<T> _factory;
        private readonly bool _tracksAll;
        private bool _isDisposed;

        public ThreadLocal() { }
        public ThreadLocal(bool trackAllValues) => _tracksAll = trackAllValues;
        public ThreadLocal(Func<T> valueFactory) : this(valueFactory, false) { }

        public ThreadLocal(Func<T> valueFactory, bool trackAllValues) : this(trackAllValues) =>
            _factory = Throw.NotNull(valueFactory, nameof(valueFactory));

        public bool IsValueCreated => _values.ContainsKey(Owner);

        public IList<T> Values => _tracksAll ? new List<T>(_values.Values)
            : throw new InvalidOperationException("Values needs a ThreadLocal that was made with trackAllValues.");

        public T Value
        {
            get => _values.TryGetValue(Owner, out T value) ? value : Value = _factory == null ? default(T) : _factory();
            set => _values[Owner] = value;
        }

        private Thread Owner =>
            !_isDisposed ? Thread.CurrentThread : throw new ObjectDisposedException(GetType().FullName);

        public void Dispose()
        {
            _isDisposed = true;
            _values.Clear();
        }

        public override string ToString() => Value.ToString();
    }
}
