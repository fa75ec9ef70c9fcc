using System.Globalization;

namespace System
{
    public struct TimeOnly : IComparable, IComparable<TimeOnly>, IEquatable<TimeOnly>, ISpanFormattable
    {
        public TimeOnly(long ticks) =>
            Ticks = (ulong)ticks < TimeSpan.TicksPerDay ? ticks : throw new ArgumentOutOfRangeException(nameof(ticks));
        public TimeOnly(int hour, int minute) : this(hour, minute, 0) { }
        public TimeOnly(int hour, int minute, int second) : this(hour, minute, second, 0) { }
        public TimeOnly(int hour, int minute, int second, int millisecond)
            : this(hour, minute, second, millisecond, 0) { }
        public TimeOnly(int hour, int minute, int second, int millisecond, int microsecond) =>
            Ticks = new DateTime(1, 1, 1, hour, minute, second, millisecond, microsecond).Ticks;

        public static TimeOnly MinValue => default(TimeOnly);
        public static TimeOnly MaxValue => new TimeOnly(TimeSpan.TicksPerDay - 1);
        public long Ticks { get; }
        public int Hour => Moment.Hour;
        public int Minute => Moment.Minute;
        public int Second => Moment.Second;
        public int Millisecond => Moment.Millisecond;
        public int Microsecond => Moment.Microsecond;
        public int Nanosecond => Moment.Nanosecond;
        private DateTime Moment => new DateTime(Ticks);

        public static TimeSpan operator -(TimeOnly t1, TimeOnly t2) => t1.Add(-t2.ToTimeSpan()).ToTimeSpan();
        public static TimeOnly FromDateTime(DateTime dateTime) => FromTimeSpan(dateTime.TimeOfDay);
        public static TimeOnly FromTimeSpan(TimeSpan timeSpan) => new TimeOnly(timeSpan.Ticks);
        public TimeOnly Add(TimeSpan value) => Add(value, out int _);
        public TimeOnly AddHours(double value) => AddHours(value, out int _);
        public TimeOnly AddHours(double value, out int wrappedDays) =>
            Add(new TimeSpan((long)(value * TimeSpan.TicksPerHour)), out wrappedDays);
        public TimeOnly AddMinutes(double value) => AddMinutes(value, out int _);
        public TimeOnly AddMinutes(double value, out int wrappedDays) =>
            Add(new TimeSpan((long)(value * TimeSpan.TicksPerMinute)), out wrappedDays);
        public bool IsBetween(TimeOnly start, TimeOnly end) => this - start < end - start;
        public TimeSpan ToTimeSpan() => new TimeSpan(Ticks);
        public string ToShortTimeString() => ToString("t");
        public string ToLongTimeString() => ToString("T");

        public TimeOnly Add(TimeSpan value, out int wrappedDays)
        {
            long ticks = Ticks + value.Ticks % TimeSpan.TicksPerDay + TimeSpan.TicksPerDay;
            wrappedDays = value.Days + (int)(ticks / TimeSpan.TicksPerDay) - 1;
            return new TimeOnly(ticks % TimeSpan.TicksPerDay);
        }

        public void Deconstruct(out int hour, out int minute) => Deconstruct(out hour, out minute, out int _);

        public void Deconstruct(out int hour, out int minute, out int second)
        {
            hour = Hour;
            minute = Minute;
            second = Second;
        }

        public static bool operator ==(TimeOnly left, TimeOnly right) => left.Ticks == right.Ticks;
        public static bool operator !=(TimeOnly left, TimeOnly right) => left.Ticks != right.Ticks;
        public static bool operator <(TimeOnly left, TimeOnly right) => left.Ticks < right.Ticks;
        public static bool operator <=(TimeOnly left, TimeOnly right) => left.Ticks <= right.Ticks;
        public static bool operator >(TimeOnly left, TimeOnly right) => left.Ticks > right.Ticks;
        public static bool operator >=(TimeOnly left, TimeOnly right) => left.Ticks >= right.Ticks;

        public int CompareTo(TimeOnly value) => Ticks.CompareTo(value.Ticks);
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<TimeOnly>(value));
        public bool Equals(TimeOnly value) => this == value;
        public override bool Equals(object value) => value is TimeOnly && this == (TimeOnly)value;
        public override int GetHashCode() => Ticks.GetHashCode();

