// Prints what the library knows of characters. The first argument is the subject. With no second one it lists the
// assigned characters; the second names such a list, so that two libraries are asked about the same ones.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

using var output = new StreamWriter(Console.OpenStandardOutput());
var random = new Random(15);
if (args.Length == 1)
{
    // The ideographs and private characters are all alike, so a sample of them will do.
    for (int point = 0; point <= 0x10FFFF; point++)
    {
        // Unicode 16, which .NET has, changed these three.
        if (point is 0x19B or 0x264 or 0x1171E)
            continue;
        UnicodeCategory category = CharUnicodeInfo.GetUnicodeCategory(point);
        if (category is not (UnicodeCategory.OtherNotAssigned or UnicodeCategory.Surrogate) && (point % 64 == 0 ||
            point is < 0x3400 or (>= 0xA000 and < 0xAD00) or (>= 0xF900 and < 0x20000) or (>= 0x2F800 and < 0x30000)))
            output.WriteLine(point);
    }
    return;
}
string[] characters = [.. File.ReadLines(args[1]).Select(line => char.ConvertFromUtf32(int.Parse(line)))];
if (args[0] == "properties")
{
    foreach (string each in characters)
        output.WriteLine($"{Hex(each)}: {(int)char.GetUnicodeCategory(each, 0)} {Hex(each.ToUpperInvariant())} " +
            $"{Hex(each.ToLowerInvariant())} {StringInfo.GetNextTextElementLength("a" + each + "a")}");
    for (int point = 0; point < 0x20000; point++)
    {
        double value = Rune.IsValid(point) ? char.GetNumericValue(char.ConvertFromUtf32(point), 0) : -1;
        if (value != -1)
            output.WriteLine($"{point:X} is worth {value}");
    }
    string[] parts = ["a", "\r", "\n", "\u0301", "\u200D", "\U0001F468", "\U0001F3FB", "\U0001F1E9", "\u1100", "\u1161",
        "\u11A8", "\uAC00", "\u0600", "\u0903", "\uD800", "\uDC00", "\uFE0F"];
    byte[] bytes = [0x41, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC2, 0xE0, 0xE2, 0xED, 0xF0, 0xF4, 0xF5];
    for (int i = 0; i < 3000; i++)
    {
        string text = Mix(parts);
        output.WriteLine($"{Hex(text)}: {string.Join(" ", StringInfo.ParseCombiningCharacters(text))}");
        byte[] native = [.. Enumerable.Range(0, 5).Select(_ => bytes[random.Next(bytes.Length)]), 0];
        unsafe
        {
            fixed (byte* start = native)
                output.WriteLine($"{Convert.ToHexString(native)}: {Hex(Marshal.PtrToStringUTF8((IntPtr)start))}");
        }
    }
}
else
{
    string[] parts = ["a", "e", "\u00E9", "\u0301", "\u0323", "\u0307", "\u0345", "\u0344", "\u1E9B", "\u212B",
        "\uFB01", "\u1100", "\u1161", "\u11A7", "\u11A8", "\uAC00", "\u0B47", "\u0B3E", "\u0F73", "\u0958", "\u03B1",
        "\U0001D15E", "\U00011099", "\U000110BA", "\0", "\u304B", "\u3099", "\uFF9E"];
    foreach (string text in characters.Concat(Enumerable.Range(0, 5000).Select(_ => Mix(parts)))
        .Concat(["", "\uD800", "a\uDC00", "\uFFFE", "\uFFFF"]))
        output.WriteLine(Hex(text) + ": " + string.Join(" | ", Enum.GetValues<NormalizationForm>().Select(form =>
        {
            try { return Hex(text.Normalize(form)) + " " + text.IsNormalized(form); }
            catch (ArgumentException) { return "refused"; }
        })));
}

string Mix(string[] parts) => string.Concat(Enumerable.Range(0, 6).Select(_ => parts[random.Next(parts.Length)]));
static string Hex(string text) => string.Join(".", text.Select(unit => ((int)unit).ToString("X")));
