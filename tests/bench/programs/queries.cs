// Delegates, closures, iterators and LINQ.
using System;
using System.Collections.Generic;
using System.Linq;

static class Queries
{
    static IEnumerable<int> Hailstones(int n)
    {
        for (; n != 1; n = n % 2 == 0 ? n / 2 : n * 3 + 1)
            yield return n;
    }

    static Func<int, int> Twice(Func<int, int> step) => x => step(step(x));

    static void Main()
    {
        long total = 0;
        for (int round = 1; round <= 40; round++)
        {
            int factor = round;
            total += Enumerable.Range(1, 1000).SelectMany(Hailstones).Where(n => n % 3 != 0)
                               .Select(n => (long)n * factor).Sum();
            total += Enumerable.Range(0, 20000).GroupBy(n => n * factor % 101)
                               .OrderBy(group => group.Key).Select(group => group.Count()).First();

            Func<int, int> step = Twice(Twice(x => x * 3 + factor));
            for (int i = 0; i < 200000; i++)
                total += step(i) & 7;
        }
        Console.WriteLine(total);
    }
}
