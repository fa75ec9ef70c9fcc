using System;
using System.Runtime.CompilerServices;

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static T Hide<T>(T value) => value;

    static string Outcome(Func<object> work)
    {
        try { return work().ToString(); }
        catch (ArithmeticException error) { return error.GetType().Name; }
    }

    // A constant divisor takes another path through the JIT than a variable one.
    static bool Divides(long n)
    {
        int i = (int)n;
        uint u = (uint)n;
        ulong w = (ulong)n;
        return i / 7 == i / Hide(7) && i % 10 == i % Hide(10) && i / 8 == i / Hide(8) && i % 2 == i % Hide(2) &&
               i / int.MaxValue == i / Hide(int.MaxValue) && u / 7 == u / Hide(7u) && u % 641 == u % Hide(641u) &&
               n / 3 == n / Hide(3L) && n % 1000000007 == n % Hide(1000000007L) && n % 4096 == n % Hide(4096L) &&
               n / long.MaxValue == n / Hide(long.MaxValue) && w / 7 == w / Hide(7UL) && w % 10 == w % Hide(10UL);
    }

    static void Main()
    {
        Console.WriteLine(Hide(-7) / 2); // expect: -3
        Console.WriteLine(Hide(-7) % 2); // expect: -1
        Console.WriteLine(Outcome(() => 1 / Hide(0))); // expect: DivideByZeroException
        Console.WriteLine(Outcome(() => Hide(int.MinValue) / Hide(-1))); // expect: OverflowException
        Console.WriteLine(Outcome(() => checked(Hide(int.MaxValue) + 1))); // expect: OverflowException
        Console.WriteLine(Outcome(() => checked(Hide(1UL << 32) * Hide(1UL << 32)))); // expect: OverflowException
        Console.WriteLine(Outcome(() => checked((byte)Hide(255.9)))); // expect: 255
        Console.WriteLine(Outcome(() => checked((uint)Hide(-1L)))); // expect: OverflowException
        Console.WriteLine((int)Hide(1e20)); // expect: 2147483647
        Console.WriteLine((long)Hide(double.NaN)); // expect: 0
        Console.WriteLine((ulong)Hide(1e19)); // expect: 10000000000000000000
        Console.WriteLine((double)Hide(ulong.MaxValue)); // expect: 1.8446744073709552E+19
        Console.WriteLine(Hide(double.NaN) != Hide(double.NaN)); // expect: True
        Console.WriteLine(Hide(float.NaN) >= 0 || Hide(float.NaN) < 0); // expect: False
        Console.WriteLine(1 / -Hide(0.0)); // expect: -Infinity
        Console.WriteLine(Hide(7.5) % 2 + Math.Floor(Hide(-0.5)) + Math.Sqrt(Hide(16.0))); // expect: 4.5
        Console.WriteLine(Hide(1) << Hide(33)); // expect: 2

        bool agrees = Divides(long.MinValue) && Divides(long.MaxValue) && Divides(int.MinValue) && Divides(-1);
        for (long i = 0, n = 1; i < 2000; i++, n = n * 6364136223846793005 + 1442695040888963407)
            agrees &= Divides(n >> (int)(i % 64));
        Console.WriteLine(agrees); // expect: True
    }
}
