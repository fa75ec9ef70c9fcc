// What survivor_host.c loads.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

public static class Misbehaving
{
    static string s_log = "";
    static int s_finalised;

    static readonly object s_gate = new object();
    static readonly ManualResetEvent s_go = new ManualResetEvent(false);
    static Task s_task;
    static object[] s_hoard;

    public static void Report()
    {
        if (s_task != null) s_log += " " + s_task.ContinueWith(task => task.Status).Result;
        Console.Error.WriteLine("log:" + s_log + (Monitor.IsEntered(s_gate) ? " locked." : "."));
    }

    public static void Exit()
    {
        try { Environment.Exit(3); }
        catch { s_log += " caught"; }
        finally { s_log += " finally"; }
    }

    public static void Assert() { Debug.Assert(false, "no health left"); }
    public static void FailFast() { Environment.FailFast("giving up"); }

    public static void ExitElsewhere()
    {
        new Thread(() => Environment.Exit(4)).Start();
        Thread.Sleep(Timeout.Infinite);
    }

    // A finally block may catch its own exceptions, but cannot replace the ending with one.
    public static void ExitAndThrow()
    {
        try
        {
            try { ThrowAfterExit(); }
            catch { s_log += " caught"; }
            finally { s_log += " outer"; }
        }
        catch { s_log += " caught"; }
    }

    static void ThrowAfterExit()
    {
        try
        {
            try { Environment.Exit(5); }
            finally
            {
                try { int.Parse("x"); }
                catch (FormatException) { s_log += " inner"; }
                throw new IOException();
            }
        }
        catch (IOException) { s_log += " caught"; }
    }

    public static void ExitInInitialiser()
    {
        try { s_log += Exiting.Text; }
        catch { s_log += " caught"; }
    }

    public static void ExitWithFailingHandler()
    {
        AppDomain.CurrentDomain.ProcessExit += delegate { throw new FormatException(); };
        try { Environment.Exit(3); }
        catch { s_log += " caught"; }
    }

    public static void AssertWhenFull()
    {
        Debug.Assert(s_hoard == null, "nothing is hoarded yet");
        for (int i = 0; i < 2; i++)
        {
            try { for (;;) s_hoard = new object[] { s_hoard }; }
            catch (OutOfMemoryException) { }
        }
        try { Debug.Assert(false, "no room left"); }
        catch (OutOfMemoryException) { }
        finally { s_hoard = null; }
    }

    public static void ExitInTask() { AwaitExit(() => Task.Run(() => { s_go.WaitOne(); Environment.Exit(6); })); }

    public static void ExitInAsyncMethod()
    {
        AwaitExit(async () => { await Task.Yield(); s_go.WaitOne(); Environment.Exit(6); });
    }

    static void AwaitExit(Func<Task> start)
    {
        lock (s_gate)
        {
            s_task = start();
            try
            {
                s_go.Set();
                s_task.Wait();
            }
            catch { s_log += " caught"; }
            finally { s_log += " finally"; }
        }
    }

    // The host leaves the domain before it ends this thread's input.
    public static void ExitLater()
    {
        new Thread(() => { Console.ReadLine(); Environment.Exit(7); }).Start();
    }

    public static void EchoLine() { Console.Error.WriteLine("read " + Console.ReadLine()); }

    public static void JoinFailedThread()
    {
        var thread = new Thread(() => { throw new FormatException(); });
        thread.Start();
        thread.Join();
    }

    public static void ReadLine() { Console.ReadLine(); }
    public static void ReadPipe() { new StreamReader("pipe").ReadLine(); }

    public static void Flood()
    {
        for (;;) Console.WriteLine(new string('x', 10000));
    }

    public static void RethrowDeeply()
    {
        try { RethrowDeeply(); }
        catch { RethrowDeeply(); }
        finally { s_log = Late.Text; }
    }

    public static void StickFinaliser()
    {
        Drop(() => new Stuck());
        GC.Collect();
    }

    public static void HoardStacks()
    {
        var threads = new List<Thread>();
        var done = new ManualResetEvent(false);
        int refusals = 0;
        for (int i = 0; i < 40; i++)
        {
            var deep = new ManualResetEvent(false);
            threads.Add(new Thread(() =>
            {
                try { Descend(4000, deep, done); }
                catch (OutOfMemoryException) { refusals++; deep.Set(); }
            }, 16 << 20));
            threads[i].Start();
            deep.WaitOne();
        }
        done.Set();
        threads.ForEach(thread => thread.Join());
        Console.Error.WriteLine("refused: " + (refusals > 0));
    }

    public static void HoardThreadStatics() { FillThreadStatics<int>(100); }

    // The other domain's finalisers must run.
    public static void Behave()
    {
        Drop(() => new Counted());
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Console.Error.WriteLine("finalised: " + (s_finalised > 0));
    }

    static void Drop(Func<object> make)
    {
        for (int i = 0; i < 100; i++) make();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static unsafe int Descend(int left, EventWaitHandle deep, WaitHandle done)
    {
        Frame frame = new Frame();
        frame.Bytes[left % 1000] = 1;
        if (left == 0)
        {
            deep.Set();
            done.WaitOne();
            return 0;
        }
        return Descend(left - 1, deep, done) + frame.Bytes[7];
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int FillThreadStatics<T>(int left)
    {
        Holder<T>.Value.First = s_log;
        return left == 0 ? 0 : FillThreadStatics<T[]>(left - 1);
    }

    unsafe struct Frame { public fixed byte Bytes[1000]; }
    [StructLayout(LayoutKind.Sequential, Size = 4000000)] struct Large { public object First; }
    static class Holder<T> { [ThreadStatic] public static Large Value; }
    static class Exiting
    {
        public static readonly string Text = "";

        static Exiting()
        {
            try { Environment.Exit(8); }
            finally { throw new IOException(); }
        }
    }

    static class Late { public static readonly string Text = new string('x', 3); }
    class Stuck { ~Stuck() { Thread.Sleep(Timeout.Infinite); } }
    class Counted { ~Counted() { s_finalised++; } }
}
