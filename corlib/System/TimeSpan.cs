using System.Globalization;

namespace System
{
    [Serializable]
    public struct TimeSpan : IComparable, IComparable<TimeSpan>, IEquatable<TimeSpan>, ISpanFormattable
    {
        public const long NanosecondsPerTick = 100;
        public const long TicksPerMicrosecond = 10;
        public const long TicksPerMillisecond = 10000;
        public const long TicksPerSecond = 1000 * TicksPerMillisecond;
        public const long TicksPerMinute = 60 * TicksPerSecond;
        public const long TicksPerHour = 60 * TicksPerMinute;
        public const long TicksPerDay = 24 * TicksPerHour;
        public const int HoursPerDay = 24;
        public const long MinutesPerHour = 60;
        public const long MinutesPerDay = 1440;
        public const long SecondsPerMinute = 60;
        public const long SecondsPerHour = 3600;
        public const long SecondsPerDay = 86400;
        public const long MillisecondsPerSecond = 1000;

        public static readonly TimeSpan Zero;
        public static readonly TimeSpan MaxValue = new TimeSpan(long.MaxValue);
        public static readonly TimeSpan MinValue = new TimeSpan(long.MinValue);

        public TimeSpan(long ticks) => Ticks = ticks;
        public TimeSpan(int hours, int minutes, int seconds) : this(0, hours, minutes, seconds) { }
        public TimeSpan(int days, int hours, int minutes, int seconds) : this(days, hours, minutes, seconds, 0) { }

        public TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds)
            : this(days, hours, minutes, seconds, milliseconds, 0) { }

