namespace System.Threading
{
    [Serializable]
    public class SemaphoreFullException : SystemException
    {
        private const string DefaultMessage =
            "The semaphore was released more often than its maximum allows.";

        public SemaphoreFullException() : this(DefaultMessage) { }
        public SemaphoreFullException(string message) : this(message, (Exception)null) { }

        public SemaphoreFullException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
        }
    }
}
