// An object that is taken from a weak reference in the middle of a cycle, registered for finalisation and dropped
// again must still be whole when its finaliser runs.
using System;

class Revenant
{
    public static int Broken;
    readonly int[] _seal = { 1, 2, 3 };

    ~Revenant() => Broken += _seal.GetType() == typeof(int[]) && _seal.Length == 3 && _seal[2] == 3 ? 0 : 1;
}

static class Program
{
    static object s_sink;

    static void Main()
    {
        var random = new Random(1);
        var held = new Revenant[500];
        var watched = new WeakReference[4000];
        for (int i = 0; i < 40000; i++)
        {
            var made = held[i % held.Length] = new Revenant();
            watched[i % watched.Length] = new WeakReference(made, true);
            if (i % 2 == 0)
            {
                GC.SuppressFinalize(made);
            }
            object found = watched[random.Next(watched.Length)]?.Target;
            if (found != null)
            {
                GC.ReRegisterForFinalize(found);
            }
            s_sink = new int[40];
        }
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Console.WriteLine(Revenant.Broken); // expect: 0
    }
}
