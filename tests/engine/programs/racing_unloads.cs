// Threads enter a domain, start threads there, compile, allocate, lock and finalise, while two
// others race to unload it. Several such groups run at once.
using System;
using System.Collections.Generic;
using System.Threading;

static class Program
{
    const int GroupCount = 3, RoundCount = 10;
    static readonly object gate = new object();
    [ThreadStatic] static List<Mortal> kept;
    static int unloaded, stopped;

    class Mortal
    {
        static Mortal() { Thread.Yield(); }
        ~Mortal() { lock (gate) GC.KeepAlive(new int[9]); }
    }

    static void Churn()
    {
        kept = new List<Mortal>();
        for (int i = 0; i < 50; i++)
            lock (gate) kept.Add(new Mortal());
        GC.KeepAlive(new WeakReference(kept.Count.ToString()));
        try { throw new FormatException(); }
        catch (FormatException) { }
    }

    static void Spawn()
    {
        new Thread(() => { for (;;) { Churn(); Thread.Yield(); } }).Start();
        ThreadPool.QueueUserWorkItem(state => Churn());
    }

    static Thread Start(ThreadStart work)
    {
        var thread = new Thread(work);
        thread.Start();
        return thread;
    }

    static void Visit(AppDomain domain)
    {
        try
        {
            domain.DoCallBack(Spawn);
            for (;;)
            {
                domain.DoCallBack(Churn);
                Thread.Yield();
            }
        }
        catch (AppDomainUnloadedException) { Interlocked.Increment(ref stopped); }
    }

    static void Unload(AppDomain domain, int delay)
    {
        Thread.Sleep(delay);
        try
        {
            AppDomain.Unload(domain);
            Interlocked.Increment(ref unloaded);
        }
        catch (CannotUnloadAppDomainException) { }
    }

    static void Group()
    {
        for (int round = 0; round < RoundCount; round++)
        {
            AppDomain domain = AppDomain.CreateDomain("racing");
            int delay = round * 2;
            Thread[] threads =
            {
                Start(() => Visit(domain)), Start(() => Visit(domain)),
                Start(() => Unload(domain, delay)), Start(() => Unload(domain, delay)),
            };
            GC.Collect();
            foreach (Thread thread in threads)
                thread.Join();
        }
    }

    static void Main()
    {
        var groups = new Thread[GroupCount];
        for (int i = 0; i < groups.Length; i++)
            groups[i] = Start(Group);
        foreach (Thread group in groups)
            group.Join();
        Console.WriteLine(unloaded + " " + stopped); // expect: 30 60
    }
}
