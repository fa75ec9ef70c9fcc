// Unloading a domain writes out, unlocks and closes the files that it left open.
using System;
using System.IO;
using System.Linq;
using System.Text;

static class Program
{
    const string Text = "caf\u00E9 \u20AC";
    static object[] kept;

    static string Digits => string.Concat(Enumerable.Range(0, 3000));

    static Encoding[] Encodings => new[] { new UTF8Encoding(false), Encoding.UTF8, Encoding.Unicode,
        Encoding.BigEndianUnicode, Encoding.UTF32, new UTF32Encoding(true, true), Encoding.ASCII,
        Encoding.GetEncoding(28591) };

    static void LeaveOpen()
    {
        var log = new FileStream("log", FileMode.Append, FileAccess.Write, FileShare.None);
        log.WriteByte(65);
        var edited = new FileStream("edited", FileMode.Open);
        edited.ReadByte();
        new StreamWriter(edited).Write("B");
        File.OpenRead("edited").ReadByte();
        var shared = File.Create("shared");
        new StreamWriter(shared).Write("first");
        new StreamWriter(shared).Write("second");
        var layered = new StreamWriter(new BufferedStream(new BufferedStream(File.Create("layered"), 5000), 2000));
        layered.Write(Digits);
        new StreamWriter(Console.OpenStandardOutput()).Write("out ");
        kept = new object[] { log, edited, shared, layered, File.Create("doomed", 100, FileOptions.DeleteOnClose) };
        for (int i = 0; i < Encodings.Length; i++)
        {
            new StreamWriter("short" + i, false, Encodings[i]).Write(Text + "\U0001F600".Substring(i < 6 ? 0 : 2));
            new StreamWriter("long" + i, false, Encodings[i]).Write(string.Concat(Enumerable.Repeat(Text, 1000)));
        }
    }

    static bool Holds(string path, int encoding, string text) => File.ReadAllBytes(path)
        .SequenceEqual(Encodings[encoding].GetPreamble().Concat(Encodings[encoding].GetBytes(text)));

    static int CountDescriptors() => Directory.GetFileSystemEntries("/proc/self/fd").Length;

    static void Main()
    {
        File.Delete("log");
        File.WriteAllText("edited", "abc");
        int before = CountDescriptors();
        for (int i = 0; i < 3; i++)
        {
            AppDomain domain = AppDomain.CreateDomain("script");
            domain.DoCallBack(LeaveOpen);
            AppDomain.Unload(domain);
        }
        Console.WriteLine(CountDescriptors() - before); // expect: out out out 0
        Console.WriteLine(File.ReadAllText("shared") + " " + (File.ReadAllText("layered") == Digits)); // expect: firstsecond True
        Console.WriteLine(File.ReadAllText("log") + " " + File.ReadAllText("edited")); // expect: AAA aBc
        Console.WriteLine(File.Exists("doomed")); // expect: False
        Console.WriteLine(Enumerable.Range(0, Encodings.Length).Count(i =>
            Holds("short" + i, i, Text + "\U0001F600".Substring(i < 6 ? 0 : 2)) &&
            Holds("long" + i, i, string.Concat(Enumerable.Repeat(Text, 1000))))); // expect: 8
    }
}
