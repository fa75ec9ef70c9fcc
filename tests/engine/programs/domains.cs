using System;
using System.Reflection;
using System.Threading;

class Refusal : Exception
{
    public Refusal(int code) : base("code " + code) { }
}

static class Program
{
    static int count;

    static void Count() => Console.WriteLine(AppDomain.CurrentDomain.FriendlyName + " " + ++count);
    static void Refuse() => throw new Refusal(7);

    static void StartStubbornThreads()
    {
        new Thread(() =>
        {
            for (;;)
            {
                try { for (;;) count++; }
                catch { }
            }
        }).Start();
        new Thread(() => Thread.Sleep(Timeout.Infinite)).Start();
    }

    static string Failure(Action work)
    {
        try { work(); return "none"; }
        catch (Exception error) { return error.GetType().Name + ": " + error.Message; }
    }

    static int Main(string[] args)
    {
        if (args.Length > 0)
            return count + args[0].Length;

        count = 40;
        AppDomain other = AppDomain.CreateDomain("other");
        other.DoCallBack(Count); // expect: other 1
        other.DoCallBack(Count); // expect: other 2
        Count(); // expect: program 41
        Console.WriteLine(other.ExecuteAssembly(Assembly.GetEntryAssembly().Location, new[] { "abc" })); // expect: 5
        Console.WriteLine(Failure(() => other.DoCallBack(Refuse))); // expect: Refusal: code 7
        Console.WriteLine(Failure(() => other.DoCallBack(() => args.Clone())).Split(':')[0]);
        // expect: ArgumentException

        other.DoCallBack(StartStubbornThreads);
        Thread.Sleep(20);
        AppDomain.Unload(other);
        Console.WriteLine(Failure(() => other.DoCallBack(Count)).Split(':')[0]); // expect: AppDomainUnloadedException
        Console.WriteLine(Failure(() => AppDomain.Unload(AppDomain.CurrentDomain)).Split(':')[0]);
        // expect: CannotUnloadAppDomainException
        return 0;
    }
}
