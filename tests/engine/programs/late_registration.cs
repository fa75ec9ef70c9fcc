// An object that is taken from a weak reference in the middle of a cycle, registered for finalisation and dropped
// again must still be whole when its finaliser runs.
using System;
using System.Runtime.CompilerServices;

class Revenant
{
    public static int Broken;
    readonly int[] _seal = { 1, 2, 3 };

    ~Revenant() => Broken += _seal.GetType() == typeof(int[]) && _seal.Length == 3 && _seal[2] == 3 ? 0 : 1;
}

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference[] Watch(Revenant[] held) => Array.ConvertAll(held, item =>
    {
        GC.SuppressFinalize(item);
        return new WeakReference(item, true);
    });

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Register(WeakReference watched)
    {
        object found = watched.Target;
        if (found != null)
        {
            GC.ReRegisterForFinalize(found);
        }
    }

    static void Main()
    {
        // These others make the cycle's search for dead objects with finalisers take many steps.
        Revenant[] others = Array.ConvertAll(new Revenant[5000], unused => new Revenant());
        Revenant[] held = Array.ConvertAll(new Revenant[2000], unused => new Revenant());
        WeakReference[] watched = Watch(held);
        GC.Collect();
        Array.Clear(held, 0, held.Length);
        for (int i = 0; i < watched.Length; i++)
        {
            Register(watched[i]);
            if (i % 4 == 3)
            {
                GC.Collect(0);
            }
        }
        for (int i = 0; i < 20000; i++)
        {
            watched[i % watched.Length] = new WeakReference(new long[1]);
        }
        GC.KeepAlive(others);
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Console.WriteLine(Revenant.Broken); // expect: 0
    }
}
