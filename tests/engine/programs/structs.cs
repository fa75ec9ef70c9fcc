using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

struct Three { public byte A, B, C; }
struct Floats { public float X, Y, Z; }
struct Mixed { public double Real; public int Whole; public short Small; }
struct Large { public string Name; public long A, B, C; }
unsafe struct Huge { public fixed int Cells[301]; }

[StructLayout(LayoutKind.Explicit)]
struct Union
{
    [FieldOffset(0)] public float Real;
    [FieldOffset(0)] public int Bits;
}

[StructLayout(LayoutKind.Sequential, Pack = 1)]
struct Packed { public byte Tag; public long Value; }

struct Counter : IDisposable
{
    public int Count;
    public void Dispose() => Count++;
}

static unsafe class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static T Pass<T>(T value) => value;

    // There are more of these than registers.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static Large Gather(Three a, Floats b, Mixed c, Mixed d, Floats e, Large f, Mixed g, Floats h, sbyte i, Three j)
    {
        f.A = a.C + j.B + i;
        f.B = (long)(b.Z + e.Y + h.X);
        f.C = (long)c.Real + d.Whole + g.Small;
        return f;
    }

    static int DisposeInPlace<T>(ref T value) where T : IDisposable
    {
        value.Dispose();
        return 0;
    }

    static void Main()
    {
        var three = new Three { A = 1, B = 2, C = 3 };
        var floats = new Floats { X = 10, Y = 20, Z = 30 };
        var mixed = new Mixed { Real = 100, Whole = 200, Small = -1 };
        var large = new Large { Name = "kept" };
        Large got = Gather(Pass(three), Pass(floats), Pass(mixed), mixed, floats, large, mixed, floats, -9, three);
        Console.WriteLine($"{got.Name} {got.A} {got.B} {got.C} {large.A}"); // expect: kept -4 60 299 0

        var huge = new Huge();
        huge.Cells[0] = 5;
        huge.Cells[300] = 6;
        Huge copy = Pass(huge);
        Console.WriteLine(copy.Cells[0] * copy.Cells[300]); // expect: 30
        Console.WriteLine(Pass(new Union { Real = 1 }).Bits.ToString("x")); // expect: 3f800000
        Console.WriteLine(Pass(new Packed { Tag = 1, Value = -2 }).Value + " " + sizeof(Packed)); // expect: -2 9

        var counter = new Counter();
        DisposeInPlace(ref counter);
        ((IDisposable)counter).Dispose();
        Console.WriteLine(counter.Count); // expect: 1

        int? some = 4, none = null;
        Console.WriteLine($"{Pass<object>(some).GetType()} {Pass<object>(none) == null}"); // expect: System.Int32 True
        Console.WriteLine((int?)Pass<object>(7) + some); // expect: 11

        int* cells = stackalloc int[Pass(100)];
        cells[99] = 8;
        Console.WriteLine(Gather(three, floats, mixed, mixed, floats, large, mixed, floats, 0,
            three).A + cells[99] + cells[0]);
        // expect: 13
    }
}
