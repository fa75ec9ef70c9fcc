namespace System.Globalization
{
    /// <summary>The invariant culture's, which cannot be changed.</summary>
    public sealed class DateTimeFormatInfo : IFormatProvider
    {
        public static DateTimeFormatInfo InvariantInfo => CultureInfo.InvariantCulture.DateTimeFormat;
        public static DateTimeFormatInfo CurrentInfo => InvariantInfo;
        public string[] DayNames => Enum.GetNames(typeof(DayOfWeek));

        public string[] MonthNames =>
            "January February March April May June July August September October November December ".Split(' ');

        public string[] AbbreviatedDayNames => Abbreviated(DayNames);
        public string[] AbbreviatedMonthNames => Abbreviated(MonthNames);
        public string AMDesignator => "AM";
        public string PMDesignator => "PM";
        public string DateSeparator => "/";
        public string TimeSeparator => ":";
        public DayOfWeek FirstDayOfWeek => DayOfWeek.Sunday;
        public string ShortDatePattern => DateFormatter.Expand("d");
        public string LongDatePattern => DateFormatter.Expand("D");
        public string ShortTimePattern => DateFormatter.Expand("t");
        public string LongTimePattern => DateFormatter.Expand("T");
        public string FullDateTimePattern => DateFormatter.Expand("F");
        public string MonthDayPattern => DateFormatter.Expand("M");
        public string YearMonthPattern => DateFormatter.Expand("Y");
        public string RFC1123Pattern => DateFormatter.Expand("R");
        public string SortableDateTimePattern => DateFormatter.Expand("s");
        public string UniversalSortableDateTimePattern => DateFormatter.Expand("u");
        public string GetDayName(DayOfWeek dayofweek) => DayNames[(int)dayofweek];
        public string GetAbbreviatedDayName(DayOfWeek dayofweek) => AbbreviatedDayNames[(int)dayofweek];
        public string GetMonthName(int month) => MonthNames[month - 1];
        public string GetAbbreviatedMonthName(int month) => AbbreviatedMonthNames[month - 1];
        public object GetFormat(Type formatType) => formatType == typeof(DateTimeFormatInfo) ? this : null;

        private static string[] Abbreviated(string[] names) =>
            Array.ConvertAll(names, name => name.Length > 3 ? name.Remove(3) : name);
    }
}
