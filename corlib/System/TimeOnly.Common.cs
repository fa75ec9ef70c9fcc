using System.Globalization;

namespace System
{
    public partial struct TimeOnly : IComparable, IComparable<TimeOnly>, IEquatable<TimeOnly>, IFormattable
    {
        public long Ticks { get; }

        public static bool operator ==(TimeOnly left, TimeOnly right) => left.Ticks == right.Ticks;
        public static bool operator !=(TimeOnly left, TimeOnly right) => left.Ticks != right.Ticks;
        public static bool operator <(TimeOnly left, TimeOnly right) => left.Ticks < right.Ticks;
        public static bool operator <=(TimeOnly left, TimeOnly right) => left.Ticks <= right.Ticks;
        public static bool operator >(TimeOnly left, TimeOnly right) => left.Ticks > right.Ticks;
        public static bool operator >=(TimeOnly left, TimeOnly right) => left.Ticks >= right.Ticks;
        public static TimeOnly Parse(string s) => FromDateTime(DateTime.Parse(s));
        public static TimeOnly Parse(string s, IFormatProvider provider) => Parse(s);

        public static TimeOnly ParseExact(string s, string format) =>
            FromDateTime(DateTime.ParseExact(s, Pattern(format), null));

        public static bool TryParse(string s, out TimeOnly result)
        {
            bool isValid = DateTime.TryParse(s, out DateTime moment);
            result = FromDateTime(moment);
            return isValid;
        }

        public int CompareTo(TimeOnly value) => Ticks.CompareTo(value.Ticks);
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<TimeOnly>(value));
        public bool Equals(TimeOnly value) => this == value;
        public override bool Equals(object value) => value is TimeOnly && this == (TimeOnly)value;
        public override int GetHashCode() => Ticks.GetHashCode();
        public override string ToString() => ToString("t");
        public string ToString(IFormatProvider provider) => ToString();
        public string ToString(string format) => Moment.ToString(string.IsNullOrEmpty(format) ? "t" : Pattern(format));
        public string ToString(string format, IFormatProvider provider) => ToString(format);

        public static TimeOnly ParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style =
            DateTimeStyles.None) => FromDateTime(DateTime.ParseExact(s, Pattern(format), provider, style));

        public static TimeOnly Parse(string s, IFormatProvider provider, DateTimeStyles style = DateTimeStyles.None) =>
            Parse(s);

        public static bool TryParseExact(string s, string format, out TimeOnly result)
        {
            bool isValid = DateTime.TryParseExact(s, Pattern(format), null, 0, out DateTime moment);
            result = FromDateTime(moment);
            return isValid;
        }

        public string ToShortTimeString() => Moment.ToShortTimeString();
        public string ToLongTimeString() => Moment.ToLongTimeString();
    }
}
