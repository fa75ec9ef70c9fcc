using System;
using System.Runtime.CompilerServices;

class Marked<T> : Exception { }

static class Program
{
    static bool Say(string text, bool answer)
    {
        Console.WriteLine(text);
        return answer;
    }

    static bool Explode() => throw new FormatException();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Inner()
    {
        try { throw new InvalidOperationException("cause"); }
        finally { Console.WriteLine("inner finally"); }
    }

    static int CatchOwn<T>(int depth)
    {
        try
        {
            return depth == 0 ? throw new Marked<int>() : CatchOwn<T[]>(depth - 1);
        }
        catch (Marked<T>) when (depth > 0)
        {
            return depth;
        }
    }

    static void Main()
    {
        int seen = 1;
        try { seen = 2; Inner(); seen = 3; }
        catch (Exception) when (Explode()) { }
        catch (Exception) when (Say("filter sees " + seen++, false)) { } // expect: filter sees 2
        // expect: inner finally
        catch (InvalidOperationException error) { Console.WriteLine(error.Message + seen); } // expect: cause3

        try
        {
            try { Inner(); } // expect: inner finally
            catch { throw; }
        }
        catch (Exception error) { Console.WriteLine(error.StackTrace.Contains("Program.Inner")); } // expect: True

        try
        {
            try { throw new FormatException(); }
            finally { throw new TimeoutException(); }
        }
        catch (Exception error) { Console.WriteLine(error.GetType().Name); } // expect: TimeoutException

        for (int i = 0; i < 3; i++)
        {
            try { if (i == 0) continue; break; }
            finally { seen += 10; }
        }
        Console.WriteLine(seen); // expect: 23
        Console.WriteLine(CatchOwn<int>(3)); // expect: 3
    }
}
