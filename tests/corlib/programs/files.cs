// Streams, files and paths.
using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Text;

static class Program
{
    static void Main()
    {
        string folder = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
        string file = Path.Combine(Directory.CreateDirectory(folder + "/sub").FullName, "é.txt");
        File.WriteAllText(file, "one\r\ntwo\nthré", Encoding.Unicode);
        Show(Join(File.ReadAllLines(file)), new FileInfo(file).Length,
            Directory.GetFiles(folder, "*.t?t", SearchOption.AllDirectories).Length, Directory.GetFiles(folder).Length);
        // expect: one,two,thré|28|1|0
        using (var writer = new BinaryWriter(File.Create(file)))
        {
            writer.Write(new byte[5000]);
            writer.Write("text");
            writer.Write(1.5m);
            writer.Seek(2, SeekOrigin.Begin);
            writer.Write(-2L);
        }
        var reader = new BinaryReader(File.OpenRead(file));
        Show(reader.ReadInt16(), reader.ReadInt64(), reader.BaseStream.Seek(4990, SeekOrigin.Current),
            reader.ReadString(), reader.ReadDecimal(), reader.PeekChar()); // expect: 0|-2|5000|text|1.5|-1
        Fails(() => reader.ReadByte()); // expect: EndOfStreamException
        Fails(() => reader.BaseStream.WriteByte(0)); // expect: NotSupportedException
        reader.Close();
        File.Copy(file, file + "2");
        File.Move(file + "2", file + "3");
        File.Delete(file + "4");
        Show(File.Exists(file + "2"), File.ReadAllBytes(file + "3").Length, File.Exists(folder));
        // expect: False|5021|False
        Fails(() => File.OpenRead(file + "2")); // expect: FileNotFoundException
        Fails(() => File.OpenRead(folder + "/none/x")); // expect: DirectoryNotFoundException
        Fails(() => File.OpenRead(folder)); // expect: UnauthorizedAccessException
        Fails(() => File.Copy(file, file + "3")); // expect: IOException
        Fails(() => Directory.Delete(folder)); // expect: IOException
        Directory.Delete(folder, true);
        var memory = new MemoryStream();
        memory.Position = 2;
        using (var text = new StreamWriter(memory, Encoding.UTF8, 16, true))
        {
            text.Write("{0}é", 1);
        }
        Show(BitConverter.ToString(memory.ToArray()), Directory.Exists(folder), new StringReader("a\rb").ReadLine());
        // expect: 00-00-31-C3-A9|False|a
        Fails(() => new MemoryStream(new byte[1]).Write(new byte[2], 0, 2)); // expect: NotSupportedException
        Show(Path.GetFullPath("/a/./b/../c//d/"), Path.GetDirectoryName("/a//b"), Path.GetDirectoryName("/a"),
            Path.GetExtension("a.b/c"), Path.ChangeExtension("a.b.c", "d"), Path.Combine("a", "/b", "c"),
            Path.GetFileNameWithoutExtension("x/y.z")); // expect: /a/c/d/|/a|/||a.b.d|/b/c|y
        var captured = new StringWriter();
        TextWriter console = Console.Out;
        Console.SetOut(captured);
        Console.Write(1.5);
        Console.Write("{0}", 'x');
        Console.SetOut(console);
        Show(captured); // expect: 1.5x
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
}
