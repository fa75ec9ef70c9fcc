// Building, splitting, searching, formatting and parsing text.
using System;
using System.Text;

static class Strings
{
    static void Main()
    {
        long total = 0;
        for (int round = 0; round < 300; round++)
        {
            var text = new StringBuilder();
            for (int i = 0; i < 1000; i++)
                text.Append("item").Append(i * round).Append(i % 10 == 9 ? '\n' : ',');

            foreach (string line in text.ToString().Split('\n'))
            {
                foreach (string word in line.Split(','))
                {
                    if (word.StartsWith("item", StringComparison.Ordinal))
                        total += int.Parse(word.Substring(4)) + (word.ToUpperInvariant() + "!").IndexOf('7');
                }
                total += string.Format("{0}: {1:F2} {2}", round, line.Length / 8.0, line.Replace("it", "at")).Length;
            }
        }
        Console.WriteLine(total);
    }
}
