// Dates, times and durations.
using System;
using System.Globalization;

static class Program
{
    static void Main()
    {
        var moment = new DateTime(2024, 2, 29, 13, 5, 9, 70, DateTimeKind.Utc);
        Show(moment, moment.ToString("o"), moment.ToString("R"), moment.DayOfYear);
        // expect: 02/29/2024 13:05:09|2024-02-29T13:05:09.0700000Z|Thu, 29 Feb 2024 13:05:09 GMT|60
        Show(moment.ToString("D"), moment.ToString("h:m tt 'x' yy.FFFF"), moment.AddYears(1).Day,
            moment.AddDays(-60.5).ToString("s"));
        // expect: Thursday, 29 February 2024|1:5 PM x 24.07|28|2023-12-31T01:05:09
        Show(DateTime.MaxValue.ToString("O"), DateTime.MinValue.DayOfWeek, DateTime.DaysInMonth(1900, 2),
            moment - new DateTime(2000, 1, 1)); // expect: 9999-12-31T23:59:59.9999999|Monday|28|8825.13:05:09.0700000
        Show(DateTime.Parse("2020-03-04T05:06:07.5").Ticks, DateTime.Parse("3/4/2020 5:06 PM"),
            DateTime.Parse("4 March 2020"), DateTime.TryParse("13/13/2020", out DateTime parsed));
        // expect: 637188951675000000|03/04/2020 17:06:00|03/04/2020 00:00:00|False
        Show(DateTime.ParseExact("20200304", "yyyyMMdd", null),
            DateTime.Parse("2020-03-04T05:06:07+02:00", null, DateTimeStyles.AdjustToUniversal).ToString("o"));
        // expect: 03/04/2020 00:00:00|2020-03-04T03:06:07.0000000Z
        Fails(() => new DateTime(2023, 2, 29)); // expect: ArgumentOutOfRangeException
        Fails(() => DateTime.MaxValue.AddTicks(1)); // expect: ArgumentOutOfRangeException
        Show(TimeSpan.FromHours(-25.5), new TimeSpan(1, 2, 3, 4, 5).ToString("g"), TimeSpan.Parse("1.02:03:04.5")
            .TotalSeconds, TimeSpan.FromMinutes(90).ToString(@"h\:mm"), TimeSpan.MinValue);
        // expect: -1.01:30:00|1:2:03:04.005|93784.5|1:30|-10675199.02:48:05.4775808
        Fails(() => TimeSpan.Parse("1:60")); // expect: OverflowException
        var offset = new DateTimeOffset(2020, 1, 2, 3, 4, 5, TimeSpan.FromHours(-5.5));
        Show(offset, offset.ToString("u"), offset.ToUnixTimeSeconds(),
            DateTimeOffset.Parse(offset.ToString("o")) == offset);
        // expect: 01/02/2020 03:04:05 -05:30|2020-01-02 08:34:05Z|1577954045|True
    }

    static void Show(params object[] values) => Console.WriteLine(string.Join("|", values));

    static void Fails(Action action)
    {
        try
        {
            action();
            Show("no exception");
        }
        catch (Exception failure)
        {
            Show(failure.GetType().Name);
        }
    }
}
