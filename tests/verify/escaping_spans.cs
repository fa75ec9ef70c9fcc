// In an unsafe context Roslyn only warns of these, so it writes the IL.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[InlineArray(4)]
struct Four { int first; }

unsafe static class Escapes
{
    static Span<int> Returned() { int local = 0; return new Span<int>(ref local); } // VER4001 Returned: Span<int>

    static Span<int> Sliced() // VER4001 Sliced: this method's frame
    {
        Four local = default;
        Span<int> all = local;
        return all.Slice(1);
    }

    static ref int Element() { int local = 0; return ref new Span<int>(ref local)[0]; } // VER4001 Element: ref int

    static void Out(out Span<int> result) // VER4001 Out: the caller's System.Span<int>
    {
        int local = 0;
        result = new Span<int>(ref local);
    }

    static void Swap(ref Span<int> a, ref Span<int> b) { Span<int> kept = a; a = b; b = kept; }

    static void Swapped(ref Span<int> outer) // VER4001 Swapped: the caller's
    {
        int local = 0;
        Span<int> inner = new Span<int>(ref local);
        Swap(ref outer, ref inner);
    }

    static Span<int> Scoped(scoped Span<int> span) => span; // VER4001 Scoped: a scoped one
    static ReadOnlySpan<int> Listed(params ReadOnlySpan<int> items) => items; // VER4001 Listed: a scoped one

    // The framework marks this parameter as scoped, so no compiler objects.
    static Span<int> Created(int local) => MemoryMarshal.CreateSpan(ref local, 1); // VER4001 Created: ret
    static Span<int> One(ref int outer) => MemoryMarshal.CreateSpan(ref outer, 1);
    static Span<int> Two(ref int outer) => MemoryMarshal.CreateSpan(ref outer, 2); // VER4004 Two: from 0 to 1
    static string Cast(object any) => Unsafe.As<string>(any); // VER4003 Cast: trusts its caller
    static int Stack() { Span<int> room = stackalloc int[4]; return room[0]; } // VER3008 Stack: localloc
}
