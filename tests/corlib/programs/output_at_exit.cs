// A background thread that flushes the console while the process exits does not make the output appear twice.
using System;
using System.Threading;

static class Program
{
    static void Main()
    {
        new Thread(() =>
        {
            while (true)
            {
                Console.Out.Flush();
            }
        }) { IsBackground = true }.Start();
        Thread.Sleep(20);
        Console.WriteLine("once"); // expect: once
    }
}
