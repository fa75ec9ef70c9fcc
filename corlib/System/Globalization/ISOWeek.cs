namespace System.Globalization
{
    /// <summary>A week belongs to the year of its Thursday.</summary>
    public static class ISOWeek
    {
        public static int GetYear(DateTime date) => Thursday(date).Year;
        public static int GetWeekOfYear(DateTime date) => (Thursday(date).DayOfYear + 6) / 7;
        public static int GetYear(DateOnly date) => GetYear(date.ToDateTime(TimeOnly.MinValue));
        public static int GetWeekOfYear(DateOnly date) => GetWeekOfYear(date.ToDateTime(TimeOnly.MinValue));
        public static int GetWeeksInYear(int year) => GetWeekOfYear(new DateTime(year, 12, 28));
        public static DateTime GetYearStart(int year) => ToDateTime(year, 1, DayOfWeek.Monday);
        public static DateTime GetYearEnd(int year) => ToDateTime(year, GetWeeksInYear(year), DayOfWeek.Sunday);
        public static DateOnly ToDateOnly(int year, int week, DayOfWeek dayOfWeek) =>
            DateOnly.FromDateTime(ToDateTime(year, week, dayOfWeek));
        public static DateTime ToDateTime(int year, int week, DayOfWeek dayOfWeek) =>
            week >= 1 && week <= 53 ? Thursday(new DateTime(year, 1, 4))
            .AddDays(7 * (week - 1) + FromThursday(dayOfWeek)) : throw new ArgumentOutOfRangeException(nameof(week));

        private static int FromThursday(DayOfWeek day) => ((int)day + 6) % 7 - 3;
        private static DateTime Thursday(DateTime date) => date.AddDays(-FromThursday(date.DayOfWeek));
    }
}
