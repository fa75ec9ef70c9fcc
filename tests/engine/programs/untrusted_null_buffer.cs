// Roslyn's inline-array helpers take their by-ref on trust, and a ref field starts as null.
// compiler: roslyn
// options: --untrusted
using System;
using System.Runtime.CompilerServices;

[InlineArray(100)]
struct Hundred { int first; }

ref struct Holder { public ref Hundred Items; }

static class Program
{
    static void Try(Action work)
    {
        try { work(); }
        catch (NullReferenceException) { Console.WriteLine("null"); }
    }

    static void Main()
    {
        Try(() => { Holder empty = default; ((Span<int>)empty.Items).Clear(); }); // expect: null
        Try(() => { Holder empty = default; empty.Items[50] = 1; }); // expect: null
    }
}
