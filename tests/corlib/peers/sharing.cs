// With no argument, tries each way of using a file while it is held in each way. "hold PATH SHARE" holds a file until
// its input ends, and "try PATH" says whether it can be read and whether it can be overwritten.
using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;

if (args is ["hold", var held, var how])
{
    using FileStream stream = File.Open(held, FileMode.Open, FileAccess.Read, Enum.Parse<FileShare>(how));
    Console.WriteLine("held");
    Console.ReadLine();
    return;
}
if (args is ["try", var wanted])
{
    Console.WriteLine($"{Outcome(() => File.ReadAllText(wanted))} {Outcome(() => File.Create(wanted).Dispose())} " +
        new FileInfo(wanted).Length);
    return;
}

const string Name = "subject";
(string Source, Func<IDisposable> Open)[] openers =
[
    Way(() => null), Way(() => File.OpenRead(Name)), Way(() => File.OpenWrite(Name)), Way(() => File.Create(Name)),
    Way(() => File.Create(Name, 10)), Way(() => File.Open(Name, FileMode.Open)), Way(() => File.OpenText(Name)),
    Way(() => File.Open(Name, FileMode.Open, FileAccess.Read)), Way(() => File.Open(Name, FileMode.Truncate)),
    Way(() => File.AppendText(Name)), Way(() => File.CreateText(Name)), Way(() => new FileInfo(Name).Create()),
    Way(() => new FileInfo(Name).OpenRead()), Way(() => new FileInfo(Name).OpenWrite()),
    Way(() => new FileInfo(Name).Open(FileMode.Open)), Way(() => new FileStream(Name, FileMode.Create)),
    Way(() => new FileStream(Name, new FileStreamOptions { Share = FileShare.None })),
    Way(() => new FileStream(Name, FileMode.Open, FileAccess.Read, FileShare.None, 1, true)),
    Way(() => File.Create(Name, 10, FileOptions.DeleteOnClose)), Way(() => File.OpenRead("link")),
    .. new[] { 0, 1, 2, 3, 4, 7, 16, 17, 8 }.Select(share => ($"share {share}",
        (Func<IDisposable>)(() => File.Open(Name, FileMode.Open, FileAccess.ReadWrite, (FileShare)share)))),
];
(string Source, Action Act)[] uses =
[
    .. openers.Select(way => (way.Source, (Action)(() => way.Open()?.Dispose()))),
    Use(() => File.ReadAllText(Name)), Use(() => File.ReadAllBytes(Name)), Use(() => File.ReadLines(Name).Count()),
    Use(() => File.WriteAllText(Name, "new")), Use(() => File.WriteAllBytes(Name, [65])),
    Use(() => File.AppendAllText(Name, "+")), Use(() => File.AppendAllBytes(Name, [65])),
    Use(() => File.WriteAllLines(Name, ["a"])), Use(() => File.Delete(Name)), Use(() => File.Copy(Name, "other", true)),
    Use(() => File.Copy("other", Name, true)), Use(() => File.Copy(Name, Name, true)),
    Use(() => File.Copy(Name, "link", true)), Use(() => File.Move(Name, "other", true)),
    Use(() => File.Move(Name, "other")), Use(() => File.Move("other", Name, true)), Use(() => File.Move(Name, Name)),
    Use(() => File.Move(Name, Name, true)), Use(() => File.Move(Name, "nowhere/a")), Use(() => File.Move("none", Name)),
    Use(() => File.Move(Name, "backup")), Use(() => File.Move(Name, "folder", true)),
    Use(() => File.Replace("other", Name, "backup")), Use(() => File.Replace(Name, "other", null)),
    Use(() => File.Replace(Name, Name, null)), Use(() => File.Replace("none", Name, "backup")),
    Use(() => File.Replace("folder", Name, null)), Use(() => File.OpenRead("folder")),
    Use(() => { using var log = new FileStream(Name, FileMode.Append); log.Position = 0; log.WriteByte(65); }),
    Use(() => { using var log = new FileStream(Name, FileMode.Append); log.SetLength(0); }),
];
Directory.CreateDirectory("folder");
File.CreateSymbolicLink("link", Name);
foreach (var holder in openers.SkipLast(1))
{
    foreach (var use in uses)
    {
        File.Delete("backup");
        File.WriteAllText(Name, "precious");
        File.WriteAllText("other", "else");
        string outcome;
        using (holder.Open())
            outcome = Outcome(use.Act);
        Console.WriteLine($"{holder.Source}; {use.Source}: {outcome} {Text(Name)} {Text("other")} {Text("backup")}");
    }
}
File.WriteAllText(Name, "");
File.SetLastWriteTimeUtc(Name, DateTime.UtcNow.AddYears(1));
Console.WriteLine(File.GetCreationTimeUtc(Name) < DateTime.UtcNow.AddDays(1));
File.SetCreationTimeUtc(Name, new DateTime(2001, 2, 3));
Console.WriteLine($"{File.GetCreationTimeUtc(Name)} {File.GetLastWriteTimeUtc(Name)} {File.GetCreationTimeUtc("no")}");
File.Create(Name).Dispose();
Console.WriteLine(File.GetLastWriteTimeUtc(Name).Year > 2001);

static string Text(string path) => File.Exists(path) ? File.ReadAllText(path).Trim() : "-";

static (string, Func<IDisposable>) Way(Func<IDisposable> open,
    [CallerArgumentExpression(nameof(open))] string source = "") => (source, open);

static (string, Action) Use(Action act, [CallerArgumentExpression(nameof(act))] string source = "") => (source, act);

static string Outcome(Action act)
{
    try { act(); return "done"; }
    catch (Exception failure) { return failure.GetType().Name + (failure.HResult == 11 ? "(locked)" : ""); }
}