        public override string ToString() => ToString("t");
        public string ToString(IFormatProvider provider) => ToString();
        public string ToString(string format, IFormatProvider provider) => ToString(format);
        public string ToString(string format) =>
            Moment.ToString(Pattern(string.IsNullOrEmpty(format) ? "t" : format) ?? throw PatternReader.Invalid());
        public bool TryFormat(Span<char> destination, out int charsWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString()).TryCopyTo(destination, out charsWritten);

        public static TimeOnly Parse(string s) => Parse(s, null, 0);
        public static TimeOnly Parse(string s, IFormatProvider provider) => Parse(s, provider, 0);
        public static TimeOnly Parse(string s, IFormatProvider provider, DateTimeStyles style = DateTimeStyles.None) =>
            TryParse(Throw.NotNull(s, nameof(s)), provider, style, out TimeOnly result) ? result
            : throw Unrecognized(s);
        public static TimeOnly Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s.ToString());
        public static TimeOnly Parse(ReadOnlySpan<char> s, IFormatProvider provider = null,
            DateTimeStyles style = DateTimeStyles.None) => Parse(s.ToString(), provider, style);
        public static TimeOnly ParseExact(string s, string format) => ParseExact(s, format, null);
        public static TimeOnly ParseExact(string s, string[] formats) => ParseExact(s, formats, null);
        public static TimeOnly ParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style =
            DateTimeStyles.None) => ParseExact(s, new[] { Throw.NotNull(format, nameof(format)) }, provider, style);
        public static TimeOnly ParseExact(string s, string[] formats, IFormatProvider provider,
            DateTimeStyles style = DateTimeStyles.None) => TryParseExact(Throw.NotNull(s, nameof(s)), formats, provider,
            style, out TimeOnly result) ? result : throw Unrecognized(s);
        public static TimeOnly ParseExact(ReadOnlySpan<char> s, ReadOnlySpan<char> format,
            IFormatProvider provider = null, DateTimeStyles style = DateTimeStyles.None) =>
            ParseExact(s.ToString(), format.ToString(), provider, style);
        public static bool TryParse(string s, out TimeOnly result) => TryRead(s, null, 0, out result);
        public static bool TryParse(ReadOnlySpan<char> s, out TimeOnly result) => TryParse(s.ToString(), out result);
        public static bool TryParse(string s, IFormatProvider provider, out TimeOnly result) => TryParse(s, out result);
        public static bool TryParse(string s, IFormatProvider provider, DateTimeStyles style, out TimeOnly result) =>
            TryRead(s, null, style, out result);
        public static bool TryParseExact(string s, string format, out TimeOnly result) =>
            TryParseExact(s, format, null, 0, out result);
        public static bool TryParseExact(string s, string[] formats, out TimeOnly result) =>
            TryParseExact(s, formats, null, 0, out result);
        public static bool TryParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style,
            out TimeOnly result) => TryParseExact(s, new[] { format }, provider, style, out result);
        public static bool TryParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style,
            out TimeOnly result) =>
            TryRead(s, Array.ConvertAll(formats ?? Array.Empty<string>(), Pattern), style, out result);

        private static Exception Unrecognized(string s) =>
            new FormatException("The text '" + s + "' cannot be read as a TimeOnly.");

        /// <summary>Returns the equivalent for a DateTime, or null if the format asks for what is not here.</summary>
        private static string Pattern(string format) => format == "o" || format == "O" ? "HH:mm:ss.fffffff"
            : format == "r" || format == "R" ? "T" : format?.Length == 1 ? ("tT".Contains(format) ? format : null)
            : PatternReader.Mentions(format, "/dMygzK") ? null : format;

        private static bool TryRead(string s, string[] formats, DateTimeStyles style, out TimeOnly result)
        {
            DateParser parsed = DateParser.Read(s, formats, style);
            bool isValid = parsed != null && parsed.Offset == null && (parsed.IsIso || !parsed.HasDate);
            result = isValid ? FromDateTime(parsed.Clock) : MinValue;
            return isValid;
        }
    }
}
