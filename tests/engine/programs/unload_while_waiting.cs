// A thread that waits for another domain's finaliser does not keep its own domain from unloading.
using System;
using System.Threading;

static class Program
{
    static readonly ManualResetEventSlim started = new ManualResetEventSlim();
    static readonly ManualResetEventSlim mayEnd = new ManualResetEventSlim();

    class Slow
    {
        ~Slow()
        {
            started.Set();
            mayEnd.Wait();
        }
    }

    static void StartWaiter()
    {
        new Thread(() =>
        {
            started.Set();
            GC.WaitForPendingFinalizers();
        }).Start();
        started.Wait();
        Thread.Sleep(50);
    }

    static void Main()
    {
        while (!started.Wait(1))
        {
            new Slow();
            GC.Collect();
        }
        AppDomain other = AppDomain.CreateDomain("other");
        other.DoCallBack(StartWaiter);
        AppDomain.Unload(other);
        Console.WriteLine("unloaded"); // expect: unloaded
        mayEnd.Set();
    }
}
