using System;

// Long text is searched and compared a word at a time, so each place within a word is tried.
static class Program
{
    static void Main()
    {
        int wrong = 0;
        foreach (char filler in "\0\u0001\u8000\uffff")
        {
            for (int place = 0; place < 40; place++)
            {
                string plain = new string(filler, 41);
                string marked = plain.Remove(place, 2).Insert(place, "ab");
                wrong += marked.IndexOf('a') != place || plain.IndexOf('a') != -1 ? 1 : 0;
                wrong += marked.IndexOf("ab", StringComparison.Ordinal) != place ? 1 : 0;
                wrong += marked.IndexOf("ba", StringComparison.Ordinal) != -1 ? 1 : 0;
                wrong += Math.Sign(string.CompareOrdinal(marked, plain)) != Math.Sign('a' - filler) ? 1 : 0;
            }
        }
        Console.WriteLine(wrong); // expect: 0
    }
}
