// Hash tables with integer and string keys.
using System;
using System.Collections.Generic;

static class Dictionaries
{
    static void Main()
    {
        var names = new string[5000];
        for (int i = 0; i < names.Length; i++)
            names[i] = "name" + i * 31;

        long total = 0;
        uint state = 1;
        for (int round = 0; round < 40; round++)
        {
            var counts = new Dictionary<int, int>();
            var lengths = new Dictionary<string, long>();
            var seen = new HashSet<int>();
            for (int i = 0; i < 60000; i++)
            {
                state = state * 1664525 + 1013904223;
                int key = (int)(state >> 17);
                counts.TryGetValue(key, out int count);
                counts[key] = count + 1;
                lengths[names[key % names.Length]] = i;
                if (!seen.Add(key & 4095))
                    seen.Remove(key & 4095);
            }
            foreach (KeyValuePair<int, int> pair in counts)
                total += pair.Key * pair.Value;
            total += lengths.Count + seen.Count;
        }
        Console.WriteLine(total);
    }
}
