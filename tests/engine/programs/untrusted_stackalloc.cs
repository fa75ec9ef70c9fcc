// Every shape that Roslyn gives a safe stackalloc runs untrusted.
// compiler: roslyn
// options: --untrusted
using System;

record struct Pair(int X, long Y = 9);

enum Side : short { Left, Right }

static class Program
{
    static int Four() => 4;

    static void Show<T>(ReadOnlySpan<T> items) => Console.WriteLine($"[{string.Join(" ", items.ToArray())}]");

    static void Generic<T>(int count, T value) where T : unmanaged
    {
        Span<T> filled = stackalloc T[count + 1];
        filled.Fill(value);
        Show<T>(filled);
        Show<T>(stackalloc T[] { value, default, value });
        Show<T>(stackalloc T[] { value });
    }

    static void Sized(int count)
    {
        Span<char> either = count < 4 ? stackalloc char[count] : new char[count];
        either.Fill('x');
        Show<char>(either);
    }

    static void Main()
    {
        int two = Four() / 2;

        Show<int>(stackalloc int[3]); // expect: [0 0 0]
        Show<int>(stackalloc int[0]); // expect: []
        Show<byte>(stackalloc byte[two]); // expect: [0 0]
        Show<bool>(stackalloc bool[1]); // expect: [False]
        Show<long>(checked(stackalloc long[two * two])); // expect: [0 0 0 0]
        Show<Pair>(stackalloc Pair[1]); // expect: [Pair { X = 0, Y = 0 }]
        Sized(2); // expect: [x x]
        Sized(0); // expect: []

        Span<int> constants = stackalloc int[] { 1, 2, 3, 4, 5 };
        Show<int>(constants); // expect: [1 2 3 4 5]
        Span<int> mostly = stackalloc int[] { 1, 2, 3, 4, 5, two };
        Show<int>(mostly); // expect: [1 2 3 4 5 2]
        Span<byte> bytes = stackalloc byte[] { 1, 2, 3, 4, (byte)two };
        Show<byte>(bytes); // expect: [1 2 3 4 2]
        Span<byte> same = stackalloc byte[] { 7, 7, 7 };
        Show<byte>(same); // expect: [7 7 7]
        Show<int>(checked(stackalloc[] { two, Four(), two > 0 ? 1 : 2, two + 1 })); // expect: [2 4 1 3]
        Show<nint>(stackalloc nint[] { 1, two, 3 }); // expect: [1 2 3]
        Show<double>(stackalloc[] { 0.5, two }); // expect: [0.5 2]
        Show<decimal>(stackalloc[] { 1m, 2.5m, new decimal(two) }); // expect: [1 2.5 2]
        Show<Side>(stackalloc[] { Side.Right, Side.Left }); // expect: [Right Left]
        Show<(int, int)>(stackalloc[] { (1, two), (3, 4) }); // expect: [(1, 2) (3, 4)]
        Show<TimeSpan>(stackalloc[] { new TimeSpan(0), default }); // expect: [00:00:00 00:00:00]
        Show<int>(stackalloc[] { new Span<int>(new int[3]).Length, new Span<int>(ref two)[0] }); // expect: [3 2]
        Generic(1, 6u);
        // expect: [6 6]
        // expect: [6 0 6]
        // expect: [6]

        try
        {
            Span<long> negative = stackalloc long[-two];
            Console.WriteLine(negative.Length);
        }
        catch (Exception)
        {
            Console.WriteLine("refused"); // expect: refused
        }
    }
}
