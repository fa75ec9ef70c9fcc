// Applies each chain of LINQ operators to each kind of source, and asks it each question. A line shows the answer, and
// the items that the selectors and predicates were called with.
using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.IO;
using System.Linq;
using Items = System.Collections.Generic.IEnumerable<int>;

var calls = new List<string>();
int[] numbers = [1, 2, 3, 4, 5];
(string Name, Func<Items> Make)[] sources =
[
    ("array", () => numbers), ("list", () => numbers.ToList()), ("ilist", () => new Collection<int>(numbers)),
    ("range", () => Enumerable.Range(1, 5)), ("queue", () => new Queue<int>(numbers)), ("iterator", Iterate),
    ("set", () => new HashSet<int>(numbers.Select(item => item + 10),
        EqualityComparer<int>.Create((x, y) => x % 10 == y % 10, item => item % 10))),
    ("repeat", () => Enumerable.Repeat(3, 4)), ("empty", () => new List<int>()),
];
(string Name, Func<Items, Items> Apply)[] operators =
[
    ("Select", items => items.Select(item => Note("s", item))),
    ("SelectAt", items => items.Select((item, index) => Note("i", item))),
    ("Where", items => items.Where(item => Note("w", item) != 4)),
    ("Skip", items => items.Skip(1)), ("Take", items => items.Take(3)), ("Take0", items => items.Take(0)),
    ("SkipLast", items => items.SkipLast(1)), ("TakeLast", items => items.TakeLast(2)),
    ("TakeRange", items => items.Take(1..^1)), ("Reverse", items => items.Reverse()),
    ("Append", items => items.Append(8)), ("Prepend", items => items.Prepend(9)),
    ("Concat", items => items.Concat([6, 7])), ("Default", items => items.DefaultIfEmpty(6)),
    ("OrderBy", items => items.OrderBy(item => -Note("k", item))), ("Distinct", items => items.Distinct()),
    ("Cast", items => items.Select(item => (object)item).Cast<int>()),
    ("Many", items => items.SelectMany(item => new[] { Note("m", item), 0 })),
];
(string Name, Func<Items, object> Ask)[] questions =
[
    ("foreach", Walk), ("ToArray", items => string.Concat(items.ToArray())), ("First", items => items.First()),
    ("Last", items => items.Last()), ("LastWith", items => items.LastOrDefault(item => Note("p", item) < 3)),
    ("At1", items => items.ElementAt(1)), ("At20", items => items.ElementAtOrDefault(20)),
    ("AtEnd", items => items.ElementAt(^2)), ("Count", items => items.Count()), ("Any", items => items.Any()),
    ("Known", items => items.TryGetNonEnumeratedCount(out int count) ? count : -1),
    ("Contains", items => items.Contains(2)), ("Single", items => items.Single()),
];

using var output = new StreamWriter(Console.OpenStandardOutput());
foreach (var source in sources)
    Explore(source.Name, source.Make, 2);

void Explore(string name, Func<Items> make, int depth)
{
    foreach (var question in questions)
    {
        calls.Clear();
        object answer;
        try { answer = question.Ask(make()); }
        catch (Exception failure) { answer = failure.GetType().Name; }
        output.WriteLine($"{name} {question.Name}\t{answer}\t{string.Join(" ", calls)}");
    }
    foreach (var next in depth > 0 ? operators : [])
        Explore($"{name}.{next.Name}", () => next.Apply(make()), depth - 1);
}

int Note(string kind, int item)
{
    calls.Add(kind + item);
    return item;
}

Items Iterate()
{
    foreach (int item in numbers)
        yield return Note("y", item);
}

static string Walk(Items items)
{
    string text = "";
    foreach (int item in items)
        text += item;
    return text;
}
