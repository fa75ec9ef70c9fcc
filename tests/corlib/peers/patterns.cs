// Matches seeded regular expressions against seeded text. Every runtime should print the same.
using System;
using System.Text.RegularExpressions;

static class Patterns
{
    static readonly string[] Atoms = @"a b c . \d \w \s \W [ab] [^a] [a-c1-[b]] \p{Lu} \x61 A 1".Split(' ');
    static readonly string[] Anchors = @"^ $ \b \B \Z \1 \k<n> (?i)".Split(' ');
    static readonly string[] Groups = "( ( ( (?: (?<n> (?= (?! (?<= (?<! (?> (?i:".Split(' ');
    static readonly string[] Quantifiers = "* + ? *? +? ?? {2} {1,2} {0,2}?".Split(' ');

    static readonly RegexOptions[] Options =
        { 0, 0, 0, RegexOptions.IgnoreCase, RegexOptions.Multiline, RegexOptions.Singleline, RegexOptions.RightToLeft };

    static readonly Random Source = new Random(1);

    static void Main()
    {
        for (int i = 0; i < 8000; i++)
        {
            string pattern = Pattern(2);
            RegexOptions options = Options[Source.Next(Options.Length)];
            string text = "";

            // On a long text the matcher starts to remember where it has failed.
            for (int length = Source.Next(i < 5000 ? 12 : 90); text.Length < length;)
            {
                text += "aaabbc1A \n"[Source.Next(10)];
            }
            Console.WriteLine((pattern + " " + options + " '" + text + "' " +
                Describe(pattern, options, text)).Replace("\n", "~"));
        }
    }

    static string OneOf(string[] choices) => choices[Source.Next(choices.Length)];

    // Only what cannot be empty is repeated: .NET's optimiser decides how often an empty loop captures.
    static string Pattern(int depth)
    {
        string pattern = "";
        for (int count = 1 + Source.Next(3); count > 0; count--)
        {
            int kind = Source.Next(depth > 0 ? 9 : 6);
            string group = OneOf(Groups);
            bool isRepeated = Source.Next(3) == 0 && kind != 0 &&
                (kind < 6 || !(group.EndsWith("=") || group.EndsWith("!")));
            pattern += kind == 0 ? OneOf(Anchors) : kind < 6 ? OneOf(Atoms) : group + Pattern(depth - 1) + (isRepeated
                ? OneOf(Atoms) : Source.Next(3) == 0 ? "|" + Pattern(0) : "") + ")";
            pattern += isRepeated ? OneOf(Quantifiers) : "";
        }
        return pattern;
    }

    static string Describe(string pattern, RegexOptions options, string text)
    {
        try
        {
            var regex = new Regex(pattern, options);
            string result = regex.Replace(text, "<$1|${n}|$&>") + " " + string.Join("/", regex.Split(text));
            foreach (Match match in regex.Matches(text))
            {
                foreach (Group group in match.Groups)
                {
                    result += " " + group.Name + "=" + group.Index + "+" + group.Length + "x" + group.Captures.Count;
                }
            }
            return result;
        }
        catch (ArgumentException)
        {
            return "invalid";
        }
    }
}
