namespace System
{
    public partial struct TimeOnly
    {
        public TimeOnly(long ticks) =>
            Ticks = (ulong)ticks < TimeSpan.TicksPerDay ? ticks : throw new ArgumentOutOfRangeException(nameof(ticks));

        public TimeOnly(int hour, int minute) : this(hour, minute, 0) { }
        public TimeOnly(int hour, int minute, int second) : this(hour, minute, second, 0) { }

        public TimeOnly(int hour, int minute, int second, int millisecond)
            : this(new DateTime(1, 1, 1, hour, minute, second, millisecond).Ticks) { }

        public static TimeOnly MinValue => default(TimeOnly);
        public static TimeOnly MaxValue => new TimeOnly(TimeSpan.TicksPerDay - 1);
        public int Hour => Moment.Hour;
        public int Minute => Moment.Minute;
        public int Second => Moment.Second;
        public int Millisecond => Moment.Millisecond;
        private DateTime Moment => new DateTime(Ticks);

        public static TimeSpan operator -(TimeOnly t1, TimeOnly t2) => t1.Add(-t2.ToTimeSpan()).ToTimeSpan();
        public static TimeOnly FromDateTime(DateTime dateTime) => FromTimeSpan(dateTime.TimeOfDay);
        public static TimeOnly FromTimeSpan(TimeSpan timeSpan) => new TimeOnly(timeSpan.Ticks);

        public TimeOnly Add(TimeSpan value) =>
            new TimeOnly((Ticks + value.Ticks % TimeSpan.TicksPerDay + TimeSpan.TicksPerDay) % TimeSpan.TicksPerDay);

        public TimeOnly AddHours(double value) => Add(TimeSpan.FromHours(value));
        public TimeOnly AddMinutes(double value) => Add(TimeSpan.FromMinutes(value));
        public bool IsBetween(TimeOnly start, TimeOnly end) => this - start < end - start;
        public TimeSpan ToTimeSpan() => new TimeSpan(Ticks);

        private static string Pattern(string format) =>
            format == "o" || format == "O" ? "HH:mm:ss.fffffff" : format == "r" || format == "R" ? "T" : format;
    }
}
