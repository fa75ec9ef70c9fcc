// Structs whose fields do not show which registers they take, and a handle that closes during a call.
using System;
using System.Runtime.InteropServices;

unsafe struct Quad { public fixed float Items[4]; }

[StructLayout(LayoutKind.Sequential, Pack = 1)]
struct Pair { public float Real; public int Whole; }

class Handle : SafeHandle
{
    public Handle() : base((IntPtr)5, true) { }
    public override bool IsInvalid => false;
    protected override bool ReleaseHandle() => true;
}

static unsafe class Program
{
    const string Own = "marshalling_edges";

    [DllImport(Own)] static extern float sum_quad(Quad given);
    [DllImport(Own)] static extern Pair swap_pair(Pair given);
    [DllImport(Own)] static extern IntPtr use_handle(Handle handle, Action meanwhile);

    static void Main()
    {
        var quad = new Quad();
        for (int i = 0; i < 4; i++)
            quad.Items[i] = i + 1;
        Console.WriteLine(sum_quad(quad)); // expect: 10

        Pair pair = swap_pair(new Pair { Real = 1, Whole = 2 });
        Console.WriteLine(pair.Real + " " + pair.Whole); // expect: 2 1

        var handle = new Handle();
        IntPtr passed = use_handle(handle, () =>
        {
            handle.Dispose();
            Console.WriteLine(handle.IsClosed); // expect: False
        });
        Console.WriteLine(passed + " " + handle.IsClosed); // expect: 5 True
        try { use_handle(handle, () => { }); }
        catch (ObjectDisposedException) { Console.WriteLine("closed"); } // expect: closed
    }
}
