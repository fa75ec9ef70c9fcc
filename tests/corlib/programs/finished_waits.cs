// A wait that has ended leaves nothing attached to the long-lived thing that it waited for.
// compiler: roslyn
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Channels;
using System.Threading.Tasks;

static class Program
{
    const int Count = 200;

    static readonly Task<int> Shutdown = new TaskCompletionSource<int>().Task;
    static readonly CancellationTokenSource Lifetime = new();
    static readonly SemaphoreSlim Semaphore = new(0);
    static readonly Channel<object> Empty = Channel.CreateUnbounded<object>();
    static readonly Channel<object> Full = Channel.CreateBounded<object>(1);
    static readonly ThreadLocal<object> PerThread = new();
    static readonly List<object> Kept = new();
    static int ticks;

    static void Main()
    {
        Full.Writer.TryWrite(0);
        Check("WhenAny", () => After(work => Task.WhenAny(Shutdown, work))); // expect: WhenAny
        Check("of many", () => After(work => Task.WhenAny(Shutdown, work, Shutdown))); // expect: of many
        Check("WaitAny", () => After(work => Task.WaitAny([Shutdown, work], 0))); // expect: WaitAny
        Check("WaitAll", () => After(work => Task.WaitAll([Shutdown, work], 0))); // expect: WaitAll
        Check("token", () => After(work => work.WaitAsync(Lifetime.Token))); // expect: token
        Check("time limit", () => After(work => work.WaitAsync(TimeSpan.FromHours(1)))); // expect: time limit
        Check("WaitAsync", () => Canceled(token => Shutdown.WaitAsync(token))); // expect: WaitAsync
        Check("ContinueWith", () => Canceled(token => Shutdown.ContinueWith(_ => 1, token))); // expect: ContinueWith
        Check("Delay", () => Canceled(token => Task.Delay(TimeSpan.FromHours(1), token))); // expect: Delay
        Check("semaphore", () => Canceled(token => Semaphore.WaitAsync(token))); // expect: semaphore
        Check("read", () => Canceled(token => Empty.Reader.ReadAsync(token).AsTask())); // expect: read
        Check("readable", () => Canceled(token => Empty.Reader.WaitToReadAsync(token).AsTask())); // expect: readable
        Check("write", () => Canceled(token => Full.Writer.WriteAsync(1, token).AsTask())); // expect: write
        Check("writable", () => Canceled(token => Full.Writer.WaitToWriteAsync(token).AsTask())); // expect: writable
        Check("canceled source", () =>
        {
            var source = new CancellationTokenSource(TimeSpan.FromHours(1));
            source.Cancel();
            return source;
        }); // expect: canceled source
        Check("disposed source", () =>
        {
            using var source = CancellationTokenSource.CreateLinkedTokenSource(Lifetime.Token);
            var state = new object();
            source.Token.Register(_ => { }, state);
            Kept.Add(source.Token);
            return state;
        }); // expect: disposed source
        Check("ended thread", () =>
        {
            var value = new object();
            var thread = new Thread(given => PerThread.Value = given);
            thread.Start(value);
            thread.Join();
            return value;
        }); // expect: ended thread
        Check("ThreadLocal", () => new ThreadLocal<object>(() => new object()).Value); // expect: ThreadLocal
        Check("AsyncLocal", () => new AsyncLocal<string> { Value = null }); // expect: AsyncLocal
        Check("PeriodicTimer", () => new PeriodicTimer(TimeSpan.FromHours(1))); // expect: PeriodicTimer
        Check("Timer", () =>
        {
            var state = new object();
            _ = new Timer(_ => { }, state, TimeSpan.FromHours(1), TimeSpan.FromHours(1));
            return state;
        }); // expect: Timer
        Console.WriteLine(Lifetime.Token.WaitHandle == Lifetime.Token.WaitHandle); // expect: True
        Console.WriteLine(((IAsyncResult)Shutdown).AsyncWaitHandle == ((IAsyncResult)Shutdown).AsyncWaitHandle);
        // expect: True

        // These have nobody to keep them but their timers, and must still come.
        StartUnreferenced();
        Collect();
        Console.WriteLine(SpinWait.SpinUntil(() => Volatile.Read(ref ticks) == 4, 20000)); // expect: True
        CallbacksEndFirst();
        LazyCancellation();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void StartUnreferenced()
    {
        TimeSpan soon = TimeSpan.FromMilliseconds(200);
        Task.Delay(soon).ContinueWith(_ => Interlocked.Increment(ref ticks));
        new CancellationTokenSource(soon).Token.Register(() => Interlocked.Increment(ref ticks));
        TimeProvider.System.CreateTimer(_ => Interlocked.Increment(ref ticks), null, soon, Timeout.InfiniteTimeSpan);
        new PeriodicTimer(soon).WaitForNextTickAsync().AsTask().ContinueWith(_ => Interlocked.Increment(ref ticks));
    }

    // Whoever disposes of a registration or a timer may then free what its callback uses.
    static void CallbacksEndFirst()
    {
        var started = new SemaphoreSlim(0);
        var resume = new SemaphoreSlim(0);
        var source = new CancellationTokenSource();
        CancellationTokenRegistration registration = source.Token.Register(() => { started.Release(); resume.Wait(); });
        var timer = new Timer(_ => { started.Release(); resume.Wait(); }, null, 0, Timeout.Infinite);
        new Thread(source.Cancel).Start();
        started.Wait();
        started.Wait();
        Task[] ends = [registration.DisposeAsync().AsTask(), timer.DisposeAsync().AsTask()];
        Console.WriteLine(ends.Any(end => end.IsCompleted)); // expect: False
        resume.Release(2);
        Console.WriteLine(Task.WaitAll(ends, 20000)); // expect: True
    }

    static void LazyCancellation()
    {
        var first = new TaskCompletionSource();
        Task next = first.Task.ContinueWith(_ => { }, new CancellationToken(true),
            TaskContinuationOptions.LazyCancellation, TaskScheduler.Default);
        Console.WriteLine(next.Status); // expect: WaitingForActivation
        first.SetResult();
        Task.WaitAny(next);
        Console.WriteLine(next.Status); // expect: Canceled
    }

    /// <summary>Starts a wait, finishes its work, and returns the result that must not be kept.</summary>
    static object After(Action<Task> wait)
    {
        var work = new TaskCompletionSource<object>();
        wait(work.Task);
        work.SetResult(new object());
        return work.Task.Result;
    }

    static object Canceled(Func<CancellationToken, Task> wait)
    {
        using var source = new CancellationTokenSource();
        Task task = wait(source.Token);
        source.Cancel();
        Task.WaitAny(task);
        return task.IsCanceled ? task : throw new InvalidOperationException();
    }

    // A conservative collector may keep a few. A leak keeps them all.
    static void Check(string name, Func<object> make)
    {
        WeakReference[] made = [.. Enumerable.Range(0, Count).Select(_ => new WeakReference(make()))];
        Collect();
        int alive = made.Count(reference => reference.IsAlive);
        Console.WriteLine(alive < Count / 2 ? name : $"{name} keeps {alive}");
    }

    static void Collect()
    {
        for (int i = 0; i < 2; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
