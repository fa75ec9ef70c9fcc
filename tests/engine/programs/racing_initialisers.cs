// II.10.5.3.3, from many threads: an initialiser runs once, nobody sees it half done, all get its
// failure, and two that need each other do not deadlock.
using System;
using System.Threading;

static class Once<T>
{
    static readonly int[] table;

    static Once()
    {
        Interlocked.Increment(ref Program.Runs);
        table = new int[2];
        Last(); // This compiles a method that the other threads must not yet run.
        Thread.Yield();
        table[1] = 1;
    }

    public static int Last() => table[1];
}

static class Broken<T>
{
    static Broken()
    {
        Interlocked.Increment(ref Program.Runs);
        Thread.Yield();
        throw new FormatException();
    }

    public static void Touch() { }
}

static class Left<T>
{
    public static readonly int Value;
    static Left() { Thread.Sleep(1); Value = Right<T>.Value + 1; }
}

static class Right<T>
{
    public static readonly int Value;
    static Right() { Thread.Sleep(1); Value = Left<T>.Value + 1; }
}

static class Program
{
    const int ThreadCount = 8;
    static readonly Barrier together = new Barrier(ThreadCount);
    public static int Runs;
    static int whole, failures, cycles;

    static void Race<T>(bool isLeft, int depth)
    {
        together.SignalAndWait();
        Interlocked.Add(ref whole, Once<T>.Last());
        try { Broken<T>.Touch(); }
        catch (TypeInitializationException error) when (error.InnerException is FormatException)
        {
            Interlocked.Increment(ref failures);
        }

        // One of the two saw the other's value before it was set.
        if ((isLeft ? Left<T>.Value + Right<T>.Value : Right<T>.Value + Left<T>.Value) == 3)
            Interlocked.Increment(ref cycles);
        if (depth > 1)
            Race<T[]>(isLeft, depth - 1);
    }

    static void Main()
    {
        var threads = new Thread[ThreadCount];
        for (int i = 0; i < threads.Length; i++)
        {
            bool isLeft = i % 2 == 0;
            threads[i] = new Thread(() => Race<int>(isLeft, 20));
            threads[i].Start();
        }
        foreach (Thread thread in threads)
            thread.Join();
        Console.WriteLine($"{Runs} {whole} {failures} {cycles}"); // expect: 40 160 160 160
    }
}
