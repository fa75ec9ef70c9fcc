using System.Threading.Tasks;

namespace System.Threading
{
    /// <summary>The queue holds the alarm and not this object, so a timer that the program drops is collected, and
    /// then stops.</summary>
    public sealed class Timer : MarshalByRefObject, ITimer
    {
        private readonly Alarm _alarm;

        public Timer(TimerCallback callback) => _alarm = new Alarm(callback, this);

        public Timer(TimerCallback callback, object state, long dueTime, long period)
        {
            _alarm = new Alarm(callback, state);
            Change(dueTime, period);
        }

        public Timer(TimerCallback callback, object state, int dueTime, int period)
            : this(callback, state, (long)dueTime, period) { }

        public Timer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period)
            : this(callback, state, (long)dueTime.TotalMilliseconds, (long)period.TotalMilliseconds) { }

        ~Timer() => _alarm?.Dispose();

        public bool Change(int dueTime, int period) => _alarm.Change(dueTime, period);
        public bool Change(long dueTime, long period) => _alarm.Change(dueTime, period);
        public bool Change(TimeSpan dueTime, TimeSpan period) => _alarm.Change(dueTime, period);

        public void Dispose()
        {
            _alarm.Dispose();
            GC.SuppressFinalize(this);
        }

        public ValueTask DisposeAsync()
        {
            GC.SuppressFinalize(this);
            return _alarm.DisposeAsync();
        }
    }
}
