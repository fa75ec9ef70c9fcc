using System.Globalization;

namespace System
{
    [Runtime.InteropServices.StructLayout(Runtime.InteropServices.LayoutKind.Auto)] // It has no native form.
    [Serializable]
    public struct DateTimeOffset
        : IComparable, IComparable<DateTimeOffset>, IEquatable<DateTimeOffset>, ISpanFormattable
    {
        public static readonly DateTimeOffset MinValue;
        public static readonly DateTimeOffset MaxValue = new DateTimeOffset(DateTime.MaxTicks, default(TimeSpan));
        public static readonly DateTimeOffset UnixEpoch = new DateTimeOffset(DateTime.UnixTicks, default(TimeSpan));

        public DateTimeOffset(DateTime dateTime) : this(dateTime.Ticks, (dateTime.Kind == DateTimeKind.Utc
            ? TimeZoneInfo.Utc : TimeZoneInfo.Local).GetUtcOffset(dateTime)) { }

        public DateTimeOffset(DateTime dateTime, TimeSpan offset) : this(dateTime.Ticks, offset)
        {
            if (dateTime.Kind != DateTimeKind.Unspecified && offset != new DateTimeOffset(dateTime).Offset)
            {
                Throw.Argument("The offset does not match the kind of the DateTime.", nameof(offset));
            }
        }

        public DateTimeOffset(long ticks, TimeSpan offset)
        {
            Offset = offset.Ticks % TimeSpan.TicksPerMinute != 0
                ? throw new ArgumentException("An offset cannot have a fraction of a minute.", nameof(offset))
                : Math.Abs(offset.TotalHours) <= 14 ? offset : throw new ArgumentOutOfRangeException(nameof(offset));
            UtcTicks = (new DateTime(ticks) - offset).Ticks;
        }

        public DateTimeOffset(DateOnly date, TimeOnly time, TimeSpan offset) : this(date.ToDateTime(time), offset) { }

        public DateTimeOffset(int year, int month, int day, int hour, int minute, int second, TimeSpan offset)
            : this(year, month, day, hour, minute, second, 0, offset) { }

        public DateTimeOffset(int year, int month, int day, int hour, int minute, int second, int millisecond,
            TimeSpan offset) : this(new DateTime(year, month, day, hour, minute, second, millisecond), offset) { }

        public static DateTimeOffset Now => UtcNow.ToLocalTime();
        public static DateTimeOffset UtcNow => DateTime.UtcNow;
        public TimeSpan Offset { get; }
        public long UtcTicks { get; }
        public long Ticks => UtcTicks + Offset.Ticks;
        public DateTime DateTime => new DateTime(Ticks);
        public DateTime UtcDateTime => new DateTime(UtcTicks, DateTimeKind.Utc);
        public DateTime LocalDateTime => UtcDateTime.ToLocalTime();
        public DateTime Date => DateTime.Date;
        public TimeSpan TimeOfDay => DateTime.TimeOfDay;
        public DayOfWeek DayOfWeek => DateTime.DayOfWeek;
        public int DayOfYear => DateTime.DayOfYear;
        public int Year => DateTime.Year;
        public int Month => DateTime.Month;
        public int Day => DateTime.Day;
        public int Hour => DateTime.Hour;
        public int Minute => DateTime.Minute;
        public int Second => DateTime.Second;
        public int Millisecond => DateTime.Millisecond;
        public int Microsecond => DateTime.Microsecond;
        public int Nanosecond => DateTime.Nanosecond;
        public int TotalOffsetMinutes => (int)Offset.TotalMinutes;

        public static implicit operator DateTimeOffset(DateTime dateTime) => new DateTimeOffset(dateTime);
        public static bool operator ==(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks == right.UtcTicks;
        public static bool operator !=(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks != right.UtcTicks;
        public static bool operator <(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks < right.UtcTicks;
        public static bool operator <=(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks <= right.UtcTicks;
        public static bool operator >(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks > right.UtcTicks;
        public static bool operator >=(DateTimeOffset left, DateTimeOffset right) => left.UtcTicks >= right.UtcTicks;
        public static DateTimeOffset operator +(DateTimeOffset moment, TimeSpan span) => moment.Add(span);
        public static DateTimeOffset operator -(DateTimeOffset moment, TimeSpan span) => moment.Add(-span);

        public static TimeSpan operator -(DateTimeOffset left, DateTimeOffset right) =>
            left.UtcDateTime - right.UtcDateTime;

        public static int Compare(DateTimeOffset first, DateTimeOffset second) => first.CompareTo(second);
        public static DateTimeOffset FromUnixTimeSeconds(long count) => UnixEpoch + TimeSpan.FromSeconds(count);

        public long ToUnixTimeSeconds() =>
            UtcTicks / TimeSpan.TicksPerSecond - DateTime.UnixTicks / TimeSpan.TicksPerSecond;

        public static DateTimeOffset FromUnixTimeMilliseconds(long count) =>
            UnixEpoch + TimeSpan.FromMilliseconds(count);

        public long ToUnixTimeMilliseconds() =>
            UtcTicks / TimeSpan.TicksPerMillisecond - DateTime.UnixTicks / TimeSpan.TicksPerMillisecond;

        public DateTimeOffset Add(TimeSpan value) => new DateTimeOffset(DateTime.Add(value), Offset);
        public DateTimeOffset AddTicks(long value) => new DateTimeOffset(DateTime.AddTicks(value), Offset);
        public DateTimeOffset AddMicroseconds(double value) =>
            new DateTimeOffset(DateTime.AddMicroseconds(value), Offset);

        public DateTimeOffset AddMilliseconds(double value) =>
            new DateTimeOffset(DateTime.AddMilliseconds(value), Offset);

        public DateTimeOffset AddSeconds(double value) => new DateTimeOffset(DateTime.AddSeconds(value), Offset);
        public DateTimeOffset AddMinutes(double value) => new DateTimeOffset(DateTime.AddMinutes(value), Offset);
        public DateTimeOffset AddHours(double value) => new DateTimeOffset(DateTime.AddHours(value), Offset);
        public DateTimeOffset AddDays(double value) => new DateTimeOffset(DateTime.AddDays(value), Offset);
        public DateTimeOffset AddMonths(int value) => new DateTimeOffset(DateTime.AddMonths(value), Offset);
        public DateTimeOffset AddYears(int value) => new DateTimeOffset(DateTime.AddYears(value), Offset);
        public DateTimeOffset Subtract(TimeSpan value) => this - value;
        public TimeSpan Subtract(DateTimeOffset value) => this - value;
        public DateTimeOffset ToOffset(TimeSpan offset) => new DateTimeOffset(UtcTicks + offset.Ticks, offset);
        public DateTimeOffset ToUniversalTime() => UtcDateTime;
        public DateTimeOffset ToLocalTime() => ToOffset(TimeZoneInfo.Local.GetUtcOffset(UtcDateTime));
        public int CompareTo(DateTimeOffset other) => UtcTicks.CompareTo(other.UtcTicks);
        int IComparable.CompareTo(object obj) => obj == null ? 1 : CompareTo(Throw.UnlessOfType<DateTimeOffset>(obj));
        public bool Equals(DateTimeOffset other) => this == other;
        public bool EqualsExact(DateTimeOffset other) => this == other && Offset == other.Offset;
        public override bool Equals(object obj) => obj is DateTimeOffset && this == (DateTimeOffset)obj;
        public override int GetHashCode() => UtcTicks.GetHashCode();
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider formatProvider) => ToString();

        public string ToString(string format, IFormatProvider formatProvider) =>
            DateFormatter.Format(DateTime, Offset, format);

        public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format =
            default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString()).TryCopyTo(destination, out charsWritten);

        public static DateTimeOffset Parse(string input) => Parse(input, null);

        public static DateTimeOffset Parse(string input, IFormatProvider formatProvider) =>
            Parse(input, formatProvider, 0);

        public static DateTimeOffset Parse(string input, IFormatProvider formatProvider, DateTimeStyles styles) =>
            From(DateParser.Require(input, null, styles), styles);

        public static DateTimeOffset ParseExact(string input, string format, IFormatProvider formatProvider) =>
            ParseExact(input, format, formatProvider, 0);

        public static DateTimeOffset ParseExact(string input, string format, IFormatProvider formatProvider,
            DateTimeStyles styles) => From(DateParser.Require(input, new[] { format }, styles), styles);

        public static DateTimeOffset ParseExact(string input, string[] formats, IFormatProvider formatProvider,
            DateTimeStyles styles) =>
            From(DateParser.Require(input, Throw.NotNull(formats, nameof(formats)), styles), styles);
        public static bool TryParse(string input, out DateTimeOffset result) => TryRead(input, null, 0, out result);
        public static bool TryParse(ReadOnlySpan<char> input, out DateTimeOffset result) =>
            TryParse(input.ToString(), out result);
        public static bool TryParse(string s, IFormatProvider provider, out DateTimeOffset result) =>
            TryParse(s, out result);

        public static bool Equals(DateTimeOffset first, DateTimeOffset second) => first == second;

        public static bool TryParse(string input, IFormatProvider formatProvider, DateTimeStyles styles,
            out DateTimeOffset result) => TryRead(input, null, styles, out result);

        public static bool TryParseExact(string input, string format, IFormatProvider formatProvider,
            DateTimeStyles styles, out DateTimeOffset result) => TryRead(input, new[] { format }, styles, out result);
        public static bool TryParseExact(string input, string[] formats, IFormatProvider formatProvider,
            DateTimeStyles styles, out DateTimeOffset result) =>
            TryRead(input, formats ?? Array.Empty<string>(), styles, out result);

        private static bool TryRead(string input, string[] formats, DateTimeStyles styles, out DateTimeOffset result)
        {
            DateParser parsed = DateParser.Read(input, formats, styles);
            result = parsed == null ? MinValue : From(parsed, styles);
            return parsed != null;
        }

        private static DateTimeOffset From(DateParser parsed, DateTimeStyles styles)
        {
            var moment = new DateTimeOffset(parsed.Clock, parsed.Offset ??
                TimeZoneInfo.Local.GetUtcOffset(parsed.Clock));
            return (styles & DateTimeStyles.AdjustToUniversal) != 0 ? moment.ToUniversalTime() : moment;
        }
    }
}
