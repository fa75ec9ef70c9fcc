// Threads, locks, the pool and timers.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

static class Program
{
    static void Main()
    {
        int count = 0;
        var gate = new object();
        var threads = new List<Thread>();
        for (int i = 0; i < 4; i++)
        {
            threads.Add(new Thread(() =>
            {
                for (int j = 0; j < 1000; j++)
                {
                    lock (gate)
                    {
                        count++;
                    }
                }
            }));
        }
        threads.ForEach(thread => thread.Start());
        threads.ForEach(thread => thread.Join());
        Show(count, threads[0].IsAlive, threads[0].ManagedThreadId != Thread.CurrentThread.ManagedThreadId);
        // expect: 4000|False|True
        Fails(() => threads[0].Start()); // expect: ThreadStateException
        Fails(() => Monitor.Exit(gate)); // expect: SynchronizationLockException
        var countdown = new CountdownEvent(8);
        for (int i = 0; i < 8; i++)
        {
            ThreadPool.QueueUserWorkItem(state =>
            {
                countdown.Signal();
                countdown.Wait();
            });
        }
        var signal = new AutoResetEvent(false);
        var timer = new Timer(state => signal.Set(), null, 5, Timeout.Infinite);
        Show(countdown.Wait(60000), signal.WaitOne(60000), signal.WaitOne(1), timer.Change(-1, -1));
        // expect: True|True|False|True
        var queue = new BlockingCollection<int>(2);
        new Thread(() =>
        {
            for (int i = 0; i < 5; i++)
            {
                queue.Add(i);
            }
            queue.CompleteAdding();
        }).Start();
        Show(Join(queue.GetConsumingEnumerable()), new Lazy<int>(() => 3).Value, new ThreadLocal<int>(() => 4).Value);
        // expect: 0,1,2,3,4|3|4
        long sum = 0;
        Parallel.For(0, 1000, i => Interlocked.Add(ref sum, i));
        var source = new CancellationTokenSource();
        string order = "";
        source.Token.Register(() => order += "a");
        source.Token.Register(() => order += "b");
        source.Token.Register(() => order += "c").Dispose();
        source.Cancel();
        Show(sum, order); // expect: 499500|ba
        Fails(() => new SemaphoreSlim(0).Wait(source.Token)); // expect: OperationCanceledException
        Fails(() => new SemaphoreSlim(1, 1).Release()); // expect: SemaphoreFullException
    }

    static void Show(params object[] values) => Console.WriteLine(string.Join("|", values));

    static void Fails(Action action)
    {
        try
        {
            action();
            Show("no exception");
        }
        catch (Exception failure)
        {
            Show(failure.GetType().Name);
        }
    }

    static string Join<T>(IEnumerable<T> items) => string.Join(",", items);
}
