// Recursive static calls.
using System;

static class Calls
{
    static int Fibonacci(int n) => n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2);

    static int Takeuchi(int x, int y, int z) =>
        y >= x ? z : Takeuchi(Takeuchi(x - 1, y, z), Takeuchi(y - 1, z, x), Takeuchi(z - 1, x, y));

    static void Main()
    {
        Console.WriteLine(Fibonacci(37));
        Console.WriteLine(Takeuchi(31, 20, 10));
    }
}
