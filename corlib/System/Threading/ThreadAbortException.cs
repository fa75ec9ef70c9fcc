namespace System.Threading
{
    [Serializable]
    public class ThreadAbortException : SystemException
    {
        private const string DefaultMessage = "The thread was told to stop.";

        public ThreadAbortException() : this(DefaultMessage) { }
        public ThreadAbortException(string message) : this(message, (Exception)null) { }

        public ThreadAbortException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131530);
        }
    }
}
