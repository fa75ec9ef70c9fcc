// Atomic operations on small values leave their neighbours alone.
// compiler: roslyn
using System;
using System.Collections.Generic;
using System.Threading;

static class Program
{
    static void Main()
    {
        byte[] bytes = [1, 2, 3, 4];
        bool flag = false;
        Size size = Size.Small;
        double real = 1.5;
        Show(Interlocked.Exchange(ref bytes[1], 9), Interlocked.CompareExchange(ref bytes[2], 8, 0),
            Interlocked.CompareExchange(ref bytes[3], 7, 4), Join(bytes)); // expect: 2|3|4|1,9,3,7
        Show(Interlocked.Exchange(ref flag, true), flag, Interlocked.CompareExchange(ref size, Size.Large, Size.Small),
            size, Interlocked.Exchange<double>(ref real, 2), real); // expect: False|True|Small|Large|1.5|2
        Show(size.HasFlag(Size.Small), size.HasFlag(Size.Large), Size.Small.HasFlag(size)); // expect: True|True|False
        Fails(() => size.HasFlag(DayOfWeek.Monday)); // expect: ArgumentException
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

    enum Size : short
    {
        Small = 1,
        Large = -1,
    }
}
