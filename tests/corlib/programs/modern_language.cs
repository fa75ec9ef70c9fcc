// What today's compiler makes of records, patterns, spans and collection expressions.
// compiler: roslyn
// options: --untrusted
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;

static class Program
{
    static void Main()
    {
        var point = new Point(1, 2);
        int[] numbers = [1, 2, 3, 4, 5];
        List<int> list = [0, .. numbers[1..^1]];
        ReadOnlySpan<int> span = [7, 8, 9];
        IReadOnlyList<string> names = ["a", "b"];
        Show($"{point with { Y = 5 }} {point == new Point(1, 2)} {3.14159,8:F2} {(1, "a")}", Join(list), span[^1],
            names[1], numbers.Contains(3)); // expect: Point { X = 1, Y = 5 } True     3.14 (1, a)|0,2,3,4|9|b|True
        Show(numbers is [1, .., var last] ? last
            : 0, point switch { (1, > 1) => "yes", _ => "no" }, "abc".AsSpan() is "abc", "é"u8.Length, Total(1, 2, 3));
        // expect: 5|yes|True|2|6
        Span<char> text = stackalloc char[8];
        255.TryFormat(text, out int written, "x");
        var buffer = new Four();
        buffer[3] = 6;
        Span<int> view = buffer;
        view.Reverse();
        Show(text[..written].ToString(), buffer[0], string.Join('-', "a", "b", "c"),
            string.Concat("a", "b", "c", "d", "e"), int.Parse("12".AsSpan())); // expect: ff|6|a-b-c|abcde|12
        var gate = new Lock();
        lock (gate)
        {
            list.Add(gate.IsHeldByCurrentThread ? 1 : 0);
        }
        var heap = new PriorityQueue<string, int>([("b", 2), ("a", 1), ("c", 3)]);
        Show(list[^1], heap.Dequeue(), heap.Dequeue(), Join(numbers.Chunk(2).Select(chunk => chunk.Sum())),
            numbers.MaxBy(x => x % 4), Enum.GetValues<DayOfWeek>()[1], new DateOnly(2020, 1, 31).AddMonths(1));
        // expect: 1|a|b|3,7,5|3|Monday|02/29/2020
        Fails(() => Total(point.X switch { 0 => 0 })); // expect: SwitchExpressionException
        Fails(() => ArgumentNullException.ThrowIfNull((object)null)); // expect: ArgumentNullException
    }

    static void Show(params object[] values) => Console.WriteLine(string.Join("|", values));

    static void Fails(Action action)
    {
        try
        {
            action();
            Show("no exception");
        }
        catch (Exception failure)
        {
            Show(failure.GetType().Name);
        }
    }

    static string Join<T>(IEnumerable<T> items) => string.Join(",", items);

    static int Total(params ReadOnlySpan<int> values)
    {
        int total = 0;
        foreach (int value in values)
        {
            total += value;
        }
        return total;
    }

    record Point(int X, int Y);

    [InlineArray(4)]
    struct Four
    {
        int _first;
    }
}
