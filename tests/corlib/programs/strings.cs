// Strings, builders, encodings and enums.
using System;
using System.Collections.Generic;
using System.IO;
using System.Security.Cryptography;
using System.Text;

static class Program
{
    static void Main()
    {
        Show("a,b,,c".Split(',').Length, " x ".Trim(), "abc".PadLeft(5, '.'), "banana".Replace("an", "AN"),
            "banana".LastIndexOf("an"), "Éß".ToLower(), "éi".ToUpper()); // expect: 4|x|..abc|bANANa|3|éß|ÉI
        Show(string.Format("{0,5}|{1,-5}|{2:F1}|{{}}", 1, "a", 2.25), string.Concat(1, "b", null, 'c'),
            string.Compare("a", "B"), string.CompareOrdinal("a", "B")); // expect:     1|a    |2.2|{}|1bc|31|31
        Show("abc".Equals("ABC", StringComparison.OrdinalIgnoreCase), "abc".Insert(1, "-").Remove(3),
            new string('x', 3), (object)string.Intern("a" + "b".ToString()) == (object)"ab");
        // expect: True|a-b|xxx|True
        Fails(() => "abc".Substring(2, 2)); // expect: ArgumentOutOfRangeException
        Fails(() => string.Format("{1}", 0)); // expect: FormatException
        Show(new StringBuilder("ab").Append(1.5).Insert(0, 'x').AppendFormat("{0:D3}", 7).Replace("b", "BB").Remove(1,
            1)); // expect: xBB1.5007
        Show(char.IsLetter('é'), char.GetNumericValue('½'), char.GetUnicodeCategory('$'), char.IsWhiteSpace('\u00A0'),
            "\U0001F600"); // expect: True|0.5|CurrencySymbol|True|😀
        Show(BitConverter.ToString(Encoding.UTF8.GetBytes("é€\U0001F600\uD800")),
            BitConverter.ToString(Encoding.BigEndianUnicode.GetBytes("a\U0001F600")));
        // expect: C3-A9-E2-82-AC-F0-9F-98-80-EF-BF-BD|00-61-D8-3D-DE-00
        Show(Encoding.UTF8.GetString(new byte[] { 0x61, 0xE2, 0x82, 0x62, 0xC0, 0xF0, 0x9F }),
            Encoding.ASCII.GetString(Encoding.ASCII.GetBytes("aé\U0001F600")),
            Encoding.UTF32.GetByteCount("a\U0001F600"), Encoding.GetEncoding("latin1").GetBytes("é")[0]);
        // expect: a�b��|a???|8|233
        Fails(() => new UTF8Encoding(false, true).GetString(new byte[] { 0xFF })); // expect: DecoderFallbackException
        Decoder decoder = Encoding.UTF8.GetDecoder();
        var chars = new char[2];
        Show(decoder.GetChars(new byte[] { 0xE2, 0x82 }, 0, 2, chars, 0),
            decoder.GetChars(new byte[] { 0xAC }, 0, 1, chars, 0), chars[0]); // expect: 0|1|€
        Show(Access.Read | Access.Write, (Access)8, Enum.Parse(typeof(Access), "write, read", true),
            Access.Write.ToString("X"), Join(Enum.GetNames(typeof(Access))), Access.Read.HasFlag(Access.None));
        // expect: Read, Write|8|Read, Write|0002|None,Read,Write|True
        Show(BitConverter.ToString(SHA256.Create().ComputeHash(Encoding.ASCII.GetBytes("abc")), 0, 4),
            MD5.Create().ComputeHash(new MemoryStream())[0]); // expect: BA-78-16-BF|212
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

    static string Join<T>(IEnumerable<T> items) => string.Join(",", items);

    [Flags]
    enum Access : short
    {
        None = 0,
        Read = 1,
        Write = 2,
    }
}
