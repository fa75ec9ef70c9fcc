// Structs and enums of every layout. The tests put the usual using directives before this.
namespace L
{
    public enum Small : byte { None, Last = 255 }
    public enum Wide : long { Low = long.MinValue, High = long.MaxValue, One = 1 }
    [Flags] public enum Bits : uint { Top = 0x80000000, NULL = 0 }
    public struct Mixed { public IntPtr p; public int i; public double d; }
    public struct IntLong { public int i; public long l; }
    public struct Narrow { public bool a; public char b; public Small c; }
    public struct Empty { }
    public struct Keywords { public int @int, register, @class, unix, größe, _Z, template; public int P { get; set; } }
    [StructLayout(LayoutKind.Sequential, Pack = 1)] public struct Packed
    {
        public byte a; public long b; public short c;
    }
    [StructLayout(LayoutKind.Sequential, Pack = 2)] public struct Packed2 { public byte a; public IntLong b; }
    [StructLayout(LayoutKind.Sequential, Size = 32)] public struct Sized { public int a; }
    [StructLayout(LayoutKind.Explicit)]
    public struct Union
    {
        [FieldOffset(0)] public int i; [FieldOffset(0)] public float f; [FieldOffset(8)] public byte b;
    }
    [StructLayout(LayoutKind.Explicit)]
    public struct Overlap
    {
        [FieldOffset(0)] public long all; [FieldOffset(0)] public int low; [FieldOffset(4)] public int high;
    }
    [StructLayout(LayoutKind.Explicit)] public struct Askew
    {
        [FieldOffset(1)] public int i; [FieldOffset(7)] public short s;
    }
    public unsafe struct Buffers { public byte tag; public fixed float m[3]; public fixed char name[5]; }
    public unsafe struct Node { public Node* next; public Packed* other; public byte last; }
    public struct Pair<A, B> { public A a; public B b; }
    public struct Holder
    {
        public byte a; public Packed p; public Pair<byte, double> q; public Outer.Inner r; public Wide w;
    }
    public struct Managed { public int i; public string s; public int[] a; public object o; }
    public class Outer { public struct Inner { public short s; public Empty e; } }

    public static class Calls
    {
        ICALL static void A(ref Mixed a, ref IntLong b, ref Narrow c, ref Empty d, ref Keywords e, ref Packed2 f);
        ICALL static void B(ref Sized a, ref Union b, ref Overlap c, ref Askew d, ref Buffers e, ref Node f, Bits g);
        ICALL static void C(ref Holder a, ref Managed b, ref Pair<Pair<byte, short>, long> c, ref long? d);
        ICALL static void D(ref Guid a, ref decimal b, ref DateTime c, DayOfWeek d);
    }
}
