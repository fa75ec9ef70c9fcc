// A ProcessExit handler that throws does not cancel the exit.
// exit: 134
// expect-error: FormatException
using System;

static class Program
{
    static void Main()
    {
        AppDomain.CurrentDomain.ProcessExit += delegate { throw new FormatException(); };
        try { Environment.Exit(3); }
        catch { }
        Console.WriteLine("went on");
    }
}
