// The collector does not signal a thread that is in native code, and can stop one that has blocked signals.
using System;
using System.Runtime.InteropServices;
using System.Threading;

static class Program
{
    delegate int Tick();

    [DllImport("parked_threads")] static extern void start_worker(Tick tick);
    [DllImport("parked_threads")] static extern int count_broken_waits();

    static readonly Tick s_tick = SpinUntilCollected;
    static volatile int s_collections, s_ticks;
    static volatile bool s_isDone;

    // This neither allocates nor waits, so only a signal can stop it.
    static int SpinUntilCollected()
    {
        for (int start = s_collections; s_collections < start + 2;)
        {
        }
        return ++s_ticks < 3 ? 1 : 0;
    }

    static void Main()
    {
        var collector = new Thread(() =>
        {
            while (!s_isDone)
            {
                GC.Collect();
                s_collections++;
                Thread.Sleep(1);
            }
        });
        collector.Start();
        start_worker(s_tick);
        Console.WriteLine(count_broken_waits()); // expect: 0
        while (s_ticks < 3)
        {
            Thread.Sleep(1);
        }
        s_isDone = true;
        collector.Join();
        Console.WriteLine(s_ticks); // expect: 3
    }
}
