// A forked child has a pool and timers of its own, and leaves its parent's files alone.
// not-emulated: qemu 7.2 fails an assertion of its own when a forked child starts a thread.
using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    [DllImport("libc")] static extern int fork();
    [DllImport("libc")] static extern int waitpid(int process, out int status, int options);
    [DllImport("libc")] static extern void _exit(int status);

    // These take no lock, which a thread could be holding at the fork.
    static volatile bool hasTicked, isInitialising, mayFinish;
    static object[] kept;

    static void Open()
    {
        var log = new StreamWriter("log");
        log.Write("parent");
        kept = new object[] { log, new StreamWriter("child's"), File.Create("lock", 1, FileOptions.DeleteOnClose) };
    }

    static void WriteInChild() { ((StreamWriter)kept[1]).Write("child"); }

    static bool AwaitTick()
    {
        for (hasTicked = false; !hasTicked;) Thread.Sleep(1);
        return hasTicked;
    }

    static class Slow
    {
        public static readonly int Status;

        static Slow()
        {
            for (isInitialising = true; !mayFinish;) Thread.Sleep(1);
            Status = 22;
        }
    }

    static void Main()
    {
        AppDomain files = AppDomain.CreateDomain("files");
        files.DoCallBack(Open);
        var timer = new Timer(state => hasTicked = true, null, 1, 1);
        var sleeper = new Thread(() => Console.WriteLine(Slow.Status)) { IsBackground = true };
        sleeper.Start();
        while (!isInitialising) Thread.Sleep(1);
        Task.Run(() => Task.Delay(1)).Wait();

        int child = fork();
        if (child == 0)
        {
            AwaitTick();
            Task.Run(() => Task.Delay(1)).Wait();
            sleeper.Join();
            files.DoCallBack(WriteInChild);
            AppDomain.Unload(files);
            mayFinish = true;
            _exit(Slow.Status);
        }
        int status;
        while (waitpid(child, out status, 0) < 0) { }
        Console.WriteLine((status >> 8) + " " + AwaitTick() + " " + sleeper.IsAlive); // expect: 22 True True
        timer.Dispose();
        Console.WriteLine(new FileInfo("log").Length + " " + new FileInfo("child's").Length); // expect: 0 5
        try { File.OpenRead("lock"); }
        catch (IOException refusal) { Console.WriteLine(refusal.GetType().Name); } // expect: IOException
        AppDomain.Unload(files);
        Console.WriteLine(File.ReadAllText("log") + " " + File.Exists("lock")); // expect: parent False
    }
}
