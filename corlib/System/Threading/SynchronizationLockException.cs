namespace System.Threading
{
    [Serializable]
    public class SynchronizationLockException : SystemException
    {
        private const string DefaultMessage =
            "This thread has not taken the lock.";

        public SynchronizationLockException() : this(DefaultMessage) { }
        public SynchronizationLockException(string message) : this(message, (Exception)null) { }

        public SynchronizationLockException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131518);
        }
    }
}
