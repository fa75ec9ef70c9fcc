// Threads reach each method, type, cast and static for the first time together, and then call the
// same drafts until they are replaced.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

interface IShape
{
    int Sides();
    int Depth<U>();
}

struct Wrapped<T> : IShape
{
    public T Inner;
    public int Sides() => 4;
    public int Depth<U>() => typeof(U) == typeof(T) ? 1 : 0;
}

class Work<T>
{
    [ThreadStatic] static int own;
    static Type seen;
    static int calls;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Twice(int number) => number * 2;

    static int Filtered()
    {
        try { throw new FormatException(); }
        catch (FormatException) when (own == 1) { return 1; }
    }

    public static void Run(int depth)
    {
        Program.Together();
        object shape = new Wrapped<T>();
        Func<int> sides = ((IShape)shape).Sides;
        Program.Check(++own == 1 && Filtered() == 1);
        Program.Check(sides() == 4 && ((IShape)shape).Depth<T>() == 1 && !(shape is IComparable<T>));
        Program.Check((object)(Interlocked.CompareExchange(ref seen, typeof(T), null) ?? typeof(T)) == typeof(T));
        Program.Check((object)string.Intern(new string('x', 1)) == "x" && Program.abs(-depth) == depth);
        for (int i = 0; i < 3000; i++)
            Program.Check(Twice(i) == i + i);
        if (Interlocked.Increment(ref calls) == Program.ThreadCount)
            Interlocked.Increment(ref Program.Finished);
        if (depth > 1)
            Work<Wrapped<T>>.Run(depth - 1);
    }
}

static class Program
{
    public const int ThreadCount = 8;
    public static int Finished;
    static int failures, arrivals;

    [DllImport("libc")] public static extern int abs(int number);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Check(bool holds)
    {
        if (!holds)
            Interlocked.Increment(ref failures);
    }

    // Threads that spin leave closer together than ones that sleep.
    public static void Together()
    {
        int full = (Interlocked.Increment(ref arrivals) + ThreadCount - 1) / ThreadCount * ThreadCount;
        while (Volatile.Read(ref arrivals) < full)
            Thread.Yield();
    }

    static void Main()
    {
        var threads = new Thread[ThreadCount];
        for (int i = 0; i < threads.Length; i++)
        {
            threads[i] = new Thread(() => { Work<byte>.Run(12); Work<string>.Run(12); });
            threads[i].Start();
        }
        foreach (Thread thread in threads)
            thread.Join();
        Console.WriteLine(Finished + " " + failures); // expect: 24 0
    }
}
