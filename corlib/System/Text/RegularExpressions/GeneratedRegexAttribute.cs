using System.Threading;

namespace System.Text.RegularExpressions
{
    [AttributeUsage(AttributeTargets.All, Inherited = false)]
    public sealed class GeneratedRegexAttribute : Attribute
    {
        public GeneratedRegexAttribute(string pattern) => Pattern = pattern;

        public GeneratedRegexAttribute(string pattern, RegexOptions options)
        {
            Pattern = pattern;
            Options = options;
        }

        public GeneratedRegexAttribute(string pattern, RegexOptions options, string cultureName)
        {
            Pattern = pattern;
            Options = options;
            CultureName = cultureName;
        }

        public GeneratedRegexAttribute(string pattern, RegexOptions options, int matchTimeoutMilliseconds)
        {
            Pattern = pattern;
            Options = options;
            MatchTimeoutMilliseconds = matchTimeoutMilliseconds;
        }

        public string Pattern { get; }
        public RegexOptions Options { get; }
        public string CultureName { get; } = "";
        public int MatchTimeoutMilliseconds { get; } = Timeout.Infinite;
    }
}
