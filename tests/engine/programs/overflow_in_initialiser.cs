// A stack overflow that strikes one of corlib's type initialisers leaves the type usable.
using System;
using System.Runtime.CompilerServices;
using System.Threading;

static class Program
{
    // Tries the work at every depth on the way back from an overflow, until it fits.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static string AtTheBrink(Func<string> work)
    {
        try { return AtTheBrink(work) + ""; }
        catch (StackOverflowException) { return work(); }
    }

    static void Main()
    {
        var thread = new Thread(() =>
        {
            Console.WriteLine(AtTheBrink(() => (decimal.Parse("1.5") * 3).ToString())); // expect: 4.5
            Console.WriteLine(AtTheBrink(() => new DateTime(2001, 2, 3).ToString("MMMM"))); // expect: February
        }, 512 * 1024);
        thread.Start();
        thread.Join();
    }
}
