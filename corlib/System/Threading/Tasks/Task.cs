using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;

namespace System.Threading.Tasks
{
    /// <summary>A task either runs a delegate, or is a promise that other code completes.</summary>
    public partial class Task : IAsyncResult, IDisposable
    {
        [ThreadStatic]
        internal static Task Running;

        private static int s_lastId;

        // Carries TaskContinuationOptions.LazyCancellation to the constructor. No public option has this value.
        private const TaskCreationOptions LazyCancellation = (TaskCreationOptions)0x20;

        private readonly LinkedList<Action> _continuations = new LinkedList<Action>();
        private readonly bool _cancelsLazily;
        private Action _body;
        private Cleanup _cleanups;
        private ManualResetEvent _signal;
        private List<Exception> _childFailures;
        private ExceptionDispatchInfo _first;
        private AggregateException _failure;
        private Task _parent;
        private volatile TaskStatus _status;
        private int _unfinished = 1;
        private int _id;

        public Task(Action action) : this(action, null, default(CancellationToken), 0) { }
        public Task(Action action, CancellationToken cancellationToken) : this(action, null, cancellationToken, 0) { }

        public Task(Action action, TaskCreationOptions creationOptions)
            : this(action, null, default(CancellationToken), creationOptions) { }

        public Task(Action action, CancellationToken cancellationToken, TaskCreationOptions creationOptions)
            : this(action, null, cancellationToken, creationOptions) { }

        public Task(Action<object> action, object state)
            : this(Bind(action, state), state, default(CancellationToken), 0) { }

        public Task(Action<object> action, object state, CancellationToken cancellationToken)
            : this(Bind(action, state), state, cancellationToken, 0) { }

        public Task(Action<object> action, object state, TaskCreationOptions creationOptions)
            : this(Bind(action, state), state, default(CancellationToken), creationOptions) { }

        public Task(Action<object> action, object state, CancellationToken cancellationToken,
            TaskCreationOptions creationOptions)
            : this(Bind(action, state), state, cancellationToken, creationOptions) { }

        internal Task(Action action, object state, CancellationToken token, TaskCreationOptions options)
            : this(options, state) => SetBody(Throw.NotNull(action, nameof(action)), token);

        internal Task(TaskCreationOptions options, object state)
        {
            CreationOptions = options & ~LazyCancellation;
            _cancelsLazily = (options & LazyCancellation) != 0;
            AsyncState = state;
            _status = TaskStatus.WaitingForActivation;
        }

        public static Task CompletedTask { get; } = FromResult(default(Nothing));
        public static TaskFactory Factory { get; } = new TaskFactory();
        public static int? CurrentId => Running?.Id;
        public object AsyncState { get; }
        public TaskCreationOptions CreationOptions { get; }
        public TaskStatus Status => _status;
        public bool IsCompleted => _status >= TaskStatus.RanToCompletion;
        public bool IsCompletedSuccessfully => _status == TaskStatus.RanToCompletion;
        public bool IsCanceled => _status == TaskStatus.Canceled;
        public bool IsFaulted => _status == TaskStatus.Faulted;
        public AggregateException Exception => IsFaulted ? _failure : null;

        public int Id
        {
            get
            {
                if (_id == 0)
                {
                    Interlocked.CompareExchange(ref _id, Interlocked.Increment(ref s_lastId), 0);
                }
                return _id;
            }
        }

        bool IAsyncResult.CompletedSynchronously => false;

        WaitHandle IAsyncResult.AsyncWaitHandle
        {
            get
            {
                if (_signal == null &&
                    Interlocked.CompareExchange(ref _signal, new ManualResetEvent(false), null) == null)
                {
                    WhenDone(() => _signal.Raise());
                }
                return _signal;
            }
        }

        internal CancellationToken Token { get; private set; }
        internal TaskScheduler Scheduler { get; private set; }
        internal object Gate => _continuations;

        public void Start() => Start(TaskScheduler.Current);
        public void Start(TaskScheduler scheduler) => Schedule(Startable(scheduler), false);
        public void RunSynchronously() => RunSynchronously(TaskScheduler.Current);

        public void RunSynchronously(TaskScheduler scheduler)
        {
            Schedule(Startable(scheduler), true);
            Block(Timeout.Infinite, default(CancellationToken));
        }

