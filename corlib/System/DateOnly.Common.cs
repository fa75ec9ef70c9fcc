using System.Globalization;

namespace System
{
    public partial struct DateOnly : IComparable, IComparable<DateOnly>, IEquatable<DateOnly>, IFormattable
    {
        public int DayNumber { get; }

        public static bool operator ==(DateOnly left, DateOnly right) => left.DayNumber == right.DayNumber;
        public static bool operator !=(DateOnly left, DateOnly right) => left.DayNumber != right.DayNumber;
        public static bool operator <(DateOnly left, DateOnly right) => left.DayNumber < right.DayNumber;
        public static bool operator <=(DateOnly left, DateOnly right) => left.DayNumber <= right.DayNumber;
        public static bool operator >(DateOnly left, DateOnly right) => left.DayNumber > right.DayNumber;
        public static bool operator >=(DateOnly left, DateOnly right) => left.DayNumber >= right.DayNumber;
        public static DateOnly Parse(string s) => FromDateTime(DateTime.Parse(s));
        public static DateOnly Parse(string s, IFormatProvider provider) => Parse(s);

        public static DateOnly ParseExact(string s, string format) =>
            FromDateTime(DateTime.ParseExact(s, Pattern(format), null));

        public static bool TryParse(string s, out DateOnly result)
        {
            bool isValid = DateTime.TryParse(s, out DateTime moment);
            result = FromDateTime(moment);
            return isValid;
        }

        public int CompareTo(DateOnly value) => DayNumber.CompareTo(value.DayNumber);
        public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessOfType<DateOnly>(value));
        public bool Equals(DateOnly value) => this == value;
        public override bool Equals(object value) => value is DateOnly && this == (DateOnly)value;
        public override int GetHashCode() => DayNumber.GetHashCode();
        public override string ToString() => ToString("d");
        public string ToString(IFormatProvider provider) => ToString();
        public string ToString(string format) => Moment.ToString(string.IsNullOrEmpty(format) ? "d" : Pattern(format));
        public string ToString(string format, IFormatProvider provider) => ToString(format);

        public static DateOnly ParseExact(string s, string format, IFormatProvider provider, DateTimeStyles style =
            DateTimeStyles.None) => FromDateTime(DateTime.ParseExact(s, Pattern(format), provider, style));

        public static DateOnly Parse(string s, IFormatProvider provider, DateTimeStyles style = DateTimeStyles.None) =>
            Parse(s);

        public static bool TryParseExact(string s, string format, out DateOnly result)
        {
            bool isValid = DateTime.TryParseExact(s, Pattern(format), null, 0, out DateTime moment);
            result = FromDateTime(moment);
            return isValid;
        }

        public string ToShortDateString() => Moment.ToShortDateString();
        public string ToLongDateString() => Moment.ToLongDateString();
    }
}
