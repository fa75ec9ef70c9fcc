using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

namespace System.Text.RegularExpressions
{
    public class Regex
    {
        public static readonly TimeSpan InfiniteMatchTimeout = Timeout.InfiniteTimeSpan;
        private const int CacheLimit = 15;
        private const RegexOptions Supported = (RegexOptions)0x27F;

        private static readonly ConcurrentDictionary<ValueTuple<string, RegexOptions, TimeSpan>, Regex> s_cache =
            new ConcurrentDictionary<ValueTuple<string, RegexOptions, TimeSpan>, Regex>();

        // A class that [GeneratedRegex] makes sets these. Its pattern is then compiled like any other.
        protected internal string pattern;

        protected internal RegexOptions roptions;
        protected internal TimeSpan internalMatchTimeout;
        protected internal RegexRunnerFactory factory;
        protected internal int capsize;
        protected internal string[] capslist;

        private PatternCompiler _compiled;

        public Regex(string pattern) : this(pattern, RegexOptions.None) { }
        public Regex(string pattern, RegexOptions options) : this(pattern, options, InfiniteMatchTimeout) { }

        public Regex(string pattern, RegexOptions options, TimeSpan matchTimeout)
        {
            roptions = options;
            ValidateMatchTimeout(internalMatchTimeout = matchTimeout);
            _compiled = Compile(this.pattern = pattern, options);
        }

        protected Regex() => internalMatchTimeout = InfiniteMatchTimeout;

        public RegexOptions Options => roptions;
        public TimeSpan MatchTimeout => internalMatchTimeout;
        public bool RightToLeft => (Options & RegexOptions.RightToLeft) != 0;
        protected IDictionary Caps { get; set; }
        protected IDictionary CapNames { get; set; }
        internal PatternCompiler Pattern =>
            _compiled ?? (_compiled = Compile(pattern, roptions));

        public static string Unescape(string str) => PatternCompiler.Unescape(Throw.NotNull(str, nameof(str)));

        public static string Escape(string str)
        {
            var text = new StringBuilder();
            foreach (char unit in Throw.NotNull(str, nameof(str)))
            {
                int index = "\t\n\f\r".IndexOf(unit);
                text.Append(index >= 0 || "\\*+?|{[()^$.# ".Contains(unit) ? "\\" : "").Append(index >= 0
                    ? "tnfr"[index] : unit);
            }
            return text.ToString();
        }

        public static bool IsMatch(string input, string pattern) => IsMatch(input, pattern, RegexOptions.None);

        public static bool IsMatch(string input, string pattern, RegexOptions options) =>
            IsMatch(input, pattern, options, InfiniteMatchTimeout);

        public static bool IsMatch(string input, string pattern, RegexOptions options, TimeSpan matchTimeout) =>
            Cached(pattern, options, matchTimeout).IsMatch(input);

        public static Match Match(string input, string pattern) => Match(input, pattern, RegexOptions.None);

        public static Match Match(string input, string pattern, RegexOptions options) =>
            Match(input, pattern, options, InfiniteMatchTimeout);

        public static Match Match(string input, string pattern, RegexOptions options, TimeSpan matchTimeout) =>
            Cached(pattern, options, matchTimeout).Match(input);

        public static MatchCollection Matches(string input, string pattern) =>
            Matches(input, pattern, RegexOptions.None);

        public static MatchCollection Matches(string input, string pattern, RegexOptions options) =>
            Matches(input, pattern, options, InfiniteMatchTimeout);

        public static MatchCollection Matches(string input, string pattern, RegexOptions options,
            TimeSpan matchTimeout) => Cached(pattern, options, matchTimeout).Matches(input);

        public static int Count(string input, string pattern) => Count(input, pattern, RegexOptions.None);

        public static int Count(string input, string pattern, RegexOptions options) =>
            Count(input, pattern, options, InfiniteMatchTimeout);

        public static int Count(string input, string pattern, RegexOptions options, TimeSpan matchTimeout) =>
            Cached(pattern, options, matchTimeout).Count(input);

        public static string[] Split(string input, string pattern) => Split(input, pattern, RegexOptions.None);

        public static string[] Split(string input, string pattern, RegexOptions options) =>
            Split(input, pattern, options, InfiniteMatchTimeout);

        public static string[] Split(string input, string pattern, RegexOptions options, TimeSpan matchTimeout) =>
            Cached(pattern, options, matchTimeout).Split(input);

        public static string Replace(string input, string pattern, string replacement) =>
            Replace(input, pattern, replacement, RegexOptions.None);

