using System.Runtime.ExceptionServices;
using System.Threading;

namespace System
{
    public class Lazy<T>
    {
        private readonly LazyThreadSafetyMode _mode;
        private readonly object _gate = new object();
        private readonly bool _keepsFailure;
        private volatile Func<T> _factory;
        private ExceptionDispatchInfo _failure;
        private bool _isRunning;
        private T _value;

        public Lazy() : this(true) { }
        public Lazy(T value) => _value = value;
        public Lazy(bool isThreadSafe) : this(Activator.CreateInstance<T>, isThreadSafe) => _keepsFailure = false;
        public Lazy(LazyThreadSafetyMode mode) : this(Activator.CreateInstance<T>, mode) => _keepsFailure = false;
        public Lazy(Func<T> valueFactory) : this(valueFactory, true) { }

        public Lazy(Func<T> valueFactory, bool isThreadSafe) : this(valueFactory, isThreadSafe
            ? LazyThreadSafetyMode.ExecutionAndPublication : LazyThreadSafetyMode.None) { }

        public Lazy(Func<T> valueFactory, LazyThreadSafetyMode mode)
        {
            _factory = Throw.NotNull(valueFactory, nameof(valueFactory));
            _mode = mode;
            _keepsFailure = true;
        }

        public bool IsValueCreated => _factory == null;
        public T Value => IsValueCreated ? _value : _mode == LazyThreadSafetyMode.PublicationOnly ? Race() : Create();

        public override string ToString() => IsValueCreated ? _value.ToString() : "(not yet created)";

        private T Race()
        {
            Func<T> factory = _factory;
            return factory == null ? _value : Publish(factory());
        }

        private T Publish(T value)
        {
            lock (_gate)
            {
                _value = IsValueCreated ? _value : value;
                _factory = null;
                return _value;
            }
        }

        private T Create()
        {
            lock (_gate)
            {
                _failure?.Throw();
                if (_isRunning)
                {
                    Throw.InvalidOperation("The lazy value's factory asked for the value that it is making.");
                }
                _isRunning = true;
                try
                {
                    return Race();
                }
                catch (Exception failure)
                {
                    _failure = _keepsFailure ? ExceptionDispatchInfo.Capture(failure) : null;
                    throw;
                }
                finally
                {
                    _isRunning = false;
                }
            }
        }
    }
}
