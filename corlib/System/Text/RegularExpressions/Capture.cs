namespace System.Text.RegularExpressions
{
    public class Capture
    {
        internal Capture(string text, int start, int end)
        {
            Text = text;
            Index = start;
            Length = end - start;
        }

        public int Index { get; }
        public int Length { get; }
        public string Value => Text.Substring(Index, Length);
        public ReadOnlySpan<char> ValueSpan => Text.AsSpan(Index, Length);
        internal string Text { get; }

        public override string ToString() => Value;
    }
}
