// compiler: roslyn
using System;
using System.Runtime;

static class Program
{
    static object s_sink;

    static void Churn(int kilobytes)
    {
        for (int i = 0; i < kilobytes; i++)
        {
            s_sink = new byte[1000];
        }
    }

    static string Outcome(Action action)
    {
        try
        {
            action();
            return "done";
        }
        catch (Exception exception)
        {
            return exception.GetType().Name;
        }
    }

    static void Main()
    {
        long before = GC.GetTotalMemory(true);
        var kept = new byte[20][];
        for (int i = 0; i < kept.Length; i++)
        {
            kept[i] = new byte[1 << 20];
        }
        Console.WriteLine((GC.GetTotalMemory(true) - before + (1 << 19)) >> 20); // expect: 20
        Console.WriteLine(GC.GetGeneration(kept[0]) == GC.MaxGeneration); // expect: True

        // Code that allocates nothing is seen to allocate nothing.
        Churn(1);
        before = GC.GetAllocatedBytesForCurrentThread();
        Console.Out.Flush();
        before = GC.GetAllocatedBytesForCurrentThread();
        long idle = GC.GetAllocatedBytesForCurrentThread() - before;
        long total = GC.GetTotalAllocatedBytes(true);
        Churn(1000);
        long busy = GC.GetAllocatedBytesForCurrentThread() - before;
        total = GC.GetTotalAllocatedBytes(true) - total;
        Console.WriteLine($"{idle} {busy / 100000} {total / 100000}"); // expect: 0 10 10

        GCSettings.LatencyMode = GCLatencyMode.SustainedLowLatency;
        Console.WriteLine(GC.TryStartNoGCRegion(16 << 20)); // expect: True
        int count = GC.CollectionCount(0);
        Churn(8000);
        Console.WriteLine($"{GC.CollectionCount(0) - count} {GCSettings.LatencyMode}"); // expect: 0 NoGCRegion
        Console.WriteLine(Outcome(GC.EndNoGCRegion)); // expect: done
        Console.WriteLine(Outcome(GC.EndNoGCRegion)); // expect: InvalidOperationException
        Console.WriteLine(GCSettings.LatencyMode); // expect: SustainedLowLatency

        GC.TryStartNoGCRegion(1 << 20);
        GC.Collect();
        Console.WriteLine(Outcome(GC.EndNoGCRegion)); // expect: InvalidOperationException
        Console.WriteLine(Outcome(() => GC.TryStartNoGCRegion(0))); // expect: ArgumentOutOfRangeException
        Console.WriteLine(Outcome(() => GCSettings.LatencyMode = GCLatencyMode.NoGCRegion)); // expect: ArgumentOutOfRangeException
        GC.KeepAlive(kept);
    }
}
