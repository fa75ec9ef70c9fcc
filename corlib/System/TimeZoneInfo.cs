using System.Runtime.CompilerServices;

namespace System
{
    /// <summary>Only UTC and the C library's local zone exist.</summary>
    public sealed class TimeZoneInfo
    {
        private TimeZoneInfo(string id) => Id = id;

        public static TimeZoneInfo Utc { get; } = new TimeZoneInfo("UTC");
        public static TimeZoneInfo Local { get; } = new TimeZoneInfo("Local");
        public string Id { get; }
        public static DateTime ConvertTimeToUtc(DateTime dateTime) => dateTime.ToUniversalTime();

        public static DateTime ConvertTimeFromUtc(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
            destinationTimeZone == Utc ? DateTime.SpecifyKind(dateTime, DateTimeKind.Utc) : dateTime.ToLocalTime();

        public TimeSpan GetUtcOffset(DateTime dateTime)
        {
            const int Day = 86400;
            if (this == Utc)
            {
                return default(TimeSpan);
            }
            long seconds = dateTime.Ticks / TimeSpan.TicksPerSecond - DateTime.UnixTicks / TimeSpan.TicksPerSecond;
            int offset = OffsetAt(seconds);
            if (dateTime.Kind != DateTimeKind.Utc)
            {
                // A time that is skipped or repeated counts as standard time, which has the lesser offset.
                int standard = Math.Min(OffsetAt(seconds - Day), OffsetAt(seconds + Day));
                int summer = Math.Max(OffsetAt(seconds - Day), OffsetAt(seconds + Day));
                offset = OffsetAt(seconds - standard) != standard && OffsetAt(seconds - summer) == summer ? summer
                    : standard;
            }
            return TimeSpan.FromMinutes((long)offset / 60);
        }

        public override string ToString() => Id;

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern long UnixNow();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int OffsetAt(long unixSeconds);
    }
}
