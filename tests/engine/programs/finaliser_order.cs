using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

class Handle : SafeHandle
{
    public static int Released;
    public Handle() : base(IntPtr.Zero, true) { }
    public override bool IsInvalid => false;
    protected override bool ReleaseHandle() => ++Released > 0;
}

class Writer
{
    public static int Finalised, FoundClosed;
    readonly Handle _handle = new Handle();

    ~Writer()
    {
        Finalised++;
        FoundClosed += _handle.IsClosed ? 1 : 0;
    }
}

// Whichever of two partners is finalised first suppresses the other, which is already in the queue.
class Partner
{
    public static int Finalised, AfterSuppression;
    public Partner Other;
    bool _isSuppressed;

    ~Partner()
    {
        Finalised++;
        AfterSuppression += _isSuppressed ? 1 : 0;
        Other._isSuppressed = true;
        GC.SuppressFinalize(Other);
    }
}

class Phoenix
{
    public static int Deaths;
    int _lives = 2;

    ~Phoenix()
    {
        Deaths++;
        if (--_lives > 0)
        {
            GC.ReRegisterForFinalize(this);
        }
    }
}

// A short weak reference is cleared before its target's finaliser runs, even if only that target holds it.
class Vain
{
    public static int SawItself;
    readonly WeakReference _self;
    public Vain() => _self = new WeakReference(this);
    ~Vain() => SawItself += _self.IsAlive ? 1 : 0;
}

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Abandon()
    {
        for (int i = 0; i < 1000; i++)
        {
            new Writer();
            var first = new Partner { Other = new Partner() };
            first.Other.Other = first;
            new Phoenix();
            new Vain();
        }
    }

    static void Main()
    {
        Abandon();
        for (int i = 0; i < 3; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        // A stale word on a stack may keep a few alive.
        Console.WriteLine(Writer.Finalised > 990 && Handle.Released > 990); // expect: True
        Console.WriteLine(Writer.FoundClosed); // expect: 0
        Console.WriteLine(Vain.SawItself); // expect: 0
        Console.WriteLine(Partner.Finalised > 990 && Partner.Finalised <= 1000); // expect: True
        Console.WriteLine(Partner.AfterSuppression); // expect: 0
        Console.WriteLine(Phoenix.Deaths > 1980 && Phoenix.Deaths <= 2000); // expect: True
    }
}