        public void Wait() => Wait(Timeout.Infinite);
        public void Wait(CancellationToken cancellationToken) => Wait(Timeout.Infinite, cancellationToken);
        public bool Wait(TimeSpan timeout) => Wait(Timeout.From(timeout));

        public bool Wait(TimeSpan timeout, CancellationToken cancellationToken) =>
            Wait(Timeout.From(timeout), cancellationToken);

        public bool Wait(int millisecondsTimeout) => Wait(millisecondsTimeout, default(CancellationToken));

        public bool Wait(int millisecondsTimeout, CancellationToken cancellationToken)
        {
            if (!Block(millisecondsTimeout, cancellationToken))
            {
                return false;
            }
            return IsCompletedSuccessfully ? true : throw new AggregateException(Failures());
        }

        public TaskAwaiter GetAwaiter() => new TaskAwaiter(this);

        public ConfiguredTaskAwaitable ConfigureAwait(bool continueOnCapturedContext) =>
            ConfigureAwait(continueOnCapturedContext ? ConfigureAwaitOptions.ContinueOnCapturedContext : 0);
        public ConfiguredTaskAwaitable ConfigureAwait(ConfigureAwaitOptions options) =>
            new ConfiguredTaskAwaitable(this, options);

        public void Dispose()
        {
            if (!IsCompleted)
            {
                Throw.InvalidOperation("The task has not finished, so it cannot be disposed of.");
            }
        }

        internal static Action Bind(Action<object> action, object state)
        {
            Throw.IfNull(action, nameof(action));
            return () => action(state);
        }

        internal void SetBody(Action body, CancellationToken token)
        {
            _body = ExecutionContext.Flow(body);
            _status = TaskStatus.Created;
            Token = token;
            if ((CreationOptions & TaskCreationOptions.AttachedToParent) != 0 && Running != null &&
                (Running.CreationOptions & TaskCreationOptions.DenyChildAttach) == 0)
            {
                _parent = Running;
                Interlocked.Increment(ref _parent._unfinished);
            }
            if (!_cancelsLazily)
            {
                CancelUnlessStarted(token);
            }
        }

        /// <summary>Makes this task, which has a body, start when another ends.</summary>
        internal void Follow(Task antecedent, TaskContinuationOptions options, TaskScheduler scheduler)
        {
            Throw.IfNull(scheduler, nameof(scheduler));
            Advance(TaskStatus.Created, TaskStatus.WaitingForActivation);
            Watch(antecedent, () =>
            {
                if (_cancelsLazily)
                {
                    CancelUnlessStarted(Token);
                }
                TaskContinuationOptions ruledOut = antecedent.IsCanceled ? TaskContinuationOptions.NotOnCanceled
                    : antecedent.IsFaulted ? TaskContinuationOptions.NotOnFaulted
                    : TaskContinuationOptions.NotOnRanToCompletion;
                if ((options & ruledOut) != 0)
                {
                    TrySetCanceled(default(CancellationToken));
                }
                else
                {
                    Schedule(scheduler, (options & TaskContinuationOptions.ExecuteSynchronously) != 0);
                }
            });
        }

        internal void Schedule(TaskScheduler scheduler, bool triesInline)
        {
            Scheduler = scheduler;
            if (Advance(TaskStatus.WaitingForActivation, TaskStatus.WaitingToRun) &&
                !(triesInline && scheduler.TryInline(this)))
            {
                scheduler.QueueTask(this);
            }
        }

        internal bool Execute()
        {
            if (!Advance(TaskStatus.WaitingToRun, TaskStatus.Running))
            {
                return false;
            }
            Task outer = Running;
            Exception thrown = null;
            bool hasReturned = false;
            Running = this;
            try
            {
                _body();
                hasReturned = true;
            }
            catch (Exception failure)
            {
                thrown = failure;
            }
            finally
            {
                Running = outer;
                if (!hasReturned && thrown == null)
                {
                    Abandon();
                }
            }
            _body = null;
            if (thrown is OperationCanceledException canceled && Token.IsCancellationRequested &&
                canceled.CancellationToken == Token)
            {
                TrySetCanceled(Token, canceled);
            }
            else
            {
                Advance(TaskStatus.Running, _unfinished > 1 ? TaskStatus.WaitingForChildrenToComplete
                    : TaskStatus.Running);
                FinishPart(thrown);
            }
            return true;
        }

