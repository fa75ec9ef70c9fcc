namespace System.Threading
{
    public class LockRecursionException : Exception
    {
        private const string DefaultMessage = "The lock may not be acquired recursively.";

        public LockRecursionException() : this(DefaultMessage) { }
        public LockRecursionException(string message) : this(message, (Exception)null) { }

        public LockRecursionException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
        }
    }
}
