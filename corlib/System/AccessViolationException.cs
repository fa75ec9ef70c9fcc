namespace System
{
    [Serializable]
    public class AccessViolationException : SystemException
    {
        private const string DefaultMessage = "The program touched memory that it may not use.";

        public AccessViolationException() : this(DefaultMessage) { }
        public AccessViolationException(string message) : this(message, (Exception)null) { }

        public AccessViolationException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80004003);
        }
    }
}