        /// <summary>Under a host, Environment.Exit or a failed assertion passes every catch clause. This faults the
        /// task whose code it ended, so that nobody waits for ever. It does so after the host has been told, or a
        /// call that is waiting for the task could catch the fault and go on.</summary>
        internal void Abandon() => Thread.CurrentThread.PostAfterEnd(() =>
            TryFail(new ThreadAbortException("The script exited or failed an assertion in this task.")));

        internal bool Block(int timeout, CancellationToken token)
        {
            if (_status == TaskStatus.WaitingToRun && timeout == Timeout.Infinite && !token.CanBeCanceled &&
                Thread.CurrentThread.IsThreadPoolThread && Scheduler == TaskScheduler.Default &&
                RuntimeHelpers.TryEnsureSufficientExecutionStack())
            {
                Execute();
            }
            return IsCompleted || Waiting.Until(Gate, () => IsCompleted, timeout, token);
        }

        /// <summary>Waits, and throws as await does.</summary>
        internal void Finish()
        {
            if (!IsCompletedSuccessfully && Block(Timeout.Infinite, default(CancellationToken)) &&
                !IsCompletedSuccessfully)
            {
                _first?.Throw();
                throw new TaskCanceledException(this);
            }
        }

        internal IList<Exception> Failures() => IsFaulted ? _failure.InnerExceptions : IsCanceled
            ? (IList<Exception>)new Exception[] { new TaskCanceledException(this) } : Array.Empty<Exception>();

        /// <summary>Runs action on the thread that completes the task. If it is complete, runs it now and returns
        /// null.</summary>
        internal LinkedListNode<Action> WhenDone(Action action)
        {
            lock (Gate)
            {
                if (!IsCompleted)
                {
                    return _continuations.AddLast(action);
                }
            }
            action();
            return null;
        }

        /// <summary>Runs action when other completes. If this task completes first, the request is withdrawn, since
        /// other may live far longer and would keep this one alive.</summary>
        internal void Watch(Task other, Action action)
        {
            LinkedListNode<Action> request = other.WhenDone(action);
            if (request != null)
            {
                Defer(() => other.Withdraw(request));
            }
        }

        /// <summary>Runs cleanup as the task completes, before any continuation and never on the pool, where it
        /// could fall behind. cleanup must not wait, and must not run the program's code.</summary>
        internal void Defer(Action cleanup)
        {
            lock (Gate)
            {
                if (!IsCompleted)
                {
                    _cleanups = new Cleanup { Run = cleanup, Next = _cleanups };
                    return;
                }
            }
            cleanup();
        }

        /// <summary>Runs action if token is canceled before the task completes.</summary>
        internal void Watch(CancellationToken token, Action action)
        {
            if (token.CanBeCanceled)
            {
                CancellationTokenRegistration registration = token.RegisterPlain(action);
                Defer(() => registration.Unregister());
            }
        }

        /// <summary>Resumes an await, in the caller's synchronisation context or scheduler if that is wanted.</summary>
        internal void Await(Action continuation, bool keepsContext)
        {
            Action<Action> post = keepsContext ? Resumption.Capture() : null;
            SynchronizationContext context = SynchronizationContext.Current;
            lock (Gate)
            {
                if (!IsCompleted)
                {
                    _continuations.AddLast(() =>
                    {
                        if (post == null ? Resumption.Capture() == null
                            : context != null && context == SynchronizationContext.Current)
                        {
                            Resumption.RunOutsideTask(continuation);
                        }
                        else
                        {
                            Resumption.Post(post, continuation);
                        }
                    });
                    return;
                }
            }
            Resumption.Post(post, continuation);
        }

        /// <summary>Has a promise time out or be canceled, unless it completes first.</summary>
        internal void Bound(int timeout, Action onTimeout, CancellationToken token)
        {
            if (Timeout.Check(timeout) != Timeout.Infinite && !IsCompleted)
            {
                var alarm = new Alarm(onTimeout);
                alarm.Change(timeout, Timeout.Infinite);
                Defer(alarm.Dispose);
            }
            if (token.CanBeCanceled)
            {
                Watch(token, () => TrySetCanceled(token));
            }
        }

