// Padding follows the value in this Nullable.
using System;
using System.Runtime.InteropServices;

[StructLayout(LayoutKind.Sequential, Size = 5)]
struct Odd { public int Value; }

static class Program
{
    static void Main()
    {
        Odd?[] items = { new Odd { Value = 123456789 }, null };
        items.SetValue(items[0], 1);
        Console.WriteLine(((Odd)items.GetValue(0)).Value + " " + items[1].Value.Value); // expect: 123456789 123456789
    }
}
