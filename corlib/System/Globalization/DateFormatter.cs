using System.Text;

namespace System.Globalization
{
    internal static class DateFormatter
    {
        public static string Expand(string format)
        {
            if (string.IsNullOrEmpty(format))
            {
                return Expand("G");
            }
            if (format.Length > 1)
            {
                return format;
            }
            switch (format[0])
            {
                case 'd':
                    return "MM/dd/yyyy";
                case 'D':
                    return "dddd, dd MMMM yyyy";
                case 't':
                    return "HH:mm";
                case 'T':
                    return "HH:mm:ss";
                case 'f':
                    return "dddd, dd MMMM yyyy HH:mm";
                case 'F':
                case 'U':
                    return "dddd, dd MMMM yyyy HH:mm:ss";
                case 'g':
                    return "MM/dd/yyyy HH:mm";
                case 'G':
                    return "MM/dd/yyyy HH:mm:ss";
                case 'm':
                case 'M':
                    return "MMMM dd";
                case 'y':
                case 'Y':
                    return "yyyy MMMM";
                case 'o':
                case 'O':
                    return "yyyy'-'MM'-'dd'T'HH':'mm':'ss'.'fffffffK";
                case 'r':
                case 'R':
                    return "ddd, dd MMM yyyy HH':'mm':'ss 'GMT'";
                case 's':
                    return "yyyy'-'MM'-'dd'T'HH':'mm':'ss";
                case 'u':
                    return "yyyy'-'MM'-'dd HH':'mm':'ss'Z'";
                default:
                    throw PatternReader.Invalid();
            }
        }

        /// <summary>Only a DateTimeOffset has an offset.</summary>
        public static string Format(DateTime time, TimeSpan? offset, string format)
        {
            if (format == "U")
            {
                time = offset == null ? time.ToUniversalTime() : throw PatternReader.Invalid();
            }
            else if (offset != null && (format == "u" || format == "r" || format == "R"))
            {
                time -= offset.Value;
            }
            var text = new StringBuilder();
            for (var run = new PatternReader(offset != null && string.IsNullOrEmpty(format) ? Expand("G") + " zzz"
                : Expand(format)); run.MoveNext();)
            {
                string part = run.Literal ?? Field(time, offset, run.Letter, run.Count);
                if (part == "" && run.Letter == 'F' && text.Length > 0 && text[text.Length - 1] == '.')
                {
                    text.Length--;
                }
                text.Append(part);
            }
            return text.ToString();
        }

        public static string Fraction(long ticks, char letter, int count)
        {
            string digits = count <= 7 ? Pad(ticks % TimeSpan.TicksPerSecond, 7).Substring(0, count)
                : throw PatternReader.Invalid();
            return letter == 'F' ? digits.TrimEnd('0') : digits;
        }

        public static string Pad(long value, int width) => value.ToString().PadLeft(width, '0');

        private static string Field(DateTime time, TimeSpan? offset, char letter, int count)
        {
            DateTimeFormatInfo names = DateTimeFormatInfo.InvariantInfo;
            int width = Math.Min(count, 2);
            switch (letter)
            {
                case 'd':
                    return count <= 2 ? Pad(time.Day, count) : count == 3 ? names.GetAbbreviatedDayName(time.DayOfWeek)
                        : names.GetDayName(time.DayOfWeek);
                case 'M':
                    return count <= 2 ? Pad(time.Month, count) : count == 3 ? names.GetAbbreviatedMonthName(time.Month)
                        : names.GetMonthName(time.Month);
                case 'y':
                    return Pad(count <= 2 ? time.Year % 100 : time.Year, count);
                case 'h':
                    return Pad((time.Hour + 11) % 12 + 1, width);
                case 'H':
                    return Pad(time.Hour, width);
                case 'm':
                    return Pad(time.Minute, width);
                case 's':
                    return Pad(time.Second, width);
                case 'f':
                case 'F':
                    return Fraction(time.Ticks, letter, count);
                case 't':
                    return (time.Hour < 12 ? "AM" : "PM").Substring(0, width);
                case 'g':
                    return "A.D.";
                case 'K':
                    return offset != null || time.Kind == DateTimeKind.Local ? Field(time, offset, 'z', 3)
                        : time.Kind == DateTimeKind.Utc ? "Z" : "";
                case 'z':
                    TimeSpan zone = offset ??
                        (time.Kind == DateTimeKind.Utc ? TimeZoneInfo.Utc : TimeZoneInfo.Local).GetUtcOffset(time);
                    return (zone.Ticks < 0 ? "-" : "+") + Pad(Math.Abs(zone.Hours), width) + (count > 2
                        ? ":" + Pad(Math.Abs(zone.Minutes), 2) : "");
                default:
                    return letter.ToString();
            }
        }
    }
}
