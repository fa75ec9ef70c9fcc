// Lists, queues and sorting, by default order and by comparison.
using System;
using System.Collections.Generic;

static class Sorting
{
    struct Entry
    {
        public int Key;
        public string Name;
    }

    static void Main()
    {
        long total = 0;
        uint state = 7;
        for (int round = 0; round < 12; round++)
        {
            var numbers = new List<int>();
            var entries = new List<Entry>();
            for (int i = 0; i < 80000; i++)
            {
                state = state * 1664525 + 1013904223;
                numbers.Add((int)(state >> 8));
                entries.Add(new Entry { Key = (int)(state >> 12), Name = "entry" });
            }
            numbers.Sort();
            entries.Sort((a, b) => a.Key.CompareTo(b.Key));

            var queue = new Queue<int>(numbers);
            while (queue.Count > 0)
                total += numbers.BinarySearch(queue.Dequeue()) >= 0 ? 1 : 0;
            total += entries[100].Key + entries[0].Name.Length;
        }
        Console.WriteLine(total);
    }
}
