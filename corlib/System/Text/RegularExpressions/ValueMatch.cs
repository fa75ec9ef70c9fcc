namespace System.Text.RegularExpressions
{
    public ref struct ValueMatch
    {
        internal ValueMatch(Match match)
        {
            Index = match.Index;
            Length = match.Length;
        }

        public int Index { get; }
        public int Length { get; }
    }
}
