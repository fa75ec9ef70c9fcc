using System.Globalization;

namespace System
{
    [Serializable]
    public struct DateTime : IComparable, IConvertible, ISpanFormattable, IComparable<DateTime>, IEquatable<DateTime>
    {
        internal const long MaxTicks = 3155378975999999999;
        internal const long UnixTicks = 621355968000000000;
        private const long FileTimeTicks = 504911232000000000;
        private const int KindShift = 62;

        public static readonly DateTime MinValue;
        public static readonly DateTime MaxValue = new DateTime(MaxTicks);
        public static readonly DateTime UnixEpoch = new DateTime(UnixTicks, DateTimeKind.Utc);

        private readonly ulong _bits;

        public DateTime(long ticks) : this(ticks, DateTimeKind.Unspecified) { }

        public DateTime(long ticks, DateTimeKind kind)
        {
            if ((ulong)ticks > MaxTicks)
            {
                throw new ArgumentOutOfRangeException(nameof(ticks),
                    "The ticks lie outside the years 1 to 9999.");
            }
            if ((uint)kind > (uint)DateTimeKind.Local)
            {
                Throw.Argument("The number is not a DateTimeKind.", nameof(kind));
            }
            _bits = (ulong)ticks | (ulong)kind << KindShift;
        }

        public DateTime(int year, int month, int day) : this(year, month, day, 0, 0, 0) { }

        public DateTime(int year, int month, int day, int hour, int minute, int second)
            : this(year, month, day, hour, minute, second, 0) { }

        public DateTime(int year, int month, int day, int hour, int minute, int second, DateTimeKind kind)
            : this(year, month, day, hour, minute, second, 0, kind) { }

        public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond)
            : this(year, month, day, hour, minute, second, millisecond, DateTimeKind.Unspecified) { }

