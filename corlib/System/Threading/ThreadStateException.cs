namespace System.Threading
{
    public class ThreadStateException : SystemException
    {
        private const string DefaultMessage = "Thread was in an invalid state for the operation being executed.";

        public ThreadStateException() : this(DefaultMessage) { }
        public ThreadStateException(string message) : this(message, (Exception)null) { }

        public ThreadStateException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131520);
        }
    }
}
