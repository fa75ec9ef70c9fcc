// The verifiable half of the demo. Alone, this module is SAFE.
using System;
using System.Runtime.CompilerServices;

static class Squares
{
    const int Count = 5;

    // ForwardRef makes this an undefined symbol. clrlink finds the global function in pointers.il.
#pragma warning disable 626 // mcs expects DllImport on an extern method.
    [MethodImpl(MethodImplOptions.ForwardRef)]
    static extern void print_squares(int count);

    // pointers.il calls this too.
    internal static void PrintRow(int number, int square)
    {
        Console.Write(number);
        Console.Write(" squared is ");
        Console.Write(square);
        Console.WriteLine();
    }

    static void Main()
    {
        int[] squares = new int[Count];
        for (int i = 0; i < Count; i++)
            squares[i] = (i + 1) * (i + 1);

        Console.WriteLine("From a managed array:");
        for (int i = 0; i < Count; i++)
            PrintRow(i + 1, squares[i]);

        Console.WriteLine("From the C heap:");
        print_squares(Count);
    }
}
