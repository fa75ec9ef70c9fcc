namespace System.Threading
{
    [Serializable]
    public class LockRecursionException : Exception
    {
        private const string DefaultMessage = "The thread holds this lock already.";

        public LockRecursionException() : this(DefaultMessage) { }
        public LockRecursionException(string message) : this(message, (Exception)null) { }

        public LockRecursionException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
        }
    }
}
