namespace System
{
    [Serializable]
    public class TimeoutException : SystemException
    {
        private const string DefaultMessage = "The time allowed ran out.";

        public TimeoutException() : this(DefaultMessage) { }
        public TimeoutException(string message) : this(message, (Exception)null) { }

        public TimeoutException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131505);
        }
    }
}
