static class Times
{
    static readonly DateTime Moment = new(2024, 2, 29, 13, 5, 9, DateTimeKind.Utc);

    public static void Run()
    {
        Show(() =>
            $"{Moment:yyyy-MM-dd HH:mm:ss}|{Moment:O}|" +
            $"{Moment:dddd, MMM d}|{Moment.AddMonths(12):d}|{Moment - DateTime.UnixEpoch}");
        Show(() => (DateOnly.Parse("2024-03-10").DayOfWeek, new DateOnly(2024, 1, 31).AddMonths(1).ToString("O"),
            $"{new TimeOnly(9, 5):h:mm tt}"));
        Show(() => (DateOnly.TryParseExact("20240310", "yyyyMMdd", CultureInfo.InvariantCulture, DateTimeStyles.None,
            out var day), day));
        Show(() => (DateOnly.TryParse("10:30", out _), TimeOnly.TryParse("2024-03-10", out _),
            DateOnly.TryParse("2024-03-10 10:30", out _), DateOnly.TryParse("2024-03-10T10:30:00", out _)));
        Show(() => new DateOnly(2024, 1, 1).ToString("HH"));
        Show(() => new TimeOnly(1, 2).ToString("d"));
        Show(() => (new TimeOnly(23, 0).AddHours(26, out int days), days,
            new DateTime(new DateOnly(2020, 1, 2), new TimeOnly(3, 4), DateTimeKind.Utc).ToString("O")));
        Show(() => (ISOWeek.GetWeekOfYear(new DateTime(2021, 1, 3)), ISOWeek.GetYear(new DateTime(2024, 12, 30)),
            ISOWeek.ToDateTime(2020, 53, DayOfWeek.Sunday), ISOWeek.GetWeeksInYear(2026)));
        Show(() => (TimeSpan.FromMinutes(90.5).ToString(@"hh\:mm\:ss"), TimeSpan.FromHours(1, 30),
            TimeSpan.Parse("1.02:03:04").TotalHours, TimeSpan.SecondsPerDay));
        Show(() => (DateTimeOffset.Parse("2024-03-10T08:00:00+05:30").UtcDateTime,
            DateTimeOffset.FromUnixTimeSeconds(1700000000).ToOffset(TimeSpan.FromHours(-5))));
        Show(() => (DateTimeOffset.TryParse("2024-03-10Z", CultureInfo.InvariantCulture, out var parsed), parsed));
        Show(() => (TimeZoneInfo.ConvertTimeFromUtc(Moment,
            TimeZoneInfo.CreateCustomTimeZone("X", TimeSpan.FromHours(2), "X", "X")), TimeZoneInfo.Utc.BaseUtcOffset));
        Show(() => (TimeZoneInfo.ConvertTime(new DateTimeOffset(2024, 1, 1, 0, 0, 0, TimeSpan.FromHours(3)),
            TimeZoneInfo.FindSystemTimeZoneById("UTC"))));
        Show(() => (new FixedClock().GetUtcNow().Year, new FixedClock().GetLocalNow().Day,
            TimeProvider.System.GetElapsedTime(0, TimeProvider.System.TimestampFrequency)));
    }

    class FixedClock : TimeProvider
    {
        public override DateTimeOffset GetUtcNow() => Moment;
    }
}
