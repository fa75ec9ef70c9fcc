namespace System.Globalization
{
    /// <summary>Walks a custom format for dates or durations: runs of one letter, and literal text.</summary>
    internal struct PatternReader
    {
        private readonly string _pattern;
        private int _position;

        public PatternReader(string pattern) : this() => _pattern = pattern;

        public char Letter { get; private set; }
        public int Count { get; private set; }

        /// <summary>Quoted or escaped text; otherwise null.</summary>
        public string Literal { get; private set; }

        public char Following => _position < _pattern.Length ? _pattern[_position] : '\0';

        public static Exception Invalid() => new FormatException("The format pattern is malformed.");

        public static bool Mentions(string pattern, string letters)
        {
            var run = new PatternReader(pattern ?? "");
            while (run.MoveNext())
            {
                if (run.Literal == null && letters.Contains(run.Letter))
                {
                    return true;
                }
            }
            return false;
        }

        public bool MoveNext()
        {
            if (_position == _pattern.Length)
            {
                return false;
            }
            Letter = Take();
            Count = 1;
            Literal = null;
            if (Letter == '\\')
            {
                Literal = Take().ToString();
            }
            else if (Letter == '%')
            {
                Letter = Following != '%' ? Take() : throw Invalid();
            }
            else if (Letter == '\'' || Letter == '"')
            {
                Literal = "";
                for (char unit; (unit = Take()) != Letter;)
                {
                    Literal += (unit == '\\' ? Take() : unit).ToString();
                }
            }
            else
            {
                for (; "dfFghHmMstyz".Contains(Letter) && Following == Letter; _position++)
                {
                    Count++;
                }
            }
            return true;
        }

        private char Take() => _position < _pattern.Length ? _pattern[_position++] : throw Invalid();
    }
}
