// LINQ's operators.
using System;
using System.Collections.Generic;
using System.Linq;

static class Program
{
    static void Main()
    {
        string[] words = { "pear", "fig", "apple", "kiwi", "plum", "fig" };
        IEnumerable<int> numbers = Enumerable.Range(1, 6).Where(x => x != 3);
        Show(Join(words.OrderBy(w => w.Length).ThenByDescending(w => w[0])), Join(words.Distinct().Reverse()));
        // expect: fig,fig,pear,plum,kiwi,apple|plum,kiwi,apple,fig,pear
        Show(Join(words.GroupBy(w => w.Length, (key, all) => key + ":" + all.Count())),
            Join(words.ToLookup(w => w[0])['p'])); // expect: 4:3,3:2,5:1|pear,plum
        Show(Join(numbers.SelectMany(x => numbers.Take(2), (x, y) => x * y)),
            Join(numbers.Select((x, i) => x * i).Skip(2))); // expect: 1,2,2,4,4,8,5,10,6,12|8,15,24
        Show(numbers.Sum(), numbers.Average(), numbers.Max(), words.Min(), numbers.Aggregate((x, y) => x * y),
            new int?[] { null }.Max() == null); // expect: 18|3.6|6|apple|240|True
        Show(Join(numbers.Zip(words, (x, w) => w + x).TakeWhile(w => w != "kiwi5")),
            Join(numbers.Except(new[] { 2 }).Union(new[] { 1, 9 })), Join(numbers.Intersect(new[] { 6, 1 })));
        // expect: pear1,fig2,apple4|1,4,5,6,9|1,6
        Show(Join(from w in words join x in numbers on w.Length equals x select w + x));
        // expect: pear4,apple5,kiwi4,plum4
        Show(numbers.Last(x => x < 5), numbers.ElementAtOrDefault(9), numbers.SequenceEqual(numbers.ToList()),
            Join(new object[] { 1, "a" }.OfType<string>()), Join(numbers.Take(0).DefaultIfEmpty(7)));
        // expect: 4|0|True|a|7
        Fails(() => numbers.Single()); // expect: InvalidOperationException
        Fails(() => numbers.First(x => x > 9)); // expect: InvalidOperationException
        Fails(() => new[] { int.MaxValue, 1 }.Sum()); // expect: OverflowException
        Fails(() => words.ToDictionary(w => w)); // expect: ArgumentException
        Fails(() => ((int[])null).Select(x => x)); // expect: ArgumentNullException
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
}
