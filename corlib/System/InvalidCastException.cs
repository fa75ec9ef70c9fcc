namespace System
{
    public class InvalidCastException : SystemException
    {
        private const string DefaultMessage = "Specified cast is not valid.";

        public InvalidCastException() : this(DefaultMessage) { }
        public InvalidCastException(string message) : this(message, (Exception)null) { }

        public InvalidCastException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80004002);
        }
    }
}
