// Prints and parses seeded values in many formats. Every runtime should print the same.
using System;
using System.Globalization;

static class Formats
{
    const int Rounds = 1500;

    static readonly string[] NumberFormats =
        ("G R G3 G12 G20 E e2 E18 F F0 F5 F20 " +
        "N N0 N4 P P1 C C3 0 0.00 #.## #,##0.0 0.0e+0 00.###E-00 0% #,, 0.0;(0.0);nil 'x'0\\#").Split(' ');

    static readonly string[] DateFormats =
        "d D f F g G m o r s t T u y yy-M-d yyy.MMM.ddd h:m:s.FFF H:mm:ss.ffffK \\t%t'a'gg".Split(' ');

    static readonly string[] DurationFormats = "c g G d\\.hh\\:mm %h ss\\.fff FF".Split(' ');

    static ulong s_state = 0x9E3779B97F4A7C15;

    static void Main()
    {
        for (int i = 0; i < Rounds; i++)
        {
            Integers();
            Reals();
            Decimals();
            Dates();
            Texts();
        }
    }

    static ulong Next()
    {
        s_state ^= s_state << 13;
        s_state ^= s_state >> 7;
        return s_state ^= s_state << 17;
    }

    static int Below(int limit) => (int)(Next() % (uint)limit);
    static long AnySize() => (long)Next() >> Below(64);
    static string OneOf(string[] choices) => choices[Below(choices.Length)];

    static decimal AnyDecimal() => new decimal((int)AnySize(), Below(2) * (int)Next(), Below(3) / 2 * (int)AnySize(),
        Below(2) == 0, (byte)Below(Below(2) == 0 ? 29 : 5));

    static void Show(string label, Func<object> compute)
    {
        try
        {
            Console.WriteLine(label + " => " + compute());
        }
        catch (Exception failure)
        {
            Console.WriteLine(label + " => " + failure.GetType().Name);
        }
    }

    static void Format(IFormattable value, string format) =>
        Show(value + " " + format, () => value.ToString(format, null));

    static void Integers()
    {
        long value = AnySize();
        Format(value, OneOf(NumberFormats));
        Format((short)value, OneOf(new[] { "X", "x6", "D7", "B", "N1" }));
        Format((ulong)value, OneOf(NumberFormats));
    }

    static void Reals()
    {
        foreach (double value in new[] { BitConverter.Int64BitsToDouble((long)Next()),
            AnySize() / Math.Pow(10, Below(12)), AnySize() % 4000 / 8.0, Math.Pow(2, Below(2098) - 1074) })
        {
            Format(value, OneOf(NumberFormats));
            Format((float)value, OneOf(NumberFormats));
            Show("round trip", () => double.Parse(value.ToString()).Equals(value));
            Show(value + " to decimal", () => (decimal)value);
            Show((float)value + " to decimal", () => (decimal)(float)value);
            Show(value + " rounded", () => Math.Round(value, 2));
        }
    }

    static void Decimals()
    {
        decimal x = AnyDecimal();
        decimal y = AnyDecimal();
        Format(x, OneOf(NumberFormats));
        Show(x + " + " + y, () => x + y);
        Show(x + " * " + y, () => x * y);
        Show(x + " / " + y, () => x / y);
        Show(x + " % " + y, () => x % y);
        Show(x + " rounded", () => Math.Round(x, 3) + " " + Math.Floor(x) + " " + (double)x + " " + x.CompareTo(y));
    }

    static void Dates()
    {
        var moment = new DateTime((long)(Next() % (ulong)DateTime.MaxValue.Ticks), (DateTimeKind)Below(2));
        Format(moment, OneOf(DateFormats));
        string format = OneOf("d D f F g G o r s u y".Split(' '));
        string text = moment.ToString(format);
        Show(text + " exactly", () => DateTime.ParseExact(text, format, null, DateTimeStyles.AdjustToUniversal).Ticks);
        Show(text + " freely", () => DateTime.Parse(text, null, DateTimeStyles.AdjustToUniversal).ToString("o"));
        var span = new TimeSpan(AnySize());
        Format(span, OneOf(DurationFormats));
        Show(span + " parsed", () => TimeSpan.Parse(span.ToString(OneOf(new[] { "c", "g", "G" }))).Ticks);
    }

    static void Texts()
    {
        const string Alphabet = "00112345678999.,e-+ ()";
        string text = "";
        for (int length = 1 + Below(Below(2) == 0 ? 6 : 34); text.Length < length;)
        {
            text += Alphabet[Below(Below(4) == 0 ? Alphabet.Length : 14)];
        }
        NumberStyles style =
            new[] { NumberStyles.Integer, NumberStyles.Number, NumberStyles.Float, NumberStyles.Any }[Below(4)];
        Show(text + " long " + style, () => long.Parse(text, style));
        Show(text + " double " + style, () => double.Parse(text, style));
        Show(text + " float " + style, () => float.Parse(text, style));
        Show(text + " decimal " + style, () => decimal.Parse(text, style));
    }
}
