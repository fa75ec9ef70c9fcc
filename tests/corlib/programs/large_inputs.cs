// Each of these would take minutes if its cost grew with the square of its input.
// compiler: roslyn
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using System.Text.RegularExpressions;

static class Program
{
    static void Main()
    {
        string line = new('a', 200000);
        foreach (string pattern in new[] { ".*error", @"\w+@x", ".*?error" })
            Console.Write(Regex.IsMatch(line, pattern) + " ");
        Console.WriteLine(Regex.Match(line + "\nan error", ".*error").Value); // expect: False False False an error

        List<int> numbers = [.. Enumerable.Range(0, 50000)];
        long sum = 0;
        for (int i = 0; i < numbers.Count; i++)
            sum += numbers.Select(each => each).Last() - numbers.Select(each => each).Reverse().First() +
                numbers.Select(each => each).Skip(i).First();
        Console.WriteLine(sum); // expect: 1249975000

        // A builder hands out what it holds, and what it has handed out never changes.
        var pairs = ImmutableDictionary.CreateBuilder<int, int>();
        var sortedPairs = ImmutableSortedDictionary.CreateBuilder<int, int>();
        var set = ImmutableHashSet.CreateBuilder<int>();
        var sortedSet = ImmutableSortedSet.CreateBuilder<int>();
        var list = ImmutableList.CreateBuilder<int>();
        IReadOnlyCollection<int> early = null;
        for (int i = 0; i < 10000; i++)
        {
            pairs[i] = sortedPairs[i] = i;
            set.Add(i);
            sortedSet.Add(i);
            list.Add(i);
            early ??= list.ToImmutable();
            (pairs, sortedPairs) = (pairs.ToImmutable().ToBuilder(), sortedPairs.ToImmutable().ToBuilder());
            (set, sortedSet) = (set.ToImmutable().ToBuilder(), sortedSet.ToImmutable().ToBuilder());
            list = list.ToImmutable().ToBuilder();
        }
        Console.WriteLine($"{pairs.Count} {sortedPairs[77]} {set.Contains(5)} {sortedSet.Max} {early.Count}");
        // expect: 10000 77 True 9999 1
        list.RemoveRange(3, 9995);
        list[0] = 7;
        list.Sort();
        ((ICollection<int>)list).Add(1);
        Console.WriteLine($"{string.Join(",", list)} {list.LastIndexOf(1)} {list.FindLastIndex(each => each > 7)}");
        // expect: 1,2,7,9998,9999,1 5 4
        Console.WriteLine($"{set.Add(5)} {set.Remove(5)} {pairs.Remove(-1)} {list.RemoveAll(each => each == 1)}");
        // expect: False True False 2
        try
        {
            foreach (int item in sortedSet)
                sortedSet.Remove(item);
        }
        catch (InvalidOperationException)
        {
            Console.WriteLine(sortedSet.Count); // expect: 9999
        }

        var shared = new ConcurrentDictionary<int, int>(numbers.Select(each => KeyValuePair.Create(each, 0)));
        Console.WriteLine(numbers.Count(each => shared.Any(pair => pair.Value == 0))); // expect: 50000

        // Under a hash that rotates and multiplies, flipping one bit in each of two neighbouring words changes
        // nothing, whatever the seed. These keys are made of such flips.
        var hashes = new HashSet<int>();
        for (int choice = 0; choice < 1024; choice++)
            hashes.Add(string.Concat(Enumerable.Range(0, 10).Select(bit =>
                (choice >> bit & 1) == 0 ? "aaaaaaaa" : "aaa\u8061a!aa")).GetHashCode());
        Console.WriteLine(hashes.Count > 1000); // expect: True
    }
}
