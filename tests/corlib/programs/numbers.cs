// Formatting, parsing and converting numbers.
using System;
using System.Globalization;

static class Program
{
    static void Main()
    {
        Show(0.1 + 0.2, 1e21, 1e-7, 123456789012345680.0, -0.0, 1.1f, float.MaxValue, double.Epsilon, 1e15, 16777216f);
        // expect: 0.30000000000000004|1E+21|1E-07|1.2345678901234568E+17|-0|1.1|3.4028235E+38|5E-324|1000000000000000|16777216
        Show(1234.5678.ToString("N2"), 0.256.ToString("P1"), 12.5.ToString("C"), 255.ToString("X4"), 5.ToString("b8"));
        // expect: 1,234.57|25.6 %|¤12.50|00FF|00000101
        Show(2.5.ToString("F0"), 1234567.891.ToString("#,##0.00"), (-5).ToString("0;(0);zero"),
            12345.678.ToString("0.0E+00")); // expect: 2|1,234,567.89|(5)|1.2E+04
        Show(double.Parse("1e400"), double.Parse(" -1,234.5 "), int.Parse("ff", NumberStyles.HexNumber),
            long.Parse("-9223372036854775808")); // expect: Infinity|-1234.5|255|-9223372036854775808
        Show(int.TryParse("2147483648", out int n), byte.TryParse("-0", out byte b), float.Parse("NaN"));
        // expect: False|True|NaN
        Fails(() => int.Parse("1.0")); // expect: FormatException
        Fails(() => byte.Parse("256")); // expect: OverflowException
        Show(1.10m + 2.205m, 1m / 3, 10m % 3.3m, decimal.MaxValue, Math.Round(2.345m, 2), (decimal)0.1, (double)1.25m);
        // expect: 3.305|0.3333333333333333333333333333|0.1|79228162514264337593543950335|2.34|0.1|1.25
        Fails(() => decimal.Add(decimal.MaxValue, 1)); // expect: OverflowException
        Show(Math.Round(2.5), Math.Round(2.5, MidpointRounding.AwayFromZero), Math.Round(1.2345, 2),
            Math.Max(-0.0, 0.0), Math.Pow(2, 10), Math.Clamp(5, 1, 3)); // expect: 2|3|1.23|0|1024|3
        Fails(() => Math.Abs(int.MinValue)); // expect: OverflowException
        Show(Convert.ToInt32(2.5), Convert.ToString(-1, 2).Length, Convert.ToInt32("777", 8),
            Convert.ToBase64String(new byte[] { 1, 2, 3, 4 }), Convert.ChangeType("12", typeof(long)));
        // expect: 2|32|511|AQIDBA==|12
        Show(BitConverter.ToString(BitConverter.GetBytes(1.0f)), new Version("1.2.3") < new Version(1, 10));
        // expect: 00-00-80-3F|True
        var random = new Random(42);
        Show(random.Next(), random.Next(100), random.Next(-5, 5), random.NextDouble(),
            random.Next(int.MinValue, int.MaxValue)); // expect: 1434747710|14|-4|0.5227642760252413|-361709744
        Show(new Random(-7).Next(), new Random(int.MaxValue).Next(), new Random(0).Next(), Random(1000));
        // expect: 822959691|1559595546|1559595546|1623059226
        var guid = Guid.Parse("{00112233-4455-6677-8899-AABBCCDDEEFF}");
        Show(guid, guid.ToString("N"), guid.ToByteArray()[0], Guid.NewGuid() == Guid.NewGuid(),
            Guid.TryParse("x", out guid));
        // expect: 00112233-4455-6677-8899-aabbccddeeff|00112233445566778899aabbccddeeff|51|False|False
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

    static int Random(int count)
    {
        var random = new Random(1);
        while (count-- > 0)
        {
            random.Next();
        }
        return random.Next();
    }
}
