// The C# part of a program that is also IL (totals.il) and machine code (collatz.c).
#pragma warning disable 626 // mcs expects DllImport on an extern method.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Program
{
    // ForwardRef makes these undefined symbols. The first is C, and the second IL.
    [MethodImpl(MethodImplOptions.ForwardRef)]
    static extern int collatz(int start);

    [MethodImpl(MethodImplOptions.ForwardRef)]
    static extern int read_total();

    // The attribute gives this method the name by which C calls it.
    [UnmanagedCallersOnly(EntryPoint = "show_step")]
    static void ShowStep(int value)
    {
        Console.Write(value);
        Console.Write(" ");
    }

    static void Main()
    {
        for (int start = 5; start <= 6; start++)
        {
            int steps = collatz(start);
            Console.WriteLine("in " + steps + " steps");
        }
        Console.WriteLine("The shared total is " + read_total());
    }
}

namespace System.Runtime.InteropServices
{
    // Mono's libraries lack this attribute. clrlink knows it by its name.
    sealed class UnmanagedCallersOnlyAttribute : Attribute
    {
        public string EntryPoint;
    }
}
