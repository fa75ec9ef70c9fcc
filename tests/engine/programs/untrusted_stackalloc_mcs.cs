// mcs sizes a stackalloc of constant length in 32 bits, and that runs untrusted too.
// options: --untrusted
using System;

struct Pair
{
    public int X, Y;
}

static class Program
{
    static void Main()
    {
        Span<byte> bytes = stackalloc byte[3];
        Span<long> numbers = stackalloc long[4];
        Span<Pair> pairs = stackalloc Pair[2];

        numbers.Fill(-1);
        pairs.Fill(new Pair { X = 5, Y = 6 });
        Console.WriteLine(string.Join(" ", bytes.ToArray())); // expect: 0 0 0
        Console.WriteLine(string.Join(" ", numbers.ToArray())); // expect: -1 -1 -1 -1
        Console.WriteLine(pairs.ToArray()[1].Y); // expect: 6
    }
}