        public TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds, int microseconds) =>
            this = FromDays(days, hours, minutes, seconds, milliseconds, microseconds);

        public long Ticks { get; }
        public int Days => (int)(Ticks / TicksPerDay);
        public int Nanoseconds => (int)(Ticks % TicksPerMicrosecond * NanosecondsPerTick);
        public double TotalNanoseconds => (double)Ticks * NanosecondsPerTick;
        public int Hours => (int)(Ticks / TicksPerHour % 24);
        public int Minutes => (int)(Ticks / TicksPerMinute % 60);
        public int Seconds => (int)(Ticks / TicksPerSecond % 60);
        public int Milliseconds => (int)(Ticks / TicksPerMillisecond % 1000);
        public int Microseconds => (int)(Ticks / TicksPerMicrosecond % 1000);
        public double TotalDays => (double)Ticks / TicksPerDay;
        public double TotalHours => (double)Ticks / TicksPerHour;
        public double TotalMinutes => (double)Ticks / TicksPerMinute;
        public double TotalSeconds => (double)Ticks / TicksPerSecond;

        public double TotalMilliseconds => Math.Clamp((double)Ticks / TicksPerMillisecond,
            long.MinValue / TicksPerMillisecond, long.MaxValue / TicksPerMillisecond);

        public double TotalMicroseconds => (double)Ticks / TicksPerMicrosecond;

        public static TimeSpan FromDays(double value) => FromReal(value * TicksPerDay);
        public static TimeSpan FromHours(double value) => FromReal(value * TicksPerHour);
        public static TimeSpan FromMinutes(double value) => FromReal(value * TicksPerMinute);
        public static TimeSpan FromSeconds(double value) => FromReal(value * TicksPerSecond);
        public static TimeSpan FromMilliseconds(double value) => FromReal(value * TicksPerMillisecond);
        public static TimeSpan FromMicroseconds(double value) => FromReal(value * TicksPerMicrosecond);
        public static TimeSpan FromDays(int value) => Of(value, TicksPerDay);
        public static TimeSpan FromHours(int value) => Of(value, TicksPerHour);
        public static TimeSpan FromMinutes(long value) => Of(value, TicksPerMinute);
        public static TimeSpan FromSeconds(long value) => Of(value, TicksPerSecond);
        public static TimeSpan FromMilliseconds(long value) => Of(value, TicksPerMillisecond);
        public static TimeSpan FromMicroseconds(long value) => Of(value, TicksPerMicrosecond);

        public static TimeSpan FromDays(int days, int hours = 0, long minutes = 0, long seconds = 0, long milliseconds =
            0, long microseconds = 0) => FromDays(days) +
            FromHours(hours, minutes, seconds, milliseconds, microseconds);

        public static TimeSpan FromHours(int hours, long minutes = 0, long seconds = 0, long milliseconds = 0,
            long microseconds = 0) => FromHours(hours) + FromMinutes(minutes, seconds, milliseconds, microseconds);

        public static TimeSpan FromMinutes(long minutes, long seconds = 0, long milliseconds = 0,
            long microseconds = 0) => FromMinutes(minutes) + FromSeconds(seconds, milliseconds, microseconds);

        public static TimeSpan FromSeconds(long seconds, long milliseconds = 0, long microseconds = 0) =>
            FromSeconds(seconds) + FromMilliseconds(milliseconds, microseconds);

        public static TimeSpan FromMilliseconds(long milliseconds, long microseconds) =>
            FromMilliseconds(milliseconds) + FromMicroseconds(microseconds);

        public static TimeSpan FromTicks(long value) => new TimeSpan(value);
        public static bool operator ==(TimeSpan t1, TimeSpan t2) => t1.Ticks == t2.Ticks;
        public static bool operator !=(TimeSpan t1, TimeSpan t2) => t1.Ticks != t2.Ticks;
        public static bool operator <(TimeSpan t1, TimeSpan t2) => t1.Ticks < t2.Ticks;
        public static bool operator <=(TimeSpan t1, TimeSpan t2) => t1.Ticks <= t2.Ticks;
        public static bool operator >(TimeSpan t1, TimeSpan t2) => t1.Ticks > t2.Ticks;
        public static bool operator >=(TimeSpan t1, TimeSpan t2) => t1.Ticks >= t2.Ticks;
        public static TimeSpan operator +(TimeSpan t) => t;
        public static TimeSpan operator -(TimeSpan t) => new TimeSpan(checked(-t.Ticks));
        public static TimeSpan operator +(TimeSpan t1, TimeSpan t2) => new TimeSpan(checked(t1.Ticks + t2.Ticks));
        public static TimeSpan operator -(TimeSpan t1, TimeSpan t2) => new TimeSpan(checked(t1.Ticks - t2.Ticks));

        public static TimeSpan operator *(TimeSpan timeSpan, double factor) =>
            FromReal(Math.Round(timeSpan.Ticks * factor));

        public static TimeSpan operator *(double factor, TimeSpan timeSpan) => timeSpan * factor;

        public static TimeSpan operator /(TimeSpan timeSpan, double divisor) =>
            FromReal(Math.Round(timeSpan.Ticks / divisor));

        public static double operator /(TimeSpan t1, TimeSpan t2) => (double)t1.Ticks / t2.Ticks;
        public static int Compare(TimeSpan t1, TimeSpan t2) => t1.CompareTo(t2);
        public static bool Equals(TimeSpan t1, TimeSpan t2) => t1 == t2;
        public TimeSpan Add(TimeSpan ts) => this + ts;
        public TimeSpan Subtract(TimeSpan ts) => this - ts;
        public TimeSpan Multiply(double factor) => this * factor;
        public TimeSpan Divide(double divisor) => this / divisor;
        public double Divide(TimeSpan ts) => this / ts;
        public TimeSpan Negate() => -this;
        public TimeSpan Duration() => Ticks < 0 ? -this : this;
        public int CompareTo(TimeSpan value) => Ticks.CompareTo(value.Ticks);
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<TimeSpan>(value));
        public bool Equals(TimeSpan obj) => this == obj;
        public override bool Equals(object value) => value is TimeSpan && this == (TimeSpan)value;
        public override int GetHashCode() => Ticks.GetHashCode();
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(string format, IFormatProvider formatProvider) => DurationText.Format(this, format);

        public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format =
            default(ReadOnlySpan<char>), IFormatProvider formatProvider = null) =>
            ToString(format.ToString()).TryCopyTo(destination, out charsWritten);

        public static TimeSpan Parse(string input, IFormatProvider formatProvider) => Parse(input);

        public static bool TryParse(string input, IFormatProvider formatProvider, out TimeSpan result) =>
            TryParse(input, out result);

        public static bool TryParse(string s, out TimeSpan result) =>
            DurationText.Parse(s ?? "", out result) == ParseStatus.Done;

        public static TimeSpan Parse(string s)
        {
            ParseStatus status = DurationText.Parse(Throw.NotNull(s, nameof(s)), out TimeSpan result);
            return status == ParseStatus.Done ? result : throw (status == ParseStatus.BadFormat
                ? new FormatException("The text '" + s + "' cannot be read as a TimeSpan.")
                : (Exception)new OverflowException("The duration '" + s +
                "' has a component that is out of range."));
        }

        public static TimeSpan Parse(ReadOnlySpan<char> input, IFormatProvider formatProvider = null) =>
            Parse(input.ToString());

        public static bool TryParse(ReadOnlySpan<char> s, out TimeSpan result) => TryParse(s.ToString(), out result);

        public static TimeSpan ParseExact(string input, string format, IFormatProvider formatProvider) =>
            TryParseExact(Throw.NotNull(input, nameof(input)), Throw.NotNull(format, nameof(format)), formatProvider,
            out TimeSpan result) ? result : throw PatternReader.Invalid();

        public static bool TryParseExact(string input, string format, IFormatProvider formatProvider,
            out TimeSpan result) => DurationText.ParseExact(input ?? "", format ?? "", out result);
        public static TimeSpan ParseExact(string input, string[] formats, IFormatProvider formatProvider) =>
            TryParseExact(Throw.NotNull(input, nameof(input)), Throw.NotNull(formats, nameof(formats)), formatProvider,
            out TimeSpan result) ? result : throw PatternReader.Invalid();

        public static bool TryParseExact(string input, string[] formats, IFormatProvider formatProvider,
            out TimeSpan result)
        {
            result = Zero;
            foreach (string format in new ReadOnlySpan<string>(formats))
            {
                if (TryParseExact(input, format, formatProvider, out result))
                {
                    return true;
                }
            }
            return false;
        }

        private static TimeSpan Of(long count, long unit) => count <= long.MaxValue / unit &&
            count >= long.MinValue / unit ? new TimeSpan(count * unit)
            : throw new ArgumentOutOfRangeException(null, "The duration does not fit in a TimeSpan.");

        private static TimeSpan FromReal(double ticks) => double.IsNaN(ticks)
            ? throw new ArgumentException("A duration cannot be NaN.")
            : Math.Abs(ticks) <= long.MaxValue ? new TimeSpan(ticks == long.MaxValue ? long.MaxValue : (long)ticks)
            : throw new OverflowException("The duration does not fit in a TimeSpan.");
    }
}