        internal bool TrySetCanceled(CancellationToken token, Exception cause = null)
        {
            lock (Gate)
            {
                if (IsCompleted)
                {
                    return false;
                }
                Token = token;
                _first = cause == null ? null : ExceptionDispatchInfo.Capture(cause);
                _status = TaskStatus.Canceled;
            }
            return Announce();
        }

        internal bool TrySetException(IEnumerable<Exception> exceptions)
        {
            var failure = new AggregateException(Throw.NotNull(exceptions, nameof(exceptions)));
            ExceptionDispatchInfo first = ExceptionDispatchInfo.Capture(failure.InnerException ??
                throw new ArgumentException("A failed task needs at least one exception.", nameof(exceptions)));
            lock (Gate)
            {
                if (IsCompleted)
                {
                    return false;
                }
                _failure = failure;
                _first = first;
                _status = TaskStatus.Faulted;
            }
            return Announce();
        }

        /// <summary>Ends an async method that threw.</summary>
        internal bool TryFail(Exception exception) => exception is OperationCanceledException canceled
            ? TrySetCanceled(canceled.CancellationToken, canceled)
            : TrySetException(new[] { Throw.NotNull(exception, nameof(exception)) });

        /// <summary>Takes on another's failure or cancellation; false if it has neither.</summary>
        internal bool FailsLike(Task other)
        {
            if (other.IsFaulted)
            {
                TrySetException(other.Failures());
            }
            else if (other.IsCanceled)
            {
                TrySetCanceled(other.Token, other._first?.SourceException);
            }
            return !other.IsCompletedSuccessfully;
        }

        internal bool Advance(TaskStatus latest, TaskStatus next)
        {
            lock (Gate)
            {
                bool isDue = _status <= latest;
                _status = isDue ? next : _status;
                return isDue;
            }
        }

        internal bool Announce()
        {
            Waiting.Wake(Gate);
            for (; _cleanups != null; _cleanups = _cleanups.Next)
            {
                _cleanups.Run();
            }
            _parent?.FinishPart(Exception);
            _parent = null;
            _body = null;
            bool isDirect = (CreationOptions & TaskCreationOptions.RunContinuationsAsynchronously) == 0 &&
                RuntimeHelpers.TryEnsureSufficientExecutionStack();

            // Nothing is added or withdrawn once the task is complete, so the list needs no lock.
            for (LinkedListNode<Action> node; (node = _continuations.First) != null;)
            {
                Action continuation = node.Value;
                _continuations.Remove(node);
                if (isDirect)
                {
                    continuation();
                }
                else
                {
                    ThreadPool.Post(continuation);
                }
            }
            return true;
        }

        private void Withdraw(LinkedListNode<Action> request)
        {
            lock (Gate)
            {
                if (!IsCompleted)
                {
                    _continuations.Remove(request);
                }
            }
        }

        private void CancelUnlessStarted(CancellationToken token)
        {
            if (token.CanBeCanceled)
            {
                Watch(token, () =>
                {
                    if (Advance(TaskStatus.WaitingToRun, TaskStatus.Running))
                    {
                        TrySetCanceled(token);
                    }
                });
            }
        }

        private TaskScheduler Startable(TaskScheduler scheduler) => _status == TaskStatus.Created
            ? Throw.NotNull(scheduler, nameof(scheduler))
            : throw new InvalidOperationException("Only a task whose status is Created can be started.");

        /// <summary>The body and each attached child are parts.</summary>
        private void FinishPart(Exception failure)
        {
            if (failure != null)
            {
                lock (Gate)
                {
                    (_childFailures = _childFailures ?? new List<Exception>()).Add(failure);
                }
            }
            if (Interlocked.Decrement(ref _unfinished) == 0 && !(_childFailures != null &&
                TrySetException(_childFailures)) &&
                Advance(TaskStatus.WaitingForChildrenToComplete, TaskStatus.RanToCompletion))
            {
                Announce();
            }
        }

        private sealed class Cleanup
        {
            public Action Run;
            public Cleanup Next;
        }
    }
}
