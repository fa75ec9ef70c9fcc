namespace System.Text.RegularExpressions
{
    [Serializable]
    public sealed class RegexParseException : ArgumentException
    {
        internal RegexParseException(string pattern, int offset, string cause)
            : base("The pattern '" + pattern + "' is malformed at offset " + offset + ". " + cause) => Offset = offset;

        public int Offset { get; }
    }
}
