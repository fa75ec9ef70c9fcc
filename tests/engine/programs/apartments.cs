using System;
using System.Threading;

static class Program
{
    [STAThread]
    static void Main()
    {
        Console.WriteLine(Thread.CurrentThread.GetApartmentState()); // expect: STA
        var other = new Thread(() => Console.WriteLine(Thread.CurrentThread.GetApartmentState())); // expect: MTA
        other.Start();
        other.Join();
    }
}
