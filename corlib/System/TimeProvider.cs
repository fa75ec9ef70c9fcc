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
        public virtual ITimer CreateTimer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period) =>
            new Timer(callback, state, dueTime, period);

        private sealed class Machine : TimeProvider
        {
        }
    }
}
