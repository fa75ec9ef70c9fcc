namespace System
{
    [Serializable]
    public class UnauthorizedAccessException : SystemException
    {
        private const string DefaultMessage = "The system refuses the operation.";

        public UnauthorizedAccessException() : this(DefaultMessage) { }
        public UnauthorizedAccessException(string message) : this(message, (Exception)null) { }

        public UnauthorizedAccessException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80070005);
        }
    }
}
