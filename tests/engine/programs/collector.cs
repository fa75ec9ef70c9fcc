using System;
using System.Runtime.CompilerServices;
using System.Threading;

class Mortal
{
    public static int Finalised;
    ~Mortal() { Interlocked.Increment(ref Finalised); }
}

static unsafe class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference[] Abandon()
    {
        var references = new WeakReference[200];
        for (int i = 0; i < references.Length; i++)
            references[i] = new WeakReference(new Mortal());
        return references;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static ref long Inside() => ref (new long[] { 1, 2, 3 })[2];

    static void Main()
    {
        var kept = new Mortal();
        var watcher = new WeakReference(kept);
        WeakReference[] references = Abandon();
        ref long interior = ref Inside();
        GC.Collect();
        GC.WaitForPendingFinalizers();

        // The collector is conservative, so a few may linger.
        Console.WriteLine(Mortal.Finalised > 190); // expect: True
        Console.WriteLine(Array.FindAll(references, reference => reference.IsAlive).Length < 10); // expect: True
        Console.WriteLine(watcher.Target == kept); // expect: True

        fixed (char* pinned = new string('p', 5))
        {
            var survivors = new int[64][];
            for (int i = 0; i < 200000; i++)
            {
                int[] fresh = new int[1 + i % 150];
                if (fresh[fresh.Length - 1] != 0 || (survivors[i % 64] != null && survivors[i % 64][0] != i - 64))
                    throw new InvalidOperationException("memory was handed out twice");
                fresh[fresh.Length - 1] = -1;
                fresh[0] = i;
                survivors[i % 64] = fresh;
            }
            Console.WriteLine(new string(pinned) + interior); // expect: ppppp3
        }
    }
}
