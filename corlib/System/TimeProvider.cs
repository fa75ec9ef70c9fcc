using System.Diagnostics;
using System.Threading;

namespace System
{
    public abstract class TimeProvider
    {
        public static TimeProvider System { get; } = new Machine();
        public virtual TimeZoneInfo LocalTimeZone => TimeZoneInfo.Local;
        public virtual long TimestampFrequency => Stopwatch.Frequency;

        public virtual DateTimeOffset GetUtcNow() => DateTimeOffset.UtcNow;
        public DateTimeOffset GetLocalNow() => TimeZoneInfo.ConvertTime(GetUtcNow(), LocalTimeZone);
        public virtual long GetTimestamp() => Stopwatch.GetTimestamp();
        public TimeSpan GetElapsedTime(long startingTimestamp) => GetElapsedTime(startingTimestamp, GetTimestamp());
        public TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp) => new TimeSpan(
            (long)((endingTimestamp - startingTimestamp) * ((double)TimeSpan.TicksPerSecond / TimestampFrequency)));

        /// <summary>Unlike a Timer, this one goes on when the program drops it.</summary>
        public virtual ITimer CreateTimer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period)
        {
            var alarm = new Alarm(callback, state);
            alarm.Change(dueTime, period);
            return alarm;
        }

        private sealed class Machine : TimeProvider
        {
        }
    }
}
