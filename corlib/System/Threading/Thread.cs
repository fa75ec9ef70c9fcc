using System.Globalization;
using System.Runtime.CompilerServices;

namespace System.Threading
{
    public sealed class Thread
    {
        [ThreadStatic]
        private static Thread t_current;

        private readonly object _gate = new object();
        private readonly Action<object> _body;
        private readonly int _stackSize;
        private readonly bool _takesArgument;
        private readonly bool _isEntry;
        private ExecutionContext _context;
        private object _argument;
        private Action _afterEnd;
        private int _id;
        private bool _isBackground;
        private bool _isCounted;
        private volatile ThreadState _state = ThreadState.Unstarted;

        public Thread(ThreadStart start) : this(start, 0) { }
        public Thread(ParameterizedThreadStart start) : this(start, 0) { }

        public Thread(ThreadStart start, int maxStackSize) : this(argument => start(), maxStackSize)
        {
            Throw.IfNull(start, nameof(start));
            _takesArgument = false;
        }

        public Thread(ParameterizedThreadStart start, int maxStackSize)
        {
            Throw.IfNegative(maxStackSize, nameof(maxStackSize));
            _body = Throw.NotNull(start, nameof(start)).Invoke;
            _stackSize = maxStackSize;
            _takesArgument = true;
            _id = NewId();
        }

        private Thread()
        {
            _id = Environment.CurrentManagedThreadId;
            _isEntry = IsEntryThread();
            _state = ThreadState.Running;
            Generation = Forking.Generation;
        }

        public static Thread CurrentThread => t_current ?? (t_current = new Thread());
        public int ManagedThreadId => _id;
        public string Name { get; set; }

        /// <summary>As on other runtimes for Linux, this is kept but has no effect.</summary>
        public ThreadPriority Priority { get; set; } = ThreadPriority.Normal;

        public bool IsThreadPoolThread { get; internal set; }
        public bool IsAlive => _state == ThreadState.Running && Generation == Forking.Generation;

        public ThreadState ThreadState => _state != ThreadState.Unstarted && !IsAlive ? ThreadState.Stopped
            : _state | (_isBackground ? ThreadState.Background : 0);

        /// <summary>Of the process that has this thread: see Forking.</summary>
        internal int Generation { get; set; }

        internal bool KeepsProcessAlive => _isCounted;

        public CultureInfo CurrentCulture
        {
            get => CultureInfo.CurrentCulture;
            set => CultureInfo.CurrentCulture = value;
        }

        public CultureInfo CurrentUICulture
        {
            get => CultureInfo.CurrentUICulture;
            set => CultureInfo.CurrentUICulture = value;
        }

        public bool IsBackground
        {
            get => _isBackground;

            set
            {
                _isBackground = value;
                Recount();
            }
        }

        public static void Sleep(TimeSpan timeout) => Sleep(Timeout.From(timeout));

        public static void Sleep(int millisecondsTimeout)
        {
            if (millisecondsTimeout == 0)
            {
                Yield();
            }
            else
            {
                Waiting.Until(new object(), () => false, millisecondsTimeout, default(CancellationToken));
            }
        }

        public static void SpinWait(int iterations)
        {
            while (iterations-- > 0)
            {
                Interlocked.MemoryBarrier();
            }
        }

        public static void MemoryBarrier() => Interlocked.MemoryBarrier();
        public static int VolatileRead(ref int address) => Volatile.Read(ref address);
        public static void VolatileWrite(ref int address, int value) => Volatile.Write(ref address, value);
        public static long VolatileRead(ref long address) => Volatile.Read(ref address);
        public static void VolatileWrite(ref long address, long value) => Volatile.Write(ref address, value);

        [MethodImpl(MethodImplOptions.InternalCall)]
        public static extern bool Yield();

        public void Start(object parameter)
        {
            _argument = _takesArgument ? parameter : throw new InvalidOperationException(
                "The thread's delegate takes no argument.");
            Start();
        }

        public void Start()
        {
            Forking.RequestNotice();
            lock (_gate)
            {
                Generation = _state == ThreadState.Unstarted ? Forking.Generation
                    : throw new ThreadStateException("A thread can be started only once.");
                _state = ThreadState.Running;
            }
            _context = ExecutionContext.Current;
            Recount();
            try
            {
                Launch(this, _stackSize);
            }
            catch (OutOfMemoryException)
            {
                Finish();
                throw;
            }
        }

        public void Join() => Join(Timeout.Infinite);
        public bool Join(TimeSpan timeout) => Join(Timeout.From(timeout));

        public bool Join(int millisecondsTimeout) => _state != ThreadState.Unstarted
            ? Waiting.Until(_gate, () => !IsAlive, millisecondsTimeout, default(CancellationToken))
            : throw new ThreadStateException("Start has not been called on the thread.");

        public void Abort() =>
            throw new PlatformNotSupportedException("A thread cannot be aborted; use a CancellationToken.");

        // Nothing here uses COM: the entry thread only reports what its program asked for.
        public ApartmentState GetApartmentState() =>
            _isEntry &&
            Reflection.Assembly.GetEntryAssembly().EntryPoint.IsDefined(typeof(STAThreadAttribute), false)
                ? ApartmentState.STA
                : ApartmentState.MTA;

        public override int GetHashCode() => _id;

        /// <summary>Hands action to the pool once this thread, which is on its way out, has ended. A host's thread does
        /// not end, so for that it does so now.</summary>
        internal void PostAfterEnd(Action action)
        {
            if (_body == null)
            {
                ThreadPool.Post(action);
            }
            else
            {
                _afterEnd += action;
            }
        }

        /// <summary>The engine calls this on the new thread, reports any unhandled exception, and then calls
        /// Finish.</summary>
        private void Run()
        {
            t_current = this;
            SetId(_id);
            ExecutionContext.Current = _context;
            _body(_argument);
        }

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void Launch(Thread subject, int stackSize);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int NewId();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern void SetId(int id);

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern bool IsEntryThread();

        private void Finish()
        {
            _state = ThreadState.Stopped;
            Waiting.Wake(_gate);
            Recount();
            if (_afterEnd != null)
            {
                ThreadPool.Post(_afterEnd);
            }
        }

        private void Recount()
        {
            lock (_gate)
            {
                if (Generation == Forking.Generation && _isCounted != (IsAlive && !_isBackground && _body != null))
                {
                    _isCounted = !_isCounted;
                    Lifetime.CountForeground(_isCounted ? 1 : -1);
                }
            }
        }
    }
}
