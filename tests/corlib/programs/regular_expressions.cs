// Matching, replacing and splitting.
using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

static class Program
{
    static void Main()
    {
        Match match = Regex.Match("on 2024-02-29, or 1999-12-31", @"(?<year>\d{4})(-\d\d)+");
        Show(match, match.Groups["year"], match.Groups[1].Captures[0], match.NextMatch().Index,
            match.NextMatch().NextMatch().Success, match.Groups["none"].Success);
        // expect: 2024-02-29|2024|-02|18|False|False
        Show(Regex.Replace("ab cd", @"\b(\w)(\w)", "$2$1$$"), Regex.Replace("a1", @"\d", found => "<" + found + ">"),
            Join(Regex.Split("a, b;c", @"[,;]\s*")), Regex.Escape("a.b (c)"), Regex.Unescape(@"\x41\."));
        // expect: ba$ dc$|a<1>|a,b,c|a\.b\ \(c\)|A.
        Show(Regex.IsMatch("AB", @"^ a b # comment", RegexOptions.IgnoreCase | RegexOptions.IgnorePatternWhitespace),
            Regex.Match("<a> b", @"(<)?\w(?(1)>)"), Regex.Match("xy", "(?(x)xy|z)"),
            Regex.Match(new string('a', 100000), "(?:a|b)*").Length); // expect: True|<a>|xy|100000
        Fails(() => new Regex("(a")); // expect: RegexParseException
        Fails(() => Regex.IsMatch(new string('a', 40) + "!", "^(a|aa)+(a+)+\\1$", RegexOptions.None,
            TimeSpan.FromMilliseconds(20))); // expect: RegexMatchTimeoutException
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