        public static string Replace(string input, string pattern, string replacement, RegexOptions options) =>
            Replace(input, pattern, replacement, options, InfiniteMatchTimeout);

        public static string Replace(string input, string pattern, string replacement, RegexOptions options,
            TimeSpan matchTimeout) => Cached(pattern, options, matchTimeout).Replace(input, replacement);

        public static string Replace(string input, string pattern, MatchEvaluator evaluator) =>
            Replace(input, pattern, evaluator, RegexOptions.None);

        public static string Replace(string input, string pattern, MatchEvaluator evaluator, RegexOptions options) =>
            Replace(input, pattern, evaluator, options, InfiniteMatchTimeout);

        public static string Replace(string input, string pattern, MatchEvaluator evaluator, RegexOptions options,
            TimeSpan matchTimeout) => Cached(pattern, options, matchTimeout).Replace(input, evaluator);

        public bool IsMatch(string input) => Match(input).Success;
        public bool IsMatch(string input, int startat) => Match(input, startat).Success;
        public bool IsMatch(ReadOnlySpan<char> input) => IsMatch(input.ToString());
        public int Count(string input) => Matches(input).Count;
        public int Count(ReadOnlySpan<char> input) => Count(input.ToString());
        public ValueMatchEnumerator EnumerateMatches(ReadOnlySpan<char> input) =>
            new ValueMatchEnumerator(this, input.ToString());
        public static bool IsMatch(ReadOnlySpan<char> input, string pattern) =>
            IsMatch(input, pattern, RegexOptions.None);
        public static bool IsMatch(ReadOnlySpan<char> input, string pattern, RegexOptions options) =>
            IsMatch(input, pattern, options, InfiniteMatchTimeout);
        public static bool IsMatch(ReadOnlySpan<char> input, string pattern, RegexOptions options,
            TimeSpan matchTimeout) => Cached(pattern, options, matchTimeout).IsMatch(input);
        public static int Count(ReadOnlySpan<char> input, string pattern) => Count(input, pattern, RegexOptions.None);
        public static int Count(ReadOnlySpan<char> input, string pattern, RegexOptions options) =>
            Count(input, pattern, options, InfiniteMatchTimeout);
        public static int Count(ReadOnlySpan<char> input, string pattern, RegexOptions options,
            TimeSpan matchTimeout) => Cached(pattern, options, matchTimeout).Count(input);
        public static ValueMatchEnumerator EnumerateMatches(ReadOnlySpan<char> input, string pattern) =>
            EnumerateMatches(input, pattern, RegexOptions.None);
        public static ValueMatchEnumerator EnumerateMatches(ReadOnlySpan<char> input, string pattern,
            RegexOptions options) => EnumerateMatches(input, pattern, options, InfiniteMatchTimeout);
        public static ValueMatchEnumerator EnumerateMatches(ReadOnlySpan<char> input, string pattern,
            RegexOptions options, TimeSpan matchTimeout) =>
            Cached(pattern, options, matchTimeout).EnumerateMatches(input);
        public Match Match(string input) => Match(input, Beginning(input));

        public Match Match(string input, int startat) => Find(Throw.NotNull(input, nameof(input)), 0, input.Length,
            (uint)startat <= (uint)input.Length ? startat
            : throw new ArgumentOutOfRangeException(nameof(startat)), false);

        public Match Match(string input, int beginning, int length)
        {
            Throw.IfOutside(Throw.NotNull(input, nameof(input)).Length, beginning, length);
            return Find(input, beginning, beginning + length, RightToLeft ? beginning + length : beginning, false);
        }

        public MatchCollection Matches(string input) => Matches(input, Beginning(input));
        public MatchCollection Matches(string input, int startat) => new MatchCollection(All(input, -1, startat));
        public string Replace(string input, string replacement) => Replace(input, replacement, -1);

        public string Replace(string input, string replacement, int count) =>
            Replace(input, replacement, count, Beginning(input));

        public string Replace(string input, MatchEvaluator evaluator) => Replace(input, evaluator, -1);

        public string Replace(string input, MatchEvaluator evaluator, int count) =>
            Replace(input, evaluator, count, Beginning(input));

        public string Replace(string input, string replacement, int count, int startat)
        {
            Throw.IfNull(replacement, nameof(replacement));
            return Replace(input, match => match.Result(replacement), count, startat);
        }

        public string Replace(string input, MatchEvaluator evaluator, int count, int startat)
        {
            Throw.IfNull(evaluator, nameof(evaluator));
            return string.Concat(Pieces(input, All(input, count, startat),
                (match, pieces) => pieces.Add(evaluator(match))));
        }

