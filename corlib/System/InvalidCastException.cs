namespace System
{
    [Serializable]
    public class InvalidCastException : SystemException
    {
        private const string DefaultMessage = "The value is not of the type that is needed.";

        public InvalidCastException() : this(DefaultMessage) { }
        public InvalidCastException(string message) : this(message, (Exception)null) { }

        public InvalidCastException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80004002);
        }
    }
}
