namespace System.Threading
{
    [Serializable]
    public class ThreadStateException : SystemException
    {
        private const string DefaultMessage = "The thread's present state does not allow this.";

        public ThreadStateException() : this(DefaultMessage) { }
        public ThreadStateException(string message) : this(message, (Exception)null) { }

        public ThreadStateException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131520);
        }
    }
}