        public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond,
            DateTimeKind kind)
        {
            if (!IsDate(year, month, day))
            {
                throw new ArgumentOutOfRangeException(null,
                    "The calendar has no such year, month and day.");
            }
            if ((uint)hour > 23 || (uint)minute > 59 || (uint)second > 59)
            {
                throw new ArgumentOutOfRangeException(null,
                    "A day has no such hour, minute and second.");
            }
            if ((uint)millisecond > 999)
            {
                Throw.OutOfRange(nameof(millisecond));
            }
            this = new DateTime(new TimeSpan(DaysBefore(year, month) + day - 1, hour, minute, second,
                millisecond).Ticks, kind);
        }

        public DateTime(DateOnly date, TimeOnly time) => this = date.ToDateTime(time);
        public DateTime(DateOnly date, TimeOnly time, DateTimeKind kind) => this = date.ToDateTime(time, kind);
        public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond,
            int microsecond, DateTimeKind kind) =>
            this = SpecifyKind(new DateTime(year, month, day, hour, minute, second, millisecond, microsecond), kind);

        public DateTime(int year, int month, int day, int hour, int minute, int second, int millisecond,
            int microsecond) => this = new DateTime(year, month, day, hour, minute, second,
            millisecond).AddMicroseconds((uint)microsecond < 1000 ? microsecond
            : throw new ArgumentOutOfRangeException(nameof(microsecond)));

        public static DateTime UtcNow => new DateTime(UnixTicks + TimeZoneInfo.UnixNow(), DateTimeKind.Utc);
        public static DateTime Now => UtcNow.ToLocalTime();
        public static DateTime Today => Now.Date;
        public long Ticks => (long)(_bits & ((1UL << KindShift) - 1));
        public DateTimeKind Kind => (DateTimeKind)(_bits >> KindShift);
        public TimeSpan TimeOfDay => new TimeSpan(Ticks % TimeSpan.TicksPerDay);
        public DateTime Date => this - TimeOfDay;
        public DayOfWeek DayOfWeek => (DayOfWeek)((DayNumber + 1) % 7);
        public int DayOfYear => DayNumber - DaysBefore(Year, 1) + 1;
        public int Day => DayNumber - DaysBefore(Year, Month) + 1;
        public int Hour => TimeOfDay.Hours;
        public int Minute => TimeOfDay.Minutes;
        public int Second => TimeOfDay.Seconds;
        public int Millisecond => TimeOfDay.Milliseconds;
        public int Microsecond => TimeOfDay.Microseconds;
        public int Nanosecond => TimeOfDay.Nanoseconds;

        public int Year
        {
            get
            {
                int year = (int)(DayNumber * 400L / 146097) + 2;
                while (DaysBefore(year, 1) > DayNumber)
                {
                    year--;
                }
                return year;
            }
        }

        public int Month
        {
            get
            {
                int year = Year;
                int month = Math.Min((DayNumber - DaysBefore(year, 1)) / 29 + 1, 12);
                while (DaysBefore(year, month) > DayNumber)
                {
                    month--;
                }
                return month;
            }
        }

        private int DayNumber => (int)(Ticks / TimeSpan.TicksPerDay);

        public static bool operator ==(DateTime d1, DateTime d2) => d1.Ticks == d2.Ticks;
        public static bool operator !=(DateTime d1, DateTime d2) => d1.Ticks != d2.Ticks;
        public static bool operator <(DateTime d1, DateTime d2) => d1.Ticks < d2.Ticks;
        public static bool operator <=(DateTime d1, DateTime d2) => d1.Ticks <= d2.Ticks;
        public static bool operator >(DateTime d1, DateTime d2) => d1.Ticks > d2.Ticks;
        public static bool operator >=(DateTime d1, DateTime d2) => d1.Ticks >= d2.Ticks;
        public static DateTime operator +(DateTime d, TimeSpan t) => d.AddTicks(t.Ticks);
        public static DateTime operator -(DateTime d, TimeSpan t) => d.AddTicks(-t.Ticks);
        public static TimeSpan operator -(DateTime d1, DateTime d2) => new TimeSpan(d1.Ticks - d2.Ticks);
        public static int Compare(DateTime t1, DateTime t2) => t1.CompareTo(t2);
        public static bool Equals(DateTime t1, DateTime t2) => t1 == t2;
        public static DateTime SpecifyKind(DateTime value, DateTimeKind kind) => new DateTime(value.Ticks, kind);
        public static DateTime FromFileTime(long fileTime) => FromFileTimeUtc(fileTime).ToLocalTime();

        public static DateTime FromFileTimeUtc(long fileTime) => fileTime >= 0 ? new DateTime(FileTimeTicks + fileTime,
            DateTimeKind.Utc) : throw new ArgumentOutOfRangeException(nameof(fileTime));

        public static DateTime FromBinary(long dateData) => dateData < 0
            ? new DateTime(dateData & ((1L << KindShift) - 1), DateTimeKind.Utc).ToLocalTime()
            : new DateTime(dateData & ((1L << KindShift) - 1), (DateTimeKind)(dateData >> KindShift));

        public static bool IsLeapYear(int year) => year >= 1 && year <= 9999 ? year % 4 == 0 &&
            (year % 100 != 0 || year % 400 == 0) : throw new ArgumentOutOfRangeException(nameof(year));

        public static int DaysInMonth(int year, int month)
        {
            int february = IsLeapYear(year) ? 29 : 28;
            return month < 1 || month > 12 ? throw new ArgumentOutOfRangeException(nameof(month)) : month == 2
                ? february : 30 + (month + month / 8) % 2;
        }

        public DateTime AddTicks(long value) =>
            (ulong)(Ticks + value) <= MaxTicks ? new DateTime(Ticks + value, Kind) : throw Unrepresentable();

        public DateTime AddDays(double value) => AddUnits(value, TimeSpan.TicksPerDay);
        public DateTime AddHours(double value) => AddUnits(value, TimeSpan.TicksPerHour);
        public DateTime AddMinutes(double value) => AddUnits(value, TimeSpan.TicksPerMinute);
        public DateTime AddSeconds(double value) => AddUnits(value, TimeSpan.TicksPerSecond);
        public DateTime AddMilliseconds(double value) => AddUnits(value, TimeSpan.TicksPerMillisecond);
        public DateTime AddMicroseconds(double value) => AddUnits(value, TimeSpan.TicksPerMicrosecond);
        public DateTime AddYears(int value) => AddMonths(Math.Clamp(value, -10000, 10000) * 12);

        public DateTime AddMonths(int months)
        {
            long total = Year * 12L + Month - 1 + months;
            if (total < 12 || total >= 120000)
            {
                throw Unrepresentable();
            }
            int year = (int)total / 12;
            int month = (int)total % 12 + 1;
            return SpecifyKind(new DateTime(year, month, Math.Min(Day, DaysInMonth(year, month))) + TimeOfDay, Kind);
        }

        public DateTime Add(TimeSpan value) => this + value;
        public DateTime Subtract(TimeSpan value) => this - value;
        public TimeSpan Subtract(DateTime value) => this - value;
        public long ToBinary() => Kind == DateTimeKind.Local ? ToUniversalTime().Ticks | long.MinValue : (long)_bits;
        public long ToFileTime() => ToUniversalTime().ToFileTimeUtc();

        public long ToFileTimeUtc() =>
            new DateTime((Kind == DateTimeKind.Local ? ToUniversalTime() : this).Ticks - FileTimeTicks).Ticks;

        public DateTime ToLocalTime() => Kind == DateTimeKind.Local ? this : Clamped(Ticks +
            TimeZoneInfo.Local.GetUtcOffset(SpecifyKind(this, DateTimeKind.Utc)).Ticks, DateTimeKind.Local);

        public DateTime ToUniversalTime() => Kind == DateTimeKind.Utc ? this
            : Clamped(Ticks - TimeZoneInfo.Local.GetUtcOffset(this).Ticks, DateTimeKind.Utc);

        public int CompareTo(DateTime value) => Ticks.CompareTo(value.Ticks);
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<DateTime>(value));
        public bool Equals(DateTime value) => this == value;
        public override bool Equals(object value) => value is DateTime && this == (DateTime)value;
        public override int GetHashCode() => Ticks.GetHashCode();
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(IFormatProvider provider) => ToString(null, provider);
        public string ToString(string format, IFormatProvider provider) => DateFormatter.Format(this, null, format);
        public string ToShortDateString() => ToString("d");
        public string ToLongDateString() => ToString("D");
        public string ToShortTimeString() => ToString("t");
        public string ToLongTimeString() => ToString("T");

        public bool TryFormat(Span<char> destination, out int charsWritten, ReadOnlySpan<char> format =
            default(ReadOnlySpan<char>), IFormatProvider provider = null) =>
            ToString(format.ToString()).TryCopyTo(destination, out charsWritten);

        public static DateTime Parse(string s) => Parse(s, null);
        public static DateTime Parse(string s, IFormatProvider provider) => Parse(s, provider, DateTimeStyles.None);

        public static DateTime Parse(string s, IFormatProvider provider, DateTimeStyles styles) =>
            DateParser.Require(s, null, styles).ToDateTime(styles);

        public static DateTime ParseExact(string s, string format, IFormatProvider provider) =>
            ParseExact(s, format, provider, DateTimeStyles.None);

        public static DateTime ParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style) =>
            ParseExact(s, new[] { Throw.NotNull(format, nameof(format)) }, provider, style);

        public static DateTime ParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style) =>
            DateParser.Require(s, Throw.NotNull(formats, nameof(formats)), style).ToDateTime(style);

        public static bool TryParse(string s, out DateTime result) => TryParse(s, null, out result);

        public static bool TryParse(string s, IFormatProvider provider, out DateTime result) =>
            TryParse(s, provider, DateTimeStyles.None, out result);

        public static bool TryParse(string s, IFormatProvider provider, DateTimeStyles styles, out DateTime result) =>
            TryRead(s, null, styles, out result);

        public static bool TryParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style,
            out DateTime result) => TryRead(s, new[] { format }, style, out result);

        public static bool TryParseExact(string s, string[] formats, IFormatProvider provider, DateTimeStyles style,
            out DateTime result) => TryRead(s, formats ?? Array.Empty<string>(), style, out result);

        public TypeCode GetTypeCode() => TypeCode.DateTime;

        public static DateTime FromOADate(double d) => !(d > -657435 && d < 2958466)
            ? throw new ArgumentException(d + " days is not a date in the years 100 to 9999.", nameof(d))
            : new DateTime(1899, 12, 30).AddDays(Math.Truncate(d)).AddMilliseconds(Math.Round(Math.Abs(d % 1) * 86400000));

        public static DateTime Parse(ReadOnlySpan<char> s, IFormatProvider provider = null,
            DateTimeStyles styles = DateTimeStyles.None) => Parse(s.ToString(), provider, styles);

        public static DateTime ParseExact(ReadOnlySpan<char> s, ReadOnlySpan<char> format, IFormatProvider provider,
            DateTimeStyles style = DateTimeStyles.None) => ParseExact(s.ToString(), format.ToString(), provider, style);

        public static bool TryParse(ReadOnlySpan<char> s, out DateTime result) => TryParse(s.ToString(), out result);
        public static DateTime Parse(ReadOnlySpan<char> s, IFormatProvider provider) => Parse(s.ToString());
        public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, out DateTime result) =>
            TryParse(s, out result);
        public static bool TryParse(ReadOnlySpan<char> s, IFormatProvider provider, DateTimeStyles styles,
            out DateTime result) => TryParse(s.ToString(), provider, styles, out result);

        public static bool TryParseExact(ReadOnlySpan<char> s, ReadOnlySpan<char> format, IFormatProvider provider,
            DateTimeStyles style, out DateTime result) =>
            TryParseExact(s.ToString(), format.ToString(), provider, style, out result);

        public double ToOADate()
        {
            double days = DayNumber == 0 ? 0 : (Date - new DateTime(1899, 12, 30)).Days;
            double part = TimeOfDay.Ticks / TimeSpan.TicksPerMillisecond / 86400000.0;
            return days < 0 ? days - part : days + part;
        }

        public bool IsDaylightSavingTime() => Kind != DateTimeKind.Utc &&
            TimeZoneInfo.Local.GetUtcOffset(this).Ticks > Math.Min(TimeZoneInfo.Local.GetUtcOffset(new DateTime(Year, 1,
            1)).Ticks, TimeZoneInfo.Local.GetUtcOffset(new DateTime(Year, 7, 1)).Ticks);

        public void Deconstruct(out DateOnly date, out TimeOnly time)
        {
            date = DateOnly.FromDateTime(this);
            time = TimeOnly.FromDateTime(this);
        }

        public void Deconstruct(out int year, out int month, out int day)
        {
            year = Year;
            month = Month;
            day = Day;
        }

        bool IConvertible.ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
        char IConvertible.ToChar(IFormatProvider provider) => Convert.ToChar(this);
        sbyte IConvertible.ToSByte(IFormatProvider provider) => Convert.ToSByte(this);
        byte IConvertible.ToByte(IFormatProvider provider) => Convert.ToByte(this);
        short IConvertible.ToInt16(IFormatProvider provider) => Convert.ToInt16(this);
        ushort IConvertible.ToUInt16(IFormatProvider provider) => Convert.ToUInt16(this);
        int IConvertible.ToInt32(IFormatProvider provider) => Convert.ToInt32(this);
        uint IConvertible.ToUInt32(IFormatProvider provider) => Convert.ToUInt32(this);
        long IConvertible.ToInt64(IFormatProvider provider) => Convert.ToInt64(this);
        ulong IConvertible.ToUInt64(IFormatProvider provider) => Convert.ToUInt64(this);
        float IConvertible.ToSingle(IFormatProvider provider) => Convert.ToSingle(this);
        double IConvertible.ToDouble(IFormatProvider provider) => Convert.ToDouble(this);
        decimal IConvertible.ToDecimal(IFormatProvider provider) => Convert.ToDecimal(this);
        DateTime IConvertible.ToDateTime(IFormatProvider provider) => Convert.ToDateTime(this);
        object IConvertible.ToType(Type type, IFormatProvider provider) => Convert.ToType(this, type, provider);

        internal static bool IsDate(int year, int month, int day) =>
            year >= 1 && year <= 9999 && month >= 1 && month <= 12 && day >= 1 && day <= DaysInMonth(year, month);

        internal static DateTime Clamped(long ticks, DateTimeKind kind) =>
            new DateTime(Math.Clamp(ticks, 0, MaxTicks), kind);

        /// <summary>Counts in years that start in March, so that a leap day comes last: Howard Hinnant's
        /// days_from_civil.</summary>
        private static int DaysBefore(int year, int month)
        {
            int years = month > 2 ? year : year - 1;
            return years * 365 + years / 4 - years / 100 + years / 400 + (153 * ((month + 9) % 12) + 2) / 5 - 306;
        }

        private static bool TryRead(string s, string[] formats, DateTimeStyles styles, out DateTime result)
        {
            DateParser parsed = DateParser.Read(s, formats, styles);
            result = parsed?.ToDateTime(styles) ?? default(DateTime);
            return parsed != null;
        }

        private static Exception Unrepresentable() => new ArgumentOutOfRangeException("value",
            "The result lies outside the years 1 to 9999.");

        private DateTime AddUnits(double value, long unit) => double.IsNaN(value) ? this
            : Math.Abs(value) <= MaxTicks / unit
            ? AddTicks((long)value * unit + (long)((value - Math.Truncate(value)) * unit)) : throw Unrepresentable();
    }
}
