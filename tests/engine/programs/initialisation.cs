using System;
using System.Threading;

static class First
{
    public static readonly int Value;
    static First() { Console.WriteLine("first"); Value = Second.Value + 1; }
}

static class Second
{
    public static readonly int Value;
    static Second() { Console.WriteLine("second sees " + First.Value); Value = 10; }
}

static class Broken
{
    static Broken() { Console.WriteLine("broken"); throw new FormatException(); }
    public static void Touch() { }
}

static class Slow<T>
{
    public static readonly int Value;
    static Slow() { Thread.Sleep(5); Value = Interlocked.Increment(ref Program.Runs); }
}

static class Program
{
    public static int Runs;
    [ThreadStatic] static int own;

    static void Main()
    {
        Console.WriteLine("main"); // expect: main
        // expect: first
        // expect: second sees 0
        Console.WriteLine(First.Value); // expect: 11
        // expect: broken
        for (int i = 0; i < 2; i++)
        {
            try { Broken.Touch(); }
            catch (TypeInitializationException error) { Console.WriteLine(error.InnerException.GetType().Name); }
        }
        // expect: FormatException
        // expect: FormatException

        // Threads race to compile the same methods and to initialise the same types.
        int total = 0;
        object gate = new object();
        var threads = new Thread[8];
        own = 100;
        for (int i = 0; i < threads.Length; i++)
        {
            threads[i] = new Thread(() =>
            {
                int sum = Slow<int>.Value + Slow<string>.Value + Slow<long>.Value;
                for (int j = 0; j < 1000; j++)
                    lock (gate) total += new int[++own].Length > 0 ? sum : 0;
            });
            threads[i].Start();
        }
        foreach (Thread thread in threads)
            thread.Join();
        Console.WriteLine($"{Runs} {total} {own}"); // expect: 3 48000 100
    }
}
