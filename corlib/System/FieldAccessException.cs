namespace System
{
    [Serializable]
    public class FieldAccessException : MemberAccessException
    {
        private const string DefaultMessage = "The caller may not use that field.";

        public FieldAccessException() : this(DefaultMessage) { }
        public FieldAccessException(string message) : this(message, (Exception)null) { }

        public FieldAccessException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131507);
        }
    }
}
