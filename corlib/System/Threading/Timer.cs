using System.Collections.Generic;
using System.Diagnostics;
using System.Threading.Tasks;

namespace System.Threading
{
    /// <summary>One thread waits for the earliest timer, and hands its callback to the pool.</summary>
    public sealed class Timer : MarshalByRefObject, ITimer
    {
        private const long NanosecondsPerMillisecond = 1000000;

        private static readonly SortedSet<Timer> s_timers = new SortedSet<Timer>(Comparer<Timer>.Create((x, y) =>
            Math.Sign(x._due != y._due ? x._due - y._due : x._order - y._order)));

        private static long s_lastOrder;

        private readonly Action _fire;
        private long _due;
        private long _order;
        private long _period;
        private bool _isDisposed;

        public Timer(TimerCallback callback)
        {
            Throw.IfNull(callback, nameof(callback));
            _fire = ExecutionContext.Flow(() => callback(this));
        }

        public Timer(TimerCallback callback, object state, long dueTime, long period)
        {
            Throw.IfNull(callback, nameof(callback));
            _fire = ExecutionContext.Flow(() => callback(state));
            Change(dueTime, period);
        }

        public Timer(TimerCallback callback, object state, int dueTime, int period)
            : this(callback, state, (long)dueTime, period) { }

        public Timer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period)
            : this(callback, state, (long)dueTime.TotalMilliseconds, (long)period.TotalMilliseconds) { }

        public bool Change(int dueTime, int period) => Change((long)dueTime, period);

        public bool Change(TimeSpan dueTime, TimeSpan period) =>
            Change((long)dueTime.TotalMilliseconds, (long)period.TotalMilliseconds);

        public bool Change(long dueTime, long period)
        {
            if (dueTime < Timeout.Infinite || dueTime >= uint.MaxValue || period < Timeout.Infinite ||
                period >= uint.MaxValue)
            {
                Throw.OutOfRange(period < Timeout.Infinite || period >= uint.MaxValue ? nameof(period)
                    : nameof(dueTime));
            }
            lock (s_timers)
            {
                s_timers.Remove(this);
                if (dueTime != Timeout.Infinite && !_isDisposed)
                {
                    if (s_lastOrder == 0)
                    {
                        new Thread(Serve) { IsBackground = true }.Start();
                    }
                    _due = Stopwatch.GetTimestamp() + dueTime * NanosecondsPerMillisecond;
                    _order = ++s_lastOrder;
                    _period = period;
                    s_timers.Add(this);
                    Monitor.Pulse(s_timers);
                }
                return !_isDisposed;
            }
        }

        public void Dispose()
        {
            _isDisposed = true;
            Change(Timeout.Infinite, Timeout.Infinite);
        }

        public ValueTask DisposeAsync()
        {
            Dispose();
            return default(ValueTask);
        }

        private static void Serve()
        {
            lock (s_timers)
            {
                while (true)
                {
                    Timer first = s_timers.Min;
                    long left = first == null ? long.MaxValue : first._due - Stopwatch.GetTimestamp();
                    if (left > 0)
                    {
                        Monitor.Wait(s_timers, (int)Math.Min(left / NanosecondsPerMillisecond + 1, int.MaxValue));
                    }
                    else
                    {
                        first.Change(first._period > 0 ? first._period : Timeout.Infinite, first._period);
                        ThreadPool.Post(first._fire);
                    }
                }
            }
        }
    }
}
