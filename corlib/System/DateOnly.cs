using System.Globalization;

namespace System
{
    public struct DateOnly : IComparable, IComparable<DateOnly>, IEquatable<DateOnly>, ISpanFormattable
    {
        public DateOnly(int year, int month, int day) : this(new DateTime(year, month, day)) { }
        private DateOnly(DateTime moment) => DayNumber = (int)(moment.Ticks / TimeSpan.TicksPerDay);

        public static DateOnly MinValue => default(DateOnly);
        public static DateOnly MaxValue => new DateOnly(DateTime.MaxValue);
        public int DayNumber { get; }
        public DayOfWeek DayOfWeek => Moment.DayOfWeek;
        public int DayOfYear => Moment.DayOfYear;
        public int Year => Moment.Year;
        public int Month => Moment.Month;
        public int Day => Moment.Day;
        private DateTime Moment => new DateTime(DayNumber * TimeSpan.TicksPerDay);

        public static DateOnly FromDateTime(DateTime dateTime) => new DateOnly(dateTime);
        public static DateOnly FromDayNumber(int dayNumber) => MinValue.AddDays(dayNumber);
        public DateOnly AddDays(int value) => new DateOnly(Moment.AddDays(value));
        public DateOnly AddMonths(int value) => new DateOnly(Moment.AddMonths(value));
        public DateOnly AddYears(int value) => new DateOnly(Moment.AddYears(value));
        public DateTime ToDateTime(TimeOnly time) => Moment.AddTicks(time.Ticks);
        public DateTime ToDateTime(TimeOnly time, DateTimeKind kind) => DateTime.SpecifyKind(ToDateTime(time), kind);
        public void Deconstruct(out int year, out int month, out int day) =>
            Moment.Deconstruct(out year, out month, out day);
        public string ToShortDateString() => ToString("d");
        public string ToLongDateString() => ToString("D");

        public static bool operator ==(DateOnly left, DateOnly right) => left.DayNumber == right.DayNumber;
        public static bool operator !=(DateOnly left, DateOnly right) => left.DayNumber != right.DayNumber;
        public static bool operator <(DateOnly left, DateOnly right) => left.DayNumber < right.DayNumber;
        public static bool operator <=(DateOnly left, DateOnly right) => left.DayNumber <= right.DayNumber;
        public static bool operator >(DateOnly left, DateOnly right) => left.DayNumber > right.DayNumber;
        public static bool operator >=(DateOnly left, DateOnly right) => left.DayNumber >= right.DayNumber;

        public int CompareTo(DateOnly value) => DayNumber.CompareTo(value.DayNumber);
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<DateOnly>(value));
        public bool Equals(DateOnly value) => this == value;
        public override bool Equals(object value) => value is DateOnly && this == (DateOnly)value;
        public override int GetHashCode() => DayNumber.GetHashCode();

        public override string ToString() => ToString("d");
        public string ToString(IFormatProvider provider) => ToString();
        public string ToString(string format, IFormatProvider provider) => ToString(format);
        public string ToString(string format) =>
            Moment.ToString(Pattern(string.IsNullOrEmpty(format) ? "d" : format) ?? throw PatternReader.Invalid());
        public bool TryFormat(Span<char> destination, out int charsWritten,
            ReadOnlySpan<char> format = default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString()).TryCopyTo(destination, out charsWritten);

        public static DateOnly Parse(string s) => Parse(s, null, 0);
        public static DateOnly Parse(string s, IFormatProvider provider) => Parse(s, provider, 0);
        public static DateOnly Parse(string s, IFormatProvider provider, DateTimeStyles style = DateTimeStyles.None) =>
            TryParse(Throw.NotNull(s, nameof(s)), provider, style, out DateOnly result) ? result
            : throw Unrecognized(s);
        public static DateOnly Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s.ToString());
        public static DateOnly Parse(ReadOnlySpan<char> s, IFormatProvider provider = null,
            DateTimeStyles style = DateTimeStyles.None) => Parse(s.ToString(), provider, style);
        public static DateOnly ParseExact(string s, string format) => ParseExact(s, format, null);
        public static DateOnly ParseExact(string s, string[] formats) => ParseExact(s, formats, null);
        public static DateOnly ParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style =
            DateTimeStyles.None) => ParseExact(s, new[] { Throw.NotNull(format, nameof(format)) }, provider, style);
        public static DateOnly ParseExact(string s, string[] formats, IFormatProvider provider,
            DateTimeStyles style = DateTimeStyles.None) => TryParseExact(Throw.NotNull(s, nameof(s)), formats, provider,
            style, out DateOnly result) ? result : throw Unrecognized(s);
        public static DateOnly ParseExact(ReadOnlySpan<char> s, ReadOnlySpan<char> format,
            IFormatProvider provider = null, DateTimeStyles style = DateTimeStyles.None) =>
            ParseExact(s.ToString(), format.ToString(), provider, style);
        public static bool TryParse(string s, out DateOnly result) => TryRead(s, null, 0, out result);
        public static bool TryParse(ReadOnlySpan<char> s, out DateOnly result) => TryParse(s.ToString(), out result);
        public static bool TryParse(string s, IFormatProvider provider, out DateOnly result) => TryParse(s, out result);
        public static bool TryParse(string s, IFormatProvider provider, DateTimeStyles style, out DateOnly result) =>
            TryRead(s, null, style, out result);
        public static bool TryParseExact(string s, string format, out DateOnly result) =>
            TryParseExact(s, format, null, 0, out result);
        public static bool TryParseExact(string s, string[] formats, out DateOnly result) =>
            TryParseExact(s, formats, null, 0, out result);
        public static bool TryParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style,
            out DateOnly result) => TryParseExact(s, new[] { format }, provider, style, out result);
        public static bool TryParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style,
            out DateOnly result) =>
            TryRead(s, Array.ConvertAll(formats ?? Array.Empty<string>(), Pattern), style, out result);

        private static Exception Unrecognized(string s) =>
            new FormatException("The text '" + s + "' cannot be read as a DateOnly.");

        /// <summary>Returns the equivalent for a DateTime, or null if the format asks for what is not here.</summary>
        private static string Pattern(string format) => format == "o" || format == "O" ? "yyyy-MM-dd"
            : format == "r" || format == "R" ? "ddd, dd MMM yyyy" : format?.Length == 1 ? ("dDmMyY".Contains(format)
            ? format : null) : PatternReader.Mentions(format, ":tfFhHmszK") ? null : format;

        private static bool TryRead(string s, string[] formats, DateTimeStyles style, out DateOnly result)
        {
            DateParser parsed = DateParser.Read(s, formats, style);
            bool isValid = parsed != null && parsed.Offset == null && (parsed.IsIso || !parsed.HasTime);
            result = isValid ? FromDateTime(parsed.Clock) : MinValue;
            return isValid;
        }
    }
}