        public string[] Split(string input) => Split(input, 0);

        public string[] Split(string input, int count) => Pieces(input, All(input, count - 1, Beginning(input)),
            (match, pieces) => pieces.AddRange(new List<Group>(match.Groups.Values).FindAll(group => group != match &&
            group.Success).ConvertAll(group => group.Value)));

        public string[] GetGroupNames() => Pattern.GroupNames.ToArray();
        public int[] GetGroupNumbers() => Pattern.GroupNumbers.ToArray();

        public string GroupNameFromNumber(int i) =>
            Pattern.GroupNumbers.Contains(i) ? Pattern.GroupNames[Pattern.GroupNumbers.IndexOf(i)] : "";

        public int GroupNumberFromName(string name) => Pattern.FindGroup(Throw.NotNull(name, nameof(name))) < 0 ? -1
            : Pattern.GroupNumbers[Pattern.FindGroup(name)];

        public override string ToString() => pattern;
        protected internal static void ValidateMatchTimeout(TimeSpan matchTimeout) => Timeout.From(matchTimeout !=
            TimeSpan.Zero ? matchTimeout : throw new ArgumentOutOfRangeException(nameof(matchTimeout)));

        /// <summary>After an empty match, the search starts one character on.</summary>
        internal Match Find(string text, int low, int high, int origin, bool followsEmpty)
        {
            int direction = RightToLeft ? -1 : 1;
            int start = followsEmpty ? origin + direction : origin;
            var matcher = new Matcher(Pattern, text, low, high, origin, Timeout.From(MatchTimeout));
            int end = matcher.Search(ref start, direction);
            if (end < 0)
            {
                return RegularExpressions.Match.Empty;
            }
            var groups = new Group[Pattern.GroupNames.Count];
            for (int i = 1; i < groups.Length; i++)
            {
                groups[i] = new Group(text, Pattern.GroupNames[i], matcher.CapturesOf(i));
            }
            return new Match(this, text, low, high, new[] { Math.Min(start, end), Math.Max(start, end) }, groups);
        }

        private static Regex Cached(string pattern, RegexOptions options, TimeSpan timeout)
        {
            if (s_cache.Count > CacheLimit)
            {
                s_cache.Clear();
            }
            return s_cache.GetOrAdd(ValueTuple.Create(pattern, options, timeout),
                key => new Regex(key.Item1, key.Item2, key.Item3));
        }

        private static PatternCompiler Compile(string pattern, RegexOptions options) =>
            new PatternCompiler(Throw.NotNull(pattern, nameof(pattern)), (options & ~Supported) == 0 ? options
            : throw new ArgumentOutOfRangeException(nameof(options)));

        private int Beginning(string input) => RightToLeft ? Throw.NotNull(input, nameof(input)).Length : 0;

        private List<Match> All(string input, int count, int startat)
        {
            var all = new List<Match>();
            for (Match match; all.Count != count &&
                (match = all.Count == 0 ? Match(input, startat) : all[all.Count - 1].NextMatch()).Success;)
            {
                all.Add(match);
            }
            return all;
        }

        /// <summary>The text between the matches, and what stands for each of them.</summary>
        private string[] Pieces(string input, List<Match> matches, Action<Match, List<string>> add)
        {
            var pieces = new List<string>();
            int done = Beginning(Throw.NotNull(input, nameof(input)));
            foreach (Match match in matches)
            {
                int end = match.Index + match.Length;
                pieces.Add(RightToLeft ? input.Substring(end, done - end) : input.Substring(done, match.Index - done));
                add(match, pieces);
                done = RightToLeft ? match.Index : end;
            }
            pieces.Add(RightToLeft ? input.Substring(0, done) : input.Substring(done));
            pieces.Reverse(0, RightToLeft ? pieces.Count : 0);
            return pieces.ToArray();
        }

        [StackOnly]
        public struct ValueMatchEnumerator : IDisposable
        {
            private readonly Regex _regex;
            private readonly string _text;
            private Match _match;

            internal ValueMatchEnumerator(Regex regex, string text) : this()
            {
                _regex = regex;
                _text = text;
            }

            public ValueMatch Current => new ValueMatch(_match);

            public ValueMatchEnumerator GetEnumerator() => this;
            public bool MoveNext() => (_match = _match == null ? _regex.Match(_text) : _match.NextMatch()).Success;
            void IDisposable.Dispose() { }
        }
    }
}
