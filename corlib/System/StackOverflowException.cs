namespace System
{
    [Serializable]
    public class StackOverflowException : SystemException
    {
        private const string DefaultMessage = "The thread's stack is full.";

        public StackOverflowException() : this(DefaultMessage) { }
        public StackOverflowException(string message) : this(message, (Exception)null) { }

        public StackOverflowException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x800703E9);
        }
    }
}
