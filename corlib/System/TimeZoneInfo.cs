using System.Runtime.CompilerServices;

namespace System
{
    /// <summary>There are UTC, the C library's local zone, and zones that a program makes with a fixed
    /// offset.</summary>
    [Serializable]
    public sealed class TimeZoneInfo
    {
        private readonly TimeSpan? _offset;
        private string _displayName;

        private TimeZoneInfo(string id, TimeSpan? offset)
        {
            Id = id;
            _offset = offset;
        }

        public static TimeZoneInfo Utc { get; } = new TimeZoneInfo("UTC", default(TimeSpan));
        public static TimeZoneInfo Local { get; } = new TimeZoneInfo("Local", null);
        public string Id { get; }
        public TimeSpan BaseUtcOffset => _offset ?? new TimeSpan(Math.Min(GetUtcOffset(new DateTime(
            DateTime.UtcNow.Year, 1, 1)).Ticks, GetUtcOffset(new DateTime(DateTime.UtcNow.Year, 7, 1)).Ticks));
        private DateTimeKind Kind =>
            this == Utc ? DateTimeKind.Utc : this == Local ? DateTimeKind.Local : DateTimeKind.Unspecified;

        public static TimeZoneInfo CreateCustomTimeZone(string id, TimeSpan baseUtcOffset, string displayName,
            string standardDisplayName) =>
            new TimeZoneInfo(Throw.NotNull(id, nameof(id)),
                DateTimeOffset.UnixEpoch.ToOffset(baseUtcOffset).Offset) { _displayName = displayName };
        public static TimeZoneInfo FindSystemTimeZoneById(string id) =>
            Throw.NotNull(id, nameof(id)).Equals(Utc.Id, StringComparison.OrdinalIgnoreCase) ? Utc : id == Local.Id
            ? Local : throw new TimeZoneNotFoundException("The time zone '" + id +
            "' is unknown: only UTC and Local exist.");
        public static DateTimeOffset ConvertTime(DateTimeOffset dateTimeOffset, TimeZoneInfo destinationTimeZone) =>
            dateTimeOffset.ToOffset(Throw.NotNull(destinationTimeZone, nameof(destinationTimeZone))
            .GetUtcOffset(dateTimeOffset));
        public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
            ConvertTimeFromUtc(dateTime.ToUniversalTime(), destinationTimeZone);
        public static DateTime ConvertTime(DateTime dateTime, TimeZoneInfo sourceTimeZone,
            TimeZoneInfo destinationTimeZone) =>
            ConvertTimeFromUtc(ConvertTimeToUtc(dateTime, sourceTimeZone), destinationTimeZone);
        public static DateTime ConvertTimeToUtc(DateTime dateTime, TimeZoneInfo sourceTimeZone) =>
            DateTime.Clamped(Throw.NotNull(sourceTimeZone, nameof(sourceTimeZone)).Own(dateTime)
            .Ticks - sourceTimeZone.GetUtcOffset(dateTime).Ticks, DateTimeKind.Utc);
        public static DateTime ConvertTimeToUtc(DateTime dateTime) => dateTime.ToUniversalTime();

        public static DateTime ConvertTimeFromUtc(DateTime dateTime, TimeZoneInfo destinationTimeZone) =>
            DateTime.Clamped(Utc.Own(dateTime).Ticks + Throw.NotNull(destinationTimeZone, nameof(destinationTimeZone))
            .GetUtcOffset(DateTime.SpecifyKind(dateTime, DateTimeKind.Utc)).Ticks, destinationTimeZone.Kind);
        public TimeSpan GetUtcOffset(DateTimeOffset dateTimeOffset) => GetUtcOffset(dateTimeOffset.UtcDateTime);

        public TimeSpan GetUtcOffset(DateTime dateTime)
        {
            const int Day = 86400;
            if (_offset != null)
            {
                return _offset.Value;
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

        public override string ToString() => _displayName ?? Id;
        private DateTime Own(DateTime dateTime) => dateTime.Kind == DateTimeKind.Unspecified || dateTime.Kind == Kind
            ? dateTime : throw new ArgumentException("The Kind of the DateTime does not suit the source time zone.",
            nameof(dateTime));

        [MethodImpl(MethodImplOptions.InternalCall)]
        internal static extern long UnixNow();

        [MethodImpl(MethodImplOptions.InternalCall)]
        private static extern int OffsetAt(long unixSeconds);
    }
}
