namespace System.Text.RegularExpressions
{
    public class Match : Group
    {
        private readonly Regex _regex;
        private readonly int _low;
        private readonly int _high;

        internal Match(Regex regex, string text, int low, int high, int[] bounds, Group[] groups)
            : base(text, "0", bounds)
        {
            _regex = regex;
            _low = low;
            _high = high;
            groups[0] = this;
            Groups = new GroupCollection(regex?.Pattern, groups);
        }

        public static Match Empty { get; } = new Match(null, "", 0, 0, Array.Empty<int>(), new Group[1]);
        public virtual GroupCollection Groups { get; }

        public Match NextMatch() =>
            _regex?.Find(Text, _low, _high, _regex.RightToLeft ? Index : Index + Length, Length == 0) ?? this;

        public virtual string Result(string replacement)
        {
            var text = new StringBuilder();
            for (int i = 0; i < Throw.NotNull(replacement, nameof(replacement)).Length; i++)
            {
                text.Append((replacement[i] == '$' && i + 1 < replacement.Length ? Substitute(replacement, ref i)
                    : null) ?? replacement[i].ToString());
            }
            return text.ToString();
        }

        /// <summary>Returns null if what follows the dollar is no substitution, and otherwise moves to its last
        /// character.</summary>
        private string Substitute(string replacement, ref int i)
        {
            char kind = replacement[i + 1];
            int end = kind == '{' ? replacement.IndexOf('}', i) : i + 1;
            while (char.IsAsciiDigit(kind) && end + 1 < replacement.Length && char.IsAsciiDigit(replacement[end + 1]))
            {
                end++;
            }
            string value = kind == '$' ? "$" : kind == '&' ? Value : kind == '`' ? Text.Substring(0, Index)
                : kind == '\'' ? Text.Substring(Index + Length) : kind == '_' ? Text : kind == '+'
                ? Groups[Groups.Count - 1].Value : null;
            if (((kind == '{' && end > 0) || char.IsAsciiDigit(kind)) &&
                Groups.TryGetValue(replacement.Substring(i + 1, end - i).Trim('{', '}'), out Group group))
            {
                value = group.Value;
            }
            i = value == null ? i : end;
            return value;
        }
    }
}
