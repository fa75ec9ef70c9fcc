// Roslyn disposes of a span's enumerator through an interface.
// compiler: roslyn
using System;
using System.Collections.Generic;

static class Program
{
    static void Main()
    {
        Span<int> numbers = stackalloc int[] { 3, 1, 3 };
        HashSet<int> set = [.. numbers];
        var parts = new List<string>();
        foreach (Range part in "a,,b".AsSpan().Split(','))
        {
            parts.Add(part.ToString());
        }
        Show(Join(set), Join(parts), typeof(Span<int>.Enumerator).IsByRefLike, numbers.LastIndexOfAnyExcept(3),
            " x ".AsMemory().Trim()); // expect: 3,1|0..1,2..2,3..4|True|1|x
    }

    static void Show(params object[] values) => Console.WriteLine(string.Join("|", values));
    static string Join<T>(IEnumerable<T> items) => string.Join(",", items);
}
