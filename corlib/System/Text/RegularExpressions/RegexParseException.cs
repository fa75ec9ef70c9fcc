namespace System.Text.RegularExpressions
{
    public sealed class RegexParseException : ArgumentException
    {
        internal RegexParseException(string pattern, int offset, string cause)
            : base("Invalid pattern '" + pattern + "' at offset " + offset + ". " + cause) => Offset = offset;

        public int Offset { get; }
    }
}
