namespace System
{
    [Serializable]
    public class TypeAccessException : TypeLoadException
    {
        private const string DefaultMessage = "The caller may not use that type.";

        public TypeAccessException() : this(DefaultMessage) { }
        public TypeAccessException(string message) : this(message, (Exception)null) { }

        public TypeAccessException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131543);
        }
    }
}
