// Usage: archives.exe FOLDER OUTPUT. Packs the folder in several formats, and unpacks it again.
using System;
using System.IO;
using System.Linq;
using ICSharpCode.SharpZipLib.BZip2;
using ICSharpCode.SharpZipLib.GZip;
using ICSharpCode.SharpZipLib.Tar;
using ICSharpCode.SharpZipLib.Zip;

static class Archives
{
    static readonly DateTime Stamp = new DateTime(2020, 2, 2, 12, 0, 0);

    static void Main(string[] args)
    {
        string[] files = Directory.GetFiles(args[0], "*", SearchOption.AllDirectories);
        Array.Sort(files, StringComparer.Ordinal);
        string zip = Path.Combine(args[1], "all.zip");
        Pack(File.Create(zip), args[0], files, null);
        new FastZip().ExtractZip(zip, Path.Combine(args[1], "unpacked"), null);
        foreach (ZipEntry entry in new ZipFile(zip))
        {
            Console.WriteLine("{0} {1} {2:x8} {3:s}", entry.Name, entry.CompressedSize, entry.Crc, entry.DateTime);
        }
        byte[] content = File.ReadAllBytes(files[0]);
        var secret = new MemoryStream();
        Pack(secret, args[0], files, "word");
        var locked = new ZipFile(new MemoryStream(secret.ToArray())) { Password = "word" };
        Console.WriteLine("password: " + ReadAll(locked.GetInputStream(0)).SequenceEqual(content));
        string tar = Path.Combine(args[1], "one.tar.bz2");
        using (var output = new TarOutputStream(new BZip2OutputStream(File.Create(tar))))
        {
            TarEntry entry = TarEntry.CreateTarEntry("one");
            entry.Size = content.Length;
            entry.ModTime = Stamp;
            output.PutNextEntry(entry);
            output.Write(content, 0, content.Length);
            output.CloseEntry();
        }
        var input = new TarInputStream(new BZip2InputStream(File.OpenRead(tar)));
        Console.WriteLine(input.GetNextEntry().Name + ": " + ReadAll(input).SequenceEqual(content));
        var gzip = new MemoryStream();
        using (var output = new GZipOutputStream(gzip))
        {
            output.Write(content, 0, content.Length);
        }
        Console.WriteLine("gzip: " +
            ReadAll(new GZipInputStream(new MemoryStream(gzip.ToArray()))).SequenceEqual(content));
    }

    static void Pack(Stream target, string folder, string[] files, string password)
    {
        using (var output = new ZipOutputStream(target) { Password = password })
        {
            foreach (string file in files)
            {
                byte[] content = File.ReadAllBytes(file);
                output.PutNextEntry(new ZipEntry(file.Substring(folder.Length + 1)) { DateTime = Stamp });
                output.Write(content, 0, content.Length);
            }
        }
    }

    static byte[] ReadAll(Stream source)
    {
        var all = new MemoryStream();
        source.CopyTo(all);
        return all.ToArray();
    }
}
