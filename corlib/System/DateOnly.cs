namespace System
{
    public partial struct DateOnly
    {
        public DateOnly(int year, int month, int day) : this(new DateTime(year, month, day)) { }
        private DateOnly(DateTime moment) => DayNumber = (int)(moment.Ticks / TimeSpan.TicksPerDay);

        public static DateOnly MinValue => default(DateOnly);
        public static DateOnly MaxValue => new DateOnly(DateTime.MaxValue);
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

        public void Deconstruct(out int year, out int month, out int day)
        {
            year = Year;
            month = Month;
            day = Day;
        }

        private static string Pattern(string format) => format == "o" || format == "O" ? "yyyy-MM-dd"
            : format == "r" || format == "R" ? "ddd, dd MMM yyyy" : format;
    }
}
