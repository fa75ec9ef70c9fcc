// A copy of a weak reference outlives the original.
using System;

class Copyable : WeakReference
{
    public Copyable(object target) : base(target) { }
    public Copyable Copy() => (Copyable)MemberwiseClone();
}

static class Program
{
    static void Main()
    {
        var copies = new Copyable[1000];
        for (int i = 0; i < copies.Length; i++)
            copies[i] = new Copyable(copies).Copy().Copy();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Console.WriteLine(Array.TrueForAll(copies, copy => copy.Target == copies)); // expect: True
    }
}
