// A timer goes on while the method that made it runs, although that method never reads it again.
// compiler: roslyn
using System;
using System.Threading;

class Service
{
    readonly Timer _timer;

    public Service(int number) => _timer = new Timer(Program.Tick, number, 1, 1);
}

static class Program
{
    static readonly int[] Ticks = new int[4];

    public static void Tick(object number) => Interlocked.Increment(ref Ticks[(int)number]);

    static void Main()
    {
        var unread = new Timer(Tick, 0, Timeout.Infinite, 1);
        unread.Change(1, 1);
        var owner = new Service(1);
        var named = new Service(2);
        for (int i = 0; i < 2; i++)
            named.GetHashCode();
        Run();
    }

    static void Run()
    {
        var local = new Timer(Tick, 3, 1, 1);
        for (int i = 0; i < 3; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Thread.Sleep(10);
        }
        Array.Clear(Ticks);
        Console.WriteLine(SpinWait.SpinUntil(() => Array.TrueForAll(Ticks, count => count > 3), 10000)); // expect: True
    }
}
