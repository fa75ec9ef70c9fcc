using System.Collections.Concurrent;
using System.Collections.Frozen;
using System.Collections.Immutable;
using System.Collections.ObjectModel;
using System.Runtime.InteropServices;

static class Collections
{
    static readonly string[] Words = "the quick brown fox jumps over the lazy dog".Split();

    public static void Run()
    {
        Show(() => Words.GroupBy(word => word.Length).OrderByDescending(group => group.Count())
            .ThenBy(group => group.Key).Select(group => $"{group.Key}:{group.Count()}"));
        Show(() => from word in Words let n =
            word.Length join m in new[] { 3, 4 } on n equals m group word by m into g select (g.Key, g));
        Show(() => (Words.CountBy(word => word[0]).Take(2), Words.Chunk(4), Words.Index().Last(),
            Words.MaxBy(word => word[^1])));
        Show(() => Enumerable.Range(0, 50000).Aggregate(Enumerable.Empty<int>(), (all, n) => all.Append(n)).Sum());
        Show(() => Enumerable.Range(0, 50000).Aggregate(Enumerable.Empty<int>(), (all, n) => all.Concat([n]).Prepend(1))
            .Take(3));
        Show(() => (Enumerable.Range(1, int.MaxValue).Count(), Enumerable.Range(1, int.MaxValue).Last(),
            Enumerable.Range(1, 5).TryGetNonEnumeratedCount(out int n), n));
        Show(() =>
        {
            var seen = new List<int>();
            return (new[] { 1, 2, 3, 4 }.Last(n =>
            {
                seen.Add(n);
                return n < 4;
            }), seen);
        });
        Show(() =>
        {
            var queue = new PriorityQueue<string, int>(Words.Select(word => (word, word.Length)));
            return Words.Select(_ => queue.Dequeue());
        });
        Show(() =>
        {
            var queue = new PriorityQueue<string, int>(Words.Select(word => (word, (int)word[0])));
            return (queue.Remove("fox", out _, out int rank), rank, Words.Skip(1).Select(_ => queue.Dequeue()));
        });
        Show(() =>
        {
            var sorted = new SortedDictionary<string, int> { ["b"] = 1, ["a"] = 2 };
            return (sorted.Keys.Contains("a"), sorted.Values.ToArray(), sorted.First());
        });
        Show(() =>
        {
            var view = new Dictionary<int, int> { [1] = 2 }.AsReadOnly();
            int sum = 0;
            foreach (int key in view.Keys) sum += key;
            return (sum, view.Keys.Contains(1));
        });
        Show(() =>
        {
            var set = new SortedSet<int> { 5, 1, 9, 3 };
            return (set.GetViewBetween(2, 6), set.Reverse(), set.Max);
        });
        Show(() => { var list = new List<int> { 1, 2 }; foreach (int n in list) list.Add(n); return list; });
        Show(() =>
        {
            var pairs = new OrderedDictionary<string, int> { ["b"] = 1, ["a"] = 2 };
            pairs.Insert(1, "c", 3);
            pairs.Remove("b");
            return (pairs, pairs.GetAt(1), pairs.IndexOf("a"), pairs.Keys);
        });
        Show(() =>
        {
            ReadOnlyCollection<int> fixedItems = [1, 2];
            return (fixedItems, new ReadOnlySet<int>(new HashSet<int> { 1 }).IsSubsetOf([1, 2]));
        });
        Show(() =>
        {
            var counts = new ConcurrentDictionary<string, int>();
            Parallel.ForEach(Words, word => counts.AddOrUpdate(word, 1, (_, n) => n + 1));
            return counts.OrderBy(pair => pair.Key);
        });
        Show(() =>
        {
            var seen = new List<string>();
            var items = new ObservableCollection<int> { 1, 2 };
            items.CollectionChanged += (_, e) => seen.Add($"{e.Action}{e.NewStartingIndex}");
            items.Move(0, 1);
            items[0] = 5;
            items.Clear();
            return seen;
        });
        Immutable();
    }

    static void Immutable()
    {
        Show(() =>
        {
            ImmutableArray<int> items = [3, 1, 2];
            return (items.Add(4).Sort(), items[0], items.Select(n => n * 2), items.Any(), items is [_, .. var rest]
                ? rest : [], default(ImmutableArray<int>).IsDefault);
        });
        Show(() =>
        {
            var builder = ImmutableArray.CreateBuilder<string>(2);
            builder.Add("a");
            builder.Add("b");
            int n = 0;
            foreach (string item in builder.MoveToImmutable()) n++;
            return (n, builder.Count);
        });
        Show(() =>
        {
            ImmutableList<int> items = [1, 2, 3];
            return (items.Insert(1, 9).RemoveAt(0).SetItem(2, 7), items, items.Replace(2, 5), items.IndexOf(3),
                items.Remove(1), Words.ToImmutableList().FindAll(word => word.Length == 4));
        });
        Show(() =>
        {
            var builder = ImmutableList.Create(1, 2).ToBuilder();
            builder.Add(3);
            var before = builder.ToImmutable();
            builder[0] = 9;
            return (before, builder);
        });
        Show(() =>
        {
            var map = ImmutableDictionary<string, int>.Empty.Add("a", 1).SetItem("b", 2);
            return (map.Remove("a"), map["a"], map.Count, map.GetValueOrDefault("z"), map.Add("a", 1) == map);
        });
        Show(() => ImmutableDictionary.Create<int, int>().Add(1, 1).Add(1, 2));
        Show(() => (Words.Distinct().ToImmutableDictionary(word => word, word => word.Length,
            StringComparer.OrdinalIgnoreCase)["FOX"], Enumerable.Range(0, 9).Reverse().ToImmutableDictionary(n => n)));
        Show(() =>
        {
            ImmutableHashSet<int> set = [3, 1, 2];
            return (set.Union([4]).Except([1]), set.Contains(2), set.SetEquals([1, 2, 3]));
        });
        Show(() => (Words.ToImmutableSortedSet().Remove("dog")[1],
            Words.Distinct().ToImmutableSortedDictionary(word => word, word => word[0]).Keys));
        Show(() => (ImmutableStack<int>.Empty.Push(1).Push(2).Pop(out int top), top,
            ImmutableQueue.Create(1, 2).Enqueue(3).Dequeue()));
        Show(() =>
        {
            var map = Words.Distinct().ToFrozenDictionary(word => word, word => word.Length);
            return (map["quick"], map.TryGetValue("x", out _), map.Keys.Order(),
                Words.ToFrozenSet(StringComparer.OrdinalIgnoreCase).Contains("FOX"));
        });
    }
}
