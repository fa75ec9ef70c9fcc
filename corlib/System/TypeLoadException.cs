namespace System
{
    [Serializable]
    public class TypeLoadException : SystemException
    {
        private const string DefaultMessage = "A type could not be loaded.";

        public TypeLoadException() : this(DefaultMessage) { }
        public TypeLoadException(string message) : this(message, (Exception)null) { }

        public TypeLoadException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131522);
        }
    }
}
