using System.Collections.Generic;
using System.Diagnostics;
using System.Threading.Tasks;

namespace System.Threading
{
    /// <summary>A timer that stays alive for as long as it is set. One thread waits for the earliest alarm, and hands
    /// its callback to the pool.</summary>
    internal sealed class Alarm : ITimer
    {
        private const long NanosecondsPerMillisecond = 1000000;

        // Its lock guards every alarm's fields too.
        private static readonly SortedSet<Alarm> s_alarms = new SortedSet<Alarm>(Comparer<Alarm>.Create((x, y) =>
            Math.Sign(x._due != y._due ? x._due - y._due : x._order - y._order)));

        private static long s_lastOrder;
        private static bool s_isServed;

        // Null once the alarm is disposed of.
        private Action _callback;
        private Task<Nothing> _lastCallEnd;
        private int _callCount;
        private long _due;
        private long _order;
        private long _period;

        public Alarm(Action callback) => _callback = callback;

        public Alarm(TimerCallback callback, object state)
        {
            Throw.IfNull(callback, nameof(callback));
            _callback = ExecutionContext.Flow(() => callback(state));
        }

        public static object Gate => s_alarms;

        public static void ForgetThread() => s_isServed = false;

        public static void Resume()
        {
            lock (s_alarms)
            {
                if (s_alarms.Count != 0)
                {
                    StartServing();
                }
            }
        }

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
            lock (s_alarms)
            {
                s_alarms.Remove(this);
                if (dueTime != Timeout.Infinite && _callback != null)
                {
                    StartServing();
                    _due = Stopwatch.GetTimestamp() + dueTime * NanosecondsPerMillisecond;
                    _order = ++s_lastOrder;
                    _period = period;
                    s_alarms.Add(this);
                    if (s_alarms.Min == this)
                    {
                        Monitor.Pulse(s_alarms);
                    }
                }
                return _callback != null;
            }
        }

        public void Dispose()
        {
            lock (s_alarms)
            {
                _callback = null;
                s_alarms.Remove(this);
            }
        }

        /// <summary>Completes when the calls that are under way have returned.</summary>
        public ValueTask DisposeAsync()
        {
            lock (s_alarms)
            {
                Dispose();
                return _callCount == 0 ? default(ValueTask)
                    : new ValueTask(_lastCallEnd ?? (_lastCallEnd = new Task<Nothing>()));
            }
        }

        private static void StartServing()
        {
            if (!s_isServed)
            {
                new Thread(Serve) { IsBackground = true }.Start();
                s_isServed = true;
            }
        }

        private static void Serve()
        {
            lock (s_alarms)
            {
                while (true)
                {
                    Alarm first = s_alarms.Min;
                    long left = first == null ? long.MaxValue : first._due - Stopwatch.GetTimestamp();
                    if (left > 0)
                    {
                        Monitor.Wait(s_alarms, (int)Math.Min(left / NanosecondsPerMillisecond + 1, int.MaxValue));
                    }
                    else
                    {
                        first.Change(first._period > 0 ? first._period : Timeout.Infinite, first._period);
                        ThreadPool.Post(first.Ring);
                    }
                }
            }
        }

        private void Ring()
        {
            Action callback;
            Task<Nothing> ended;
            lock (s_alarms)
            {
                callback = _callback;
                _callCount++;
            }
            try
            {
                callback?.Invoke();
            }
            finally
            {
                lock (s_alarms)
                {
                    ended = --_callCount == 0 ? _lastCallEnd : null;
                }
                ended?.TrySetResult(default(Nothing));
            }
        }
    }
}
