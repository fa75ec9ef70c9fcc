using System.Security.Cryptography;

static class Files
{
    public static void Run()
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory();
        Directory.SetCurrentDirectory(folder.FullName);
        Show(() => (File.GetUnixFileMode("."), Made(Path.GetTempFileName())));
        Show(() =>
        {
            File.WriteAllLines("a.txt", ["x", "ü"]);
            File.AppendAllText("a.txt", "z");
            return (File.ReadLines("a.txt"), new FileInfo("a.txt").Length);
        });
        Show(() =>
        {
            File.SetUnixFileMode("a.txt", (UnixFileMode)0b111_000_000);
            File.Copy("a.txt", "b.txt");
            return (File.GetUnixFileMode("b.txt"),
                File.GetLastWriteTimeUtc("a.txt") == File.GetLastWriteTimeUtc("b.txt"));
        });
        Show(() =>
        {
            Directory.CreateDirectory("d/e");
            File.Move("b.txt", "d/e/.B.TXT");
            return Directory.EnumerateFiles(".", "*", SearchOption.AllDirectories).Order();
        });
        Show(() => Directory.GetFiles(".", "*.txt", new EnumerationOptions { RecurseSubdirectories = true,
            MatchCasing = MatchCasing.CaseInsensitive, AttributesToSkip = 0 }).Order());
        Show(() => (Directory.GetFiles(".", "*", new EnumerationOptions { RecurseSubdirectories = true }),
            folder.GetFileSystemInfos("*", SearchOption.AllDirectories).Length));
        Show(() => (File.CreateSymbolicLink("link", "a.txt").LinkTarget, File.ResolveLinkTarget("link", true).Name,
            new FileInfo("a.txt").LinkTarget));
        Show(() =>
        {
            using var file = new FileStream("c.bin",
                new FileStreamOptions { Mode = FileMode.CreateNew, Access = FileAccess.Write });
            file.Write([1, 2]);
            return file.Length;
        });
        Await(async () =>
        {
            var lines = new List<string>();
            await foreach (string line in File.ReadLinesAsync("a.txt")) lines.Add(line);
            return lines;
        });
        Await(async () =>
        {
            await using var writer = new StringWriter();
            await writer.WriteAsync(['a', 'b'], 1, 1);
            await writer.WriteLineAsync(new StringBuilder("c"));
            return writer.ToString();
        });
        Show(() => File.ReadAllText("none/x"));
        Show(() => File.ReadAllText("d"));
        Show(() => { File.WriteAllText("half.txt", "\uD83Dx"); return 0; });
        Show(() => { File.Move("a.txt", "c.bin"); return 0; });
        Show(() => { Directory.Delete("d"); return 0; });
        Show(() =>
        {
            using var file = File.OpenRead("a.txt");
            return Convert.ToHexStringLower(SHA256.HashData(file));
        });
        Show(() =>
        {
            var hash = new byte[MD5.HashSizeInBytes];
            return (MD5.HashData("a"u8, hash), hash[0], RandomNumberGenerator.GetInt32(4, 5),
                RandomNumberGenerator.GetString("a", 3), RandomNumberGenerator.GetHexString(9).Length);
        });
        Show(() => (Convert.ToHexString(HMACSHA256.HashData("key"u8, "text"u8)),
            new HMACSHA256(new byte[99]).ComputeHash([1])[0]));
        Show(() => (Environment.GetFolderPath(Environment.SpecialFolder.UserProfile), Environment.UserInteractive,
            Environment.GetEnvironmentVariable("TZ", EnvironmentVariableTarget.Process)));
        Show(() =>
        {
            AppContext.SetSwitch("on", true);
            return (AppContext.TryGetSwitch("on", out bool isOn), isOn, AppContext.GetData("none"));
        });
        Show(() =>
        {
            var file = new FileInfo("a.txt").CopyTo("f.txt");
            file.IsReadOnly = true;
            file.MoveTo("g.txt");
            return (file.Name, file.Attributes, file.Extension, file.Directory.Exists);
        });
        Show(() =>
        {
            File.WriteAllText("new.txt", "new", Encoding.Unicode);
            File.Replace("new.txt", "c.bin", "old.bin");
            return (File.ReadAllText("c.bin"), File.ReadAllBytes("old.bin"), File.Exists("new.txt"));
        });
        Show(() =>
        {
            folder.CreateSubdirectory("h").MoveTo("i");
            return (folder.EnumerateDirectories().Select(each => each.Name).Order(), Path.GetRelativePath("d/e", "i"));
        });
        Await(async () =>
        {
            await File.WriteAllLinesAsync("j.txt", ["1"]);
            await File.AppendAllTextAsync("j.txt", "2");
            await using var file = File.OpenRead("j.txt");
            var bytes = new byte[3];
            await file.ReadExactlyAsync(bytes);
            return (bytes, await File.ReadAllTextAsync("j.txt"));
        });
        Directory.SetCurrentDirectory("/");
        folder.Delete(true);
    }

    static UnixFileMode Made(string path)
    {
        UnixFileMode mode = File.GetUnixFileMode(path);
        File.Delete(path);
        return mode;
    }
}
