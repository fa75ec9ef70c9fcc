namespace System
{
    [Serializable]
    public class InvalidProgramException : SystemException
    {
        private const string DefaultMessage = "The method's IL or metadata is malformed.";

        public InvalidProgramException() : this(DefaultMessage) { }
        public InvalidProgramException(string message) : this(message, (Exception)null) { }

        public InvalidProgramException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x8013153A);
        }
    }
}
