// A filter runs before any frame is left, and still sees the way from the throw to its own method.
using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Fail() { throw new FormatException(); }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Between()
    {
        try { Fail(); }
        finally { GC.KeepAlive(null); }
    }

    static bool Show(Exception failure)
    {
        Console.WriteLine(failure.TargetSite.Name + ": " + string.Join(" ",
            Array.ConvertAll(new StackTrace(failure).GetFrames(), frame => frame.GetMethod().Name)));
        return true;
    }

    static void Main()
    {
        try { Between(); }
        catch (Exception failure) when (Show(failure)) // expect: Fail: Fail Between Main
        {
            Show(failure); // expect: Fail: Fail Between Main
        }
    }
}
