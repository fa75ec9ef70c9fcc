namespace System.Reflection
{
    [Serializable]
    public class CustomAttributeFormatException : FormatException
    {
        private const string DefaultMessage = "The attribute's blob is malformed.";

        public CustomAttributeFormatException() : this(DefaultMessage) { }
        public CustomAttributeFormatException(string message) : this(message, (Exception)null) { }

        public CustomAttributeFormatException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131605);
        }
    }
}
