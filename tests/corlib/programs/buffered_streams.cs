// Seeded reads, writes and seeks leave a file and a buffered stream the same as a plain stream in memory.
using System;
using System.IO;
using System.Linq;

static class Program
{
    static void Main()
    {
        Console.WriteLine(Agrees(new BufferedStream(new MemoryStream(), 700))); // expect: True
        Console.WriteLine(Agrees(NewFile(4096))); // expect: True
        Console.WriteLine(Agrees(NewFile(0))); // expect: True
    }

    static Stream NewFile(int bufferSize) => File.Create(Path.GetTempFileName(), bufferSize, FileOptions.DeleteOnClose);

    static bool Agrees(Stream subject)
    {
        using (subject)
        {
            return Exercise(subject).SequenceEqual(Exercise(new MemoryStream()));
        }
    }

    static long[] Exercise(Stream stream)
    {
        var random = new Random(3);
        return Enumerable.Range(0, 1500).Select(i => Step(stream, random) * 100000 + stream.Position).ToArray();
    }

    static long Step(Stream stream, Random random)
    {
        var bytes = new byte[random.Next(random.Next(4) == 0 ? 6000 : 50)];
        switch (random.Next(7))
        {
            case 0:
                random.NextBytes(bytes);
                stream.Write(bytes, 0, bytes.Length);
                return 0;
            case 1:
                stream.WriteByte((byte)bytes.Length);
                return stream.Length;
            case 2:
                return stream.Read(bytes, 0, bytes.Length) + bytes.Sum(value => value);
            case 3:
                return stream.Seek(random.Next((int)stream.Length + 20), SeekOrigin.Begin);
            case 4:
                stream.SetLength(Math.Max(stream.Length - bytes.Length / 8, 0));
                return 0;
            default:
                return stream.ReadByte();
        }
    }
}
