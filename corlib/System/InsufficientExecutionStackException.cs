namespace System
{
    [Serializable]
    public class InsufficientExecutionStackException : SystemException
    {
        private const string DefaultMessage = "The thread's stack is nearly full.";

        public InsufficientExecutionStackException() : this(DefaultMessage) { }
        public InsufficientExecutionStackException(string message) : this(message, (Exception)null) { }

        public InsufficientExecutionStackException(string message, Exception innerException)
            : base(message ?? DefaultMessage, innerException)
        {
            HResult = unchecked((int)0x80131578);
        }
    }
}
