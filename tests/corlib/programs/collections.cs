// The generic, old and concurrent collections.
using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Collections.ObjectModel;

static class Program
{
    static void Main()
    {
        var list = new List<int> { 5, 3, 8 };
        list.InsertRange(1, list);
        list.RemoveAll(x => x == 8);
        list.Sort();
        Show(Join(list), list.BinarySearch(4), list.LastIndexOf(3), Join(list.GetRange(1, 2)), list.Capacity);
        // expect: 3,3,5,5|-3|1|3,5|8
        Fails(() => list.ForEach(list.Add)); // expect: InvalidOperationException
        Fails(() => list.RemoveAt(99)); // expect: ArgumentOutOfRangeException
        var map = new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase) { ["a"] = 1, ["b"] = 2, ["c"] = 3,
            ["d"] = 4, ["e"] = 5 };
        map.Remove("A");
        map.Remove("c");
        map["f"] = 6;
        map["g"] = 7;
        Show(Join(map), map["B"], Join(map.Values), map.ContainsValue(9));
        // expect: [g, 7],[b, 2],[f, 6],[d, 4],[e, 5]|2|7,2,6,4,5|False
        Fails(() => map.Add("B", 0)); // expect: ArgumentException
        Fails(() => map["z"].ToString()); // expect: KeyNotFoundException
        var set = new HashSet<int>(new[] { 1, 2, 3, 4 });
        set.SymmetricExceptWith(new[] { 3, 9, 9 });
        Show(Join(set), set.IsProperSupersetOf(new[] { 1, 1 }), set.SetEquals(new[] { 9, 4, 2, 1 }),
            new HashSet<string> { null }.Contains(null)); // expect: 1,2,4,9|True|True|True
        var sorted = new SortedSet<int>();
        for (int i = 0; i < 1000; i++)
        {
            sorted.Add(i * 37 % 1000);
        }
        sorted.RemoveWhere(x => x % 100 != 0);
        Show(Join(sorted), Join(sorted.GetViewBetween(150, 400).Reverse()), sorted.Max);
        // expect: 0,100,200,300,400,500,600,700,800,900|400,300,200|900
        var tree = new SortedDictionary<string, int>(map);
        var pairs = new SortedList<int, string> { { 2, "b" }, { 1, "a" } };
        tree.Remove("e");
        Show(Join(tree.Keys), tree["b"], tree.ContainsKey("q"), Join(pairs), pairs.IndexOfKey(2));
        // expect: b,d,f,g|2|False|[1, a],[2, b]|1
        var queue = new Queue<int>();
        for (int i = 0; i < 9; i++)
        {
            queue.Enqueue(i);
            if (i % 3 == 0)
            {
                queue.Dequeue();
            }
        }
        var linked = new LinkedList<int>(queue);
        linked.AddAfter(linked.Find(4), 0);
        linked.RemoveLast();
        Show(Join(queue), Join(new Stack<int>(queue)), Join(linked)); // expect: 3,4,5,6,7,8|8,7,6,5,4,3|3,4,0,5,6,7
        Fails(() => new Stack<int>().Pop()); // expect: InvalidOperationException
        var table = new Hashtable { { 1, "one" } };
        var old = new ArrayList { 3, 1, 2 };
        old.Sort();
        var bits = new BitArray(35) { [33] = true };
        Show(table[1], table[2] == null, Join(old.ToArray()), bits.Not()[33], bits[34]);
        // expect: one|True|1,2,3|False|True
        var shared = new ConcurrentDictionary<int, int>();
        shared.AddOrUpdate(1, 5, (key, value) => value + 1);
        shared.AddOrUpdate(1, 5, (key, value) => value + 1);
        Show(shared[1], shared.GetOrAdd(2, key => 9), shared.Count, Join(new ConcurrentQueue<int>(queue)),
            Join(new ConcurrentStack<int>(queue))); // expect: 6|9|2|3,4,5,6,7,8|8,7,6,5,4,3
        int[] keys = { 3, 1, 2 };
        string[] items = { "c", "a", "b" };
        Array.Sort(keys, items);
        Array grid = Array.CreateInstance(typeof(long), new[] { 2, 2 }, new[] { 1, 5 });
        grid.SetValue(7, 2, 6);
        Show(Join(items), grid.GetValue(2, 6), grid.GetUpperBound(1), ((IList<int>)keys).IndexOf(3),
            Tuple.Create(1, "a"), new KeyValuePair<int, int>(1, 2).Equals(new KeyValuePair<int, int>(1, 2)));
        // expect: a,b,c|7|6|2|(1, a)|True
        Fails(() => ((IList<int>)new ReadOnlyCollection<int>(keys)).Add(1)); // expect: NotSupportedException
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
