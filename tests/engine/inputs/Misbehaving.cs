// What survivor_host.c loads.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

public static class Misbehaving
{
    static string s_log = "";
    static int s_finalised;

    public static void Report() { Console.Error.WriteLine("log:" + s_log); }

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
    static class Late { public static readonly string Text = new string('x', 3); }
    class Stuck { ~Stuck() { Thread.Sleep(Timeout.Infinite); } }
    class Counted { ~Counted() { s_finalised++; } }
}
